/*
 * A long name keeps its start and its end, where such names tend to differ, and loses whole words
 * from its middle. A number is added if that is not enough. One old name always gets one new name,
 * so that a column stays the same in all its tables, and a new name equals nothing else in the
 * file.
 */
#include "audit/suggest.h"

#include "layout/namedatalen.h"
#include "support/fail.h"
#include "support/text_hash.h"
#include "support/visible.h"

#include <stdlib.h>
#include <wctype.h>

/* From a string's offset to a number. */
struct string_map {
    struct id_table table;
    struct ids keys, values;
};

struct renamer {
    const struct dataset *catalog;
    struct string_pool *names;
    struct encoding *encoding;
    size_t limit;
    struct string_map new_names;    /* by old name */
    struct string_map last_numbers; /* by a hash of the first choice */
    struct character {
        uint32_t code_point, offset, width_before;
    } * characters;
    size_t character_capacity, text_capacity;
    char *text;
};

static uint32_t *value_for(struct string_map *map, uint32_t key)
{
    size_t probes = 0;
    for (uint32_t id; (id = id_table_next(&map->table, pair_hash(key, 0), &probes)) != NO_ID;)
        if (id < map->keys.count && map->keys.items[id] == key)
            return &map->values.items[id];
    id_table_add(&map->table, pair_hash(key, 0), (uint32_t)map->keys.count);
    ids_add(&map->keys, key);
    ids_add(&map->values, 0);
    return &map->values.items[map->values.count - 1];
}

static void string_map_free(struct string_map *map)
{
    id_table_free(&map->table);
    free(map->keys.items);
    free(map->values.items);
}

/* Copies the name, with uXXXX for characters that the encoding lacks. Returns its characters'
 * count. */
static size_t load_name(struct renamer *renamer, uint32_t name)
{
    const char *old = dataset_string(renamer->catalog, name);
    const size_t size = 4 * strlen(old) + 1;
    renamer->text = grow_array(renamer->text, &renamer->text_capacity, size, 1);
    renamer->characters = grow_array(renamer->characters, &renamer->character_capacity, size,
                                     sizeof *renamer->characters);
    uint32_t count = 0;
    uint32_t offset = 0;
    uint32_t width = 0;
    for (uint32_t code_point; *old != '\0';) {
        const size_t bytes = utf8_decode(old, &code_point);
        const size_t columns = character_width(renamer->encoding, code_point);
        if (columns > 0) {
            renamer->characters[count++] = (struct character){code_point, offset, width};
            memcpy(renamer->text + offset, old, bytes);
            offset += (uint32_t)bytes;
            width += (uint32_t)columns;
        } else {
            for (int left = sprintf(renamer->text + offset, "u%04x", code_point); left > 0; left--)
                renamer->characters[count++] = (struct character){'u', offset++, width++};
        }
        old += bytes;
    }
    renamer->characters[count] = (struct character){0, offset, width};
    return count;
}

static bool starts_word(const struct character *character)
{
    return character[-1].code_point == '_' || character[-1].code_point == ' ' ||
           (iswupper(character->code_point) && iswlower(character[-1].code_point));
}

/* Writes the loaded name in at most `room` bytes of the encoding. Returns where the text ends. */
static char *write_shortened(const struct renamer *renamer, char *out, size_t count, size_t room)
{
    const struct character *first = renamer->characters;
    const struct character *end = first + count;
    if (end->width_before <= room)
        return mempcpy(out, renamer->text, end->offset);

    const struct character *tail = end;
    while (end->width_before - tail[-1].width_before <= room / 2)
        tail--;
    for (const struct character *word = tail; word < end; word++) {
        if (starts_word(word)) {
            tail = word;
            break;
        }
    }
    const size_t head_room = room - (end->width_before - tail->width_before) - 1;
    const struct character *head_end = first;
    while (head_end[1].width_before <= head_room)
        head_end++;
    for (const struct character *word = head_end + 1; 3 * (size_t)word->width_before > head_room;
         word--) {
        const bool after_separator = word[-1].code_point == '_' || word[-1].code_point == ' ';
        if (starts_word(word) && word - after_separator <= head_end) {
            head_end = word - after_separator;
            break;
        }
    }
    out = mempcpy(out, renamer->text, head_end->offset);
    *out++ = '_';
    return mempcpy(out, renamer->text + tail->offset, end->offset - tail->offset);
}

