/* CREATE and ALTER of relations, and their columns, constraints and indexes. */
#include "catalog/sql/parse/translations.h"

static struct action *add_relation(const struct translator *translator, enum object_kind kind,
                                   json_t *range_var, json_t *fields)
{
    struct action *relation = add_named(translator, translator->top, ACTION_CREATE_RELATION, kind,
                                        path_from(translator, range_var, 0));
    relation->is_temporary = field_is(range_var, "relpersistence", "t");
    relation->on_conflict = silence_from(fields);
    return relation;
}

static struct action *add_alter(const struct translator *translator, json_t *range_var)
{
    struct action *alter = add_named(translator, translator->top, ACTION_ALTER, KIND_TABLE,
                                     path_from(translator, range_var, 0));
    alter->is_only = !flag(range_var, "inh");
    return alter;
}

static void add_index_column(const struct translator *translator, struct action *index,
                             struct name column, struct name title)
{
    add_name(translator->history, &index->columns, column);
    add_name(translator->history, &index->titles,
             title.text != NULL ? title : name_of_text(translator, "expr"));
}

/* An IndexElem, or in a constraint a plain name. */
static void add_index_element(const struct translator *translator, struct action *index,
                              json_t *element)
{
    json_t *fields = field(element, "IndexElem");
    json_t *expression = field(fields, "expr");
    const bool is_column = expression == NULL || field(expression, "ColumnRef") != NULL;
    const struct name title =
        expression != NULL
            ? title_of(translator, expression)
            : name_from(translator, fields != NULL ? field(fields, "name") : element);
    add_index_column(translator, index, is_column ? title : (struct name){0}, title);
    if (!is_column) {
        collect_columns(translator, expression, &index->used);
        index->shape = shape_of(translator, expression, index->shape);
    }
    if (field(fields, "opclass") != NULL)
        index->shape = shape_of(translator, field(fields, "opclass"), index->shape);
}

static void finish_index(const struct translator *translator, struct action *index,
                         json_t *included, json_t *method, json_t *predicate)
{
    index->shape = pair_hash(index->shape, (uint32_t)index->columns.count);
    FOR_EACH (element, included)
        add_index_element(translator, index, element);
    const char *method_name = method != NULL ? string_of(method) : "btree";
    index->shape =
        shape_of(translator, predicate, text_hash(method_name, strlen(method_name), index->shape));
    collect_columns(translator, predicate, &index->used);
}

static struct action *add_key(const struct translator *translator, struct action *table,
                              json_t *fields, enum object_kind kind, struct name column)
{
    struct action *key = add_named(translator, table, ACTION_ADD_INDEX, kind,
                                   path_from(translator, field(fields, "conname"), 0));
    key->is_unique = kind != KIND_EXCLUSION;
    key->other.name = name_from(translator, field(fields, "indexname"));
    key->shape = flag(fields, "deferrable") + 2U * flag(fields, "nulls_not_distinct");
    if (column.text != NULL)
        add_index_column(translator, key, column, column);
    FOR_EACH (element, field(fields, "keys"))
        add_index_element(translator, key, element);
    FOR_EACH (pair, field(fields, "exclusions")) {
        add_index_element(translator, key, json_array_get(items_of(pair), 0));
        key->shape = shape_of(translator, json_array_get(items_of(pair), 1), key->shape);
    }
    finish_index(translator, key, field(fields, "including"), field(fields, "access_method"),
                 field(fields, "where_clause"));
    return key;
}

static struct action *add_foreign_key(const struct translator *translator, struct action *table,
                                      json_t *fields, struct name column)
{
    struct action *key = add_named(translator, table, ACTION_ADD_FOREIGN_KEY, KIND_FOREIGN_KEY,
                                   path_from(translator, field(fields, "conname"), 0));
    key->columns = names_from(translator, field(fields, "fk_attrs"));
    if (column.text != NULL)
        add_name(translator->history, &key->columns, column);
    key->other = path_from(translator, field(fields, "pktable"), 0);
    key->used = names_from(translator, field(fields, "pk_attrs"));
    key->shape = shape_of(translator, field(fields, "fk_upd_action"),
                          shape_of(translator, field(fields, "fk_del_action"), 0));
    return key;
}

