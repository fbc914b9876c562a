/*
 * Chooses the new names.
 *
 * A long name keeps its start, its end and its numbers. If that makes two alike, they also keep the
 * words that tell them apart; and if that is not enough, they are numbered in alphabetical order.
 * So the order of the rows plays no part. One old name always gets one new name, so that a column
 * stays the same in all its tables, and a new name equals nothing else in the catalog.
 */
#include "audit/suggest.h"

#include "audit/shorten.h"
#include "catalog/conflicts.h"
#include "layout/namedatalen.h"
#include "support/number_map.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    NAME_ROOM = LONGEST_CHARACTER * LARGEST_NAMEDATALEN
};

struct renamer {
    const struct measured_names *old;
    struct string_pool *names;
    size_t limit;
    struct shortener shortener;
    struct number_map new_names;    /* by old name */
    struct number_map last_numbers; /* by a hash of what stands before the number */
};

static const char *old_text(const struct renamer *renamer, uint32_t name)
{
    return dataset_string(renamer->old->catalog, name);
}

static bool is_in_catalog(const struct renamer *renamer, const char *name, size_t length)
{
    return string_find(&renamer->old->catalog->strings, name, length) != NO_ID;
}

static bool is_taken(const struct renamer *renamer, const char *name, size_t length)
{
    return is_in_catalog(renamer, name, length) ||
           string_find(renamer->names, name, length) != NO_ID;
}

/* Shortens the loaded name. If it has been seen before, `rivals` counts that under it. */
static uint32_t propose(struct renamer *renamer, struct number_map *rivals)
{
    char name[NAME_ROOM];
    const size_t length =
        (size_t)(shortener_write(&renamer->shortener, name, renamer->limit) - name);
    const size_t known_bytes = renamer->names->length;
    const uint32_t proposal = string_intern(renamer->names, name, length);
    if (renamer->names->length == known_bytes || is_in_catalog(renamer, name, length))
        ++*number_map_at(rivals, proposal);
    return proposal;
}

/* Numbers go on from the last one given after the same text, which keeps the time linear. */
static uint32_t numbered(struct renamer *renamer, const char *old, uint32_t first)
{
    shortener_load(&renamer->shortener, old);
    char name[NAME_ROOM];
    uint64_t beyond = 10;
    for (size_t digits = 1;; digits++, beyond *= 10) {
        char *end = shortener_write(&renamer->shortener, name, renamer->limit - 1 - digits);
        uint32_t *next =
            number_map_at(&renamer->last_numbers, text_hash(name, (size_t)(end - name), digits));
        if (*next == 0)
            *next = digits == 1 ? first : (uint32_t)(beyond / 10);
        while (*next < beyond) {
            const size_t length =
                (size_t)(end - name) + (size_t)sprintf(end, "_%" PRIu32, (*next)++);
            if (!is_taken(renamer, name, length))
                return string_intern(renamer->names, name, length);
        }
    }
}

/* These lists hold places in the map of new names. */
static struct ids contested_among(const struct renamer *renamer, const struct ids *places,
                                  const struct number_map *rivals)
{
    struct ids contested = {0};
    for (size_t i = 0; i < places->count; i++)
        if (number_map_find(rivals, renamer->new_names.values.items[places->items[i]]) != NULL)
            ids_add(&contested, places->items[i]);
    return contested;
}

static void load_at(struct renamer *renamer, uint32_t place)
{
    shortener_load(&renamer->shortener, old_text(renamer, renamer->new_names.keys.items[place]));
}

/* How often each word occurs among the names that got one proposal. */
static struct number_map count_words(struct renamer *renamer, const struct ids *places)
{
    const struct shortener *name = &renamer->shortener;
    struct number_map uses = {0};
    for (size_t i = 0; i < places->count; i++) {
        const uint32_t proposal = renamer->new_names.values.items[places->items[i]];
        load_at(renamer, places->items[i]);
        for (const struct span *word = name->words; word < name->words + name->word_count; word++)
            if (!word->is_kept)
                ++*number_map_at(&uses, shortener_word_hash(name, word, proposal));
    }
    return uses;
}

