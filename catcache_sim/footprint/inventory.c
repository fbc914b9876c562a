#include "footprint/inventory.h"

#include "input/catalog/backing.h"
#include "support/text_hash.h"

#include <stdlib.h>

enum {
    SYSTEM_COLUMNS = 6,
    SEQUENCE_COLUMNS = 3,
    TOAST_COLUMN_ROWS = 11,
    TRIGGERS_PER_FOREIGN_KEY = 4
};

struct counter {
    struct inventory inventory;
    struct id_table by_name;
    size_t guessed_extras, guessed_toast, guessed_indexes, guessed_constraints, unlisted_parents,
        listed_columns;
};

static struct relation *find_relation(struct counter *counter, uint32_t schema, uint32_t name)
{
    if (counter->inventory.relations == NULL)
        return NULL;
    size_t probes = 0;
    for (uint32_t id;
         (id = id_table_next(&counter->by_name, pair_hash(schema, name), &probes)) != NO_ID;)
        if (counter->inventory.relations[id].schema == schema &&
            counter->inventory.relations[id].name == name)
            return &counter->inventory.relations[id];
    return NULL;
}

static struct relation *add_relation(struct counter *counter, const struct catalog_object *object)
{
    struct inventory *inventory = &counter->inventory;
    const bool is_table = object->kind == KIND_TABLE,
               is_stored = is_table || object->subkind == SUBKIND_MATERIALIZED;
    const bool may_toast =
        is_stored && object->subkind != SUBKIND_PARTITIONED && object->subkind != SUBKIND_FOREIGN;
    const bool has_toast = may_toast && object->toast != TOAST_NO;
    counter->guessed_toast += has_toast && object->toast == TOAST_UNKNOWN;
    counter->guessed_extras += is_table && !object->knows_extra_bytes;
    inventory->class_extra_bytes += object->extra_bytes;
    inventory->tables += is_table;
    inventory->class_rows += has_toast ? 3 : 1;
    inventory->attribute_rows +=
        (is_stored ? SYSTEM_COLUMNS : 0U) + (has_toast ? TOAST_COLUMN_ROWS : 0U);
    inventory->type_rows += 2;

    if (find_relation(counter, object->schema, object->name) == NULL)
        id_table_add(&counter->by_name, pair_hash(object->schema, object->name),
                     (uint32_t)inventory->relation_count);
    inventory->relations = grow_array(inventory->relations, &inventory->relation_capacity,
                                      inventory->relation_count + 1, sizeof *inventory->relations);
    struct relation *relation = &inventory->relations[inventory->relation_count++];
    *relation = (struct relation){.schema = object->schema,
                                  .name = object->name,
                                  .is_table = is_table,
                                  .extra_bytes = object->extra_bytes};
    return relation;
}

/* A list of columns alone, say from information_schema, implies their tables. */
static struct relation *parent_of(struct counter *counter, const struct catalog_object *object)
{
    struct relation *parent = find_relation(counter, object->schema, object->parent);
    if (parent != NULL || object->kind != KIND_COLUMN || object->parent == 0)
        return parent;
    counter->unlisted_parents++;
    return add_relation(counter, &(struct catalog_object){.kind = KIND_TABLE,
                                                          .schema = object->schema,
                                                          .name = object->parent});
}

static void add_index(struct counter *counter, const struct relation *parent, uint32_t columns)
{
    struct inventory *inventory = &counter->inventory;
    counter->guessed_indexes += columns == 0;
    inventory->indexes = grow_array(inventory->indexes, &inventory->index_capacity,
                                    inventory->index_count + 1, sizeof *inventory->indexes);
    inventory->indexes[inventory->index_count] =
        (struct index){columns > 0 ? columns : 1, parent == NULL || parent->is_table};
    inventory->attribute_rows += inventory->indexes[inventory->index_count++].columns;
    inventory->class_rows++;
}

