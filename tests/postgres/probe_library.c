/* libpgname as SQL functions. pgname.h takes its size from the server's NAMEDATALEN. */
#include <postgres.h>

#include <catalog/pg_type.h>
#include <fmgr.h>
#include <mb/pg_wchar.h>
#include <utils/builtins.h>
#include <utils/uuid.h>
#if PG_VERSION_NUM >= 160000
#include <varatt.h>
#endif

#include <pgname/map.h>

PG_MODULE_MAGIC;

_Static_assert(sizeof(pgname) == sizeof(NameData), "a pgname is a NameData");

#define TEXT_ARGUMENT(index) text_to_cstring(PG_GETARG_TEXT_PP(index))
#define NAME_ARGUMENT(index) ((const pgname *)PG_GETARG_NAME(index))

static pgname_encoding database_encoding(void)
{
    switch (GetDatabaseEncoding()) {
    case PG_UTF8:
        return PGNAME_UTF8;
    case PG_EUC_JP:
        return PGNAME_EUC_JP;
    case PG_EUC_CN:
        return PGNAME_EUC_CN;
    case PG_EUC_KR:
        return PGNAME_EUC_KR;
    case PG_EUC_TW:
        return PGNAME_EUC_TW;
    default:
        return PGNAME_SINGLE_BYTE;
    }
}

PG_FUNCTION_INFO_V1(our_cut);
Datum our_cut(PG_FUNCTION_ARGS)
{
    const char *input = TEXT_ARGUMENT(0);
    pgname name;
    pgname_set_encoded(&name, input, database_encoding());
    PG_RETURN_TEXT_P(cstring_to_text(name.data));
}

PG_FUNCTION_INFO_V1(our_hash);
Datum our_hash(PG_FUNCTION_ARGS)
{
    PG_RETURN_UINT32(pgname_hash(NAME_ARGUMENT(0)));
}

PG_FUNCTION_INFO_V1(our_hash_extended);
Datum our_hash_extended(PG_FUNCTION_ARGS)
{
    PG_RETURN_UINT64(pgname_hash_extended(NAME_ARGUMENT(0), (uint64_t)PG_GETARG_INT64(1)));
}

PG_FUNCTION_INFO_V1(our_compare);
Datum our_compare(PG_FUNCTION_ARGS)
{
    PG_RETURN_INT32(pgname_compare(NAME_ARGUMENT(0), NAME_ARGUMENT(1)));
}

PG_FUNCTION_INFO_V1(our_parse);
Datum our_parse(PG_FUNCTION_ARGS)
{
    const char *sql = TEXT_ARGUMENT(0);
    char name[NAMEDATALEN];
    pgname_identifier found;
    const pgname_status status =
        pgname_parse_identifier(name, sizeof name, sql, strlen(sql), database_encoding(), &found);
    if (status != PGNAME_OK || found.consumed != strlen(sql))
        PG_RETURN_NULL();
    PG_RETURN_TEXT_P(cstring_to_text(name));
}

PG_FUNCTION_INFO_V1(our_quote);
Datum our_quote(PG_FUNCTION_ARGS)
{
    const char *name = TEXT_ARGUMENT(0);
    const size_t size = pgname_quote(NULL, 0, name) + 1;
    char *quoted = palloc(size);
    pgname_quote(quoted, size, name);
    PG_RETURN_TEXT_P(cstring_to_text(quoted));
}

PG_FUNCTION_INFO_V1(our_keyword);
Datum our_keyword(PG_FUNCTION_ARGS)
{
    const char *word = TEXT_ARGUMENT(0);
    PG_RETURN_CHAR("-UCTR"[pgname_keyword(word, strlen(word))]);
}

static bool is_listed(const char *name, void *lines)
{
    return strstr(lines, psprintf("\n%s\n", name)) != NULL;
}

/* The columns and the names already taken are each joined by newlines. */
PG_FUNCTION_INFO_V1(our_generated);
Datum our_generated(PG_FUNCTION_ARGS)
{
    const char *columns[INDEX_MAX_KEYS];
    size_t count = 0;
    for (char *rest = TEXT_ARGUMENT(1); rest != NULL && *rest != '\0' && count < INDEX_MAX_KEYS;)
        columns[count++] = strsep(&rest, "\n");
    char joined[2 * NAMEDATALEN];
    char name[NAMEDATALEN];
    if (PG_GETARG_BOOL(4))
        pgname_join_index_columns(joined, NAMEDATALEN, columns, count, database_encoding());
    else
        pgname_join_columns(joined, NAMEDATALEN, columns, count, database_encoding());
    const char *label = TEXT_ARGUMENT(2);
    const pgname_recipe recipe = {TEXT_ARGUMENT(0),
                                  count > 0 ? joined : NULL,
                                  *label != '\0' ? label : NULL,
                                  database_encoding(),
                                  is_listed,
                                  psprintf("\n%s\n", TEXT_ARGUMENT(3))};
    pgname_generate(name, sizeof name, &recipe);
    PG_RETURN_TEXT_P(cstring_to_text(name));
}

static uint64_t partition_hash(const void *bytes, size_t length)
{
    return pgname_hash_bytes_extended(bytes, length, PGNAME_PARTITION_SEED);
}

/* By the table of types in docs/library.md. */
static uint64_t column_hash(Oid type, Datum value)
{
    if (type == NAMEOID)
        return partition_hash(DatumGetName(value), strlen(NameStr(*DatumGetName(value))));
    if (type == UUIDOID)
        return partition_hash(DatumGetUUIDP(value), UUID_LEN);
    if (type == TEXTOID || type == VARCHAROID || type == BYTEAOID) {
        const bytea *bytes = DatumGetByteaPP(value);
        return partition_hash(VARDATA_ANY(bytes), VARSIZE_ANY_EXHDR(bytes));
    }
    int32 word = type == INT2OID ? DatumGetInt16(value) : DatumGetInt32(value);
    if (type == INT8OID || type == TIMESTAMPOID || type == TIMESTAMPTZOID) {
        const int32 high = (int32)(DatumGetInt64(value) >> 32);
        word ^= high < 0 ? ~high : high;
    }
    return partition_hash(&word, sizeof word);
}

/* The modulus, and then the columns of the key. */
PG_FUNCTION_INFO_V1(our_remainder);
Datum our_remainder(PG_FUNCTION_ARGS)
{
    uint64_t row_hash = 0;
    for (int i = 1; i < PG_NARGS(); i++)
        if (!PG_ARGISNULL(i))
            row_hash = pgname_hash_combine(
                row_hash, column_hash(get_fn_expr_argtype(fcinfo->flinfo, i), PG_GETARG_DATUM(i)));
    PG_RETURN_INT32((int32)(row_hash % (uint64_t)PG_GETARG_INT32(0)));
}