/* Shortens them again, with the words that tell them apart. Returns those that are still alike. */
static struct ids keep_distinct_words(struct renamer *renamer, const struct ids *places,
                                      const struct number_map *rivals)
{
    struct shortener *name = &renamer->shortener;
    struct number_map uses = count_words(renamer, places);
    struct number_map new_rivals = {0};
    for (size_t i = 0; i < places->count; i++) {
        uint32_t *proposal = &renamer->new_names.values.items[places->items[i]];
        const uint32_t alike = number_map_get(rivals, *proposal) + 1;
        load_at(renamer, places->items[i]);
        for (struct span *word = name->words; word < name->words + name->word_count; word++) {
            const uint32_t count =
                number_map_get(&uses, shortener_word_hash(name, word, *proposal));
            const bool is_in_all_equally = count % alike == 0;
            if (!is_in_all_equally)
                word->is_kept = true;
        }
        *proposal = propose(renamer, &new_rivals);
    }
    const struct ids contested = contested_among(renamer, places, &new_rivals);
    number_map_free(&uses);
    number_map_free(&new_rivals);
    return contested;
}

static int compare_old_names(const void *left, const void *right, void *context)
{
    const struct renamer *renamer = context;
    const uint32_t *names = renamer->new_names.keys.items;
    return strcmp(old_text(renamer, names[*(const uint32_t *)left]),
                  old_text(renamer, names[*(const uint32_t *)right]));
}

static void shorten_all(struct renamer *renamer)
{
    struct number_map *map = &renamer->new_names;
    struct number_map rivals = {0};
    struct ids all = {0};
    for (uint32_t place = 0; place < map->keys.count; place++) {
        load_at(renamer, place);
        map->values.items[place] = propose(renamer, &rivals);
        ids_add(&all, place);
    }
    const struct ids alike = contested_among(renamer, &all, &rivals);
    const struct ids still_alike = keep_distinct_words(renamer, &alike, &rivals);
    if (still_alike.count > 0)
        qsort_r(still_alike.items, still_alike.count, sizeof(uint32_t), compare_old_names, renamer);
    for (size_t i = 0; i < still_alike.count; i++) {
        const uint32_t place = still_alike.items[i];
        map->values.items[place] = numbered(renamer, old_text(renamer, map->keys.items[place]), 1);
    }
    number_map_free(&rivals);
    free(all.items);
    free(alike.items);
    free(still_alike.items);
}

static void note_if_too_long(struct renamer *renamer, uint32_t name)
{
    if (name != 0 &&
        encoded_length(renamer->old->encoding, old_text(renamer, name)) > renamer->limit)
        number_map_at(&renamer->new_names, name);
}

/* By everything but their place in the file. What has columns comes first. */
static int compare_objects(const void *left, const void *right, void *context)
{
    const struct renamer *renamer = context;
    const struct catalog_object *first = measured_object(renamer->old, *(const uint32_t *)left);
    const struct catalog_object *second = measured_object(renamer->old, *(const uint32_t *)right);
    if (kind_of(first)->has_columns != kind_of(second)->has_columns)
        return kind_of(first)->has_columns ? -1 : 1;
    if (first->kind != second->kind)
        return first->kind - second->kind;
    const uint32_t pairs[][2] = {{first->name, second->name},
                                 {first->schema, second->schema},
                                 {first->parent, second->parent},
                                 {first->arguments, second->arguments}};
    for (size_t i = 0; i < LENGTH_OF(pairs); i++)
        if (pairs[i][0] != pairs[i][1])
            return strcmp(old_text(renamer, pairs[i][0]), old_text(renamer, pairs[i][1]));
    return *(const uint32_t *)left < *(const uint32_t *)right ? -1 : 1;
}

