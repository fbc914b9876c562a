/*
 * Models the unique indexes of the system catalogs. Each object enters its stored name in one
 * scope, or in two if an index or a trigger backs it. Equal keys are grouped by hashing, so the
 * time is linear however many names share a prefix. A pair that fails in either order of creation
 * clashes.
 *
 * Scopes go by whole names: two tables that collide do not make their columns collide as well.
 * Left out: names that the server makes up.
 */
#include "audit/clashes.h"

#include "support/text_hash.h"

#include <stdlib.h>

enum comparison {
    WHOLE_NAMES,
    CUT_NAMES
};

/* SCOPE_SCHEMA has two indexes. Any other scope has one, and it counts as the first. */
enum unique_index {
    ON_RELATIONS,
    ON_TYPES,
    UNIQUE_INDEXES
};

struct key {
    enum scope scope;
    uint32_t schema, parent, signature;
    const char *name;
    size_t length;
};

struct entry {
    uint32_t object;
    uint32_t next; /* in its group, or NO_ID */
};

/* The entries with one key, in the catalog's order. */
struct group {
    uint32_t first, last;
    uint32_t first_name[UNIQUE_INDEXES]; /* whole, or NO_ID while that index has no entry */
    uint8_t scope;
    bool violates[UNIQUE_INDEXES];
};

struct search {
    const struct measured_names *names;
    enum comparison comparison;
    uint32_t namedatalen;
    struct entry *entries;
    size_t entry_count, entry_capacity;
    struct group *groups;
    size_t group_count, group_capacity;
    struct id_table groups_by_key;
};

static struct key key_of(const struct search *search, uint32_t id, enum scope scope)
{
    const struct catalog_object *object = object_at(search->names, id);
    struct key key = {.scope = scope, .name = name_of(search->names, id)};
    key.schema = scopes[scope].by_schema ? object->schema : 0;
    key.parent = scopes[scope].by_parent ? object->parent : 0;
    key.signature = scopes[scope].by_arguments ? search->names->signatures[id] : 0;
    key.length = search->comparison == CUT_NAMES
                     ? stored_bytes(search->names, id, search->namedatalen)
                     : strlen(key.name);
    return key;
}

static uint32_t key_hash(const struct key *key)
{
    const uint64_t place = pair_hash(pair_hash(key->schema, key->parent), key->signature);
    return text_hash(key->name, key->length, place << 32 | key->scope);
}

static bool keys_equal(const struct key *left, const struct key *right)
{
    return left->scope == right->scope && left->schema == right->schema &&
           left->parent == right->parent && left->signature == right->signature &&
           left->length == right->length && memcmp(left->name, right->name, left->length) == 0;
}

/* The scope of what backs a constraint; SCOPE_NONE if nothing does. */
static enum scope second_scope(const struct catalog_object *object)
{
    return kinds[kind_of(object)->backed_by].scope;
}

static bool is_in_index(const struct catalog_object *object, enum scope scope,
                        enum unique_index index)
{
    if (scope != SCOPE_SCHEMA)
        return index == ON_RELATIONS;
    const struct kind_info *kind = kind_of(object);
    if (kind->scope != scope)
        kind = &kinds[kind->backed_by];
    return index == ON_RELATIONS ? kind->in_pg_class : kind->in_pg_type;
}

/* Makes the group if the key is new. */
static struct group *group_for(struct search *search, const struct key *key)
{
    const uint32_t hash = key_hash(key);
    size_t probes = 0;
    for (uint32_t id;
         (id = id_table_next(&search->groups_by_key, hash, &probes)) < search->group_count;) {
        struct group *group = &search->groups[id];
        const struct key known = key_of(search, search->entries[group->first].object, group->scope);
        if (keys_equal(&known, key))
            return group;
    }
    id_table_add(&search->groups_by_key, hash, (uint32_t)search->group_count);
    search->groups = grow_array(search->groups, &search->group_capacity, search->group_count + 1,
                                sizeof *search->groups);
    struct group *group = &search->groups[search->group_count++];
    *group =
        (struct group){.first = NO_ID, .first_name = {NO_ID, NO_ID}, .scope = (uint8_t)key->scope};
    return group;
}

static bool has_clash(const struct group *group)
{
    return group->violates[ON_RELATIONS] || group->violates[ON_TYPES];
}

/* Returns whether the object's group now has a clash. */
static bool enter(struct search *search, uint32_t id, enum scope scope)
{
    const struct key key = key_of(search, id, scope);
    struct group *group = group_for(search, &key);
    const uint32_t entry = (uint32_t)search->entry_count++;
    search->entries = grow_array(search->entries, &search->entry_capacity, search->entry_count,
                                 sizeof *search->entries);
    search->entries[entry] = (struct entry){.object = id, .next = NO_ID};
    if (group->first == NO_ID)
        group->first = entry;
    else
        search->entries[group->last].next = entry;
    group->last = entry;

    const struct catalog_object *object = object_at(search->names, id);
    for (enum unique_index index = 0; index < UNIQUE_INDEXES; index++) {
        if (!is_in_index(object, scope, index))
            continue;
        if (group->first_name[index] == NO_ID)
            group->first_name[index] = object->name;
        else if (search->comparison == WHOLE_NAMES || group->first_name[index] != object->name)
            group->violates[index] = true;
    }
    return has_clash(group);
}

