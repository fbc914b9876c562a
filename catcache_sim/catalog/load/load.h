/* The options that name catalogs. Input that cannot be read ends the program with a message. */
#ifndef CATALOG_LOAD_LOAD_H
#define CATALOG_LOAD_LOAD_H

#include "catalog/database.h"
#include "catalog/file/reader.h"
#include "catalog/objects.h"
#include "catalog/sql/parse/history.h"
#include "support/options/arguments.h"
#include "support/output/document.h"

/* Everything that was named, in one catalog. It lasts until exit. */
struct catalog_input {
    struct dataset catalog;
    const char *name; /* for reports */
    struct reading *readings;
    size_t count;
    struct database_facts database; /* zeros unless one of them is a live database */
    struct history *history; /* of the SQL, which comes after the rest; NULL if there is none */
    struct string_pool includable; /* files that an input seems to include */
    struct words waiting;          /* those of them that are inputs too */
    const char *file_encoding;     /* iconv's name, or NULL */
};

bool names_catalog(const struct arguments *arguments);

/* NULL if no option names a catalog. */
struct catalog_input *optional_catalog(const struct arguments *arguments);

/* Also reads the operands. With nothing named, it reads standard input or PGDATABASE. */
struct catalog_input *required_catalog(const struct arguments *arguments);

/*
 * Replaces the catalog by what a server of this size would hold, once it had run any SQL. With 0
 * for the size, names stay whole.
 */
void settle_catalog(const struct arguments *arguments, struct catalog_input *input,
                    uint32_t namedatalen);

/* One file, which may be empty. */
struct catalog_input *catalog_from(const struct arguments *arguments, const char *path);

/* For a command whose report does not say what of its input was passed over. */
void warn_of_readings(const struct catalog_input *input);

/* As JSON, or else as a catalog file. The catalog must not be empty. */
void write_catalog(FILE *file, enum format format, const struct dataset *catalog);

#endif
