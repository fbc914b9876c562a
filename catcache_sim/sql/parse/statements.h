#ifndef SQL_PARSE_STATEMENTS_H
#define SQL_PARSE_STATEMENTS_H

#include "input/lines.h"
#include "sql/parse/history.h"

/* Adds the statement to the history, understood or unread, or else refuses its file. */
void read_statement(struct history *history, struct lines *lines, struct statement statement,
                    const char *sql);

_Noreturn void refuse_dialect(struct lines *lines, uint32_t line, const char *dialect);

#endif
