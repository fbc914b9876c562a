/*
 * Models the unique indexes of the system catalogs. Each object enters its stored name in one
 * scope, or in two if an index or a trigger backs it. Equal keys are grouped by hashing, so the
 * time is linear however many names share a prefix. A pair that fails in either order of creation
 * conflicts.
 *
 * The rules are those of catalog/kinds.h, which catalog/sql/apply follows too. This asks them of
 * all objects at once and in no order, which a million names at a dozen sizes need.
 *
 * Scopes go by whole names: two tables that collide do not make their columns collide as well.
 * A child table's names also meet those that it inherits. Left out: names that the server makes up.
 */
#include "catalog/conflicts.h"

#include "layout/namedatalen.h"
#include "support/text_hash.h"

#include <assert.h>
#include <stdlib.h>

enum comparison {
    WHOLE_NAMES,
    CUT_NAMES
};

enum {
    MOST_ANCESTORS = 64 /* a file may make a table its own */
};

struct key {
    enum scope scope;
    enum object_kind kind;
    uint32_t fragment;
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
    uint32_t first_name[2]; /* whole, or NO_ID while that index has no entry */
    uint8_t scope;
    unsigned violated; /* the indexes */
    bool conflicts_with_heir;
};

struct search {
    const struct measured_names *names;
    enum comparison comparison;
    uint32_t namedatalen;
    struct entry *entries;
    size_t entry_count;
    struct group *groups;
    size_t group_count;
    struct id_table groups_by_key;
};

static struct key key_of(const struct search *search, uint32_t id, enum scope scope)
{
    const struct catalog_object *object = measured_object(search->names, id);
    struct key key = {.scope = scope, .name = measured_name(search->names, id)};
    key.kind = scopes[scope].by_kind ? object->kind : KIND_NONE;
    key.schema =
        scopes[scope].by_schema ? schema_or_public(&search->names->owners, object->schema) : 0;
    key.parent = scopes[scope].by_parent ? object->parent : 0;
    key.signature = scopes[scope].by_arguments ? search->names->signatures[id] : 0;
    key.length = search->comparison == CUT_NAMES
                     ? measured_stored_bytes(search->names, id, search->namedatalen)
                     : strlen(key.name);
    if (search->comparison == CUT_NAMES)
        key.fragment =
            encoding_surviving_fragment(search->names->encoding, key.name, search->namedatalen - 1);
    return key;
}

static uint32_t key_hash(const struct key *key)
{
    const uint64_t place = pair_hash(pair_hash(key->schema, key->parent), key->signature);
    return text_hash(key->name, key->length, place << 32 | key->scope);
}

static bool keys_equal(const struct key *left, const struct key *right)
{
    return left->scope == right->scope && left->kind == right->kind &&
           left->fragment == right->fragment && left->schema == right->schema &&
           left->parent == right->parent && left->signature == right->signature &&
           left->length == right->length && memcmp(left->name, right->name, left->length) == 0;
}

/* The scope of what backs a constraint; SCOPE_NONE if nothing does. */
static enum scope second_scope(const struct catalog_object *object)
{
    return kinds[kind_of(object)->backed_by].scope;
}

static bool enters_index(const struct catalog_object *object, enum scope scope, unsigned any_of)
{
    const struct kind_info *kind = kind_of(object);
    return is_in_index(kind->scope == scope ? object->kind : kind->backed_by, any_of);
}

static struct group *find_group(const struct search *search, const struct key *key, uint32_t hash)
{
    EACH_ID (id, &search->groups_by_key, hash) {
        assert(id < search->group_count);
        struct group *group = &search->groups[id];
        const struct key known = key_of(search, search->entries[group->first].object, group->scope);
        if (keys_equal(&known, key))
            return group;
    }
    return NULL;
}

/* Makes the group if the key is new. */
static struct group *group_for(struct search *search, const struct key *key)
{
    const uint32_t hash = key_hash(key);
    struct group *group = find_group(search, key, hash);
    if (group != NULL)
        return group;
    id_table_add(&search->groups_by_key, hash, (uint32_t)search->group_count);
    APPEND(
        search->groups, search->group_count,
        (struct group){.first = NO_ID, .first_name = {NO_ID, NO_ID}, .scope = (uint8_t)key->scope});
    return &search->groups[search->group_count - 1];
}

