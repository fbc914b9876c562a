/*
 * Models the scopes in which PostgreSQL wants names to differ. Each object claims its stored name
 * in one scope or two; equal claims are gathered by hashing, so the time is linear however many
 * names share a prefix. A pair that fails in either order of creation is a clash.
 *
 * Scopes go by whole names: two tables that collide do not make their columns collide as well.
 * Left out: names that the server makes up, which it keeps apart by itself.
 */
#include "audit/audit.h"

#include "support/fail.h"
#include "support/text_hash.h"

#include <stdlib.h>

enum {
    LONGEST_CHARACTER = 4
};

/* Within a schema. Elsewhere there is one space, and every object is in it. */
enum {
    RELATIONS = 1,
    TYPES = 2,
    SPACES = 2
};

/* A claim's number is twice its object's, plus one for that object's second claim. */
struct claim {
    enum scope scope;
    uint32_t schema, within, name;
    const char *stored;
    size_t length;
};

static bool has_second_claim(const struct catalog_object *object)
{
    return is_key_constraint(object) || object->subkind == SUBKIND_TRIGGER;
}

static struct claim claim_numbered(const struct audit *audit, uint32_t number, uint32_t namedatalen)
{
    static const enum scope scopes[KIND_COUNT] = {[KIND_SCHEMA] = SCOPE_SCHEMAS,
                                                  [KIND_COLUMN] = SCOPE_COLUMNS,
                                                  [KIND_ENUM_LABEL] = SCOPE_LABELS,
                                                  [KIND_FUNCTION] = SCOPE_FUNCTIONS,
                                                  [KIND_CONSTRAINT] = SCOPE_CONSTRAINTS,
                                                  [KIND_TRIGGER] = SCOPE_TRIGGERS,
                                                  [KIND_ROLE] = SCOPE_ROLES,
                                                  [KIND_DATABASE] =
                                                      SCOPE_DATABASES}; /* the rest: SCOPE_SCHEMA */
    const uint32_t id = number / 2;
    const struct catalog_object *object = &catalog_objects(audit->catalog)[id];
    const enum scope scope = number % 2 == 0             ? scopes[object->kind]
                             : is_key_constraint(object) ? SCOPE_SCHEMA
                                                         : SCOPE_TRIGGERS;
    return (struct claim){.scope = scope,
                          .schema = scope >= SCOPE_SCHEMAS ? 0 : object->schema,
                          .within = scope >= SCOPE_SCHEMAS || scope == SCOPE_SCHEMA ? 0
                                    : scope == SCOPE_FUNCTIONS ? audit->signatures[id]
                                                               : object->parent,
                          .name = object->name,
                          .stored = name_of(audit, id),
                          .length = namedatalen > 0 ? stored_bytes(audit, id, namedatalen) : 0};
}

/* A sequence has no type, but cannot be created under the name of one. */
static unsigned spaces_of(const struct catalog_object *object, enum scope scope)
{
    if (scope != SCOPE_SCHEMA || object->kind == KIND_INDEX || object->kind == KIND_CONSTRAINT)
        return RELATIONS;
    return object->kind == KIND_TYPE && object->subkind != SUBKIND_COMPOSITE ? TYPES
                                                                             : RELATIONS | TYPES;
}

static const char *silent_clause(const struct catalog_object *objects, const uint32_t *members,
                                 size_t count, enum scope scope)
{
    size_t relations = 0, skippable = 0, replaceable = 0;
    for (size_t i = 0; i < count; i++) {
        const struct catalog_object *object = &objects[members[i]];
        const bool is_plain_view = object->kind == KIND_VIEW && object->subkind == SUBKIND_NONE;
        relations += spaces_of(object, scope) & RELATIONS;
        replaceable +=
            is_plain_view || object->kind == KIND_FUNCTION || object->kind == KIND_TRIGGER;
        skippable +=
            (object->kind <= KIND_COLUMN && !is_plain_view) || object->kind == KIND_ENUM_LABEL;
    }
    return skippable > 0 && relations > 1 ? "IF NOT EXISTS" : replaceable > 1 ? "OR REPLACE" : NULL;
}

struct search {
    const struct audit *audit;
    uint32_t namedatalen;
    uint32_t *next; /* for each claim, the next equal one plus one */
    struct clashes *clashes;
};

