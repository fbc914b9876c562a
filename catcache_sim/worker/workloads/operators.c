/*
 * Models the parser's operator cache: for each operator in a query, a key with a whole NAME in it
 * is zeroed, filled, hashed and compared. It is the one hot place where today's server still hashes
 * a name's padding. It is a dynahash in every configuration. The name hash part does not reach it;
 * trimkey does.
 *
 * Left out: fetching the search path, and resolving an operator on a miss.
 */
#include "model/keys/operator.h"

#include "worker/workloads/plain_table.h"

static const char *const operator_names[] = {
    "=", "<>", "<", "<=", ">", ">=", "+", "-", "*", "||", "~~"};
static const uint32_t type_oids[] = {20, 23, 25, 1184,
                                     1700}; /* int8, int4, text, timestamptz, numeric */
enum {
    OPERATORS = LENGTH_OF(operator_names) * LENGTH_OF(type_oids)
};

/* make_oper_cache_key */
static void make_key(table_key *key, uint32_t number)
{
    const char *name = operator_names[number % LENGTH_OF(operator_names)];
    memset(key, 0, sizeof *key);
    memcpy(key->name.data, name, strlen(name));
    key->left_type = type_oids[number / LENGTH_OF(operator_names)];
    key->right_type = key->left_type;
    key->search_path[0] = 11;   /* pg_catalog */
    key->search_path[1] = 2200; /* public */
}

static void *prepare(const struct workload_options *options)
{
    struct plain_table *cache = plain_table_prepare(sizeof *cache, 256, options->seed);
    for (uint32_t number = 0; number < OPERATORS; number++) {
        table_key key;
        bool found;
        make_key(&key, number);
        table_enter(cache->table, &key, &found)->operator_oid = number + 1;
    }
    return cache;
}

static void run(void *state, size_t operations, struct tally *tally)
{
    struct plain_table *cache = state;
    for (size_t i = 0; i < operations; i++) {
        table_key key;
        uint32_t hash;
        make_key(&key, random_below(&cache->random, OPERATORS));
        const table_entry *entry = table_find(cache->table, &key, &hash);
        tally->checksum = checksum_add(tally->checksum, entry->operator_oid);
    }
    tally->searches += operations;
}

/* A search changes nothing, and costs about the same whichever key it has. */
static size_t period(const void *state)
{
    (void)state;
    return 1;
}

const struct engine operators_engine = {
    .prepare = prepare, .run = run, .period = period, .describe = plain_table_describe};
