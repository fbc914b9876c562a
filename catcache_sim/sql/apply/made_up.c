#include "sql/apply/names.h"

#include "layout/namedatalen.h"

#include <stdio.h>

enum {
    MOST_INDEX_COLUMNS = 32 /* INDEX_MAX_KEYS */
};

static size_t width(const struct server *server, const char *text)
{
    const uint32_t length = encoded_length(server->encoding, text);
    return length != UNSTORABLE ? length : strlen(text);
}

/*
 * makeObjectName: the longer part gives way first. pgname_generate does the same for bytes in the
 * database's encoding, where these are UTF-8 that stands for them.
 */
static const char *object_name(struct server *server, const char *first, const char *second,
                               const char *label, size_t limit)
{
    const size_t room = limit - strlen(label) - (second != NULL ? 2 : 1);
    size_t first_room = width(server, first);
    size_t second_room = second != NULL ? width(server, second) : 0;
    if (first_room + second_room > room) {
        const size_t second_share = room / 2;
        if (second_room > second_share)
            second_room = first_room < room - second_share ? room - first_room : second_share;
        first_room = room - second_room;
    }
    first = cut_to(server, first, first_room);
    second = second != NULL ? cut_to(server, second, second_room) : NULL;
    const char *const parts[] = {first, second != NULL ? second : label, label};
    return joined(server, parts, second != NULL ? 3 : 2);
}

static bool is_taken(const struct server *server, const struct recipe *recipe, const char *name)
{
    const struct object *schema = recipe->table->owner;
    const struct object *relation =
        recipe->avoids_relations ? find_stored(server, KIND_TABLE, schema, name, NULL) : NULL;
    if (relation != NULL && !relation->is_assumed)
        return true;
    const struct slot *uses =
        recipe->avoids_constraints
            ? find_slot(server, (struct address){FOR_SCHEMA_USE, 0, schema, name, NULL})
            : NULL;
    return uses != NULL && uses->number > 0;
}

/* Until some name is freed, the numbers that were taken stay so. That keeps the time linear. */
static const char *choose_label(struct server *server, const struct recipe *recipe,
                                const char **name)
{
    *name =
        object_name(server, recipe->table->stored, recipe->columns, recipe->label, server->limit);
    if (!is_taken(server, recipe, *name))
        return recipe->label;
    struct slot *counter =
        slot_at(server, (struct address){FOR_COUNTER, 0, recipe->table->owner, *name, NULL});
    uint32_t number =
        counter->stamp == server->releases && counter->number > 0 ? counter->number : 1;
    for (;; number++) {
        char label[24];
        snprintf(label, sizeof label, "%s%u", recipe->label, number);
        *name = object_name(server, recipe->table->stored, recipe->columns, label, server->limit);
        if (!is_taken(server, recipe, *name)) {
            CHANGE(server, counter->stamp, server->releases);
            CHANGE(server, counter->number, number);
            return region_text(&server->memory, label, strlen(label));
        }
    }
}

void make_up_name(struct server *server, struct object *object, struct recipe recipe)
{
    enum {
        ROOM_FOR_COUNTER = 8
    };
    const char *label = choose_label(server, &recipe, &object->stored);
    object->is_made_up = true;
    object->spelling =
        object_name(server, recipe.table->spelling, recipe.columns, recipe.label, SIZE_MAX);
    if (strlen(object->spelling) + ROOM_FOR_COUNTER > server->longest_name)
        server->longest_name = strlen(object->spelling) + ROOM_FOR_COUNTER;
    if (strcmp(object->spelling, object->stored) == 0)
        object->spelling = object->stored;
    if (server->limit != DEFAULT_NAMEDATALEN - 1 && strlen(object->spelling) >= DEFAULT_NAMEDATALEN)
        object->usual_name = object_name(server, recipe.table->spelling, recipe.columns, label,
                                         DEFAULT_NAMEDATALEN - 1);
}

/* makeMultirangeTypeName, which has no counter. */
void make_up_multirange_name(struct server *server, struct object *multirange,
                             const struct object *range)
{
    static const char suffix[] = "_multirange";
    const char *word = strstr(range->stored, "range");
    multirange->is_made_up = true;
    if (word != NULL) {
        multirange->spelling =
            server_text(server, "%.*smulti%s", (int)(word - range->stored), range->stored, word);
        multirange->stored = stored_name(server, multirange->spelling);
    } else {
        multirange->spelling = server_text(server, "%s%s", range->spelling, suffix);
        stored_name(server, multirange->spelling);
        multirange->stored = server_text(
            server, "%s%s", cut_to(server, range->stored, server->limit - strlen(suffix)), suffix);
    }
}

const char **distinct_titles(struct server *server, const struct names *titles)
{
    const char **chosen = region_allocate(&server->memory, titles->count * sizeof *chosen);
    for (size_t i = 0; i < titles->count; i++) {
        const char *title = stored_name(server, titles->items[i].text);
        chosen[i] = title;
        for (size_t earlier = 0, number = 0; earlier < i && i <= MOST_INDEX_COLUMNS;) {
            if (strcmp(chosen[earlier++], chosen[i]) != 0)
                continue;
            const char *digits = server_text(server, "%zu", ++number);
            chosen[i] = server_text(server, "%s%s",
                                    cut_to(server, title, server->limit - strlen(digits)), digits);
            earlier = 0;
        }
    }
    return chosen;
}

const char *joined(struct server *server, const char *const *names, size_t count)
{
    size_t size = 1;
    for (size_t i = 0; i < count; i++)
        size += strlen(names[i]) + 1;
    char *text = region_allocate(&server->memory, size);
    char *end = text;
    for (size_t i = 0; i < count; i++)
        end = stpcpy(stpcpy(end, i > 0 ? "_" : ""), names[i]);
    return text;
}