static struct action *add_sequence(const struct translator *translator, struct action *table,
                                   struct name column, json_t *identity)
{
    struct action *sequence = add_named(
        translator, table, ACTION_ADD_SEQUENCE, KIND_SEQUENCE,
        path_from(translator, option_named(field(identity, "options"), "sequence_name"), 0));
    sequence->other.name = column;
    sequence->is_identity = identity != NULL;
    return sequence;
}

/* `column` has no text for a constraint of the table. Returns NULL for one that makes nothing. */
static struct action *add_constraint(const struct translator *translator, struct action *table,
                                     json_t *fields, struct name column)
{
    const struct path name = path_from(translator, field(fields, "conname"), 0);
    if (field_is(fields, "contype", "CONSTR_PRIMARY"))
        return add_key(translator, table, fields, KIND_PRIMARY_KEY, column);
    if (field_is(fields, "contype", "CONSTR_UNIQUE"))
        return add_key(translator, table, fields, KIND_UNIQUE, column);
    if (field_is(fields, "contype", "CONSTR_EXCLUSION"))
        return add_key(translator, table, fields, KIND_EXCLUSION, column);
    if (field_is(fields, "contype", "CONSTR_FOREIGN"))
        return add_foreign_key(translator, table, fields, column);
    if (field_is(fields, "contype", "CONSTR_IDENTITY"))
        return add_sequence(translator, table, column, fields);
    if (field_is(fields, "contype", "CONSTR_NOTNULL") && name.name.text != NULL) {
        struct action *not_null =
            add_named(translator, table, ACTION_ADD_CHECK, KIND_NOT_NULL, name);
        not_null->used = names_from(translator, field(fields, "keys"));
        if (column.text != NULL)
            add_name(translator->history, &not_null->used, column);
        return not_null;
    }
    if (!field_is(fields, "contype", "CONSTR_CHECK"))
        return NULL;
    struct action *check = add_named(translator, table, ACTION_ADD_CHECK, KIND_CHECK, name);
    collect_columns(translator, field(fields, "raw_expr"), &check->used);
    check->shape = shape_of(translator, field(fields, "raw_expr"), 0);
    check->is_no_inherit = flag(fields, "is_no_inherit");
    return check;
}

static bool is_serial(const struct action *type)
{
    static const char *const names[] = {"serial",  "bigserial", "smallserial",
                                        "serial2", "serial4",   "serial8"};
    for (size_t i = 0; i < LENGTH_OF(names) && type->path.schema.text == NULL; i++)
        if (type->path.name.text != NULL && strcmp(type->path.name.text, names[i]) == 0)
            return true;
    return false;
}

/* A partition or a typed table may give a column's options without its type. */
static struct action *add_column(const struct translator *translator, struct action *table,
                                 json_t *fields)
{
    json_t *type = field(fields, "typeName");
    const struct name name = name_from(translator, field(fields, "colname"));
    struct action *column = add_named(
        translator, table, type != NULL ? ACTION_ADD_COLUMN : ACTION_USE, KIND_COLUMN, bare(name));
    const char *schema = string_of(json_array_get(field(type, "names"), 0));
    if (schema != NULL && strcmp(schema, "pg_catalog") != 0 &&
        is_serial(add_type_use(translator, column, type)))
        add_sequence(translator, table, name, NULL)->of_column = name.text;
    FOR_EACH (item, field(fields, "constraints")) {
        struct action *constraint = add_constraint(translator, table, node_fields(item), name);
        if (constraint != NULL)
            constraint->of_column = name.text;
        else
            add_uses(translator, column, field(node_fields(item), "raw_expr"));
    }
    return column;
}

static bool are_same_index(const struct action *left, const struct action *right)
{
    if (left->shape != right->shape || left->columns.count != right->columns.count)
        return false;
    for (size_t i = 0; i < left->titles.count; i++)
        if (strcmp(left->titles.items[i].text, right->titles.items[i].text) != 0)
            return false;
    return true;
}

