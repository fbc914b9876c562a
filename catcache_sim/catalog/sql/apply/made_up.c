/* The names that the server chooses for indexes, constraints, sequences and array types. */
#include "catalog/sql/apply/names.h"

#include "layout/namedatalen.h"

#include <ctype.h>
#include <unsized/index_columns.h>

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
    first = server_cut(server, first, first_room);
    second = second != NULL ? server_cut(server, second, second_room) : NULL;
    const char *const parts[] = {first, second != NULL ? second : label, label};
    return make_up_joined(server, parts, second != NULL ? 3 : 2);
}

/* Where a name is looked for, and what it is made of. Without a label it is an array type's. */
struct search {
    const struct object *schema;
    const char *first;
    struct recipe recipe;
};

static const char *label_with(struct server *server, const char *label, uint32_t number)
{
    return number > 0 ? server_text(server, "%s%u", label, number) : label;
}

/* For arrays, makeArrayTypeName as it is from 16 on; 15 adds underscores rather than a number. */
static const char *candidate(struct server *server, const struct search *search, uint32_t number)
{
    const struct recipe *recipe = &search->recipe;
    if (recipe->label != NULL)
        return object_name(server, search->first, recipe->columns,
                           label_with(server, recipe->label, number), server->limit);
    const char *suffix = label_with(server, number > 0 ? "_" : "", number);
    return server_text(server, "_%s%s",
                       server_cut(server, search->first, server->limit - 1 - strlen(suffix)),
                       suffix);
}

static bool is_taken(const struct server *server, const struct search *search, const char *name)
{
    if (search->recipe.label == NULL)
        return namespace_find(server, KIND_TYPE, search->schema, name, NULL) != NULL;
    const struct object *relation =
        search->recipe.avoids_relations
            ? namespace_find(server, KIND_TABLE, search->schema, name, NULL)
            : NULL;
    if (relation != NULL && !relation->is_assumed)
        return true;
    if (!search->recipe.avoids_constraints)
        return false;
    const int *constraints = name_map_find(&server->catalog.constraint_names,
                                           (struct name_key){name, .owner = search->schema});
    return constraints != NULL && *constraints > 0;
}

/* A leftist heap, with the least number on top. Its nodes never change, so a rollback restores it.
 */
struct released {
    uint32_t number, rank;
    const struct released *left, *right;
};

/*
 * For the names that differ only in a number of so many digits. The server tries each from 1 up.
 * Remembering which are taken keeps our time linear.
 */
struct counter {
    uint32_t next;                   /* all below it were taken; 0 before the first search */
    const struct released *released; /* those below it that may be free again */
};

static uint32_t rank_of(const struct released *heap)
{
    return heap != NULL ? heap->rank : 0;
}

static const struct released *merged(struct server *server, const struct released *one,
                                     const struct released *other)
{
    if (one == NULL || other == NULL)
        return one != NULL ? one : other;
    if (other->number < one->number)
        return merged(server, other, one);
    const struct released *rest = merged(server, one->right, other);
    const bool is_taller = rank_of(rest) > rank_of(one->left);
    struct released *top = region_allocate(&server->memory, sizeof *top);
    top->number = one->number;
    top->left = is_taller ? rest : one->left;
    top->right = is_taller ? one->left : rest;
    top->rank = rank_of(top->right) + 1;
    return top;
}

void make_up_release_number(struct server *server, const struct object *object)
{
    const char *end = strchr(object->stored, '\0');
    const char *digits = end;
    while (digits > object->stored && isdigit((unsigned char)digits[-1]))
        digits--;
    if (digits == end)
        return;
    char *first_name = region_text(&server->memory, object->stored, (size_t)(end - object->stored));
    char *first_number = first_name + (digits - object->stored);
    memset(first_number, '0', (size_t)(end - digits));
    *first_number = '1';
    const struct object *schema =
        object->owner->kind == KIND_SCHEMA ? object->owner : object->owner->owner;
    struct counter *counter =
        name_map_find(&server->counters, (struct name_key){first_name, .owner = schema});
    const unsigned long number = strtoul(digits, NULL, 10);
    if (counter == NULL || *digits == '0' || number >= counter->next)
        return;
    struct released *released = region_allocate(&server->memory, sizeof *released);
    *released = (struct released){(uint32_t)number, .rank = 1};
    CHANGE(server, counter->released, merged(server, counter->released, released));
}

