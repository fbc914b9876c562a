/* Calls libpg_query, which is the server's own grammar, and loads the tree that it gives. */
#include "catalog/sql/parse/parser.h"

#ifdef HAVE_PG_QUERY

#include <pg_query.h>

const char *grammar_version(void)
{
    return PG_MAJORVERSION;
}

/*
 * A tree is many small values that all go at once, so Jansson builds it in a region. Its allocator
 * is global and takes no context: it is swapped for the one call, and the region passed in here.
 */
static struct region *tree_memory;

static void *allocate_in_tree(size_t size)
{
    return region_allocate(tree_memory, size);
}

static void free_nothing(void *memory)
{
    (void)memory;
}

static json_t *load_into(struct region *memory, const char *json)
{
    json_malloc_t usual_malloc;
    json_free_t usual_free;
    json_get_alloc_funcs(&usual_malloc, &usual_free);
    tree_memory = memory;
    json_set_alloc_funcs(allocate_in_tree, free_nothing);
    json_t *root = json_loads(json, 0, NULL);
    json_set_alloc_funcs(usual_malloc, usual_free);
    tree_memory = NULL;
    return root;
}

static struct tree tree_from(const char *json, const PgQueryError *failure)
{
    struct tree tree = {0};
    if (failure == NULL)
        tree.root = load_into(&tree.memory, json);
    if (tree.root == NULL)
        snprintf(tree.error, sizeof tree.error, "%s",
                 failure != NULL ? failure->message : "it is nested too deeply");
    return tree;
}

struct tree grammar_parse_sql(const char *sql)
{
    const PgQueryParseResult result = pg_query_parse(sql);
    const struct tree tree = tree_from(result.parse_tree, result.error);
    pg_query_free_parse_result(result);
    return tree;
}

struct tree grammar_parse_plpgsql(const char *sql)
{
    const PgQueryPlpgsqlParseResult result = pg_query_parse_plpgsql(sql);
    const struct tree tree = tree_from(result.plpgsql_funcs, result.error);
    pg_query_free_plpgsql_parse_result(result);
    return tree;
}

#else

const char *grammar_version(void)
{
    return NULL;
}

struct tree grammar_parse_sql(const char *sql)
{
    (void)sql;
    return (struct tree){.error = "libpg_query is missing"};
}

struct tree grammar_parse_plpgsql(const char *sql)
{
    return grammar_parse_sql(sql);
}

#endif
