/* Counts a catalog's objects into an inventory, with the rows that the server adds for them. */
#include "footprint/inventory.h"

#include "catalog/owners.h"
#include "support/text_hash.h"

#include <stdlib.h>
#include <string.h>

enum {
    SYSTEM_COLUMNS = 6,                            /* ctid, xmin, cmin, xmax, cmax, tableoid */
    TOAST_CLASS_ROWS = 2,                          /* the TOAST table and its index */
    TOAST_ATTRIBUTE_ROWS = SYSTEM_COLUMNS + 3 + 2, /* of the same two */
    ROWS_PER_TYPE = 2,                             /* the type and its array type */
    DROPPED_NAME_BYTES = 28,                       /* ........pg.dropped.1........ */
    INTERNAL_TRIGGER_NAME_BYTES = 28,              /* RI_ConstraintTrigger_c_16400 */
    TRIGGERS_PER_FOREIGN_KEY = 4 /* for insert and update here, and update and delete there */
};

struct counter {
    struct inventory inventory;
    struct id_table by_name;
    struct guesses guessed;
};

static uint32_t name_bytes_of(const struct counter *counter, const struct catalog_object *object)
{
    return (uint32_t)strlen(dataset_string(counter->inventory.catalog, object->name));
}

/* `otherwise` if the file does not say, which is counted in `guesses`. */
static uint32_t figure_of(const struct catalog_object *object, enum figure figure,
                          uint32_t otherwise, size_t *guesses)
{
    if (knows_figure(&object->details, figure))
        return object->details.figures[figure];
    ++*guesses;
    return otherwise;
}

/* The relation cache keeps a copy, with a zero. */
static void add_texts(struct relation *relation, size_t bytes, size_t count)
{
    if (bytes > 0)
        relation->text_chunk_bytes += count * chunk_size(bytes + 1);
}

static void add_triggers(struct counter *counter, struct relation *parent, uint32_t count,
                         size_t name_bytes)
{
    counter->inventory.trigger_rows += count;
    if (parent == NULL)
        return;
    parent->triggers += count;
    add_texts(parent, name_bytes, count);
}

static struct relation describe_relation(struct counter *counter,
                                         const struct catalog_object *object)
{
    const struct object_details *details = &object->details;
    const char *schema = dataset_string(counter->inventory.catalog, object->schema);
    const uint32_t dropped = details->figures[FIGURE_DROPPED_COLUMNS];
    struct relation relation = {.schema = object->schema,
                                .name = object->name,
                                .name_bytes = name_bytes_of(counter, object),
                                .kind = object->kind,
                                .is_in_public = *schema == '\0' || strcmp(schema, "public") == 0,
                                .knows_triggers = knows_figure(details, FIGURE_INTERNAL_TRIGGERS),
                                .knows_defaults = knows_figure(details, FIGURE_DEFINITION_BYTES),
                                .knows_tree = knows_figure(details, FIGURE_TREE_BYTES),
                                .columns = {dropped, dropped * DROPPED_NAME_BYTES},
                                .dropped_columns = dropped,
                                .extra_bytes = details->extra_bytes};
    if (kind_of(object)->base == KIND_VIEW)
        relation.rules = (struct trees){1, details->figures[FIGURE_TREE_BYTES]};
    add_triggers(counter, &relation, details->figures[FIGURE_INTERNAL_TRIGGERS],
                 INTERNAL_TRIGGER_NAME_BYTES);
    counter->inventory.attribute_rows += dropped;
    counter->guessed.statistics +=
        relation_is_scanned(&relation) && !knows_figure(details, FIGURE_STATISTICS_BYTES);
    return relation;
}

