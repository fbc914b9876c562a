/*
 * A cluster keeps its rows from round to round, so that a cost which builds up is seen. Whatever
 * else would last is luck that no number of rounds could average out, so it is drawn again.
 */
#include "servers/databases.h"

#include "servers/programs.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    /* A larger file has so many pages that their luck evens out. */
    LARGEST_RENEWED_FILE = 15 << 20,
    OPEN_FOLDERS = 8
};

/* Tables that are larger than ANALYZE's sample, and have not grown since it was taken. */
#define ANALYZE_SAMPLED_TABLES                                                                     \
    "select 'analyze ' || string_agg(oid::regclass::text, ', ') from pg_catalog.pg_class "         \
    "where relkind in ('r', 'm') "                                                                 \
    "and reltuples > 300 * current_setting('default_statistics_target')::int "                     \
    "and pg_relation_size(oid) = relpages::bigint * current_setting('block_size')::int "           \
    "and oid in (select starelid from pg_catalog.pg_statistic)"

static void run_sql(const struct cluster *cluster, enum database database, const char *sql)
{
    PGconn *connection = cluster_connect(cluster, database_names[database]);
    cluster_ask(cluster, connection, sql);
    PQfinish(connection);
}

static void run_psql(const struct cluster *cluster, const struct client_settings *settings,
                     enum database database, const char *name, const char *path)
{
    run_program(text_of("%s on %s", name, cluster->label),
                WORDS("env", "PGOPTIONS=-c client_min_messages=error", "PGCLIENTENCODING=UTF8",
                      text_of("%s/psql", settings->bindir), "--no-psqlrc", "--quiet",
                      "--output=/dev/null", "--set=ON_ERROR_STOP=1", "--file", path,
                      cluster_address(cluster, database_names[database])));
}

void fill_databases(const struct cluster *cluster, const struct client_settings *settings,
                    const struct contents *contents)
{
    for (enum database database = 0; database < DATABASE_COUNT; database++) {
        if (database != DATABASE_MAIN && !contents->has_database[database])
            continue;
        if (database != DATABASE_MAIN)
            run_sql(cluster, DATABASE_MAIN,
                    text_of("create database %s", database_names[database]));
        if (database == DATABASE_MAIN || database == DATABASE_INITIALIZED)
            run_program(text_of("pgbench --initialize on %s", cluster->label),
                        initialization_command(settings, cluster, database));
        else
            run_psql(cluster, settings, database, "the shipped schema",
                     scratch_file("schema.sql", shop_schema));
    }
    for (size_t i = 0; i < contents->setup_names.count; i++)
        run_psql(cluster, settings, DATABASE_MAIN, contents->setup_names.items[i],
                 contents->setup_paths.items[i]);
}

/* The old file is unlinked first, since a rename over it would have ext4 write the new one out. */
static int renew_file(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)walk;
    if (type != FTW_F || status->st_size > LARGEST_RENEWED_FILE)
        return 0;
    const int old = open(path, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    if (old < 0 || unlink(path) != 0)
        return -1;
    const int new = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, status->st_mode & 0777);
    const bool is_copied = new >= 0 && fchown(new, status->st_uid, (gid_t)-1) == 0 &&
                           sendfile(new, old, NULL, (size_t)status->st_size) == status->st_size;
    close(old);
    return close(new) == 0 && is_copied ? 0 : -1;
}

void renew_files(const struct cluster *cluster)
{
    const char *folder = text_of("%s/data/base", cluster->folder);
    if (nftw(folder, renew_file, OPEN_FOLDERS, FTW_PHYS) != 0)
        fail("cannot copy the files of %s: %s", folder, strerror(errno));
}

static void analyze_sampled_tables(const struct cluster *cluster)
{
    PGconn *connection = cluster_connect(cluster, database_names[DATABASE_MAIN]);
    const char *analyze = cluster_ask_text(cluster, connection, ANALYZE_SAMPLED_TABLES);
    if (*analyze != '\0')
        cluster_ask(cluster, connection, analyze);
    PQfinish(connection);
}

void renew_databases(const struct cluster *cluster, const struct contents *contents)
{
    if (contents->has_database[DATABASE_MAIN])
        analyze_sampled_tables(cluster);
    if (contents->has_database[DATABASE_CHANGED_SHOP])
        run_sql(cluster, DATABASE_CHANGED_SHOP,
                "vacuum pg_class, pg_attribute, pg_type, pg_depend, pg_index, pg_constraint, "
                "pg_attrdef");
}
