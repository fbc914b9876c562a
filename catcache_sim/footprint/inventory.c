#include "footprint/inventory.h"

#include "input/catalog/backing.h"
#include "support/text_hash.h"

#include <stdlib.h>

enum {
    SYSTEM_COLUMNS = 6,                            /* ctid, xmin, cmin, xmax, cmax, tableoid */
    SEQUENCE_COLUMNS = 3,                          /* last_value, log_cnt, is_called */
    TOAST_CLASS_ROWS = 2,                          /* the TOAST table and its index */
    TOAST_ATTRIBUTE_ROWS = SYSTEM_COLUMNS + 3 + 2, /* of the same two */
    ROWS_PER_TYPE = 2,                             /* the type and its array type */
    TRIGGERS_PER_FOREIGN_KEY = 4 /* for insert and update here, and update and delete there */
};

/* How often the catalog did not say. */
struct guesses {
    size_t extra_bytes, toast, index_columns, constraint_kinds, parents;
};

struct counter {
    struct inventory inventory;
    struct id_table by_name;
    struct guesses guessed;
    size_t listed_columns;
};

static struct relation *find_relation(struct counter *counter, uint32_t schema, uint32_t name)
{
    struct relation *relations = counter->inventory.relations;
    if (relations == NULL)
        return NULL;
    const uint32_t hash = pair_hash(schema, name);
    size_t probes = 0;
    for (uint32_t id; (id = id_table_next(&counter->by_name, hash, &probes)) != NO_ID;)
        if (relations[id].schema == schema && relations[id].name == name)
            return &relations[id];
    return NULL;
}

static struct relation *add_relation(struct counter *counter, const struct catalog_object *object)
{
    struct inventory *inventory = &counter->inventory;
    const struct kind_info *kind = kind_of(object);
    const bool is_table = kind->base == KIND_TABLE;
    inventory->class_rows++;
    inventory->class_extra_bytes += object->details.extra_bytes;
    inventory->type_rows += ROWS_PER_TYPE;
    if (is_table) {
        inventory->tables++;
        counter->guessed.extra_bytes += !object->details.knows_extra_bytes;
    }
    if (kind->has_system_columns)
        inventory->attribute_rows += SYSTEM_COLUMNS;
    if (kind->may_have_toast && object->details.toast != TOAST_NO) {
        inventory->class_rows += TOAST_CLASS_ROWS;
        inventory->attribute_rows += TOAST_ATTRIBUTE_ROWS;
        counter->guessed.toast += object->details.toast == TOAST_UNKNOWN;
    }

    if (find_relation(counter, object->schema, object->name) == NULL)
        id_table_add(&counter->by_name, pair_hash(object->schema, object->name),
                     (uint32_t)inventory->relation_count);
    inventory->relations = grow_array(inventory->relations, &inventory->relation_capacity,
                                      inventory->relation_count + 1, sizeof *inventory->relations);
    struct relation *relation = &inventory->relations[inventory->relation_count++];
    *relation = (struct relation){.schema = object->schema,
                                  .name = object->name,
                                  .is_table = is_table,
                                  .extra_bytes = object->details.extra_bytes};
    return relation;
}

/* A list of columns alone, say from information_schema, implies their tables. */
static struct relation *parent_of(struct counter *counter, const struct catalog_object *object)
{
    struct relation *parent = find_relation(counter, object->schema, object->parent);
    if (parent != NULL || object->kind != KIND_COLUMN || object->parent == 0)
        return parent;
    counter->guessed.parents++;
    const struct catalog_object table = {
        .kind = KIND_TABLE, .schema = object->schema, .name = object->parent};
    return add_relation(counter, &table);
}

static void add_index(struct counter *counter, const struct relation *parent, uint32_t columns)
{
    struct inventory *inventory = &counter->inventory;
    if (columns == 0) {
        counter->guessed.index_columns++;
        columns = 1;
    }
    inventory->indexes = grow_array(inventory->indexes, &inventory->index_capacity,
                                    inventory->index_count + 1, sizeof *inventory->indexes);
    inventory->indexes[inventory->index_count++] =
        (struct index){.columns = columns, .is_on_table = parent == NULL || parent->is_table};
    inventory->attribute_rows += columns;
    inventory->class_rows++;
}

static void add_triggers(struct counter *counter, struct relation *parent, uint32_t count)
{
    counter->inventory.trigger_rows += count;
    if (parent != NULL)
        parent->triggers += count;
}

static void add_constraint(struct counter *counter, const struct catalog_object *object,
                           struct relation *parent, bool backer_is_listed)
{
    struct inventory *inventory = &counter->inventory;
    if (object->kind == KIND_FOREIGN_KEY) {
        inventory->foreign_keys++;
        /* Two are really on the table that it refers to, which is not known. */
        add_triggers(counter, parent, TRIGGERS_PER_FOREIGN_KEY);
    } else if (object->kind == KIND_CHECK) {
        inventory->checks++;
        if (parent != NULL)
            parent->checks++;
    } else {
        inventory->plain_constraints++;
        counter->guessed.constraint_kinds += object->kind == KIND_CONSTRAINT;
    }

