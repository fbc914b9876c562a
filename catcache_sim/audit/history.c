#include "audit/audit.h"

#include "audit/possible.h"
#include "catalog/objects.h"
#include "catalog/sql/apply/apply.h"
#include "catalog/sql/apply/names.h"
#include "layout/namedatalen.h"
#include "support/system/text.h"

struct history_audit {
    const struct history *history;
    struct dataset *catalog;
    struct dataset before; /* a copy, which does not move */
    struct encoding *encoding;
    struct id_table by_occurrence;
    struct number_map first_of_name;
    struct number_map first_in_line; /* by the hash of a name and its place */
    uint32_t indexed;

    struct identifier *identifiers; /* the catalog's long names, and then the history's */
    size_t identifier_count;
    struct string_pool followed;

    /* A run in which no name is cut stands for all sizes past the longest name. */
    size_t longest_name;
    struct history_findings uncut;
    struct number_map has_collision; /* by size, of those that were run */
};

static struct catalog_object *changeable(const struct history_audit *audit, size_t id)
{
    return (struct catalog_object *)audit->catalog->records + id;
}

static uint32_t place_hash(const struct catalog_object *object)
{
    return pair_hash(pair_hash(object->name, kind_of(object)->base),
                     pair_hash(object->file, object->line));
}

static uint32_t occurrence_hash(const struct catalog_object *object)
{
    return pair_hash(place_hash(object), pair_hash(object->schema, object->parent));
}

static void index_new_objects(struct history_audit *audit)
{
    for (; audit->indexed < audit->catalog->count; audit->indexed++) {
        const struct catalog_object *object = &catalog_objects(audit->catalog)[audit->indexed];
        id_table_add(&audit->by_occurrence, occurrence_hash(object), audit->indexed);
        if (number_map_find(&audit->first_of_name, object->name) == NULL && !object->is_made_up)
            *number_map_at(&audit->first_of_name, object->name) = audit->indexed;
        if (number_map_find(&audit->first_in_line, place_hash(object)) == NULL)
            *number_map_at(&audit->first_in_line, place_hash(object)) = audit->indexed;
    }
}

static bool are_in_one_place(const struct catalog_object *one, const struct catalog_object *other)
{
    return one->name == other->name && kind_of(one)->base == kind_of(other)->base &&
           one->file == other->file && one->line == other->line;
}

/* A name is known by its place. A reference may not say whose member it is. */
static uint32_t find_occurrence(const struct history_audit *audit,
                                const struct catalog_object *object)
{
    const struct catalog_object *known = catalog_objects(audit->catalog);
    if (object->kind == KIND_IDENTIFIER &&
        number_map_find(&audit->first_of_name, object->name) != NULL)
        return number_map_get(&audit->first_of_name, object->name);
    EACH_ID (id, &audit->by_occurrence, occurrence_hash(object))
        if (are_in_one_place(&known[id], object) && known[id].parent == object->parent &&
            known[id].schema == object->schema)
            return id;
    const uint32_t *first = number_map_find(&audit->first_in_line, place_hash(object));
    const bool may_lack_owner = object->is_implied && object->line > 0;
    return may_lack_owner && first != NULL && are_in_one_place(&known[*first], object) ? *first
                                                                                       : NO_ID;
}

/* Adds it to the catalog, which numbers its strings; and takes it out if it was there. */
static uint32_t object_for(struct history_audit *audit, const struct named_object *named,
                           bool is_implied)
{
    struct dataset *catalog = audit->catalog;
    index_new_objects(audit);
    const struct new_object added = {
        .kind = named->kind,
        .schema = named->schema,
        .parent = named->parent != NULL ? as_utf8(named->parent) : NULL,
        .name = as_utf8(named->name),
        .arguments = named->arguments != NULL ? as_utf8(named->arguments) : NULL,
        .file = catalog_file(catalog, named->place.file),
        .line = named->place.line,
        .is_from_sql = true,
        .is_implied = is_implied};
    const char *refusal = catalog_add(catalog, &added);
    if (refusal != NULL)
        fail("%s:%u: %s", named->place.file, named->place.line, refusal);
    const uint32_t id = (uint32_t)catalog->count - 1;
    const uint32_t earlier = find_occurrence(audit, &catalog_objects(catalog)[id]);
    changeable(audit, id)->is_made_up = named->is_made_up;
    if (earlier == NO_ID)
        return id;
    catalog->count--;
    return earlier;
}

