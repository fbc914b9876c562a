/* The definitions of columns, constraints and indexes. */
#include "catalog/sql/parse/translations.h"

#include "catalog/sql/parse/shape.h"

/* Where a constraint is written. */
struct constraint_site {
    struct actions *parts;    /* of its table or domain */
    struct name column;       /* without text for a constraint of the whole table */
    const char *defined_with; /* the same, if that column is being defined */
};

static void add_index_column(const struct translator *translator, struct add_index *index,
                             struct name column, struct name name_in_index)
{
    if (name_in_index.text == NULL)
        name_in_index = tree_name_of_text(translator, "expr");
    history_add_name(translator->history, &index->columns, column);
    history_add_name(translator->history, &index->column_names, name_in_index);
}

static void add_element_shape(const struct translator *translator, struct add_index *index,
                              json_t *fields)
{
    index->shape = shape_of_index_element(translator, fields, index->shape);
    index->sort_order = shape_of_sort_order(fields, index->sort_order);
}

/* An IndexElem, or in a constraint a plain name. */
static void add_index_element(const struct translator *translator, struct add_index *index,
                              json_t *element)
{
    json_t *fields = field(element, "IndexElem");
    json_t *expression = field(fields, "expr");
    json_t *plain = fields != NULL ? field(fields, "name") : element;
    const struct name name = expression != NULL ? translate_column_name(translator, expression)
                                                : tree_name(translator, plain);
    if (expression == NULL || field(expression, "ColumnRef") != NULL) {
        add_index_column(translator, index, name, name);
    } else {
        add_index_column(translator, index, (struct name){0}, name);
        translate_column_list(translator, expression, &index->other_columns);
    }
    add_element_shape(translator, index, fields);
}

static void finish_index(const struct translator *translator, struct add_index *index,
                         json_t *included, json_t *method, json_t *predicate)
{
    index->form = pair_hash(index->form, (uint32_t)index->columns.count);
    FOR_EACH (element, included)
        add_index_element(translator, index, element);
    const char *method_name = method != NULL ? tree_string(method) : "btree";
    index->form = text_hash(method_name, strlen(method_name), index->form);
    index->shape = shape_of_tree(translator, predicate, index->shape);
    translate_column_list(translator, predicate, &index->other_columns);
}

static struct add_index *new_index(const struct translator *translator, struct actions *parts,
                                   enum object_kind kind, json_t *fields)
{
    struct add_index *index =
        &history_add_action(translator->history, parts, ACTION_ADD_INDEX)->add_index;
    index->kind = kind;
    index->name = tree_name(translator, either_field(fields, "conname", "idxname"));
    index->form = flag(fields, "deferrable") + 2U * flag(fields, "nulls_not_distinct");
    return index;
}

static void add_key(const struct translator *translator, struct constraint_site site,
                    json_t *fields, enum object_kind kind)
{
    struct add_index *key = new_index(translator, site.parts, kind, fields);
    key->defined_with = site.defined_with;
    key->is_unique = kind != KIND_EXCLUSION;
    key->existing_index = tree_name(translator, field(fields, "indexname"));
    if (site.column.text != NULL) {
        add_index_column(translator, key, site.column, site.column);
        add_element_shape(translator, key, NULL);
    }
    FOR_EACH (element, field(fields, "keys"))
        add_index_element(translator, key, element);
    FOR_EACH (pair, field(fields, "exclusions")) {
        add_index_element(translator, key, json_array_get(tree_items(pair), 0));
        key->shape = shape_of_tree(translator, json_array_get(tree_items(pair), 1), key->shape);
    }
    finish_index(translator, key, field(fields, "including"), field(fields, "access_method"),
                 field(fields, "where_clause"));
}

void translate_index(const struct translator *translator, struct actions *parts, json_t *fields)
{
    struct add_index *index = new_index(translator, parts, KIND_INDEX, fields);
    index->on_conflict = on_conflict_from(fields);
    index->is_unique = flag(fields, "unique");
    FOR_EACH (element, field(fields, "indexParams"))
        add_index_element(translator, index, element);
    finish_index(translator, index, field(fields, "indexIncludingParams"),
                 field(fields, "accessMethod"), field(fields, "whereClause"));
}

static void add_foreign_key(const struct translator *translator, struct constraint_site site,
                            json_t *fields)
{
    struct add_foreign_key *key =
        &history_add_action(translator->history, site.parts, ACTION_ADD_FOREIGN_KEY)
             ->add_foreign_key;
    key->name = tree_name(translator, field(fields, "conname"));
    key->defined_with = site.defined_with;
    key->columns = tree_names(translator, field(fields, "fk_attrs"));
    if (site.column.text != NULL)
        history_add_name(translator->history, &key->columns, site.column);
    key->referenced_table = tree_path(translator, field(fields, "pktable"), 0);
    key->referenced_columns = tree_names(translator, field(fields, "pk_attrs"));
    key->shape = shape_of_tree(translator, field(fields, "fk_del_action"), 0);
    key->shape = shape_of_tree(translator, field(fields, "fk_upd_action"), key->shape);
}

/* `identity` is NULL for a serial column. */
static void add_sequence(const struct translator *translator, struct constraint_site site,
                         json_t *identity)
{
    json_t *name = tree_option(field(identity, "options"), "sequence_name");
    history_add_action(translator->history, site.parts, ACTION_ADD_SEQUENCE)->add_sequence =
        (struct add_sequence){.name = tree_path(translator, name, 0).name,
                              .column = site.column,
                              .defined_with = site.defined_with,
                              .is_identity = identity != NULL};
}