    if (!backer_is_listed && kind_of(object)->backed_by == KIND_INDEX)
        add_index(counter, parent, object->details.columns);
    if (!backer_is_listed && kind_of(object)->backed_by == KIND_TRIGGER)
        add_triggers(counter, parent, 1);
    if (parent != NULL && (object->kind == KIND_NOT_NULL || object->kind == KIND_PRIMARY_KEY))
        parent->has_not_null = true;
}

static void add_other_object(struct counter *counter, const struct catalog_object *object,
                             bool backer_is_listed)
{
    struct inventory *inventory = &counter->inventory;
    struct relation *parent = parent_of(counter, object);
    switch (kind_of(object)->base) {
    case KIND_COLUMN:
        counter->listed_columns++;
        inventory->attribute_rows++;
        if (parent != NULL)
            parent->columns++;
        break;
    case KIND_INDEX:
        add_index(counter, parent, object->details.columns);
        break;
    case KIND_SEQUENCE:
        inventory->sequences++;
        inventory->class_rows++;
        inventory->attribute_rows += SYSTEM_COLUMNS + SEQUENCE_COLUMNS;
        break;
    case KIND_TYPE:
        inventory->type_rows += ROWS_PER_TYPE;
        inventory->column_types++;
        break;
    case KIND_CONSTRAINT:
        add_constraint(counter, object, parent, backer_is_listed);
        break;
    case KIND_TRIGGER:
        add_triggers(counter, parent, 1);
        break;
    case KIND_ENUM_LABEL:
        inventory->label_rows++;
        break;
    case KIND_FUNCTION:
        inventory->function_rows++;
        break;
    default:
        break;
    }
}

static void assume(struct inventory *inventory, size_t count, const char *what)
{
    if (count > 0)
        words_add(&inventory->assumptions, text("%s (%s).", what, grouped(count)));
}

static void assume_what_was_not_said(struct counter *counter)
{
    struct inventory *inventory = &counter->inventory;
    if (counter->listed_columns == 0) {
        for (size_t i = 0; i < inventory->relation_count; i++)
            inventory->relations[i].columns = ASSUMED_COLUMNS;
        inventory->attribute_rows += inventory->relation_count * ASSUMED_COLUMNS;
        assume(inventory, inventory->relation_count,
               text("No columns are listed, so each table or view has %d", ASSUMED_COLUMNS));
    }
    if (inventory->index_count == 0)
        assume(inventory, inventory->tables, "No indexes are listed, so the tables have none");
    const struct guesses *guessed = &counter->guessed;
    assume(inventory, guessed->toast, "Without a \"toast\" column, each table has a TOAST table");
    assume(inventory, guessed->extra_bytes,
           "Without an \"extra_bytes\" column, no table has privileges, options or a partition "
           "bound; at 256, each that has them takes 1 KiB more in a backend");
    assume(inventory, guessed->index_columns,
           "An index without a \"columns\" value has one column");
    assume(inventory, guessed->constraint_kinds,
           "A constraint without a \"subkind\" has no index or trigger");
    assume(inventory, guessed->parents, "A column's parent that is not listed is a table");
}

static enum owner owner_of(const struct dataset *catalog, const struct catalog_object *object)
{
    const char *schema = dataset_string(catalog, object->schema);
    const bool is_builtin =
        strcmp(schema, "pg_catalog") == 0 || strcmp(schema, "information_schema") == 0;
    return is_builtin ? BUILTIN_OBJECTS : USER_OBJECTS;
}

struct inventory take_inventory(const struct dataset *catalog, enum owner owner)
{
    const struct catalog_object *objects = catalog_objects(catalog);
    struct counter counter = {0};

    /* Relations come first, since a file may list their columns and indexes above them. */
    for (size_t i = 0; i < catalog->count; i++)
        if (kind_of(&objects[i])->has_columns && owner_of(catalog, &objects[i]) == owner)
            add_relation(&counter, &objects[i]);

    bool *paired = find_backing_pairs(catalog);
    for (size_t i = 0; i < catalog->count; i++)
        if (!kind_of(&objects[i])->has_columns && owner_of(catalog, &objects[i]) == owner)
            add_other_object(&counter, &objects[i], paired[i]);
    free(paired);
    id_table_free(&counter.by_name);
    assume_what_was_not_said(&counter);
    return counter.inventory;
}

void inventory_free(struct inventory *inventory)
{
    free(inventory->relations);
    free(inventory->indexes);
}
