#include "audit/accepted.h"

#include "audit/history.h"
#include "layout/namedatalen.h"
#include "support/number_map.h"

#include <stdio.h>

#define COLLISION "collision"
#define POSSIBLE "possible"
#define DUPLICATE "duplicate"

const char *mark_of_name(char mark[MARK_SIZE], const char *finding, uint32_t namedatalen)
{
    snprintf(mark, MARK_SIZE, "%s@%u", finding, namedatalen);
    return mark;
}

/* Files keep it, so it is FNV-1a, which is the same on every machine and in every release. */
static uint32_t lasting_hash(const char *text, uint32_t hash)
{
    do
        hash = (hash ^ (unsigned char)*text) * 16777619U;
    while (*text++ != '\0');
    return hash;
}

const char *mark_of_conflict(char mark[MARK_SIZE], const struct dataset *catalog,
                             const struct conflicts *conflicts, size_t index, uint32_t namedatalen)
{
    if (namedatalen == ANY_SIZE)
        return DUPLICATE "@any";
    const struct consequence *consequence = conflicts->items[index].consequence;
    if (consequence == NULL)
        return mark_of_name(mark, COLLISION, namedatalen);
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < conflicts->items[index].count; i++) {
        const uint32_t member = conflict_members(conflicts, index)[i];
        hash = lasting_hash(dataset_string(catalog, catalog_objects(catalog)[member].name), hash);
    }
    const char *finding = consequence_is_sure(consequence) ? COLLISION : POSSIBLE;
    snprintf(mark, MARK_SIZE, "%s@%u#%08x", finding, namedatalen, hash);
    return mark;
}

const char *name_of_unread(const struct remark *unread)
{
    return text_of("statement_%08x", unread->fingerprint);
}

/* One mark of one row. */
struct entry {
    uint32_t row, mark;
    uint32_t claimed_by; /* an object's number from 1; or 0 */
};

struct accepted {
    const struct dataset *rows;
    bool has_kinds; /* each row is then one object, and not every one of its name */
    /* A statement that it lists as not understood is gone, or is understood now. */
    bool has_lost_unread;
    struct string_pool marks;
    struct entry *entries;
    size_t count;
    struct id_table by_object;           /* and its mark */
    struct id_table by_name;             /* and the size; of one row for each */
    struct number_map sizeless_by_start; /* how many rows with a bare collision start so */
};

static const char *name_of(const struct dataset *catalog, uint32_t id)
{
    return dataset_string(catalog, catalog_objects(catalog)[id].name);
}

static uint32_t object_hash(const struct accepted *accepted, const struct dataset *catalog,
                            uint32_t id, uint32_t mark)
{
    const char *name = name_of(catalog, id);
    const char *parent =
        accepted->has_kinds ? dataset_string(catalog, catalog_objects(catalog)[id].parent) : "";
    return text_hash(name, strlen(name), text_hash(parent, strlen(parent), mark));
}

static uint32_t start_hash(const char *name)
{
    return text_hash(name, strnlen(name, SMALLEST_NAMEDATALEN - 1), 0);
}

static bool has_name_anywhere(const struct accepted *accepted, const char *name, uint32_t size_mark)
{
    EACH_ID (id, &accepted->by_name, text_hash(name, strlen(name), size_mark))
        if (accepted->entries[id].mark == size_mark &&
            strcmp(name_of(accepted->rows, accepted->entries[id].row), name) == 0)
            return true;
    return false;
}

static uint32_t add_entry(struct accepted *accepted, uint32_t row, const char *mark, size_t length)
{
    const uint32_t key = string_intern(&accepted->marks, mark, length);
    id_table_add(&accepted->by_object, object_hash(accepted, accepted->rows, row, key),
                 (uint32_t)accepted->count);
    APPEND(accepted->entries, accepted->count, (struct entry){row, .mark = key});
    return key;
}

/* Whatever its finding, the name is known to be long at that size: @64, or for any size nothing. */
static void add_size(struct accepted *accepted, uint32_t row, const char *size, size_t length)
{
    const uint32_t key = add_entry(accepted, row, size, length);
    const char *name = name_of(accepted->rows, row);
    if (!has_name_anywhere(accepted, name, key))
        id_table_add(&accepted->by_name, text_hash(name, strlen(name), key),
                     (uint32_t)accepted->count - 1);
}

/* The word is a row's gravest finding at any size. A mere list of names has none. */
static void add_sizeless_row(struct accepted *accepted, uint32_t row, const char *word)
{
    add_size(accepted, row, "", 0);
    if (strcasecmp(word, "cut") == 0 || strcasecmp(word, "headroom") == 0)
        return;
    add_entry(accepted, row, COLLISION, strlen(COLLISION));
    ++*number_map_at(&accepted->sizeless_by_start, start_hash(name_of(accepted->rows, row)));
    if (*word == '\0' || strcasecmp(word, DUPLICATE) == 0)
        add_entry(accepted, row, DUPLICATE "@any", strlen(DUPLICATE "@any"));
}

static void add_row(struct accepted *accepted, uint32_t row, const char *marks)
{
    if (strchr(marks, '@') == NULL) {
        add_sizeless_row(accepted, row, marks);
        return;
    }
    for (const char *mark = marks; *mark != '\0'; mark += strspn(mark, " ")) {
        const size_t length = strcspn(mark, " ");
        const char *size = memchr(mark, '@', length);
        if (starts_with(mark, COLLISION "@") || starts_with(mark, POSSIBLE "@") ||
            starts_with(mark, DUPLICATE))
            add_entry(accepted, row, mark, length);
        if (size != NULL)
            add_size(accepted, row, size, strcspn(size, "# "));
        mark += length;
    }
}

