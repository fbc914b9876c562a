#include "recorder/module/libraries.h"

#include "postgres.h"

/* Or libpq-be.h would need those libraries' headers. They only add fields behind the one we read.
 */
#undef ENABLE_GSS
#undef USE_OPENSSL

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "access/xact.h"
#include "catalog/pg_db_role_setting.h"
#include "catalog/pg_type.h"
#include "fmgr.h"
#include "libpq/libpq-be.h"
#include "miscadmin.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/guc.h"
#include "utils/rel.h"
#include "utils/varlena.h"

#define SETTING "session_preload_libraries"
#define SETTING_START SETTING "="

/* NULL if this row of pg_db_role_setting does not set them. */
static const char *libraries_in(HeapTuple row, TupleDesc columns)
{
    bool is_null;
    const Datum config = heap_getattr(row, Anum_pg_db_role_setting_setconfig, columns, &is_null);
    if (is_null)
        return NULL;
    Datum *items;
    int count;
    deconstruct_array(DatumGetArrayTypeP(config), TEXTOID, -1, false, TYPALIGN_INT, &items, NULL,
                      &count);
    for (int i = 0; i < count; i++) {
        const char *item = TextDatumGetCString(items[i]);
        if (pg_strncasecmp(item, SETTING_START, strlen(SETTING_START)) == 0)
            return item + strlen(SETTING_START);
    }
    return NULL;
}

/* As in process_settings, a role outranks a database, and both together either. 0 is not ours. */
static int rank_of(const FormData_pg_db_role_setting *row)
{
    const bool names_role = OidIsValid(row->setrole);
    const bool names_database = OidIsValid(row->setdatabase);
    if ((names_role && row->setrole != GetAuthenticatedUserId()) ||
        (names_database && row->setdatabase != MyDatabaseId))
        return 0;
    return 1 + 2 * names_role + names_database;
}

static char *find_libraries(const char *servers_own, MemoryContext lasting)
{
    const char *libraries = servers_own;
    int highest = 0;
    Relation catalog = table_open(DbRoleSettingRelationId, AccessShareLock);
    SysScanDesc scan = systable_beginscan(catalog, InvalidOid, false, NULL, 0, NULL);
    for (HeapTuple row; (row = systable_getnext(scan)) != NULL;) {
        const int rank = rank_of((Form_pg_db_role_setting)GETSTRUCT(row));
        const char *set = rank > highest ? libraries_in(row, RelationGetDescr(catalog)) : NULL;
        if (set != NULL) {
            libraries = set;
            highest = rank;
        }
    }
    systable_endscan(scan);
    table_close(catalog, AccessShareLock);
    return MemoryContextStrdup(lasting, libraries);
}

/* The last such setting among the client's options is that of `record`, and hides the one before.
 */
static char *clients_libraries(void)
{
    const char *options = MyProcPort != NULL ? MyProcPort->cmdline_options : NULL;
    if (options == NULL)
        return NULL;
    char **words = palloc((strlen(options) + 1) * sizeof *words);
    int count = 0;
    pg_split_opts(words, &count, options);
    char *last = NULL;
    char *hidden = NULL;
    for (int i = 0; i < count; i++) {
        const bool has_switch = strncmp(words[i], "-c", 2) == 0 || strncmp(words[i], "--", 2) == 0;
        char *name;
        char *value;
        ParseLongOption(has_switch ? words[i] + 2 : words[i], &name, &value);
        if (value != NULL && pg_strcasecmp(name, SETTING) == 0) {
            hidden = last;
            last = value;
        }
    }
    return hidden != NULL ? pstrdup(hidden) : NULL;
}

static char *sessions_libraries(const char *servers_own)
{
    char *clients_own = clients_libraries();
    if (clients_own != NULL)
        return clients_own;
    MemoryContext context = CurrentMemoryContext;
    if (!OidIsValid(MyDatabaseId)) /* a walsender before 15, which gets no role's settings */
        return pstrdup(servers_own);
    if (IsTransactionState())
        return find_libraries(servers_own, context);
    StartTransactionCommand();
    char *libraries = find_libraries(servers_own, context);
    CommitTransactionCommand();
    MemoryContextSwitchTo(context);
    return libraries;
}

void load_hidden_libraries(const char *servers_own)
{
    List *files = NIL;
    if (!SplitDirectoriesString(sessions_libraries(servers_own), ',', &files))
        return; /* the server, too, loads nothing of a list that it cannot read */
    for (int i = 0; i < list_length(files); i++) {
        const char *file = list_nth(files, i);
        if (strstr(file, "catcache_recorder") == NULL) /* which is being loaded now */
            load_file(file, false);
    }
}