/* transformIndexConstraints: one index serves equal keys, and takes a name that any of them has. */
static void merge_equal_keys(struct action *table)
{
    for (struct action *key = table->children; key != NULL; key = key->next) {
        for (struct action *before = key; key->type == ACTION_ADD_INDEX && before->next != NULL;) {
            struct action *other = before->next;
            const bool are_both_primary =
                key->kind == KIND_PRIMARY_KEY && other->kind == KIND_PRIMARY_KEY;
            if (other->type != ACTION_ADD_INDEX || are_both_primary ||
                !are_same_index(key, other)) {
                before = other;
                continue;
            }
            if (key->path.name.text == NULL ||
                (other->kind == KIND_PRIMARY_KEY && other->path.name.text != NULL))
                key->path = other->path;
            key->kind = other->kind == KIND_PRIMARY_KEY ? other->kind : key->kind;
            before->next = other->next;
        }
    }
}

static void add_table(const struct translator *translator, json_t *fields, enum object_kind kind)
{
    struct action *table =
        add_relation(translator, field(fields, "partspec") != NULL ? KIND_PARTITIONED_TABLE : kind,
                     field(fields, "relation"), fields);
    table->ends_at_commit = field_is(fields, "oncommit", "ONCOMMIT_DROP");
    FOR_EACH (parent, field(fields, "inhRelations"))
        add_named(translator, table,
                  field(fields, "partbound") != NULL ? ACTION_PARTITION_OF : ACTION_INHERIT,
                  KIND_TABLE, path_from(translator, parent, 0));
    if (field(fields, "ofTypename") != NULL)
        add_named(translator, table, ACTION_LIKE, KIND_TABLE,
                  path_from(translator, field(fields, "ofTypename"), 0));
    table->has_unknown_columns = field(fields, "ofTypename") != NULL; /* they follow the type's */
    FOR_EACH (element, field(fields, "tableElts")) {
        json_t *inner = node_fields(element);
        if (field(element, "ColumnDef") != NULL)
            add_column(translator, table, inner);
        else if (field(element, "Constraint") != NULL)
            add_constraint(translator, table, inner, (struct name){0});
        else
            add_named(translator, table, ACTION_LIKE, KIND_TABLE,
                      path_from(translator, field(inner, "relation"), 0))
                ->shape = (uint32_t)json_integer_value(field(inner, "options"));
    }
    merge_equal_keys(table);
}

static void create_table(const struct translator *translator, json_t *fields)
{
    add_table(translator, fields, KIND_TABLE);
}

static void create_foreign_table(const struct translator *translator, json_t *fields)
{
    add_table(translator,
              field(fields, "baseStmt") != NULL ? field(fields, "baseStmt") : field(fields, "base"),
              KIND_FOREIGN_TABLE);
}

static void create_composite_type(const struct translator *translator, json_t *fields)
{
    struct action *type =
        add_relation(translator, KIND_COMPOSITE_TYPE, field(fields, "typevar"), fields);
    FOR_EACH (column, field(fields, "coldeflist"))
        add_column(translator, type, node_fields(column));
}

static void create_view(const struct translator *translator, json_t *fields)
{
    struct action *view = add_relation(translator, KIND_VIEW, field(fields, "view"), fields);
    view->columns = names_from(translator, field(fields, "aliases"));
    add_query(translator, view, field(fields, "query"));
}

static struct action *add_table_as(const struct translator *translator, enum object_kind kind,
                                   json_t *query, json_t *into)
{
    struct action *table = add_relation(translator, kind, field(into, "rel"), NULL);
    table->columns = names_from(translator, field(into, "colNames"));
    table->ends_at_commit = field_is(into, "onCommit", "ONCOMMIT_DROP");
    add_query(translator, table, query);
    return table;
}

