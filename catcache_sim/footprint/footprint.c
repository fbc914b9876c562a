/*
 * Models the cache memory of a PostgreSQL 18 backend that has planned a simple query on each table:
 * the relation cache's entries for tables and their indexes, and the catalog cache entries that
 * loading and planning leave. Each structure is charged as the allocator rounds it.
 *
 * Left out: views, sequences and functions that a backend has used; real statistics, which are
 * larger than the negative entries assumed here; partition descriptors; index expressions; and plan
 * caches. Of these, only the first grows with the size.
 */
#include "footprint/footprint.h"

#include "input/catalog/file/reader.h"
#include "layout/namedatalen.h"
#include "layout/rows.h"
#include "layout/syscaches.h"

#include <string.h>

/* Sizes of the server's structures, less any name. */
enum {
    RELATION_DATA = 488,        /* RelationData */
    RELATION_HASH_ELEMENT = 32, /* a dynahash element of 16, and a RelIdCacheEnt */
    CLASS_FORM = 80,            /* the fixed part of a pg_class row */
    DESCRIPTOR_HEADER = 24,     /* TupleDescData */
    DESCRIPTOR_COLUMN = 52, /* a CompactAttribute of 16, and the fixed part of a pg_attribute row */
    CONSTRAINTS_HEADER = 32, /* TupleConstr */
    LIST_OF_OIDS = 64,       /* a List with its first cells: rd_indexlist */
    TRIGGERS_HEADER = 40,    /* TriggerDesc */
    TRIGGER = 88,            /* Trigger */
    INDEX_ROW = 160,         /* a pg_index row, less its columns */
    INDEX_ROW_COLUMN = 12,   /* in indkey, indcollation, indclass and indoption */
    ROW_HANDLE = 24,         /* HeapTupleData */
    INDEX_CONTEXT = 280,     /* what an empty rd_indexcxt uses */
    ACCESS_METHOD = 248,     /* IndexAmRoutine */
    BTREE_METAPAGE = 48,     /* BTMetaPageData, in rd_amcache */
    SUPPORT_FUNCTIONS = 6,   /* BTNProcs */
    FUNCTION_INFO = 48,      /* FmgrInfo */
    SMALL_CONTEXT_STEP = 512,
};

/* Typical lengths, for a name in a C string and for an expression's tree. */
enum {
    SHORT_TEXT = 32,
    EXPRESSION_TEXT = 512,
};

/* An empty database's backend at 64, measured. What it gains at other sizes is modelled. */
enum {
    MEASURED_START_BYTES = 605928
};

/* A catalog file says nothing of columns' types or defaults. Each sequence brings one more default.
 */
enum {
    COMMON_BUILTIN_TYPES = 8,
    COLUMNS_PER_DEFAULT = 5,
    CONSTANT_TEXT = 256
};

static size_t cache_entry(size_t row_without_name, size_t size)
{
    return chunk_size(CACHE_ENTRY_HEADER + CACHE_ROW_PADDING + row_length(row_without_name, size));
}

static size_t class_entry(size_t size)
{
    return cache_entry(PG_CLASS_ROW, size);
}

static size_t attribute_entry(size_t size)
{
    return cache_entry(PG_ATTRIBUTE_ROW, size);
}

static size_t type_entry(size_t size)
{
    return cache_entry(PG_TYPE_ROW, size);
}

static size_t class_form(size_t size)
{
    return chunk_size(row_length(CLASS_FORM, size));
}

static size_t descriptor(size_t columns, size_t size)
{
    return chunk_size(DESCRIPTOR_HEADER + columns * row_length(DESCRIPTOR_COLUMN, size));
}

static size_t narrow_descriptor(size_t size)
{
    return descriptor(1, size);
}

static size_t usual_descriptor(size_t size)
{
    return descriptor(ASSUMED_COLUMNS, size);
}

const struct stepped stepped_structures[] = {
    {"catcache: pg_class row", class_entry},   {"catcache: pg_attribute row", attribute_entry},
    {"catcache: pg_type row", type_entry},     {"relcache: pg_class row", class_form},
    {"relcache: 1 column", narrow_descriptor}, {"relcache: 10 columns", usual_descriptor},
};
const size_t stepped_structure_count = LENGTH_OF(stepped_structures);

uint32_t end_of_step(const struct stepped *structure, uint32_t size)
{
    const size_t bytes = structure->bytes(size);
    while (structure->bytes(size + 1) == bytes)
        size++;
    return size;
}

static size_t relation_entry(size_t columns, size_t size)
{
    return chunk_size(RELATION_DATA) + RELATION_HASH_ELEMENT + class_form(size) +
           descriptor(columns, size);
}