/*
 * The least that may be free. It stays so until it is found taken, since a name that is chosen is
 * not always used.
 */
static uint32_t number_to_try(const struct counter *counter)
{
    return counter->released != NULL ? counter->released->number : counter->next;
}

static void note_taken(struct server *server, struct counter *counter)
{
    const struct released *top = counter->released;
    if (top != NULL)
        CHANGE(server, counter->released, merged(server, top->left, top->right));
    else
        CHANGE(server, counter->next, counter->next + 1);
}

/* Each further digit cuts the name shorter, so it meets other names and has its own counter. */
static uint32_t free_number(struct server *server, const struct search *search, const char **name)
{
    *name = candidate(server, search, 0);
    if (!is_taken(server, search, *name))
        return 0;
    for (uint32_t first = 1;; first *= 10) {
        const struct name_key key = {candidate(server, search, first), .owner = search->schema};
        struct counter *counter =
            name_map_at(&server->counters, &server->memory, key, sizeof *counter);
        if (counter->next == 0)
            CHANGE(server, counter->next, first);
        for (; number_to_try(counter) < 10 * first; note_taken(server, counter)) {
            *name = candidate(server, search, number_to_try(counter));
            if (!is_taken(server, search, *name))
                return number_to_try(counter);
        }
    }
}

const char *make_up_array_name(struct server *server, const struct object *schema,
                               const char *element)
{
    const char *name;
    free_number(server, &(struct search){.schema = schema, .first = element}, &name);
    return name;
}

void make_up_name(struct server *server, struct object *object, struct recipe recipe)
{
    enum {
        ROOM_FOR_COUNTER = 8
    };
    const struct search search = {recipe.table->owner, recipe.table->stored, recipe};
    const char *label =
        label_with(server, recipe.label, free_number(server, &search, &object->stored));
    object->is_made_up = true;
    object->spelling =
        object_name(server, recipe.table->spelling, recipe.columns, recipe.label, SIZE_MAX);
    if (strlen(object->spelling) + ROOM_FOR_COUNTER > server->reporter.report.longest_name)
        server->reporter.report.longest_name = strlen(object->spelling) + ROOM_FOR_COUNTER;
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
        multirange->stored = server_stored_name(server, multirange->spelling);
    } else {
        multirange->spelling = server_text(server, "%s%s", range->spelling, suffix);
        server_stored_name(server, multirange->spelling);
        multirange->stored =
            server_text(server, "%s%s",
                        server_cut(server, range->stored, server->limit - strlen(suffix)), suffix);
    }
}

static size_t kept_by_server(const char *text, size_t digits, void *context)
{
    struct server *server = context;
    return strlen(server_cut(server, text, server->limit - digits));
}

/* All of them, and not just those that fit: a larger NAMEDATALEN would keep more. */
const char *make_up_index_columns(struct server *server, const struct names *names)
{
    const char **stored = region_allocate(&server->memory, names->count * sizeof *stored);
    size_t size = 1;
    for (size_t i = 0; i < names->count; i++) {
        stored[i] = server_stored_name(server, names->items[i].text);
        size += strlen(stored[i]) + MOST_NUMBER_DIGITS + 1;
    }
    char *joined = region_allocate(&server->memory, size);
    pgname_join_numbered(joined, size, stored, names->count,
                         (struct name_cutter){kept_by_server, server});
    return joined;
}

const char *make_up_joined(struct server *server, const char *const *names, size_t count)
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