/* Two of a foreign key's triggers are really on the table that it refers to, which is not known. */
static void add_constraint(struct counter *counter, const struct catalog_object *object,
                           struct relation *parent, bool has_twin)
{
    struct inventory *inventory = &counter->inventory;
    const uint32_t triggers = object->subkind == SUBKIND_FOREIGN_KEY
                                  ? TRIGGERS_PER_FOREIGN_KEY
                                  : object->subkind == SUBKIND_TRIGGER && !has_twin;
    ++*(object->subkind == SUBKIND_FOREIGN_KEY ? &inventory->foreign_keys
        : object->subkind == SUBKIND_CHECK     ? &inventory->checks
                                               : &inventory->plain_constraints);
    counter->guessed_constraints += object->subkind == SUBKIND_NONE;
    inventory->trigger_rows += triggers;
    if (is_key_constraint(object) && !has_twin)
        add_index(counter, parent, object->columns);
    if (parent != NULL) {
        parent->triggers += triggers;
        parent->checks += object->subkind == SUBKIND_CHECK;
        parent->has_not_null |=
            object->subkind == SUBKIND_NOT_NULL || object->subkind == SUBKIND_PRIMARY_KEY;
    }
}

static bool has_own_columns(const struct catalog_object *object)
{
    return object->kind == KIND_TABLE || object->kind == KIND_VIEW ||
           object->subkind == SUBKIND_COMPOSITE;
}

static void add_dependant(struct counter *counter, const struct catalog_object *object,
                          bool has_twin)
{
    struct inventory *inventory = &counter->inventory;
    struct relation *parent = parent_of(counter, object);
    switch ((enum object_kind)object->kind) {
    case KIND_COLUMN:
        counter->listed_columns++;
        inventory->attribute_rows++;
        if (parent != NULL)
            parent->columns++;
        break;
    case KIND_INDEX:
        add_index(counter, parent, object->columns);
        break;
    case KIND_SEQUENCE:
        inventory->sequences++;
        inventory->class_rows++;
        inventory->attribute_rows += SYSTEM_COLUMNS + SEQUENCE_COLUMNS;
        break;
    case KIND_TYPE:
        inventory->type_rows += 2;
        inventory->column_types++;
        break;
    case KIND_CONSTRAINT:
        add_constraint(counter, object, parent, has_twin);
        break;
    case KIND_TRIGGER:
        inventory->trigger_rows++;
        if (parent != NULL)
            parent->triggers++;
        break;
    default:
        inventory->label_rows += object->kind == KIND_ENUM_LABEL;
        inventory->function_rows += object->kind == KIND_FUNCTION;
    }
}

static void assume(struct inventory *inventory, size_t count, const char *what)
{
    if (count > 0)
        words_add(&inventory->assumptions, text("%s (%s).", what, grouped(count)));
}

struct inventory take_inventory(const struct dataset *catalog, bool builtin)
{
    const struct catalog_object *objects = catalog_objects(catalog);
    const uint32_t own_schemas[] = {string_find(&catalog->strings, "pg_catalog", 10),
                                    string_find(&catalog->strings, "information_schema", 18)};
    bool *twins = find_twins(catalog);
    struct counter counter = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < catalog->count; i++) {
            if ((objects[i].schema == own_schemas[0] || objects[i].schema == own_schemas[1]) !=
                builtin)
                continue;
            if (pass == 0 && has_own_columns(&objects[i]))
                add_relation(&counter, &objects[i]);
            else if (pass == 1 && !has_own_columns(&objects[i]))
                add_dependant(&counter, &objects[i], twins[i]);
        }
    }
    free(twins);
    id_table_free(&counter.by_name);

    struct inventory *inventory = &counter.inventory;
    const size_t guessed_columns = counter.listed_columns == 0 ? inventory->relation_count : 0;
    for (size_t i = 0; i < guessed_columns; i++)
        inventory->relations[i].columns = ASSUMED_COLUMNS;
    inventory->attribute_rows += guessed_columns * ASSUMED_COLUMNS;
    assume(inventory, guessed_columns,
           text("No columns are listed, so each table or view has %d", ASSUMED_COLUMNS));
    assume(inventory, inventory->index_count == 0 ? inventory->tables : 0,
           "No indexes are listed, so the tables have none");
    assume(inventory, counter.guessed_toast,
           "Without a \"toast\" column, each table has a TOAST table");
    assume(inventory, counter.guessed_extras,
           "Without an \"extra_bytes\" column, no table has privileges, options or a partition "
           "bound; at 256, each that has them takes 1 KiB more in a backend");
    assume(inventory, counter.guessed_indexes,
           "An index without a \"columns\" value has one column");
    assume(inventory, counter.guessed_constraints,
           "A constraint without a \"subkind\" has no index or trigger");
    assume(inventory, counter.unlisted_parents, "A column's parent that is not listed is a table");
    return counter.inventory;
}

void inventory_free(struct inventory *inventory)
{
    free(inventory->relations);
    free(inventory->indexes);
}