static struct relation *find_relation(struct counter *counter, uint32_t schema, uint32_t name)
{
    struct relation *relations = counter->inventory.relations;
    if (relations == NULL)
        return NULL;
    const uint32_t hash = pair_hash(schema, name);
    EACH_ID (id, &counter->by_name, hash)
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
        counter->guessed.dropped_columns += !knows_figure(&object->details, FIGURE_DROPPED_COLUMNS);
    }
    inventory->views += object->kind == KIND_VIEW;
    inventory->materialized_views += object->kind == KIND_MATERIALIZED_VIEW;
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
    APPEND(inventory->relations, inventory->relation_count, describe_relation(counter, object));
    return &inventory->relations[inventory->relation_count - 1];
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

static void add_column(struct counter *counter, const struct catalog_object *column,
                       struct relation *parent)
{
    counter->inventory.attribute_rows++;
    if (parent == NULL)
        return;
    parent->columns.count++;
    parent->columns.bytes += name_bytes_of(counter, column);
    const uint32_t default_bytes = column->details.figures[FIGURE_DEFINITION_BYTES];
    parent->defaults += default_bytes > 0;
    add_texts(parent, default_bytes, 1);

    const uint32_t row = column->details.figures[FIGURE_STATISTICS_BYTES];
    if (row == 0 || !relation_is_scanned(parent))
        return;
    counter->guessed.hidden_statistics += row == HIDDEN_FIGURE;
    ids_add(&counter->inventory.statistics_rows,
            row == HIDDEN_FIGURE ? TYPICAL_STATISTICS_ROW : row);
}

static void add_index(struct counter *counter, const struct catalog_object *object,
                      struct relation *parent)
{
    struct inventory *inventory = &counter->inventory;
    struct index index = {.name_bytes = name_bytes_of(counter, object),
                          .columns = object->details.columns,
                          .support_functions = figure_of(object, FIGURE_SUPPORT_FUNCTIONS, 0,
                                                         &counter->guessed.index_methods),
                          .definition_bytes = object->details.figures[FIGURE_DEFINITION_BYTES],
                          .tree_bytes = object->details.figures[FIGURE_TREE_BYTES]};
    if (index.columns == 0) {
        counter->guessed.index_columns++;
        index.columns = 1;
    }
    APPEND(inventory->indexes, inventory->index_count, index);
    inventory->attribute_rows += index.columns;
    inventory->class_rows++;
    if (parent != NULL)
        parent->has_indexes = true;
}

static void add_constraint(struct counter *counter, const struct catalog_object *object,
                           struct relation *parent, bool backer_is_listed)
{
    struct inventory *inventory = &counter->inventory;
    if (object->kind == KIND_FOREIGN_KEY) {
        inventory->foreign_keys++;
        /* Two are really on the table that it refers to, which is not known. */
        if (parent == NULL || !parent->knows_triggers)
            add_triggers(counter, parent, TRIGGERS_PER_FOREIGN_KEY, INTERNAL_TRIGGER_NAME_BYTES);
    } else if (object->kind == KIND_CHECK) {
        inventory->checks++;
        if (parent != NULL) {
            parent->checks++;
            add_texts(parent, name_bytes_of(counter, object), 1);
            add_texts(parent,
                      figure_of(object, FIGURE_DEFINITION_BYTES, TYPICAL_CHECK_TEXT,
                                &counter->guessed.definitions),
                      1);
        }
    } else {
        inventory->plain_constraints++;
        counter->guessed.constraint_kinds += object->kind == KIND_CONSTRAINT;
    }

    if (!backer_is_listed && kind_of(object)->backed_by == KIND_INDEX)
        add_index(counter, object, parent);
    if (!backer_is_listed && kind_of(object)->backed_by == KIND_TRIGGER)
        add_triggers(counter, parent, 1, name_bytes_of(counter, object));
    if (parent != NULL && (object->kind == KIND_NOT_NULL || object->kind == KIND_PRIMARY_KEY))
        parent->has_not_null = true;
}

