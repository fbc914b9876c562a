/* Runs a history on a model of a server, as psql would: it goes on after a statement has failed. */
#ifndef CATALOG_SQL_APPLY_APPLY_H
#define CATALOG_SQL_APPLY_APPLY_H

#include "catalog/objects.h"
#include "catalog/sql/apply/report.h"
#include "catalog/widths.h"

#define UNLIMITED_NAMEDATALEN (UINT32_MAX / 2)

struct run_request {
    const struct dataset *catalog; /* what is there before the history begins; or NULL */
    const struct history *history; /* or NULL */
    uint32_t namedatalen;
    struct encoding *encoding;
    struct string_pool
        *followed; /* if set, it gets each long spelling, and declarations are kept */
    bool stops_at_collision;
    /* Those that may be in force: the last file's, a new default, and the schema of a role. */
    bool takes_other_search_paths;
};

/* The server refers to the request's catalog and history, and changes neither. */
struct server *server_run(const struct run_request *request);
void server_free(struct server *server);

const struct run_report *server_report(const struct server *server);

/*
 * For a name that the model did not follow. If it reaches nothing, and was likely meant for an
 * object that the server has under another name, sets that and its stored name.
 */
bool server_find_meant(struct server *server, const char *name, struct named_object *meant,
                       const char **stored);

/* Whether it took this for the whole of a name that came cut, as in a dump. */
bool server_has_restored(const struct server *server, const char *name);

struct renamable_objects {
    struct renamable_object {
        struct named_object named;
        bool may_be_missing;
    } * items;
    size_t count;
};

/* What the history has made under names of its own, and left. They last as long as the server. */
struct renamable_objects server_renamable_objects(struct server *server);

/* What the server ends with, under the stored names. The caller frees the failures' `items`. */
struct dataset server_final_catalog(const struct run_request *request, struct remarks *failures);

#endif