static size_t table_extras(const struct relation *table)
{
    const size_t text_bytes = chunk_size(SHORT_TEXT);
    size_t bytes =
        chunk_size(LIST_OF_OIDS) + table->checks * (2 * text_bytes + chunk_size(EXPRESSION_TEXT));
    bytes += table->columns * (text_bytes + chunk_size(CONSTANT_TEXT)) / COLUMNS_PER_DEFAULT;
    if (table->has_not_null || table->checks > 0)
        bytes += chunk_size(CONSTRAINTS_HEADER);
    if (table->triggers > 0)
        bytes += chunk_size(TRIGGERS_HEADER) + chunk_size(table->triggers * (size_t)TRIGGER) +
                 table->triggers * text_bytes;
    return bytes;
}

/* An index keeps its pg_index row, and a small context of per-column arrays. */
static size_t index_extras(size_t columns)
{
    const size_t functions = columns * SUPPORT_FUNCTIONS;
    size_t bytes = chunk_size(ROW_HANDLE + INDEX_ROW + columns * INDEX_ROW_COLUMN);
    bytes += INDEX_CONTEXT + chunk_size(SHORT_TEXT); /* and its identifier */
    bytes += chunk_size(ACCESS_METHOD) + chunk_size(BTREE_METAPAGE);
    bytes +=
        3 * chunk_size(columns * sizeof(uint32_t)); /* rd_opfamily, rd_opcintype, rd_indcollation */
    bytes += chunk_size(columns * sizeof(int16_t)); /* rd_indoption */
    bytes += chunk_size(columns * sizeof(uint64_t));   /* rd_opcoptions */
    bytes += chunk_size(functions * sizeof(uint32_t)); /* rd_support */
    bytes +=
        round_up(functions * FUNCTION_INFO, SMALL_CONTEXT_STEP) + CHUNK_HEADER; /* rd_supportinfo */
    return bytes;
}

static size_t columns_of_builtin(const struct footprint_model *model, const char *name)
{
    const uint32_t wanted = string_find(&model->builtin_catalog.strings, name, strlen(name));
    for (size_t i = 0; i < model->builtin.relation_count; i++)
        if (model->builtin.relations[i].name == wanted)
            return model->builtin.relations[i].columns;
    return 0;
}

/*
 * A new backend reads from its init file each catalog that has a cache, with that cache's index.
 * Each cache that it goes on to use copies its catalog's descriptor. Only what holds names counts.
 */
static size_t sized_part_of_start(const struct footprint_model *model, size_t size)
{
    /* What the measuring query loads: entries that hold a name, and a row's length without it. */
    static const struct {
        enum syscache_id cache;
        size_t entries, row;
    } first_query[] = {
        {AGGFNOID, 0, 0},
        {AMOID, 1, 33},
        {AMOPOPID, 0, 0},
        {AMOPSTRATEGY, 0, 0},
        {ATTNUM, 2, PG_ATTRIBUTE_ROW},
        {AUTHNAME, 1, PG_AUTHID_ROW},
        {AUTHOID, 1, PG_AUTHID_ROW},
        {DATABASEOID, 1, 68},
        {INDEXRELID, 0, 0},
        {NAMESPACENAME, 1, 85},
        {OPERNAMENSP, 2, 72},
        {OPEROID, 2, 72},
        {OPFAMILYOID, 1, 40},
        {PROCNAMEARGSNSP, 9, PG_PROC_ROW},
        {PROCOID, 7, PG_PROC_ROW},
        {RELNAMENSP, 1, PG_CLASS_ROW},
        {RELOID, 1, PG_CLASS_ROW},
        {TYPEOID, 7, PG_TYPE_ROW},
    };
    struct words opened = {0};
    words_add_split(&opened, "pg_shseclabel pg_db_role_setting", " ");
    words_add(&opened, "pg_backend_memory_contexts"); /* through which a backend is measured */

    /* Four indexes that no cache uses, and the descriptors that the relation cache starts from. */
    size_t bytes = relation_entry(1, size) + 2 * relation_entry(2, size) + relation_entry(3, size) +
                   descriptor(columns_of_builtin(model, "pg_class"), size) +
                   descriptor(columns_of_builtin(model, "pg_index"), size);
    for (const struct syscache *cache = syscaches; cache < syscaches + SYSCACHE_COUNT; cache++) {
        bytes += relation_entry(cache->key_count, size);
        words_add_once(&opened, cache->catalog);
    }
    for (size_t i = 0; i < opened.count; i++)
        bytes += relation_entry(columns_of_builtin(model, opened.items[i]), size);
    for (size_t i = 0; i < LENGTH_OF(first_query); i++)
        bytes +=
            descriptor(columns_of_builtin(model, syscaches[first_query[i].cache].catalog), size) +
            first_query[i].entries * cache_entry(first_query[i].row, size);
    return bytes;
}

