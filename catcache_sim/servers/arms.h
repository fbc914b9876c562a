/* The servers that the command line names: installed programs, or sources with sizes and patches.
 */
#ifndef SERVERS_ARMS_H
#define SERVERS_ARMS_H

#include "servers/builds.h"
#include "support/options/arguments.h"

struct server_arm {
    const char *label;
    struct recipe recipe;    /* with no source for installed programs */
    const char *bindir;      /* NULL until it is built */
    const char *initdb_hint; /* why initdb is expected to fail; or NULL */
};

/* We build it, and so can link it again and have its tests. */
static inline bool is_from_source(const struct server_arm *server)
{
    return server->recipe.source != NULL;
}

/* Fills in two or more, with room left for a control among MAX_ARMS. Returns how many. */
size_t choose_servers(const struct arguments *arguments, struct server_arm *servers);

bool are_all_from_source(const struct server_arm *servers, size_t count);

/* Every patch is tried before anything is built. */
void build_servers(struct server_arm *servers, size_t count);

#endif