/* Those whose names are reserved, and of those that share a name all but the first. */
static struct ids objects_to_number(struct renamer *renamer, const struct conflicts *duplicates)
{
    struct ids ids = {0};
    for (size_t conflict = 0; conflict < duplicates->count; conflict++) {
        const uint32_t *members = conflict_members(duplicates, conflict);
        const uint32_t *keeper = members;
        for (size_t i = 1; i < duplicates->items[conflict].count; i++)
            if (compare_objects(&members[i], keeper, renamer) < 0)
                keeper = &members[i];
        for (size_t i = 0; i < duplicates->items[conflict].count; i++)
            if (&members[i] != keeper)
                ids_add(&ids, members[i]);
    }
    for (uint32_t id = 0; id < renamer->old->catalog->count; id++)
        if (measured_why_reserved(renamer->old, id) != NULL)
            ids_add(&ids, id);
    if (ids.count > 0)
        qsort_r(ids.items, ids.count, sizeof *ids.items, compare_objects, renamer);
    return ids;
}

static uint32_t other_name(struct renamer *renamer, uint32_t id)
{
    const char *name = measured_name(renamer->old, id);
    while (kind_of(measured_object(renamer->old, id))->reserves_pg_prefix &&
           strncmp(name, "pg_", 3) == 0)
        name += 3;
    return numbered(renamer, strcmp(name, "pg") == 0 ? "x" : name, 2);
}

static void follow(struct new_names *member, uint32_t *place, const struct new_names *all,
                   uint32_t owner)
{
    if (owner != NO_ID && all[owner].name != *place) {
        *place = all[owner].name;
        member->has_moved = true;
    }
}

struct renaming suggest_names(const struct measured_names *old, const struct filters *filters,
                              uint32_t namedatalen)
{
    const uint8_t *filter_results = filters_apply(filters, old->catalog, namedatalen);
    const struct catalog_object *objects = catalog_objects(old->catalog);
    const size_t count = old->catalog->count;
    struct new_names *renamed = allocate_zeroed(count, sizeof *renamed);
    struct renaming renaming = {.old = old, .objects = renamed};
    string_pool_init(&renaming.names);
    struct renamer renamer = {.old = old,
                              .names = &renaming.names,
                              .limit = namedatalen - 1,
                              .shortener.encoding = old->encoding};
    for (uint32_t id = 0; id < count; id++) {
        if (filter_result_of(filter_results, id) != REPORTED)
            continue;
        note_if_too_long(&renamer, objects[id].schema);
        note_if_too_long(&renamer, objects[id].parent);
        note_if_too_long(&renamer, objects[id].name);
    }
    shorten_all(&renamer);
    for (uint32_t id = 0; id < count; id++) {
        renamed[id].schema = number_map_get(&renamer.new_names, objects[id].schema);
        renamed[id].parent = number_map_get(&renamer.new_names, objects[id].parent);
        if (filter_result_of(filter_results, id) == REPORTED)
            renamed[id].name = number_map_get(&renamer.new_names, objects[id].name);
    }

    struct conflicts duplicates = conflicts_find_duplicates(old);
    filters_keep_conflicts(filters, old->catalog, &duplicates, ANY_SIZE);
    const struct ids others = objects_to_number(&renamer, &duplicates);
    conflicts_free(&duplicates);
    for (size_t i = 0; i < others.count; i++)
        if (filter_result_of(filter_results, others.items[i]) != FILTERED_OUT)
            renamed[others.items[i]].name = other_name(&renamer, others.items[i]);
    for (uint32_t id = 0; id < count && (others.count > 0 || filter_results != NULL); id++) {
        follow(&renamed[id], &renamed[id].schema, renamed,
               owners_find_schema(&old->owners, &objects[id]));
        follow(&renamed[id], &renamed[id].parent, renamed,
               owners_find_parent(&old->owners, &objects[id]));
    }
    free(others.items);
    number_map_free(&renamer.new_names);
    number_map_free(&renamer.last_numbers);
    shortener_free(&renamer.shortener);
    return renaming;
}
