/* From queries and expressions to the names that they use and give. */
#include "catalog/sql/parse/translations.h"

static void visit_members(const struct translator *translator, json_t *tree, void *context,
                          bool (*visit)(const struct translator *, const char *key, json_t *value,
                                        void *context))
{
    for (size_t i = 0; i < json_array_size(tree); i++)
        visit_members(translator, json_array_get(tree, i), context, visit);
    const char *key;
    json_t *value;
    json_object_foreach (tree, key, value) {
        if ((json_is_object(value) || json_is_array(value)) &&
            visit(translator, key, value, context))
            visit_members(translator, value, context, visit);
    }
}

static bool visit_for_column(const struct translator *translator, const char *key, json_t *value,
                             void *context)
{
    enum {
        MOST_COLUMNS = 1600 /* of a table */
    };
    struct names *columns = context;
    if (strcmp(key, "ColumnRef") != 0 || columns->count > MOST_COLUMNS)
        return true;
    const struct name name = tree_name(translator, last_of(field(value, "fields")));
    for (size_t i = 0; i < columns->count && name.text != NULL; i++)
        if (strcmp(columns->items[i].text, name.text) == 0)
            return false;
    if (name.text != NULL)
        history_add_name(translator->history, columns, name);
    return false;
}

void translate_column_list(const struct translator *translator, json_t *tree, struct names *columns)
{
    visit_members(translator, tree, columns, visit_for_column);
}

void translate_type_use(const struct translator *translator, struct actions *uses,
                        json_t *type_name)
{
    translator_add_use(translator, uses, KIND_TYPE, tree_path(translator, type_name, 0))
        ->may_be_builtin = true;
}

bool node_type_is_query(const char *type)
{
    static const char *const types[] = {"SelectStmt", "InsertStmt", "UpdateStmt", "DeleteStmt",
                                        "MergeStmt"};
    for (size_t i = 0; i < LENGTH_OF(types); i++)
        if (strcmp(type, types[i]) == 0)
            return true;
    return false;
}

static bool is_in_pg_catalog(json_t *type_name)
{
    const char *first = tree_string(json_array_get(field(type_name, "names"), 0));
    return first != NULL && strcmp(first, "pg_catalog") == 0;
}

static void fill_query(const struct translator *translator, struct query *query, json_t *fields);

static struct query *add_empty_query(const struct translator *translator, struct actions *actions)
{
    return &history_add_action(translator->history, actions, ACTION_QUERY)->query;
}

static void add_column_reference(const struct translator *translator, struct actions *uses,
                                 struct name range, struct name name)
{
    struct action *action = history_add_action(translator->history, uses, ACTION_COLUMN_REFERENCE);
    action->column_reference = (struct column_reference){range, name};
}

static bool visit_for_use(const struct translator *translator, const char *key, json_t *value,
                          void *uses)
{
    if (node_type_is_query(key)) {
        fill_query(translator, add_empty_query(translator, uses), value);
        return false;
    }
    if (strcmp(key, "ColumnRef") == 0) {
        const struct path path = tree_path(translator, field(value, "fields"), 0);
        if (path.name.text != NULL)
            add_column_reference(translator, uses, path.schema, path.name);
        return false;
    }
    if (strcmp(key, "FuncCall") == 0 || strcmp(key, "funccall") == 0)
        translate_call(translator, uses, value);
    else if (strcmp(key, "TypeCast") == 0)
        translate_cast(translator, uses, value);
    else if (strcmp(key, "typeName") == 0 && field(value, "names") != NULL &&
             !is_in_pg_catalog(value))
        translate_type_use(translator, uses, value);
    else if (field(value, "relname") != NULL)
        translator_add_use(translator, uses, KIND_TABLE, tree_path(translator, value, 0));
    else if (field(value, "rolename") != NULL)
        translator_add_use(translator, uses, KIND_ROLE,
                           tree_path(translator, field(value, "rolename"), 0));
    return strcmp(key, "A_Const") != 0 && strcmp(key, "lockingClause") != 0;
}

void translate_uses(const struct translator *translator, struct actions *uses, json_t *tree)
{
    visit_members(translator, tree, uses, visit_for_use);
}

static struct range *add_range(const struct translator *translator, struct query *query,
                               json_t *fields)
{
    struct range *range =
        &history_add_action(translator->history, &query->steps, ACTION_RANGE)->range;
    if (field(fields, "relname") != NULL)
        range->relation = tree_path(translator, fields, 0);
    range->alias = tree_name(translator, field(field(fields, "alias"), "aliasname"));
    range->column_aliases = tree_names(translator, field(field(fields, "alias"), "colnames"));
    if (field(fields, "subquery") != NULL)
        range->subquery = translate_subquery(translator, field(fields, "subquery"));
    return range;
}

static void add_columns(const struct translator *translator, struct query *query, struct name range,
                        json_t *list)
{
    FOR_EACH (item, list) {
        json_t *name = tree_string(item) != NULL ? item : field(node_fields(item), "name");
        if (name != NULL)
            add_column_reference(translator, &query->steps, range, tree_name(translator, name));
    }
}

static void add_from_item(const struct translator *translator, struct query *query, json_t *node)
{
    json_t *fields = node_fields(node);
    if (field(node, "JoinExpr") != NULL) {
        add_from_item(translator, query, field(fields, "larg"));
        add_from_item(translator, query, field(fields, "rarg"));
        add_columns(translator, query, (struct name){0}, field(fields, "usingClause"));
        translate_uses(translator, &query->steps, field(fields, "quals"));
    } else if (field(node, "RangeTableSample") != NULL) {
        add_from_item(translator, query, field(fields, "relation"));
    } else if (node != NULL) {
        translate_uses(translator, &query->steps, field(fields, "functions"));
        add_range(translator, query, fields);
    }
}

