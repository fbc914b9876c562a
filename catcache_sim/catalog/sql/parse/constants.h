/* A name in dynamic SQL may be written in parts, as in 'order_' || 'lines'. */
#ifndef CATALOG_SQL_PARSE_CONSTANTS_H
#define CATALOG_SQL_PARSE_CONSTANTS_H

/*
 * Makes one string of those that ||, concat or a line break puts together. What follows stays on
 * its line. The caller frees the result.
 */
char *constants_join(const char *sql);

#endif