/* The catalogs and caches that the first of the user's tables makes a backend open. */
static size_t first_table_bytes(const struct footprint_model *model, size_t size)
{
    static const char *const catalogs[] = {"pg_attrdef", "pg_inherits", "pg_trigger"};
    static const enum syscache_id caches[] = {STATRELATTINH, TABLESPACEOID, CASTSOURCETARGET};
    /* Through one index each of pg_attrdef, pg_index, pg_inherits, pg_constraint, pg_statistic_ext.
     */
    size_t bytes = 5 * (relation_entry(2, size) + index_extras(2));
    for (size_t i = 0; i < LENGTH_OF(catalogs); i++)
        bytes += relation_entry(columns_of_builtin(model, catalogs[i]), size);
    for (size_t i = 0; i < LENGTH_OF(caches); i++)
        bytes += descriptor(columns_of_builtin(model, syscaches[caches[i]].catalog), size);
    return bytes;
}

struct footprint_model footprint_model(const struct dataset *catalog, double touched)
{
    struct footprint_model model = {.own = take_inventory(catalog, USER_OBJECTS),
                                    .touched = touched};
    model.builtin_catalog = builtin_catalog();
    model.builtin = take_inventory(&model.builtin_catalog, BUILTIN_OBJECTS);
    return model;
}

void footprint_model_free(struct footprint_model *model)
{
    inventory_free(&model->own);
    inventory_free(&model->builtin);
    dataset_free(&model->builtin_catalog);
}

struct cache_bytes {
    size_t relcache, catcache;
};

static void add_table(struct cache_bytes *bytes, const struct relation *table, size_t size)
{
    const size_t class_row = cache_entry(PG_CLASS_ROW + table->extra_bytes, size) + CACHE_BUCKET;
    const size_t negative_entry = chunk_size(CACHE_ENTRY_HEADER) + CACHE_BUCKET;
    bytes->relcache += relation_entry(table->columns, size) + table_extras(table);
    bytes->catcache += 2 * class_row;                   /* RELNAMENSP and RELOID */
    bytes->catcache += table->columns * negative_entry; /* STATRELATTINH */
}

static void add_index(struct cache_bytes *bytes, size_t columns, size_t size)
{
    bytes->relcache += relation_entry(columns, size) + index_extras(columns);
    bytes->catcache += cache_entry(INDEX_ROW + columns * INDEX_ROW_COLUMN, 0); /* INDEXRELID */
    bytes->catcache += columns * (attribute_entry(size) + CACHE_BUCKET);       /* ATTNUM */
}

static struct cache_bytes bytes_of_all_tables(const struct inventory *own, size_t size)
{
    struct cache_bytes bytes = {0};
    for (size_t i = 0; i < own->relation_count; i++)
        if (own->relations[i].is_table)
            add_table(&bytes, &own->relations[i], size);
    for (size_t i = 0; i < own->index_count; i++)
        if (own->indexes[i].is_on_table)
            add_index(&bytes, own->indexes[i].columns, size);
    if (own->tables > 0) {
        const size_t nextval_default = chunk_size(SHORT_TEXT) + chunk_size(EXPRESSION_TEXT);
        bytes.relcache += own->sequences * nextval_default;
        bytes.catcache +=
            (own->column_types + COMMON_BUILTIN_TYPES) * type_entry(size); /* TYPEOID */
    }
    return bytes;
}

struct footprint footprint_at(const struct footprint_model *model, uint32_t size)
{
    const struct cache_bytes tables = bytes_of_all_tables(&model->own, size);
    struct footprint footprint = {.heap_bytes = catalog_heap_bytes(&model->own, size)};
    footprint.start_bytes = MEASURED_START_BYTES + sized_part_of_start(model, size) -
                            sized_part_of_start(model, DEFAULT_NAMEDATALEN);
    footprint.catcache_bytes = (uint64_t)((double)tables.catcache * model->touched);
    footprint.relcache_bytes = (uint64_t)((double)tables.relcache * model->touched);
    if (model->own.tables > 0 && model->touched > 0)
        footprint.relcache_bytes += first_table_bytes(model, size);
    footprint.backend_bytes =
        footprint.start_bytes + footprint.catcache_bytes + footprint.relcache_bytes;
    return footprint;
}