/* Records those of one list of equal claims that clash in the given spaces. */
static bool record(const struct search *search, uint32_t head, enum scope scope, unsigned spaces)
{
    const struct catalog_object *objects = catalog_objects(search->audit->catalog);
    uint32_t first_name[SPACES + 1] = {0};
    unsigned seen = 0, clashing = 0;
    bool all_keys = true, all_triggers = true;
    for (uint32_t at = head + 1; at != 0; at = search->next[at - 1]) {
        const struct catalog_object *object = &objects[(at - 1) / 2];
        all_keys = all_keys && is_key_constraint(object);
        all_triggers = all_triggers && object->subkind == SUBKIND_TRIGGER;
        for (unsigned space = RELATIONS; space <= TYPES; space++) {
            if ((spaces_of(object, scope) & spaces & space) == 0)
                continue;
            if ((seen & space) == 0)
                first_name[space] = object->name;
            else if (search->namedatalen == 0 || first_name[space] != object->name)
                clashing |= space;
            seen |= space;
        }
    }
    if (clashing == 0 || (scope == SCOPE_CONSTRAINTS && (all_keys || all_triggers)))
        return false; /* those are reported once, by their second claims */

    struct clashes *clashes = search->clashes;
    if (clashes == NULL)
        return true;
    const uint32_t first = (uint32_t)clashes->members.count;
    for (uint32_t at = head + 1; at != 0; at = search->next[at - 1])
        if (spaces_of(&objects[(at - 1) / 2], scope) & clashing)
            ids_add(&clashes->members, (at - 1) / 2);
    const uint32_t count = (uint32_t)clashes->members.count - first;
    clashes->items =
        grow_array(clashes->items, &clashes->capacity, clashes->count + 1, sizeof *clashes->items);
    clashes->items[clashes->count++] = (struct clash){
        first, count, scope, silent_clause(objects, clashes->members.items + first, count, scope)};
    return true;
}

/* Indexes and enums of one name make two clashes, unless a table or the like joins them. */
static bool judge(const struct search *search, uint32_t head)
{
    const enum scope scope = claim_numbered(search->audit, head, 0).scope;
    for (uint32_t at = head + 1; at != 0; at = search->next[at - 1])
        if (spaces_of(&catalog_objects(search->audit->catalog)[(at - 1) / 2], scope) ==
            (RELATIONS | TYPES))
            return record(search, head, scope, RELATIONS | TYPES);
    const bool among_relations = record(search, head, scope, RELATIONS);
    return record(search, head, scope, TYPES) || among_relations;
}

/* Only a name that is cut, or that is long enough to equal a cut one, can collide. */
static bool takes_part(const struct audit *audit, uint32_t id, uint32_t namedatalen)
{
    const uint32_t length = audit->lengths[id];
    return is_audited(audit, id) &&
           (namedatalen == 0 ||
            (length != UNSTORABLE && length + LONGEST_CHARACTER >= namedatalen &&
             catalog_objects(audit->catalog)[id].kind != KIND_ENUM_LABEL));
}

/* Puts the claim in the list of those equal to it. Returns whether it starts a new list. */
static bool file_claim(const struct search *search, struct id_table *heads, uint32_t number)
{
    const struct claim claim = claim_numbered(search->audit, number, search->namedatalen);
    const uint64_t place = (uint64_t)pair_hash(claim.schema, claim.within) << 32 | claim.scope;
    const uint32_t hash =
        text_hash(claim.stored, claim.length,
                  place + (search->namedatalen == 0 ? claim.name * UINT64_C(16) : 0));
    size_t probes = 0;
    for (uint32_t head; (head = id_table_next(heads, hash, &probes)) != NO_ID;) {
        const struct claim other = claim_numbered(search->audit, head, search->namedatalen);
        if (other.scope == claim.scope && other.schema == claim.schema &&
            other.within == claim.within &&
            (other.name == claim.name || (search->namedatalen > 0 && other.length == claim.length &&
                                          memcmp(other.stored, claim.stored, claim.length) == 0))) {
            search->next[number] = search->next[head];
            search->next[head] = number + 1;
            return false;
        }
    }
    id_table_add(heads, hash, number);
    return true;
}

/* Claims were put in right behind their list's head, so those behind it are in reverse. */
static void restore_order(uint32_t *next, uint32_t head)
{
    uint32_t reversed = 0;
    for (uint32_t at = next[head], following; at != 0; reversed = at, at = following) {
        following = next[at - 1];
        next[at - 1] = reversed;
    }
    next[head] = reversed;
}

bool find_clashes(const struct audit *audit, uint32_t namedatalen, struct clashes *clashes)
{
    const struct dataset *catalog = audit->catalog;
    if (namedatalen >= audit->size_without_cut)
        return false;
    const struct search search = {audit, namedatalen,
                                  allocate_zeroed(2 * catalog->count, sizeof(uint32_t)), clashes};
    struct id_table table = {0};
    struct ids heads = {0};
    if (namedatalen == 0)
        id_table_reserve(&table, catalog->count);
    bool found = false;
    /* Asked only whether there is a clash, look at intervals: one often shows early. */
    for (uint32_t id = 0, next_look = 1024; id < catalog->count && !found; id++) {
        const uint32_t claims = !takes_part(audit, id, namedatalen)               ? 0
                                : has_second_claim(&catalog_objects(catalog)[id]) ? 2
                                                                                  : 1;
        for (uint32_t number = 2 * id; number < 2 * id + claims; number++)
            if (file_claim(&search, &table, number))
                ids_add(&heads, number);
        if (clashes == NULL && id == next_look) {
            next_look *= 4;
            for (size_t i = 0; i < heads.count && !found; i++)
                found = search.next[heads.items[i]] != 0 && judge(&search, heads.items[i]);
        }
    }
    for (size_t i = 0; i < heads.count && !(found && clashes == NULL); i++) {
        if (search.next[heads.items[i]] != 0) {
            restore_order(search.next, heads.items[i]);
            found = judge(&search, heads.items[i]) || found;
        }
    }
    id_table_free(&table);
    free(heads.items);
    free(search.next);
    return found;
}