static bool is_taken(const struct renamer *renamer, const char *name, size_t length)
{
    return string_find(&renamer->catalog->strings, name, length) != NO_ID ||
           string_find(renamer->names, name, length) != NO_ID;
}

/* Numbers go on from the last one given for the same first choice, which keeps the time linear. */
static uint32_t fresh_name(struct renamer *renamer, uint32_t old)
{
    char name[4 * LARGEST_NAMEDATALEN];
    const size_t count = load_name(renamer, old);
    size_t length = (size_t)(write_shortened(renamer, name, count, renamer->limit) - name);
    uint32_t *last_number = NULL;
    while (is_taken(renamer, name, length)) {
        if (last_number == NULL)
            last_number = value_for(&renamer->last_numbers, text_hash(name, length, 0));
        *last_number = *last_number == 0 ? 2 : *last_number + 1;
        char suffix[16];
        snprintf(suffix, sizeof suffix, "_%u", *last_number);
        char *end = write_shortened(renamer, name, count, renamer->limit - strlen(suffix));
        length = (size_t)(stpcpy(end, suffix) - name);
    }
    return string_intern(renamer->names, name, length);
}

/* 0 if the old name fits. */
static uint32_t fitting_name(struct renamer *renamer, uint32_t old)
{
    if (encoded_length(renamer->encoding, dataset_string(renamer->catalog, old)) <= renamer->limit)
        return 0;
    uint32_t *known = value_for(&renamer->new_names, old);
    if (*known == 0)
        *known = fresh_name(renamer, old);
    return *known;
}

/* Of the objects that share a name, one keeps it: one that has columns, which name it too. */
static uint32_t keeper_of_name(const struct catalog_object *objects, const uint32_t *members,
                               size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (kind_of(&objects[members[i]])->has_columns)
            return members[i];
    return members[0];
}

struct renaming suggest_names(const struct audit *audit, uint32_t namedatalen)
{
    struct new_names *renamed = allocate_zeroed(audit->names.catalog->count, sizeof *renamed);
    struct renaming renaming = {.objects = renamed};
    string_pool_init(&renaming.names);
    struct renamer renamer = {.catalog = audit->names.catalog,
                              .names = &renaming.names,
                              .encoding = audit->names.encoding,
                              .limit = namedatalen - 1};
    const struct catalog_object *objects = catalog_objects(audit->names.catalog);
    for (size_t i = 0; i < audit->names.catalog->count; i++) {
        renamed[i].schema = fitting_name(&renamer, objects[i].schema);
        renamed[i].parent = fitting_name(&renamer, objects[i].parent);
        renamed[i].name = fitting_name(&renamer, objects[i].name);
    }

    const struct clashes *duplicates = &audit->duplicates;
    for (size_t clash = 0; clash < duplicates->count; clash++) {
        const uint32_t *members = clash_members(duplicates, clash);
        const size_t count = duplicates->items[clash].count;
        const uint32_t keeper = keeper_of_name(objects, members, count);
        for (size_t i = 0; i < count; i++)
            if (members[i] != keeper)
                renamed[members[i]].name = fresh_name(&renamer, objects[members[i]].name);
    }
    string_map_free(&renamer.new_names);
    string_map_free(&renamer.last_numbers);
    free(renamer.characters);
    free(renamer.text);
    return renaming;
}

void renaming_free(struct renaming *renaming)
{
    string_pool_free(&renaming->names);
    free(renaming->objects);
}