static void create_table_as(const struct translator *translator, json_t *fields)
{
    const enum object_kind kind =
        field_is(fields, "objtype", "OBJECT_MATVIEW") ? KIND_MATERIALIZED_VIEW : KIND_TABLE;
    add_table_as(translator, kind, field(fields, "query"), field(fields, "into"))->on_conflict =
        silence_from(fields);
}

void translate_select_into(const struct translator *translator, json_t *node, json_t *into)
{
    add_table_as(translator, KIND_TABLE, node, into);
}

static void create_index(const struct translator *translator, json_t *fields)
{
    struct action *index =
        add_named(translator, add_alter(translator, field(fields, "relation")), ACTION_ADD_INDEX,
                  KIND_INDEX, path_from(translator, field(fields, "idxname"), 0));
    index->on_conflict = silence_from(fields);
    index->is_unique = flag(fields, "unique");
    index->shape = 2U * flag(fields, "nulls_not_distinct");
    FOR_EACH (element, field(fields, "indexParams"))
        add_index_element(translator, index, element);
    finish_index(translator, index, field(fields, "indexIncludingParams"),
                 field(fields, "accessMethod"), field(fields, "whereClause"));
}

static void add_owner(const struct translator *translator, struct action *sequence, json_t *options)
{
    json_t *owner = option_named(options, "owned_by");
    if (owner != NULL)
        add_named(translator, sequence, ACTION_OWNED_BY, KIND_TABLE,
                  path_from(translator, owner, 1))
            ->other.name = path_from(translator, owner, 0).name;
}

static void create_sequence(const struct translator *translator, json_t *fields)
{
    add_owner(translator,
              add_relation(translator, KIND_SEQUENCE, field(fields, "sequence"), fields),
              field(fields, "options"));
}

static void alter_sequence(const struct translator *translator, json_t *fields)
{
    struct action *alter = add_alter(translator, field(fields, "sequence"));
    alter->on_conflict = silence_from(fields);
    add_owner(translator, alter, field(fields, "options"));
}

/* Those that need only a name or a relation. */
static const struct subcommand {
    const char *subtype;
    enum action_type type;
    enum object_kind kind;
} subcommands[] = {
    {"AT_DropColumn", ACTION_DROP, KIND_COLUMN},
    {"AT_DropConstraint", ACTION_DROP, KIND_CONSTRAINT},
    {"AT_AlterColumnType", ACTION_SET_TYPE, KIND_COLUMN},
    {"AT_DropIdentity", ACTION_DROP_IDENTITY, KIND_COLUMN},
    {"AT_AddInherit", ACTION_INHERIT, KIND_TABLE},
    {"AT_DropInherit", ACTION_NO_INHERIT, KIND_TABLE},
    {"AT_AttachPartition", ACTION_ATTACH, KIND_TABLE},
    {"AT_DetachPartitionFinalize", ACTION_USE, KIND_TABLE},
    {"AT_DetachPartition", ACTION_DETACH, KIND_TABLE},
    {"AT_ValidateConstraint", ACTION_USE, KIND_CONSTRAINT},
    {"AT_AlterConstraint", ACTION_USE, KIND_CONSTRAINT},
    {"AT_ClusterOn", ACTION_USE, KIND_INDEX},
    {"AT_ReplicaIdentity", ACTION_USE, KIND_INDEX},
    {"AT_SetTableSpace", ACTION_USE, KIND_TABLESPACE},
    {"AT_SetAccessMethod", ACTION_USE, KIND_ACCESS_METHOD},
};

static struct subcommand subcommand_named(const char *subtype)
{
    for (size_t i = 0; i < LENGTH_OF(subcommands); i++)
        if (strcmp(subtype, subcommands[i].subtype) == 0)
            return subcommands[i];
    if (strstr(subtype, "Trig") != NULL)
        return (struct subcommand){subtype, ACTION_USE, KIND_TRIGGER};
    return (struct subcommand){subtype, ACTION_USE,
                               strstr(subtype, "Rule") != NULL ? KIND_RULE : KIND_COLUMN};
}