static bool has_conflict(const struct group *group)
{
    return group->violated != 0;
}

/* Returns whether the group now has a conflict. */
static bool join(struct search *search, struct group *group, uint32_t id)
{
    const uint32_t entry = (uint32_t)search->entry_count;
    APPEND(search->entries, search->entry_count, (struct entry){.object = id, .next = NO_ID});
    if (group->first == NO_ID)
        group->first = entry;
    else
        search->entries[group->last].next = entry;
    group->last = entry;

    const struct catalog_object *object = measured_object(search->names, id);
    for (enum unique_index index = FIRST_INDEX; index <= SECOND_INDEX; index++) {
        if (!enters_index(object, group->scope, index))
            continue;
        if (group->first_name[index - FIRST_INDEX] == NO_ID)
            group->first_name[index - FIRST_INDEX] = object->name;
        else if (search->comparison == WHOLE_NAMES ||
                 group->first_name[index - FIRST_INDEX] != object->name)
            group->violated |= index;
    }
    return has_conflict(group);
}

static bool enter(struct search *search, uint32_t id, enum scope scope)
{
    const struct key key = key_of(search, id, scope);
    return join(search, group_for(search, &key), id);
}

static bool takes_part(const struct search *search, uint32_t id)
{
    if (!measured_is_counted(search->names, id) || measured_object(search->names, id)->is_from_sql)
        return false;
    if (search->comparison == WHOLE_NAMES)
        return !measured_object(search->names, id)->is_implied;
    /* Only a name that is cut, or is long enough to equal a cut one, can collide. */
    return search->names->lengths[id] + LONGEST_CHARACTER >= search->namedatalen &&
           !measured_is_refused(search->names, id, search->namedatalen);
}

/* Returns whether the object conflicts with one that was entered before. */
static bool enter_object(struct search *search, uint32_t id)
{
    if (!takes_part(search, id))
        return false;
    const struct catalog_object *object = measured_object(search->names, id);
    bool conflicts = enter(search, id, kind_of(object)->scope);
    if (second_scope(object) != SCOPE_NONE && enter(search, id, second_scope(object)))
        conflicts = true;
    return conflicts;
}

static bool is_passed_on(const struct catalog_object *object, const struct catalog_object *table)
{
    const enum inheritance inheritance = kind_of(object)->inheritance;
    return inheritance == BY_ALL_CHILDREN ||
           (inheritance == BY_PARTITIONS && table->kind == KIND_PARTITIONED_TABLE);
}

/* Joins the object to the nearest ancestor's group whose name it would meet. */
static bool meet_inherited(struct search *search, uint32_t id)
{
    const struct measured_names *names = search->names;
    const struct catalog_object *object = measured_object(names, id);
    uint32_t table = takes_part(search, id) ? owners_find_parent(&names->owners, object) : NO_ID;
    for (size_t depth = 0; table != NO_ID && depth < MOST_ANCESTORS; depth++) {
        table = owners_find_inherited(&names->owners, measured_object(names, table));
        if (table == NO_ID)
            break;
        struct key key = key_of(search, id, kind_of(object)->scope);
        const struct group *own = find_group(search, &key, key_hash(&key));
        if (own == NULL || has_conflict(own) || !scopes[key.scope].by_parent)
            break;
        key.schema = schema_or_public(&names->owners, measured_object(names, table)->schema);
        key.parent = measured_object(names, table)->name;
        struct group *group = find_group(search, &key, key_hash(&key));
        if (group == NULL || (has_conflict(group) && !group->conflicts_with_heir))
            continue;
        assert(group->first < search->entry_count);
        const struct catalog_object *inherited =
            measured_object(names, search->entries[group->first].object);
        if (inherited->name != object->name &&
            is_passed_on(inherited, measured_object(names, table))) {
            group->conflicts_with_heir = true;
            return join(search, group, id);
        }
    }
    return false;
}

