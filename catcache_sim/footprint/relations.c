/*
 * Models what PostgreSQL 18's relcache.c and partdesc.c load when a query is planned.
 *
 * Left out: what only joins and writes load, such as foreign keys and partition constraints; the
 * values of columns that were added with a default; and extended statistics.
 */
#include "footprint/inventory.h"

/* Sizes of the server's structures. */
enum {
    LIST = 64,               /* a List with its first cells */
    CONSTRAINTS_HEADER = 32, /* TupleConstr */
    DEFAULT = 16,            /* AttrDefault */
    CHECK = 24,              /* ConstrCheck */
    TRIGGERS_HEADER = 40,    /* TriggerDesc */
    TRIGGER = 88,            /* Trigger */
    RULE = 32,               /* RewriteRule */
    RULE_LOCK = 16,          /* RuleLock */
    POLICY = 48,             /* RowSecurityPolicy */
    ROLE_ARRAY = 28,         /* an oid[] of one */
    INDEX_ROW = 156,         /* a pg_index row, less its columns */
    INDEX_ROW_COLUMN = 12,   /* in indkey, indcollation, indclass and indoption */
    ROW_HANDLE = 24,         /* HeapTupleData */
    ACCESS_METHOD = 248,     /* IndexAmRoutine */
    BTREE_METAPAGE = 48,     /* BTMetaPageData, in rd_amcache */
    BTREE_FUNCTIONS = 6,     /* BTNProcs */
    FUNCTION_INFO = 48,      /* FmgrInfo */
    OID = 4,
    POINTER = 8
};

/* Fitted to tables that are partitioned by one column, as in tests/data/footprint. */
enum {
    PARTITION_KEY = 360, /* the chunks of a PartitionKeyData */
    PARTITION_BOUND = 28 /* a pointer, an index, and two datums or one with its kind */
};

/* Each is known by a copy of its relation's name. */
static struct small_context context_for(size_t name_bytes)
{
    struct small_context context = small_context_create();
    small_context_allocate(&context, name_bytes + 1);
    return context;
}

static void count_array(struct census *census, size_t count, size_t element)
{
    if (count > 0)
        census_add_bytes(census, count * element, 1);
}

/* RelationBuildRuleLock and RelationBuildRowSecurity */
static void count_trees(struct census *census, const struct relation *relation, struct trees trees,
                        size_t bytes_each)
{
    if (trees.count == 0)
        return;
    struct small_context context = context_for(relation->name_bytes);
    small_context_allocate(&context, RULE_LOCK);
    small_context_allocate(&context, trees.count * (size_t)POINTER);
    small_context_fill(&context, trees.count * bytes_each + trees.bytes);
    census_add_context(census, &context);
}

/* RelationBuildPartitionKey and RelationBuildPartitionDesc */
static void count_partitioning(struct census *census, const struct relation *table)
{
    struct small_context key = context_for(table->name_bytes);
    small_context_fill(&key, PARTITION_KEY);
    census_add_context(census, &key);

    struct small_context partitions = context_for(table->name_bytes);
    small_context_allocate(&partitions, table->partitions * (size_t)OID);
    small_context_allocate(&partitions, table->partitions * sizeof(bool));
    small_context_allocate(&partitions, table->partitions * (size_t)PARTITION_BOUND);
    census_add_context(census, &partitions);
}

void census_add_open_relation(struct census *census, const struct relation *relation)
{
    census_add_relation(census, relation->name_bytes, relation->columns, MODELLED_VERSION);
    if (relation->has_indexes)
        census_add_bytes(census, LIST, 1);
    if (relation->has_not_null || relation->checks + relation->defaults > 0)
        census_add_bytes(census, CONSTRAINTS_HEADER, 1);
    count_array(census, relation->defaults, DEFAULT);
    count_array(census, relation->checks, CHECK);
    if (relation->triggers > 0)
        census_add_bytes(census, TRIGGERS_HEADER, 1);
    count_array(census, relation->triggers, TRIGGER);
    census->fixed.small += (double)relation->text_chunk_bytes;

    count_trees(census, relation, relation->rules, chunk_size(RULE));
    count_trees(census, relation, relation->policies,
                chunk_size(POLICY) + chunk_size(ROLE_ARRAY) + chunk_size(TYPICAL_NAME_BYTES));
    if (relation->kind == KIND_PARTITIONED_TABLE)
        count_partitioning(census, relation);
}

size_t index_row_length(const struct index *index)
{
    return INDEX_ROW + index->columns * (size_t)INDEX_ROW_COLUMN + index->definition_bytes;
}

/* RelationInitIndexAccessInfo */
struct small_context index_context(const struct index *index)
{
    const size_t columns = index->columns;
    const size_t functions =
        index->support_functions > 0 ? index->support_functions : columns * BTREE_FUNCTIONS;
    struct small_context context = context_for(index->name_bytes);
    small_context_allocate(&context, ACCESS_METHOD);
    small_context_allocate(&context, columns * OID);             /* rd_opfamily */
    small_context_allocate(&context, columns * OID);             /* rd_opcintype */
    small_context_allocate(&context, functions * OID);           /* rd_support */
    small_context_allocate(&context, functions * FUNCTION_INFO); /* rd_supportinfo */
    small_context_allocate(&context, columns * OID);             /* rd_indcollation */
    small_context_allocate(&context, columns * sizeof(int16_t)); /* rd_indoption */
    small_context_allocate(&context, columns * POINTER);         /* rd_opcoptions */
    small_context_allocate(&context, BTREE_METAPAGE);
    small_context_fill(&context, index->tree_bytes); /* rd_indexprs and rd_indpred */
    return context;
}

void census_add_open_index(struct census *census, const struct index *index)
{
    census_add_relation(census, index->name_bytes, typical_columns(index->columns),
                        MODELLED_VERSION);
    census_add_bytes(census, ROW_HANDLE + index_row_length(index), 1);
    const struct small_context context = index_context(index);
    census_add_context(census, &context);
}