static void add_conflict(struct history_audit *audit, struct conflicts *conflicts,
                         const struct finding *finding)
{
    struct consequence *consequence = allocate_for_good(1, sizeof *consequence);
    *consequence =
        (struct consequence){as_utf8(text("%s", finding->stored)),
                             finding->doubt != NULL ? as_utf8(text("%s", finding->doubt)) : NULL,
                             finding->effect,
                             finding->is_miss,
                             {finding->earlier.is_made_up, finding->later.is_made_up}};
    const enum on_conflict unless_skipped =
        finding->effect == EFFECT_REPLACEMENT ? OR_REPLACE : RAISE_ERROR;
    APPEND(conflicts->items, conflicts->count,
           (struct conflict){.consequence = consequence,
                             .first = (uint32_t)conflicts->members.count,
                             .count = 2,
                             .scope = kinds[finding->later.kind].scope,
                             .on_conflict = finding->effect == EFFECT_SKIP && !finding->is_miss
                                                ? IF_NOT_EXISTS
                                                : unless_skipped});
    ids_add(&conflicts->members, object_for(audit, &finding->earlier, true));
    ids_add(&conflicts->members, object_for(audit, &finding->later, true));
}

static struct server *run(struct history_audit *audit, uint32_t namedatalen,
                          bool stops_at_collision)
{
    struct server *server = server_run(&(struct run_request){
        &audit->before, audit->history, namedatalen, audit->encoding,
        namedatalen == UNLIMITED_NAMEDATALEN ? &audit->followed : NULL, stops_at_collision});
    if (!server->has_collision || !stops_at_collision)
        find_possible_collisions(server, audit->identifiers, audit->identifier_count,
                                 &audit->followed);
    return server;
}

static struct remarks kept(struct remarks remarks)
{
    struct remarks copy = {0};
    for (size_t i = 0; i < remarks.count; i++)
        APPEND(copy.items, copy.count,
               (struct remark){remarks.items[i].place,
                               .text = as_utf8(text("%s", remarks.items[i].text))});
    return copy;
}

static struct history_findings findings_of(struct history_audit *audit, const struct server *server)
{
    struct history_findings findings = {0};
    for (size_t i = 0; i < server->finding_count; i++)
        add_conflict(audit,
                     server->findings[i].is_duplicate ? &findings.duplicates : &findings.collisions,
                     &server->findings[i]);
    findings.failures = kept((struct remarks){server->failures, server->failure_count});
    findings.unsure = kept(server->unsure);
    return findings;
}

static void *copy_for_good(const void *bytes, size_t size)
{
    return size > 0 ? memcpy(allocate_for_good(size, 1), bytes, size) : NULL;
}

/* Of what the catalog files listed. */
static struct dataset copy_of(const struct dataset *catalog)
{
    struct dataset copy = *catalog;
    while (copy.count > 0 && catalog_objects(&copy)[copy.count - 1].is_from_sql)
        copy.count--;
    struct id_table *interned = &copy.strings.interned;
    copy.records = copy_for_good(copy.records, copy.count * copy.record_size);
    copy.strings.bytes = copy_for_good(copy.strings.bytes, copy.strings.length);
    interned->slots = copy_for_good(interned->slots, interned->size * sizeof *interned->slots);
    return copy;
}

static void add_identifier(struct history_audit *audit, struct identifier identifier)
{
    APPEND(audit->identifiers, audit->identifier_count, identifier);
    const size_t length = encoded_length(audit->encoding, identifier.text);
    const size_t longest = length + (identifier.may_get_suffix ? USUAL_SUFFIX + 1 : 0);
    if (length != UNSTORABLE && longest > audit->longest_name)
        audit->longest_name = longest;
}

/* A catalog's name that is no longer than a server's may have been cut already. */
static void gather_identifiers(struct history_audit *audit)
{
    const struct dataset *catalog = &audit->before;
    for (const struct catalog_object *object = catalog_objects(catalog);
         object < catalog_objects(catalog) + catalog->count; object++)
        if (strlen(dataset_string(catalog, object->name)) >= DEFAULT_NAMEDATALEN)
            add_identifier(
                audit, (struct identifier){{dataset_string(catalog, object->file), object->line},
                                           dataset_string(catalog, object->name),
                                           .kind = KIND_IDENTIFIER});
    for (size_t i = 0; i < audit->history->identifier_count; i++)
        add_identifier(audit, audit->history->identifiers[i]);
}

struct history_audit *history_audit_begin(const struct history *history, struct dataset *catalog,
                                          struct encoding *encoding)
{
    struct history_audit *audit = allocate_for_good(1, sizeof *audit);
    *audit = (struct history_audit){
        .history = history, .catalog = catalog, .before = copy_of(catalog), .encoding = encoding};
    string_pool_init(&audit->followed);
    gather_identifiers(audit);
    struct server *server = run(audit, UNLIMITED_NAMEDATALEN, false);
    if (server->longest_name > audit->longest_name)
        audit->longest_name = server->longest_name;
    for (size_t i = 0; i < server->declaration_count; i++)
        object_for(audit, &server->declarations[i], false);
    audit->uncut = findings_of(audit, server);
    server_free(server);
    return audit;
}

