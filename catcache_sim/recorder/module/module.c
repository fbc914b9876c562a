/*
 * Records one backend's catalog cache traffic, if catcache_recorder.directory is set when the
 * module is loaded. It changes no entry, and raises no error in a login or a query.
 *
 * The server checks only a module's major version, but minor releases have changed the caches'
 * number and structure. So this file looks at nothing of the server's until the two are the same.
 */
#include "recorder/module/libraries.h"
#include "recorder/module/session.h"
#include "recorder/module/settings.h"

#include "access/parallel.h"
#include "fmgr.h"
#include "miscadmin.h"
#include "recorder/trace/format.h"
#include "utils/guc.h"
#include "utils/memutils.h"

/* All else is hidden, or it would take the place of a later module's function of the same name. */
#pragma GCC visibility push(default)
PG_MODULE_MAGIC;
void _PG_init(void); /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#pragma GCC visibility pop

struct settings settings;

static const char *why_it_does_not_fit(void)
{
    const long server = strtol(GetConfigOption("server_version_num", false, false), NULL, 10);
    if (server != PG_VERSION_NUM)
        return psprintf("it was built for PostgreSQL %d.%d, and the server is %ld.%ld",
                        PG_VERSION_NUM / 10000, PG_VERSION_NUM % 10000, server / 10000,
                        server % 10000);
#ifdef UNKNOWN_RELEASE
    return psprintf("it does not know PostgreSQL %ld", server / 10000);
#else
    return "";
#endif
}

static void define_settings(const char *misfit)
{
    DefineCustomStringVariable("catcache_recorder.directory",
                               "Where each backend writes its trace.", NULL, &settings.directory,
                               "", PGC_SUSET, GUC_SUPERUSER_ONLY, NULL, NULL, NULL);
    DefineCustomIntVariable("catcache_recorder.max_events", "After so many, recording stops.", NULL,
                            &settings.max_events, TRACE_MOST_EVENTS, 1, TRACE_MOST_EVENTS,
                            PGC_SUSET, 0, NULL, NULL, NULL);
    DefineCustomBoolVariable("catcache_recorder.shorthand", "Writes for catcache_sim record.", NULL,
                             &settings.shorthand, false, PGC_SUSET, 0, NULL, NULL, NULL);
    DefineCustomStringVariable("catcache_recorder.servers_libraries",
                               "The session_preload_libraries that catcache_sim record hides.",
                               NULL, &settings.servers_libraries, NULL, PGC_SUSET,
                               GUC_SUPERUSER_ONLY, NULL, NULL, NULL);
    DefineCustomIntVariable("catcache_recorder.format", "That of the traces.", NULL,
                            &settings.format, TRACE_FORMAT, TRACE_FORMAT, TRACE_FORMAT,
                            PGC_INTERNAL, 0, NULL, NULL, NULL);
    DefineCustomStringVariable(
        "catcache_recorder.misfit", "Why it cannot record this server.", NULL, &settings.misfit,
        MemoryContextStrdup(TopMemoryContext, misfit), PGC_INTERNAL, 0, NULL, NULL, NULL);
}

void _PG_init(void) /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
{
    define_settings(why_it_does_not_fit());
    if (*settings.directory == '\0' || IsParallelWorker())
        return;
#ifndef UNKNOWN_RELEASE
    if (settings.servers_libraries != NULL)
        load_hidden_libraries(settings.servers_libraries);
#endif
    if (*settings.misfit != '\0')
        ereport(WARNING, (errmsg("catcache_recorder is idle: %s", settings.misfit),
                          errhint("Install it again, with this server's own pg_config.")));
    else if (process_shared_preload_libraries_in_progress)
        ereport(WARNING, (errmsg("catcache_recorder is idle: it is in shared_preload_libraries"),
                          errhint("Put it in session_preload_libraries instead.")));
#ifndef UNKNOWN_RELEASE
    else if (OidIsValid(MyDatabaseId))
        record_session();
#endif
}