static void add_function(struct counter *counter, const struct catalog_object *object)
{
    struct inventory *inventory = &counter->inventory;
    APPEND(inventory->functions, inventory->function_count,
           (struct function){name_bytes_of(counter, object),
                             figure_of(object, FIGURE_DEFINITION_BYTES, TYPICAL_SOURCE,
                                       &counter->guessed.definitions)});
}

/* A policy has no tree while its table's row security is off. */
static void add_tree(struct counter *counter, const struct catalog_object *object,
                     struct trees *trees)
{
    const uint32_t bytes =
        figure_of(object, FIGURE_TREE_BYTES, TYPICAL_TREE, &counter->guessed.trees);
    trees->count += bytes > 0;
    trees->bytes += bytes;
}

static void add_other_object(struct counter *counter, const struct catalog_object *object,
                             bool backer_is_listed)
{
    struct inventory *inventory = &counter->inventory;
    struct relation *parent = parent_of(counter, object);
    switch (kind_of(object)->base) {
    case KIND_COLUMN:
        add_column(counter, object, parent);
        break;
    case KIND_INDEX:
        add_index(counter, object, parent);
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
        add_triggers(counter, parent, 1, name_bytes_of(counter, object));
        if (parent != NULL)
            add_texts(parent, object->details.figures[FIGURE_DEFINITION_BYTES], 1);
        break;
    case KIND_RULE:
    case KIND_POLICY:
        if (parent != NULL)
            add_tree(counter, object,
                     object->kind == KIND_RULE ? &parent->rules : &parent->policies);
        break;
    case KIND_ENUM_LABEL:
        inventory->label_rows++;
        break;
    case KIND_FUNCTION:
        add_function(counter, object);
        break;
    case KIND_SCHEMA:
        inventory->schemas++;
        break;
    default:
        break;
    }
}

static void find_partitions(struct counter *counter)
{
    const struct dataset *catalog = counter->inventory.catalog;
    const struct catalog_object *objects = catalog_objects(catalog);
    struct owners owners = {0};
    for (size_t i = 0; i < catalog->count; i++) {
        const struct catalog_object *object = &objects[i];
        if (object->inherits == 0)
            continue;
        if (owners.catalog == NULL)
            owners = owners_index(catalog);
        const uint32_t id = owners_find_inherited(&owners, object);
        if (id == NO_ID || objects[id].kind != KIND_PARTITIONED_TABLE)
            continue;
        struct relation *parent = find_relation(counter, objects[id].schema, objects[id].name);
        struct relation *partition = find_relation(counter, object->schema, object->name);
        if (parent != NULL && partition != NULL) {
            parent->partitions++;
            partition->is_partition = true;
        }
    }
    owners_free(&owners);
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
    struct counter counter = {.inventory.catalog = catalog};
    for (size_t i = 0; i < catalog->count; i++) {
        struct listed_names *listed = &counter.inventory.listed[kind_of(&objects[i])->base];
        if (owner_of(catalog, &objects[i]) == owner) {
            listed->count++;
            listed->bytes += name_bytes_of(&counter, &objects[i]);
        }
    }

    /* Relations come first, since a file may list their columns and indexes above them. */
    for (size_t i = 0; i < catalog->count; i++)
        if (kind_of(&objects[i])->has_columns && owner_of(catalog, &objects[i]) == owner)
            add_relation(&counter, &objects[i]);

    bool *paired = catalog_backing_pairs(catalog);
    for (size_t i = 0; i < catalog->count; i++)
        if (!kind_of(&objects[i])->has_columns && owner_of(catalog, &objects[i]) == owner)
            add_other_object(&counter, &objects[i], paired[i]);
    free(paired);
    find_partitions(&counter);
    id_table_free(&counter.by_name);
    inventory_complete(&counter.inventory, &counter.guessed);
    return counter.inventory;
}

void inventory_free(struct inventory *inventory)
{
    free(inventory->relations);
    free(inventory->indexes);
    free(inventory->functions);
    free(inventory->statistics_rows.items);
}
