/*
 * The one door through which a command gets a catalog, whether from files, from SQL or from a live
 * database. Input that cannot be read ends the program with a message.
 */
#ifndef CATALOG_LOAD_LOAD_H
#define CATALOG_LOAD_LOAD_H

#include "catalog/database.h"
#include "catalog/objects.h"
#include "catalog/reading.h"

/* What to load. options.h makes one from a command line. */
struct catalog_request {
    struct words paths; /* of files, and of folders of migrations; "-" is standard input */
    struct input_settings files;
    bool folds; /* unquoted names in catalog files, as SQL does */
    bool with_database;
    struct database_address database;
    bool with_builtin;        /* the database's own objects, or without one PostgreSQL 18's */
    bool with_implied_owners; /* the schemas and tables that rows only name */
};

/* Everything that was requested, as one catalog. It lasts until exit. */
struct catalog_input {
    struct dataset catalog;
    const char *name; /* for reports */
    struct reading *readings;
    size_t count;
    struct database_facts database; /* zeros unless one of them is a live database */
    struct history *history;        /* the SQL, which has not yet been run; NULL if there is none */
    struct catalog_request request;
};

struct catalog_input *catalog_load(struct catalog_request request);

/* The NAMEDATALEN of its live database, or else a stock server's. */
uint32_t catalog_server_size(const struct catalog_input *input);

/* How many statements of its SQL were not understood. */
size_t catalog_unread_count(const struct catalog_input *input);

/*
 * A file of an audit's findings, which may hold none. We wrote it, so the encoding and the folding
 * of the user's inputs do not apply.
 */
struct catalog_input *catalog_load_findings(const char *path, struct input_settings files);

/*
 * Replaces the catalog by what a server would hold once it had run any SQL, and warns of what was
 * passed over. With 0 for the size, names stay whole. With NULL for the encoding, it is the live
 * database's or UTF8.
 */
void catalog_settle(struct catalog_input *input, uint32_t namedatalen, const char *encoding);

struct remarks;

/*
 * For a command whose report does not say what of its input was passed over. `unread` has the
 * statements that were not understood, or is NULL.
 */
void catalog_warn_of_readings(const struct catalog_input *input, const struct remarks *unread);

#endif