static bool has_lost_unread(const struct dataset *rows, const struct history *history)
{
    struct string_pool present;
    string_pool_init(&present);
    for (size_t i = 0; i < history->unread.count; i++) {
        const char *name = name_of_unread(&history->unread.items[i]);
        string_intern(&present, name, strlen(name));
    }
    bool has_lost = false;
    for (uint32_t row = 0; row < rows->count; row++)
        has_lost |= catalog_objects(rows)[row].kind == KIND_UNREAD &&
                    !has_string(&present, name_of(rows, row));
    string_pool_free(&present);
    return has_lost;
}

struct accepted *accepted_load(const char *path, struct input_settings files,
                               const struct history *history)
{
    const struct catalog_input *input = catalog_load_findings(path, files);
    struct accepted *accepted = allocate_for_good(1, sizeof *accepted);
    accepted->rows = &input->catalog;
    accepted->has_kinds = input->readings[0].has_kinds;
    accepted->has_lost_unread = history != NULL && has_lost_unread(accepted->rows, history);
    string_pool_init(&accepted->marks);
    for (uint32_t row = 0; row < input->catalog.count; row++)
        add_row(accepted, row, input->readings[0].findings.items[row]);
    return accepted;
}

static bool describes(const struct accepted *accepted, uint32_t row_id,
                      const struct dataset *catalog, uint32_t id)
{
    const struct dataset *rows = accepted->rows;
    const struct catalog_object *row = &catalog_objects(rows)[row_id];
    const struct catalog_object *object = &catalog_objects(catalog)[id];
    const char *schema = schema_of(catalog, object);
    if (accepted->has_kinds && kind_of(row)->base != kind_of(object)->base)
        return false;
    if (row->schema != 0 &&
        (schema == NULL || strcmp(dataset_string(rows, row->schema), schema) != 0))
        return false;
    if (row->parent != 0 &&
        strcmp(dataset_string(rows, row->parent), dataset_string(catalog, object->parent)) != 0)
        return false;
    return strcmp(name_of(rows, row_id), name_of(catalog, id)) == 0;
}

/* One that no other object has claimed; or NULL. */
static struct entry *find_entry(const struct accepted *accepted, const struct dataset *catalog,
                                uint32_t id, const char *mark)
{
    const uint32_t key = string_find(&accepted->marks, mark, strlen(mark));
    if (key == NO_ID)
        return NULL;
    EACH_ID (place, &accepted->by_object, object_hash(accepted, catalog, id, key)) {
        struct entry *entry = &accepted->entries[place];
        const bool is_free = entry->claimed_by == 0 || entry->claimed_by == id + 1;
        if (entry->mark == key && is_free && describes(accepted, entry->row, catalog, id))
            return entry;
    }
    return NULL;
}

/* A mere use of a name may not say what it is the name of. */
static bool has_name_with(const struct accepted *accepted, const struct dataset *catalog,
                          uint32_t id, const char *size)
{
    const struct catalog_object *object = &catalog_objects(catalog)[id];
    if (object->kind != KIND_IDENTIFIER && !is_reference(object))
        return find_entry(accepted, catalog, id, size) != NULL;
    return has_name_anywhere(accepted, name_of(catalog, id),
                             string_find(&accepted->marks, size, strlen(size)));
}

bool accepted_has_name(const struct accepted *accepted, const struct dataset *catalog, uint32_t id,
                       uint32_t namedatalen)
{
    char size[MARK_SIZE];
    return has_name_with(accepted, catalog, id, mark_of_name(size, "", namedatalen)) ||
           has_name_with(accepted, catalog, id, "");
}

/*
 * Listed objects that collide have done so since both were there. In SQL, a row without a size may
 * be from a smaller one, and have met a third name. Only if no third starts alike is the pair
 * known. Nor does it say whether the collision was sure, and a statement that is gone may have been
 * what left that open.
 */
static bool may_go_by_sizeless_row(const struct accepted *accepted, const char *name,
                                   const struct conflict *conflict)
{
    if (conflict->consequence == NULL)
        return true;
    if (accepted->has_lost_unread && consequence_is_sure(conflict->consequence))
        return false;
    return number_map_get(&accepted->sizeless_by_start, start_hash(name)) == 2;
}

bool accepted_claim_member(struct accepted *accepted, const struct dataset *catalog, uint32_t id,
                           const struct conflict *conflict, const char *mark)
{
    struct entry *entry = find_entry(accepted, catalog, id, mark);
    if (entry == NULL && starts_with(mark, POSSIBLE)) { /* the same was accepted when it was sure */
        char sure[MARK_SIZE];
        snprintf(sure, sizeof sure, COLLISION "%s", mark + strlen(POSSIBLE));
        entry = find_entry(accepted, catalog, id, sure);
    }
    if (entry == NULL && !starts_with(mark, DUPLICATE) &&
        may_go_by_sizeless_row(accepted, name_of(catalog, id), conflict))
        entry = find_entry(accepted, catalog, id, COLLISION);
    if (entry != NULL && accepted->has_kinds)
        entry->claimed_by = id + 1;
    return entry != NULL;
}

void accepted_forget_claims(struct accepted *accepted)
{
    for (size_t i = 0; i < accepted->count; i++)
        accepted->entries[i].claimed_by = 0;
}

bool accepted_has_unread(const struct accepted *accepted, const struct remark *unread)
{
    return has_string(&accepted->rows->strings, name_of_unread(unread));
}