/* A duplicate that only some sizes have follows from a collision, which is reported. */
static void keep_duplicates_of_any_size(const struct history_audit *audit,
                                        struct conflicts *duplicates)
{
    struct number_map uncut = {0};
    for (size_t i = 0; i < audit->uncut.duplicates.count; i++)
        *number_map_at(&uncut, conflict_members(&audit->uncut.duplicates, i)[1]) = 1;
    size_t kept = 0;
    for (size_t i = 0; i < duplicates->count; i++)
        if (number_map_get(&uncut, conflict_members(duplicates, i)[1]) != 0)
            duplicates->items[kept++] = duplicates->items[i];
    duplicates->count = kept;
    number_map_free(&uncut);
}

static bool is_like_uncut(const struct history_audit *audit, uint32_t namedatalen)
{
    return namedatalen > audit->longest_name;
}

const struct history_findings *audit_history(struct history_audit *audit, uint32_t namedatalen)
{
    if (is_like_uncut(audit, namedatalen))
        return &audit->uncut;
    struct server *server = run(audit, namedatalen, false);
    struct history_findings *findings = allocate_for_good(1, sizeof *findings);
    *findings = findings_of(audit, server);
    server_free(server);
    keep_duplicates_of_any_size(audit, &findings->duplicates);
    *number_map_at(&audit->has_collision, namedatalen) = findings->collisions.count > 0;
    return findings;
}

static bool collides_at(struct history_audit *audit, uint32_t namedatalen)
{
    if (is_like_uncut(audit, namedatalen))
        return audit->uncut.collisions.count > 0;
    if (number_map_find(&audit->has_collision, namedatalen) != NULL)
        return number_map_get(&audit->has_collision, namedatalen);
    struct server *server = run(audit, namedatalen, true);
    bool collides = false; /* has_collision knows nothing of the possible ones */
    for (size_t i = 0; i < server->finding_count; i++)
        collides |= !server->findings[i].is_duplicate;
    server_free(server);
    return collides;
}

uint32_t history_size_without_collision(struct history_audit *audit, uint32_t near)
{
    const uint32_t uncut = audit->longest_name < LARGEST_NAMEDATALEN
                               ? (uint32_t)audit->longest_name + 1
                               : LARGEST_NAMEDATALEN;
    const bool is_above = collides_at(audit, near);
    uint32_t least = is_above ? near + 1 : SMALLEST_NAMEDATALEN;
    uint32_t most = is_above || uncut < near ? uncut : near;
    if (is_above && (most < least || collides_at(audit, most)))
        return LARGEST_NAMEDATALEN + 1;
    if (!is_above && !collides_at(audit, least))
        return least;
    while (least < most) {
        const uint32_t middle = least + (most - least) / 2;
        if (collides_at(audit, middle))
            least = middle + 1;
        else
            most = middle;
    }
    return least;
}

void add_other_identifiers(struct history_audit *audit)
{
    for (size_t i = 0; i < audit->history->identifier_count; i++) {
        const struct identifier *other = &audit->history->identifiers[i];
        if (other->is_written || other->kind != KIND_IDENTIFIER)
            object_for(audit,
                       &(struct named_object){
                           .kind = other->kind, .name = other->text, .place = other->place},
                       true);
    }
}

/* A copy of a parent's member is renamed with that. */
static bool can_be_renamed(const struct object *object)
{
    const bool is_copy = object->parents > 0 || (kinds[object->kind].base == KIND_TRIGGER &&
                                                 object->dependencies[PARTITION_OF] != NULL);
    return object->is_alive && !is_copy && !object->is_assumed && !object->is_made_up &&
           !object->is_scratch && object->original == NULL && object->owner != NULL &&
           object->owner->is_alive && kinds[object->kind].scope != SCOPE_SESSION;
}

void keep_only_what_remains(struct history_audit *audit, uint32_t namedatalen)
{
    struct server *server = run(audit, namedatalen, false);
    for (size_t id = audit->before.count; id < audit->catalog->count; id++)
        changeable(audit, id)->is_implied = true;
    EACH_OBJECT (object, server->all) {
        if (!can_be_renamed(object))
            continue;
        const struct named_object named = named_object_of(object);
        const uint32_t id = object_for(audit, &named, false);
        changeable(audit, id)->is_implied = false;
        const struct object *whole = object->table != NULL ? object->table : object->owner;
        changeable(audit, id)->may_be_missing = object->is_conditional ||
                                                recent_doubt(server, object) != NULL ||
                                                (whole->is_assumed && whole->kind != KIND_SCHEMA);
    }
    server_free(server);
}
