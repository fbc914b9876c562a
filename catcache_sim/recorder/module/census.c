#include "recorder/module/census.h"

#include "access/table.h"
#include "recorder/module/output.h"
#include "recorder/trace/format.h"
#include "utils/hsearch.h"
#include "utils/memutils.h"
#include "utils/rel.h"

static void add_context(MemoryContext context, MemoryContextCounters *totals);

static void add_children(MemoryContext context, MemoryContextCounters *totals)
{
    for (MemoryContext child = context->firstchild; child != NULL; child = child->nextchild)
        add_context(child, totals);
}

static void add_context(MemoryContext context, MemoryContextCounters *totals)
{
#if PG_VERSION_NUM >= 140000
    context->methods->stats(context, NULL, NULL, totals, false);
#else
    context->methods->stats(context, NULL, NULL, totals);
#endif
    add_children(context, totals);
}

MemoryContextCounters cache_children_memory(void)
{
    MemoryContextCounters totals = {0};
    add_children(CacheMemoryContext, &totals);
    return totals;
}

MemoryContextCounters cache_memory(void)
{
    MemoryContextCounters totals = {0};
    add_context(CacheMemoryContext, &totals);
    return totals;
}

/* RelIdCacheEnt */
struct relation_entry {
    Oid oid;
    Relation relation;
};

static HTAB *relation_cache;

/* A hash table labels its memory context with its own copy of its name. */
static const char *label_of_table(const char *name)
{
    for (MemoryContext context = TopMemoryContext->firstchild; context != NULL;
         context = context->nextchild)
        if (context->ident != NULL && strcmp(context->ident, name) == 0)
            return context->ident;
    ereport(ERROR, (errmsg("it does not find the table \"%s\"", name)));
}

/*
 * The server has no function that lists its open relations, and keeps their table private. But a
 * table's label lies right behind it, and a table of our own shows how far. What is found there
 * must then give the same pg_class as the server does.
 */
void find_relation_cache(void)
{
    HASHCTL sizes = {.keysize = sizeof(Oid), .entrysize = sizeof(struct relation_entry)};
    HTAB *own = hash_create("catcache_recorder", 1, &sizes, HASH_ELEM | HASH_BLOBS);
    const ptrdiff_t distance = label_of_table("catcache_recorder") - (const char *)own;
    hash_destroy(own);
    relation_cache = (HTAB *)(label_of_table("Relcache by OID") - distance);

    const Oid oid = RelationRelationId;
    const struct relation_entry *entry = hash_search(relation_cache, &oid, HASH_FIND, NULL);
    Relation pg_class = table_open(oid, AccessShareLock);
    if (entry == NULL || entry->relation != pg_class)
        ereport(ERROR, (errmsg("it does not know this server's relation cache")));
    table_close(pg_class, AccessShareLock);
}

static void record_relation(Relation relation)
{
    TupleDesc columns = RelationGetDescr(relation);
    size_t column_bytes = 0;
    for (int i = 0; i < columns->natts; i++)
        column_bytes += strlen(NameStr(TupleDescAttr(columns, i)->attname));
    put_text(TRACE_RELATION "\t");
    put_number(RelationGetRelid(relation));
    put_text((const char[]){'\t', relation->rd_rel->relkind, '\t', '\0'});
    put_number((uint64)columns->natts);
    put_text("\t");
    put_number(strlen(RelationGetRelationName(relation)));
    put_text("\t");
    put_number(column_bytes);
    put_text("\n");
    finish_record();
}

void record_relations(void)
{
    HASH_SEQ_STATUS scan;
    hash_seq_init(&scan, relation_cache);
    for (const struct relation_entry *entry; (entry = hash_seq_search(&scan)) != NULL;)
        record_relation(entry->relation);
}
