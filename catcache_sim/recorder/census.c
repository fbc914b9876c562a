#include "recorder/census.h"

#include "input/trace/format.h"
#include "recorder/output.h"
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

/*
 * The server keeps the relation cache's table private. But its memory context is named by a string
 * that lies just behind the table's header, whose seventh and eighth words are those two.
 */
static HTAB *relation_cache(void)
{
    enum {
        CONTEXT_WORD = 6,
        MOST_WORDS_AFTER = 8
    };
    for (MemoryContext context = TopMemoryContext->firstchild; context != NULL;
         context = context->nextchild) {
        if (context->ident == NULL || strcmp(context->ident, "Relcache by OID") != 0)
            continue;
        const void *const *behind = (const void *const *)context->ident;
        for (int words = 2; words <= MOST_WORDS_AFTER; words++)
            if (behind[-words] == context && behind[1 - words] == context->ident)
                return (HTAB *)(behind - words - CONTEXT_WORD);
    }
    return NULL;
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
    HTAB *table = relation_cache();
    if (table == NULL)
        return;
    struct {
        Oid oid;
        Relation relation;
    } * entry; /* RelIdCacheEnt */
    HASH_SEQ_STATUS scan;
    hash_seq_init(&scan, table);
    while ((entry = hash_seq_search(&scan)) != NULL)
        record_relation(entry->relation);
}
