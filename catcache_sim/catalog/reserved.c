/* The names that a server refuses at any size, such as xmin for a column. */
#include "catalog/kinds.h"

#include "support/fail.h"

#include <fnmatch.h>
#include <string.h>

static const char *const system_columns[] = {"ctid", "xmin", "cmin", "xmax", "cmax", "tableoid"};

static const struct {
    enum object_kind kind;
    const char *pattern;
} servers_own[] = {
    {KIND_SCHEMA, "pg_catalog"},
    {KIND_SCHEMA, "pg_toast"},
    {KIND_SCHEMA, "pg_temp"},
    {KIND_SCHEMA, "pg_temp_[0-9]*"},
    {KIND_SCHEMA, "pg_toast_temp_[0-9]*"},
    {KIND_TABLESPACE, "pg_default"},
    {KIND_TABLESPACE, "pg_global"},
    {KIND_ROLE, "pg_checkpoint"},
    {KIND_ROLE, "pg_create_subscription"},
    {KIND_ROLE, "pg_database_owner"},
    {KIND_ROLE, "pg_execute_server_program"},
    {KIND_ROLE, "pg_maintain"},
    {KIND_ROLE, "pg_monitor"},
    {KIND_ROLE, "pg_read_all_data"},
    {KIND_ROLE, "pg_read_all_settings"},
    {KIND_ROLE, "pg_read_all_stats"},
    {KIND_ROLE, "pg_read_server_files"},
    {KIND_ROLE, "pg_signal_autovacuum_worker"},
    {KIND_ROLE, "pg_signal_backend"},
    {KIND_ROLE, "pg_stat_scan_tables"},
    {KIND_ROLE, "pg_use_reserved_connections"},
    {KIND_ROLE, "pg_write_all_data"},
    {KIND_ROLE, "pg_write_server_files"},
};

static bool is_servers_own(enum object_kind kind, const char *name)
{
    for (size_t i = 0; i < LENGTH_OF(servers_own); i++)
        if (servers_own[i].kind == kind && fnmatch(servers_own[i].pattern, name, 0) == 0)
            return true;
    return false;
}

static bool is_system_column(const char *name)
{
    for (size_t i = 0; i < LENGTH_OF(system_columns); i++)
        if (*name == *system_columns[i] && strcmp(name, system_columns[i]) == 0)
            return true;
    return false;
}

const char *kind_why_reserved(enum object_kind kind, enum object_kind parent, const char *name)
{
    if (kind == KIND_COLUMN && kinds[parent].has_system_columns && is_system_column(name))
        return "a system column has this name";
    if (kinds[kind].reserves_pg_prefix && strncmp(name, "pg_", 3) == 0 &&
        !is_servers_own(kind, name))
        return "the prefix pg_ is reserved";
    if (kind == KIND_ROLE && (strcmp(name, "public") == 0 || strcmp(name, "none") == 0))
        return "this name is reserved";
    return NULL;
}