static bool meet_all_inherited(struct search *search)
{
    bool found = false;
    if (search->comparison == CUT_NAMES && search->names->owners.has_heirs)
        for (uint32_t id = 0; id < search->names->catalog->count; id++)
            found = meet_inherited(search, id) || found;
    return found;
}

static void search_free(struct search *search)
{
    free(search->entries);
    free(search->groups);
    id_table_free(&search->groups_by_key);
}

static const struct catalog_object *object_of_entry(const struct search *search, uint32_t entry)
{
    return measured_object(search->names, search->entries[entry].object);
}

/* Key constraints that conflict also conflict as indexes, and once is enough to report them. */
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

/* Indexes and enums of one name make two conflicts, unless a table or the like joins them. */
static bool joins_both_indexes(const struct search *search, const struct group *group)
{
    for (uint32_t entry = group->first; entry != NO_ID; entry = search->entries[entry].next) {
        const struct catalog_object *object = object_of_entry(search, entry);
        if (enters_index(object, group->scope, FIRST_INDEX) &&
            enters_index(object, group->scope, SECOND_INDEX))
            return true;
    }
    return false;
}

/* Only ALTER TABLE can add a column IF NOT EXISTS. */
static enum on_conflict own_clause(const struct measured_names *names, uint32_t id)
{
    const struct catalog_object *object = measured_object(names, id);
    if (object->kind == KIND_COLUMN && kinds[measured_parent_kind(names, id)].base != KIND_TABLE)
        return RAISE_ERROR;
    return kind_of(object)->on_conflict;
}

/*
 * IF NOT EXISTS looks for a relation, so it does not skip because of a mere type. OR REPLACE does
 * not turn a function into a procedure.
 */
static enum on_conflict clause_of(const struct search *search, const uint32_t *members,
                                  size_t count, enum scope scope)
{
    size_t relations = 0;
    size_t skippable = 0;
    size_t replaceable[KIND_COUNT] = {0};
    bool can_replace = false;
    for (size_t i = 0; i < count; i++) {
        const struct catalog_object *object = measured_object(search->names, members[i]);
        const enum on_conflict on_conflict = own_clause(search->names, members[i]);
        const enum object_kind sort =
            scope == SCOPE_FUNCTIONS ? object->kind : kind_of(object)->base;
        relations += enters_index(object, scope, FIRST_INDEX);
        skippable += on_conflict == IF_NOT_EXISTS;
        if (on_conflict == OR_REPLACE && ++replaceable[sort] > 1)
            can_replace = true;
    }
    if (skippable > 0 && relations > 1)
        return IF_NOT_EXISTS;
    return can_replace ? OR_REPLACE : RAISE_ERROR;
}

/* Records, as one conflict, those of the group's objects that are in any of these indexes. */
static void record(struct conflicts *conflicts, const struct search *search,
                   const struct group *group, unsigned indexes)
{
    struct conflict conflict = {.first = (uint32_t)conflicts->members.count, .scope = group->scope};
    for (uint32_t entry = group->first; entry != NO_ID; entry = search->entries[entry].next) {
        const struct catalog_object *object = object_of_entry(search, entry);
        if (enters_index(object, conflict.scope, indexes)) {
            ids_add(&conflicts->members, search->entries[entry].object);
            conflict.count++;
        }
    }
    if (conflict.count == 0)
        return;
    conflict.on_conflict = clause_of(search, conflicts->members.items + conflict.first,
                                     conflict.count, conflict.scope);
    APPEND(conflicts->items, conflicts->count, conflict);
}

static struct conflicts find_conflicts(struct search search)
{
    for (uint32_t id = 0; id < search.names->catalog->count; id++)
        enter_object(&search, id);
    meet_all_inherited(&search);