static bool ends_in_star(json_t *parts)
{
    return field(last_of(parts), "A_Star") != NULL;
}

static void add_output(const struct translator *translator, struct query *query, json_t *target)
{
    json_t *value = field(target, "val");
    json_t *column = field(field(value, "ColumnRef"), "fields");
    if (ends_in_star(column)) {
        struct action *star =
            history_add_action(translator->history, &query->steps, ACTION_OUTPUT_STAR);
        star->starred_range = tree_path(translator, column, 0).schema;
        return;
    }
    if (ends_in_star(field(field(value, "A_Indirection"), "indirection"))) {
        query->has_unknown_columns = true;
        return;
    }
    json_t *label = field(target, "name");
    struct output_column *output =
        &history_add_action(translator->history, &query->steps, ACTION_OUTPUT_COLUMN)
             ->output_column;
    output->is_implicit = label == NULL && column == NULL;
    output->name =
        label != NULL ? tree_name(translator, label) : translate_column_name(translator, value);
    if (output->name.text == NULL)
        output->name.text = "?column?";
}

static void add_with_queries(const struct translator *translator, struct query *query,
                             json_t *clause)
{
    FOR_EACH (item, field(clause, "ctes")) {
        json_t *fields = node_fields(item);
        struct with_query *with =
            &history_add_action(translator->history, &query->steps, ACTION_WITH_QUERY)->with_query;
        with->name = tree_name(translator, field(fields, "ctename"));
        with->column_aliases = tree_names(translator, field(fields, "aliascolnames"));
        with->is_recursive = flag(clause, "recursive");
        with->query = translate_subquery(translator, field(fields, "ctequery"));
    }
}

/* The table that an INSERT, UPDATE, DELETE or MERGE changes. */
static void add_target(const struct translator *translator, struct query *query, json_t *fields)
{
    struct range *target = add_range(translator, query, field(fields, "relation"));
    target->is_target = true;
    doubt_table_change(translator, target->relation);
    const struct name range = target->alias.text != NULL ? target->alias : target->relation.name;
    json_t *conflict = field(fields, "onConflictClause");
    add_columns(translator, query, range, field(fields, "cols"));
    add_columns(translator, query, range, field(fields, "targetList"));
    add_columns(translator, query, range, field(conflict, "targetList"));
    add_columns(translator, query, range, field(field(conflict, "infer"), "indexElems"));
    json_t *constraint = field(field(conflict, "infer"), "conname");
    if (constraint == NULL)
        return;
    struct action *action =
        history_add_action(translator->history, &query->steps, ACTION_ON_CONSTRAINT);
    action->on_constraint =
        (struct on_constraint){target->relation, tree_name(translator, constraint)};
}

static void fill_from_node(const struct translator *translator, struct query *query, json_t *node)
{
    if (node_type_is_query(node_type(node)))
        fill_query(translator, query, node_fields(node));
    else
        query->has_unknown_columns = true;
}

static void fill_set_operation(const struct translator *translator, struct query *query,
                               json_t *fields)
{
    struct query *left = add_empty_query(translator, &query->steps);
    left->gives_output = true;
    fill_query(translator, left, field(fields, "larg"));
    struct query *right = add_empty_query(translator, &query->steps);
    right->has_unused_names = true;
    fill_query(translator, right, field(fields, "rarg"));
}

static void fill_query(const struct translator *translator, struct query *query, json_t *fields)
{
    static const char *const expressions[] = {
        "targetList",       "whereClause",   "groupClause",     "havingClause", "sortClause",
        "distinctClause",   "windowClause",  "valuesLists",     "limitCount",   "returningList",
        "onConflictClause", "joinCondition", "mergeWhenClauses"};
    add_with_queries(translator, query, field(fields, "withClause"));
    if (field(fields, "larg") != NULL) {
        fill_set_operation(translator, query, fields);
        return;
    }
    if (field(fields, "selectStmt") != NULL) {
        struct query *inserted = add_empty_query(translator, &query->steps);
        inserted->has_unused_names = true;
        fill_from_node(translator, inserted, field(fields, "selectStmt"));
    }
    const bool has_target = field(fields, "relation") != NULL;
    if (has_target)
        add_target(translator, query, fields);
    FOR_EACH (item, either_field(fields, "usingClause", "fromClause"))
        add_from_item(translator, query, item);
    add_from_item(translator, query, field(fields, "sourceRelation"));
    FOR_EACH (output, field(fields, has_target ? "returningList" : "targetList"))
        add_output(translator, query, node_fields(output));
    query->has_unknown_columns |= field(fields, "valuesLists") != NULL;
    for (size_t i = 0; i < LENGTH_OF(expressions); i++)
        translate_uses(translator, &query->steps, field(fields, expressions[i]));
}

void translate_query(const struct translator *translator, struct actions *actions, json_t *node)
{
    fill_from_node(translator, add_empty_query(translator, actions), node);
}

struct query *translate_subquery(const struct translator *translator, json_t *node)
{
    struct query *query = region_allocate(&translator->history->memory, sizeof *query);
    fill_from_node(translator, query, node);
    return query;
}
