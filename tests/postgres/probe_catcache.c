/* The catcache model beside the real one: its hash values, and the speed of a hit. */
#include <postgres.h>

#include <executor/spi.h>
#include <fmgr.h>
#include <utils/builtins.h>
#include <utils/syscache.h>

#include "catcache_bridge.h"
#include "support/random.h"
#include "support/timing.h"

/* Caches with one to four keys, and every type of key. */
PG_FUNCTION_INFO_V1(catcache_difference);
Datum catcache_difference(PG_FUNCTION_ARGS)
{
    const Datum name = PG_GETARG_DATUM(0);
    const Datum x = PG_GETARG_DATUM(1);
    const Datum y = PG_GETARG_DATUM(2);
    const Datum small = PG_GETARG_DATUM(3);
    const oidvector *vector = (const oidvector *)PG_GETARG_POINTER(4);
    const text *string = PG_GETARG_TEXT_P(5);
    const struct {
        const char *name;
        int id;
        Datum keys[4];
    } cases[] = {
        {"RELOID", RELOID, {x}},
        {"NAMESPACENAME", NAMESPACENAME, {name}},
        {"REPLORIGNAME", REPLORIGNAME, {PointerGetDatum(string)}},
        {"RELNAMENSP", RELNAMENSP, {name, x}},
        {"ATTNAME", ATTNAME, {x, name}},
        {"ATTNUM", ATTNUM, {x, small}},
        {"STATRELATTINH", STATRELATTINH, {x, small, BoolGetDatum(y % 2)}},
        {"AMOPOPID", AMOPOPID, {x, CharGetDatum('s'), y}},
        {"PROCNAMEARGSNSP", PROCNAMEARGSNSP, {name, PointerGetDatum(vector), x}},
        {"OPERNAMENSP", OPERNAMENSP, {name, x, y, x}},
        {"AMPROCNUM", AMPROCNUM, {y, x, y, small}},
    };
    for (size_t i = 0; i < lengthof(cases); i++) {
        const Datum *keys = cases[i].keys;
        const uint32_t integers[] = {(uint32_t)keys[0], (uint32_t)keys[1], (uint32_t)keys[2],
                                     (uint32_t)keys[3]};
        const bool is_text = cases[i].id == REPLORIGNAME;
        const uint32_t ours =
            model_hash(cases[i].name, integers, NameStr(*DatumGetName(name)),
                       is_text ? (const void *)VARDATA(string) : vector->values,
                       is_text ? VARSIZE(string) - VARHDRSZ : (size_t)vector->dim1 * sizeof(Oid));
        if (ours != GetSysCacheHashValue(cases[i].id, keys[0], keys[1], keys[2], keys[3]))
            PG_RETURN_TEXT_P(cstring_to_text(cases[i].name));
    }
    PG_RETURN_NULL();
}

static void search_and_release(const struct column *column)
{
    ReleaseSysCache(SearchSysCache2(ATTNAME, ObjectIdGetDatum(column->relation),
                                    CStringGetDatum(column->name)));
}

/* Nanoseconds per search and release of a random column by name. */
PG_FUNCTION_INFO_V1(time_catcache);
Datum time_catcache(PG_FUNCTION_ARGS)
{
    enum {
        VISITS = 200000
    };
    SPI_connect();
    SPI_execute("select attrelid, attname from pg_attribute", true, 0);
    const size_t count = SPI_processed;
    struct column *columns = palloc(count * sizeof *columns);
    char *names = palloc0((count + 1) * NAMEDATALEN);
    for (size_t i = 0; i < count; i++) {
        bool is_null;
        columns[i] =
            (struct column){DatumGetObjectId(SPI_getbinval(SPI_tuptable->vals[i],
                                                           SPI_tuptable->tupdesc, 1, &is_null)),
                            names};
        names = stpcpy(names, SPI_getvalue(SPI_tuptable->vals[i], SPI_tuptable->tupdesc, 2)) + 1;
        search_and_release(&columns[i]);
    }
    uint32_t *order = palloc(VISITS * sizeof *order);
    uint64_t random = 1;
    for (size_t i = 0; i < VISITS; i++)
        order[i] = random_below(&random, count);

    double seconds;
    if (PG_GETARG_BOOL(0)) {
        seconds = model_seconds(columns, count, order, VISITS);
    } else {
        const double start = monotonic_seconds();
        for (size_t i = 0; i < VISITS; i++)
            search_and_release(&columns[order[i]]);
        seconds = monotonic_seconds() - start;
    }
    SPI_finish();
    PG_RETURN_FLOAT8(seconds * 1e9 / VISITS);
}
