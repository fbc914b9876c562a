/*
 * The way into SQL: reads files and folders of migrations, in the order in which they would run,
 * into one history. Input that cannot be read ends the program with a message.
 */
#ifndef CATALOG_SQL_PARSE_READER_H
#define CATALOG_SQL_PARSE_READER_H

#include "catalog/sql/parse/history.h"
#include "input/lines.h"
#include "support/system/text.h"

struct sql_reader;

/* It lasts until exit, and so must the settings. `paths` are all the inputs, SQL or not. */
struct sql_reader *sql_reader_create(const struct input_settings *settings,
                                     const struct words *paths);

/* By its name or its start. An archive of pg_dump is refused. */
bool sql_is_script(const char *path, struct lines *lines);

/* If another input seems to include this one, leaves it to that input and returns true. */
bool sql_defer_file(struct sql_reader *reader, const char *path);

/* These say how the input was read, in words that follow "read as". */

/* `follows_catalog` tells that there are objects already, and so perhaps types. */
const char *sql_read_script(struct sql_reader *reader, struct lines *lines, bool follows_catalog);
const char *sql_read_folder(struct sql_reader *reader, const char *path);

/* For what a shell made of *.sql. Reads nothing and returns NULL unless each has a version. */
const char *sql_read_if_versioned(struct sql_reader *reader, const struct words *paths);

/* Reads nothing and returns NULL unless the file is a changelog of Liquibase. */
const char *sql_read_if_changelog(struct sql_reader *reader, const char *path);

/* Reads the deferred files that nothing included after all. Returns NULL if there was no SQL. */
struct history *sql_reader_finish(struct sql_reader *reader);

#endif