static bool takes_part(const struct search *search, uint32_t id)
{
    if (!is_audited(search->names, id))
        return false;
    if (search->comparison == WHOLE_NAMES)
        return true;
    /* Only a name that is cut, or is long enough to equal a cut one, can collide. */
    return !is_refused(search->names, id, search->namedatalen) &&
           search->names->lengths[id] + LONGEST_CHARACTER >= search->namedatalen;
}

/* Returns whether the object clashes with one that was entered before. */
static bool enter_object(struct search *search, uint32_t id)
{
    if (!takes_part(search, id))
        return false;
    const struct catalog_object *object = object_at(search->names, id);
    bool clashes = enter(search, id, kind_of(object)->scope);
    if (second_scope(object) != SCOPE_NONE && enter(search, id, second_scope(object)))
        clashes = true;
    return clashes;
}

static void search_free(struct search *search)
{
    free(search->entries);
    free(search->groups);
    id_table_free(&search->groups_by_key);
}

static const struct catalog_object *object_of_entry(const struct search *search, uint32_t entry)
{
    return object_at(search->names, search->entries[entry].object);
}

/* Key constraints that clash also clash as indexes, and once is enough to report them. */
static bool shows_in_second_scope(const struct search *search, const struct group *group)
{
    const enum scope second = second_scope(object_of_entry(search, group->first));
    if (second == SCOPE_NONE || second == group->scope)
        return false;
    for (uint32_t entry = group->first; entry != NO_ID; entry = search->entries[entry].next)
        if (second_scope(object_of_entry(search, entry)) != second)
            return false;
    return true;
}

/* Indexes and enums of one name make two clashes, unless a table or the like joins them. */
static bool joins_both_indexes(const struct search *search, const struct group *group)
{
    for (uint32_t entry = group->first; entry != NO_ID; entry = search->entries[entry].next) {
        const struct catalog_object *object = object_of_entry(search, entry);
        if (is_in_index(object, group->scope, ON_RELATIONS) &&
            is_in_index(object, group->scope, ON_TYPES))
            return true;
    }
    return false;
}

/* IF NOT EXISTS looks for a relation, so it does not skip because of a mere type. */
static enum silence silence_of(const struct search *search, const uint32_t *members, size_t count,
                               enum scope scope)
{
    size_t relations = 0;
    size_t skippable = 0;
    size_t replaceable = 0;
    for (size_t i = 0; i < count; i++) {
        const struct catalog_object *object = object_at(search->names, members[i]);
        relations += is_in_index(object, scope, ON_RELATIONS);
        skippable += kind_of(object)->silence == IF_NOT_EXISTS;
        replaceable += kind_of(object)->silence == OR_REPLACE;
    }
    if (skippable > 0 && relations > 1)
        return IF_NOT_EXISTS;
    return replaceable > 1 ? OR_REPLACE : NEVER_SILENT;
}

/* Records, as one clash, those of the group's objects that are in either of the chosen indexes. */
static void record(struct clashes *clashes, const struct search *search, const struct group *group,
                   bool relations, bool types)
{
    struct clash clash = {.first = (uint32_t)clashes->members.count, .scope = group->scope};
    for (uint32_t entry = group->first; entry != NO_ID; entry = search->entries[entry].next) {
        const struct catalog_object *object = object_of_entry(search, entry);
        if ((relations && is_in_index(object, clash.scope, ON_RELATIONS)) ||
            (types && is_in_index(object, clash.scope, ON_TYPES))) {
            ids_add(&clashes->members, search->entries[entry].object);
            clash.count++;
        }
    }
    if (clash.count == 0)
        return;
    clash.silence =
        silence_of(search, clashes->members.items + clash.first, clash.count, clash.scope);
    clashes->items =
        grow_array(clashes->items, &clashes->capacity, clashes->count + 1, sizeof clash);
    clashes->items[clashes->count++] = clash;
}

static struct clashes find_clashes(struct search search)
{
    for (uint32_t id = 0; id < search.names->catalog->count; id++)
        enter_object(&search, id);

    struct clashes clashes = {0};
    for (size_t i = 0; i < search.group_count; i++) {
        const struct group *group = &search.groups[i];
        if (!has_clash(group) || shows_in_second_scope(&search, group))
            continue;
        const bool *violates = group->violates;
        if (joins_both_indexes(&search, group)) {
            record(&clashes, &search, group, violates[ON_RELATIONS], violates[ON_TYPES]);
        } else {
            record(&clashes, &search, group, violates[ON_RELATIONS], false);
            record(&clashes, &search, group, false, violates[ON_TYPES]);
        }
    }
    search_free(&search);
    return clashes;
}

struct clashes find_duplicates(const struct measured_names *names)
{
    return find_clashes((struct search){.names = names, .comparison = WHOLE_NAMES});
}

struct clashes find_collisions(const struct measured_names *names, uint32_t namedatalen)
{
    return find_clashes(
        (struct search){.names = names, .comparison = CUT_NAMES, .namedatalen = namedatalen});
}

bool has_collision(const struct measured_names *names, uint32_t namedatalen)
{
    struct search search = {.names = names, .comparison = CUT_NAMES, .namedatalen = namedatalen};
    bool found = false;
    for (uint32_t id = 0; id < names->catalog->count && !found; id++)
        found = enter_object(&search, id);
    search_free(&search);
    return found;
}

void clashes_free(struct clashes *clashes)
{
    free(clashes->items);
    free(clashes->members.items);
}

const char *silent_clause(enum silence silence)
{
    static const char *const clauses[] = {
        [NEVER_SILENT] = NULL, [IF_NOT_EXISTS] = "IF NOT EXISTS", [OR_REPLACE] = "OR REPLACE"};
    return clauses[silence];
}