static json_t *subject_of_subcommand(json_t *fields, enum object_kind kind)
{
    json_t *definition = field(fields, "def");
    if (kind == KIND_TABLE)
        return field(definition, "RangeVar") != NULL ? definition
                                                     : field(node_fields(definition), "name");
    if (field(fields, "name") != NULL || kind == KIND_COLUMN)
        return field(fields, "name");
    return field(node_fields(definition), kind == KIND_CONSTRAINT ? "conname" : "name");
}

static void add_plain_subcommand(const struct translator *translator, struct action *table,
                                 json_t *fields)
{
    const char *subtype = string_of(field(fields, "subtype"));
    const struct subcommand known = subcommand_named(subtype != NULL ? subtype : "");
    json_t *subject = subject_of_subcommand(fields, known.kind);
    if (subject == NULL) {
        add_uses(translator, table, fields);
        return;
    }
    struct action *action;
    if (known.type == ACTION_DROP) {
        struct action *drop = add_action(translator->history, table, ACTION_DROP);
        drop->cascades = field_is(fields, "behavior", "DROP_CASCADE");
        action =
            add_named(translator, drop, ACTION_USE, known.kind, path_from(translator, subject, 0));
    } else {
        action =
            add_named(translator, table, known.type, known.kind, path_from(translator, subject, 0));
    }
    action->on_conflict = silence_from(fields);
    if (known.kind == KIND_COLUMN)
        add_uses(translator, known.type == ACTION_SET_TYPE ? action : table, field(fields, "def"));
}

static void alter_table(const struct translator *translator, json_t *fields)
{
    struct action *table = add_alter(translator, field(fields, "relation"));
    table->on_conflict = silence_from(fields);
    FOR_EACH (item, field(fields, "cmds")) {
        json_t *command = node_fields(item);
        json_t *definition = node_fields(field(command, "def"));
        if (field_is(command, "subtype", "AT_AddColumn"))
            add_column(translator, table, definition)->on_conflict = silence_from(command);
        else if (field_is(command, "subtype", "AT_AddConstraint") ||
                 field_is(command, "subtype", "AT_AddIdentity"))
            add_constraint(translator, table, definition,
                           name_from(translator, field(command, "name")));
        else
            add_plain_subcommand(translator, table, command);
    }
}

static void create_domain(const struct translator *translator, json_t *fields)
{
    struct action *domain = add_named(translator, translator->top, ACTION_CREATE, KIND_DOMAIN,
                                      path_from(translator, field(fields, "domainname"), 0));
    add_type_use(translator, domain, field(fields, "typeName"));
    FOR_EACH (item, field(fields, "constraints"))
        add_constraint(translator, domain, node_fields(item), (struct name){0});
}

static void alter_domain(const struct translator *translator, json_t *fields)
{
    struct action *domain = add_named(translator, translator->top, ACTION_ALTER, KIND_DOMAIN,
                                      path_from(translator, field(fields, "typeName"), 0));
    if (field_is(fields, "subtype", "C"))
        add_constraint(translator, domain, node_fields(field(fields, "def")), (struct name){0});
    if (field(fields, "name") == NULL)
        return;
    struct action *parent = field_is(fields, "subtype", "X")
                                ? add_action(translator->history, domain, ACTION_DROP)
                                : domain;
    add_named(translator, parent, ACTION_USE, KIND_CONSTRAINT,
              path_from(translator, field(fields, "name"), 0))
        ->on_conflict = silence_from(fields);
}

const struct translation table_translations[] = {
    {"CreateStmt", create_table},
    {"AlterTableStmt", alter_table},
    {"IndexStmt", create_index},
    {"CreateSeqStmt", create_sequence},
    {"AlterSeqStmt", alter_sequence},
    {"ViewStmt", create_view},
    {"CreateTableAsStmt", create_table_as},
    {"CreateForeignTableStmt", create_foreign_table},
    {"CompositeTypeStmt", create_composite_type},
    {"CreateDomainStmt", create_domain},
    {"AlterDomainStmt", alter_domain},
    {NULL, NULL},
};