static struct add_check *new_check(const struct translator *translator, struct constraint_site site,
                                   json_t *fields, enum object_kind kind)
{
    struct add_check *check =
        &history_add_action(translator->history, site.parts, ACTION_ADD_CHECK)->add_check;
    check->kind = kind;
    check->name = tree_name(translator, field(fields, "conname"));
    check->defined_with = site.defined_with;
    return check;
}

static void add_not_null(const struct translator *translator, struct constraint_site site,
                         json_t *fields)
{
    struct add_check *not_null = new_check(translator, site, fields, KIND_NOT_NULL);
    not_null->columns = tree_names(translator, field(fields, "keys"));
    if (site.column.text != NULL)
        history_add_name(translator->history, &not_null->columns, site.column);
}

static void add_check(const struct translator *translator, struct constraint_site site,
                      json_t *fields)
{
    struct add_check *check = new_check(translator, site, fields, KIND_CHECK);
    translate_column_list(translator, field(fields, "raw_expr"), &check->columns);
    check->shape = shape_of_tree(translator, field(fields, "raw_expr"), 0);
    check->is_no_inherit = flag(fields, "is_no_inherit");
}

/* Returns false for one that makes no object, such as a default. */
static bool add_constraint(const struct translator *translator, struct constraint_site site,
                           json_t *fields)
{
    if (tree_field_is(fields, "contype", "CONSTR_PRIMARY"))
        add_key(translator, site, fields, KIND_PRIMARY_KEY);
    else if (tree_field_is(fields, "contype", "CONSTR_UNIQUE"))
        add_key(translator, site, fields, KIND_UNIQUE);
    else if (tree_field_is(fields, "contype", "CONSTR_EXCLUSION"))
        add_key(translator, site, fields, KIND_EXCLUSION);
    else if (tree_field_is(fields, "contype", "CONSTR_FOREIGN"))
        add_foreign_key(translator, site, fields);
    else if (tree_field_is(fields, "contype", "CONSTR_IDENTITY"))
        add_sequence(translator, site, fields);
    else if (tree_field_is(fields, "contype", "CONSTR_NOTNULL") && field(fields, "conname") != NULL)
        add_not_null(translator, site, fields);
    else if (tree_field_is(fields, "contype", "CONSTR_CHECK"))
        add_check(translator, site, fields);
    else
        return false;
    return true;
}

void translate_constraint(const struct translator *translator, struct actions *parts,
                          json_t *fields, struct name column)
{
    add_constraint(translator, (struct constraint_site){parts, column, NULL}, fields);
}

static bool is_serial(struct path type)
{
    static const char *const names[] = {"serial",  "bigserial", "smallserial",
                                        "serial2", "serial4",   "serial8"};
    if (type.schema.text != NULL || type.name.text == NULL)
        return false;
    for (size_t i = 0; i < LENGTH_OF(names); i++)
        if (strcmp(type.name.text, names[i]) == 0)
            return true;
    return false;
}

void translate_column(const struct translator *translator, struct actions *parts, json_t *fields,
                      enum on_conflict on_conflict)
{
    json_t *type = field(fields, "typeName");
    const struct name name = tree_name(translator, field(fields, "colname"));
    const struct constraint_site site = {parts, name, name.text};
    struct add_column options_only = {0}; /* as a partition or a typed table may give */
    struct add_column *column = &options_only;
    if (type != NULL) {
        column = &history_add_action(translator->history, parts, ACTION_ADD_COLUMN)->add_column;
        *column = (struct add_column){name, .on_conflict = on_conflict};
    } else {
        translator_add_use(translator, parts, KIND_COLUMN, bare(name));
    }
    const char *schema = tree_string(json_array_get(field(type, "names"), 0));
    if (schema != NULL && strcmp(schema, "pg_catalog") != 0) {
        translate_type_use(translator, &column->uses, type);
        if (is_serial(tree_path(translator, type, 0)))
            add_sequence(translator, site, NULL);
    }
    FOR_EACH (item, field(fields, "constraints"))
        if (!add_constraint(translator, site, node_fields(item)))
            translate_uses(translator, &column->uses, field(node_fields(item), "raw_expr"));
}

static bool can_share_index(const struct add_index *left, const struct add_index *right)
{
    if (left->kind == KIND_PRIMARY_KEY && right->kind == KIND_PRIMARY_KEY)
        return false;
    if (left->shape != right->shape || left->form != right->form ||
        left->sort_order != right->sort_order || left->columns.count != right->columns.count)
        return false;
    for (size_t i = 0; i < left->column_names.count; i++)
        if (strcmp(left->column_names.items[i].text, right->column_names.items[i].text) != 0)
            return false;
    return true;
}

static void merge_key(struct add_index *key, const struct add_index *other)
{
    const bool is_primary = other->kind == KIND_PRIMARY_KEY;
    if (key->name.text == NULL || (is_primary && other->name.text != NULL))
        key->name = other->name;
    if (is_primary)
        key->kind = KIND_PRIMARY_KEY;
}

/* transformIndexConstraints: one index serves equal keys, and takes a name that any of them has. */
void translate_equal_keys(struct actions *parts)
{
    for (struct action *key = parts->first; key != NULL; key = key->next) {
        parts->last = key;
        if (key->type != ACTION_ADD_INDEX)
            continue;
        for (struct action **link = &key->next; *link != NULL;) {
            struct action *other = *link;
            if (other->type == ACTION_ADD_INDEX &&
                can_share_index(&key->add_index, &other->add_index)) {
                merge_key(&key->add_index, &other->add_index);
                *link = other->next;
            } else {
                link = &other->next;
            }
        }
    }
}