    struct conflicts conflicts = {0};
    for (size_t i = 0; i < search.group_count; i++) {
        const struct group *group = &search.groups[i];
        if (!has_conflict(group) || shows_in_second_scope(&search, group))
            continue;
        if (joins_both_indexes(&search, group)) {
            record(&conflicts, &search, group, group->violated);
        } else {
            record(&conflicts, &search, group, group->violated & FIRST_INDEX);
            record(&conflicts, &search, group, group->violated & SECOND_INDEX);
        }
    }
    search_free(&search);
    return conflicts;
}

struct conflicts conflicts_find_duplicates(const struct measured_names *names)
{
    return find_conflicts((struct search){.names = names, .comparison = WHOLE_NAMES});
}

struct conflicts conflicts_find_collisions(const struct measured_names *names, uint32_t namedatalen)
{
    return find_conflicts(
        (struct search){.names = names, .comparison = CUT_NAMES, .namedatalen = namedatalen});
}

static bool is_all_ignored(const uint32_t *members, size_t count, const uint8_t *ignored)
{
    for (size_t i = 0; i < count; i++)
        if (ignored[members[i]] == 0)
            return false;
    return true;
}

void conflicts_keep(struct conflicts *conflicts, const bool *is_kept)
{
    const size_t count = conflicts->count;
    conflicts->count = conflicts->members.count = 0;
    for (size_t i = 0; i < count; i++) {
        struct conflict conflict = conflicts->items[i];
        const uint32_t *members = conflict_members(conflicts, i);
        if (!is_kept[i])
            continue;
        conflict.first = (uint32_t)conflicts->members.count;
        memmove(conflicts->members.items + conflict.first, members,
                conflict.count * sizeof *members);
        conflicts->members.count += conflict.count;
        conflicts->items[conflicts->count++] = conflict;
    }
}

static bool has_collision(const struct measured_names *names, uint32_t namedatalen,
                          const uint8_t *ignored)
{
    if (ignored != NULL) { /* the first that is found may be among ignored objects */
        struct conflicts conflicts = conflicts_find_collisions(names, namedatalen);
        bool found = false;
        for (size_t i = 0; i < conflicts.count && !found; i++)
            found =
                !is_all_ignored(conflict_members(&conflicts, i), conflicts.items[i].count, ignored);
        conflicts_free(&conflicts);
        return found;
    }
    struct search search = {.names = names, .comparison = CUT_NAMES, .namedatalen = namedatalen};
    bool found = false;
    for (uint32_t id = 0; id < names->catalog->count && !found; id++)
        found = enter_object(&search, id);
    found = found || meet_all_inherited(&search);
    search_free(&search);
    return found;
}

/* Names that collide at one size collide at every smaller one, so the sizes can be bisected. */
uint32_t conflicts_size_without_collision(const struct measured_names *names,
                                          const uint8_t *ignored)
{
    uint32_t least = SMALLEST_NAMEDATALEN;
    uint32_t most = least;
    for (uint32_t id = 0; id < names->catalog->count; id++)
        if (names->lengths[id] != UNSTORABLE && names->lengths[id] >= most &&
            !measured_object(names, id)->is_from_sql)
            most = names->lengths[id] + 1;
    while (least < most) {
        const uint32_t middle = least + (most - least) / 2;
        if (has_collision(names, middle, ignored))
            least = middle + 1;
        else
            most = middle;
    }
    return least;
}

void conflicts_append(struct conflicts *conflicts, const struct conflicts *more)
{
    for (size_t i = 0; i < more->count; i++) {
        struct conflict conflict = more->items[i];
        conflict.first = (uint32_t)conflicts->members.count;
        APPEND(conflicts->items, conflicts->count, conflict);
        for (size_t member = 0; member < conflict.count; member++)
            ids_add(&conflicts->members, conflict_members(more, i)[member]);
    }
}

void conflicts_free(struct conflicts *conflicts)
{
    free(conflicts->items);
    free(conflicts->members.items);
}

const char *conflict_clause(enum on_conflict on_conflict)
{
    static const char *const clauses[] = {
        [RAISE_ERROR] = NULL, [IF_NOT_EXISTS] = "IF NOT EXISTS", [OR_REPLACE] = "OR REPLACE"};
    return clauses[on_conflict];
}
