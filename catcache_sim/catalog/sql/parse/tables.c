/* CREATE and ALTER of relations, and their columns, constraints and indexes. */
#include "catalog/sql/parse/translations.h"

static struct create_relation *add_relation(const struct translator *translator,
                                            enum object_kind kind, json_t *range_var,
                                            json_t *fields)
{
    struct create_relation *relation =
        &add_to_statement(translator, ACTION_CREATE_RELATION)->create_relation;
    relation->kind = kind;
    relation->path = path_from(translator, range_var, 0);
    relation->is_temporary = field_is(range_var, "relpersistence", "t");
    relation->on_conflict = on_conflict_from(fields);
    if (kind == KIND_COMPOSITE_TYPE)
        translator->context->may_have_own_types = true;
    return relation;
}

static struct alter *add_alter_relation(const struct translator *translator, json_t *range_var,
                                        json_t *fields)
{
    struct alter *alter = add_alter(translator, KIND_TABLE, path_from(translator, range_var, 0));
    alter->target.may_be_missing = has_if_exists(fields);
    alter->is_only = !flag(range_var, "inh");
    return alter;
}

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
        name_in_index = name_of_text(translator, "expr");
    add_name(translator->history, &index->columns, column);
    add_name(translator->history, &index->column_names, name_in_index);
}

/* An IndexElem, or in a constraint a plain name. */
static void add_index_element(const struct translator *translator, struct add_index *index,
                              json_t *element)
{
    json_t *fields = field(element, "IndexElem");
    json_t *expression = field(fields, "expr");
    json_t *plain = fields != NULL ? field(fields, "name") : element;
    const struct name name =
        expression != NULL ? title_of(translator, expression) : name_from(translator, plain);
    if (expression == NULL || field(expression, "ColumnRef") != NULL) {
        add_index_column(translator, index, name, name);
    } else {
        add_index_column(translator, index, (struct name){0}, name);
        collect_columns(translator, expression, &index->other_columns);
        index->shape = shape_of(translator, expression, index->shape);
    }
    if (field(fields, "opclass") != NULL)
        index->shape = shape_of(translator, field(fields, "opclass"), index->shape);
}

static void finish_index(const struct translator *translator, struct add_index *index,
                         json_t *included, json_t *method, json_t *predicate)
{
    index->shape = pair_hash(index->shape, (uint32_t)index->columns.count);
    FOR_EACH (element, included)
        add_index_element(translator, index, element);
    const char *method_name = method != NULL ? string_of(method) : "btree";
    index->shape = text_hash(method_name, strlen(method_name), index->shape);
    index->shape = shape_of(translator, predicate, index->shape);
    collect_columns(translator, predicate, &index->other_columns);
}

static struct add_index *new_index(const struct translator *translator, struct actions *parts,
                                   enum object_kind kind, json_t *fields)
{
    struct add_index *index = &add_action(translator->history, parts, ACTION_ADD_INDEX)->add_index;
    index->kind = kind;
    index->name = name_from(translator, either_field(fields, "conname", "idxname"));
    index->shape = flag(fields, "deferrable") + 2U * flag(fields, "nulls_not_distinct");
    return index;
}

static void add_key(const struct translator *translator, struct constraint_site site,
                    json_t *fields, enum object_kind kind)
{
    struct add_index *key = new_index(translator, site.parts, kind, fields);
    key->defined_with = site.defined_with;
    key->is_unique = kind != KIND_EXCLUSION;
    key->existing_index = name_from(translator, field(fields, "indexname"));
    if (site.column.text != NULL)
        add_index_column(translator, key, site.column, site.column);
    FOR_EACH (element, field(fields, "keys"))
        add_index_element(translator, key, element);
    FOR_EACH (pair, field(fields, "exclusions")) {
        add_index_element(translator, key, json_array_get(items_of(pair), 0));
        key->shape = shape_of(translator, json_array_get(items_of(pair), 1), key->shape);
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
        &add_action(translator->history, site.parts, ACTION_ADD_FOREIGN_KEY)->add_foreign_key;
    key->name = name_from(translator, field(fields, "conname"));
    key->defined_with = site.defined_with;
    key->columns = names_from(translator, field(fields, "fk_attrs"));
    if (site.column.text != NULL)
        add_name(translator->history, &key->columns, site.column);
    key->referenced_table = path_from(translator, field(fields, "pktable"), 0);
    key->referenced_columns = names_from(translator, field(fields, "pk_attrs"));
    key->shape = shape_of(translator, field(fields, "fk_del_action"), 0);
    key->shape = shape_of(translator, field(fields, "fk_upd_action"), key->shape);
}

/* `identity` is NULL for a serial column. */
static void add_sequence(const struct translator *translator, struct constraint_site site,
                         json_t *identity)
{
    json_t *name = option_named(field(identity, "options"), "sequence_name");
    add_action(translator->history, site.parts, ACTION_ADD_SEQUENCE)->add_sequence =
        (struct add_sequence){.name = path_from(translator, name, 0).name,
                              .column = site.column,
                              .defined_with = site.defined_with,
                              .is_identity = identity != NULL};
}

static struct add_check *new_check(const struct translator *translator, struct constraint_site site,
                                   json_t *fields, enum object_kind kind)
{
    struct add_check *check =
        &add_action(translator->history, site.parts, ACTION_ADD_CHECK)->add_check;
    check->kind = kind;
    check->name = name_from(translator, field(fields, "conname"));
    check->defined_with = site.defined_with;
    return check;
}

static void add_not_null(const struct translator *translator, struct constraint_site site,
                         json_t *fields)
{
    struct add_check *not_null = new_check(translator, site, fields, KIND_NOT_NULL);
    not_null->columns = names_from(translator, field(fields, "keys"));
    if (site.column.text != NULL)
        add_name(translator->history, &not_null->columns, site.column);
}

static void add_check(const struct translator *translator, struct constraint_site site,
                      json_t *fields)
{
    struct add_check *check = new_check(translator, site, fields, KIND_CHECK);
    collect_columns(translator, field(fields, "raw_expr"), &check->columns);
    check->shape = shape_of(translator, field(fields, "raw_expr"), 0);
    check->is_no_inherit = flag(fields, "is_no_inherit");
}

/* Returns false for one that makes no object, such as a default. */
static bool add_constraint(const struct translator *translator, struct constraint_site site,
                           json_t *fields)
{
    if (field_is(fields, "contype", "CONSTR_PRIMARY"))
        add_key(translator, site, fields, KIND_PRIMARY_KEY);
    else if (field_is(fields, "contype", "CONSTR_UNIQUE"))
        add_key(translator, site, fields, KIND_UNIQUE);
    else if (field_is(fields, "contype", "CONSTR_EXCLUSION"))
        add_key(translator, site, fields, KIND_EXCLUSION);
    else if (field_is(fields, "contype", "CONSTR_FOREIGN"))
        add_foreign_key(translator, site, fields);
    else if (field_is(fields, "contype", "CONSTR_IDENTITY"))
        add_sequence(translator, site, fields);
    else if (field_is(fields, "contype", "CONSTR_NOTNULL") && field(fields, "conname") != NULL)
        add_not_null(translator, site, fields);
    else if (field_is(fields, "contype", "CONSTR_CHECK"))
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
    const struct name name = name_from(translator, field(fields, "colname"));
    const struct constraint_site site = {parts, name, name.text};
    struct add_column options_only = {0}; /* as a partition or a typed table may give */
    struct add_column *column = &options_only;
    if (type != NULL) {
        column = &add_action(translator->history, parts, ACTION_ADD_COLUMN)->add_column;
        *column = (struct add_column){name, .on_conflict = on_conflict};
    } else {
        add_use(translator, parts, KIND_COLUMN, bare(name));
    }
    const char *schema = string_of(json_array_get(field(type, "names"), 0));
    if (schema != NULL && strcmp(schema, "pg_catalog") != 0) {
        add_type_use(translator, &column->uses, type);
        if (is_serial(path_from(translator, type, 0)))
            add_sequence(translator, site, NULL);
    }
    FOR_EACH (item, field(fields, "constraints"))
        if (!add_constraint(translator, site, node_fields(item)))
            add_uses(translator, &column->uses, field(node_fields(item), "raw_expr"));
}

static bool can_share_index(const struct add_index *left, const struct add_index *right)
{
    if (left->kind == KIND_PRIMARY_KEY && right->kind == KIND_PRIMARY_KEY)
        return false;
    if (left->shape != right->shape || left->columns.count != right->columns.count)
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
void merge_equal_keys(struct actions *parts)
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

/* `options` are the server's TableLikeOption. */
static void add_like(const struct translator *translator, struct actions *parts, json_t *source,
                     json_int_t options)
{
    enum {
        LIKE_CONSTRAINTS = 1 << 2,
        LIKE_IDENTITY = 1 << 5,
        LIKE_INDEXES = 1 << 6
    };
    add_action(translator->history, parts, ACTION_LIKE)->like =
        (struct like){.source = path_from(translator, source, 0),
                      .copies_constraints = (options & LIKE_CONSTRAINTS) != 0,
                      .copies_identity = (options & LIKE_IDENTITY) != 0,
                      .copies_indexes = (options & LIKE_INDEXES) != 0};
}

static void add_table(const struct translator *translator, json_t *fields, enum object_kind kind)
{
    if (field(fields, "partspec") != NULL)
        kind = KIND_PARTITIONED_TABLE;
    struct create_relation *table =
        add_relation(translator, kind, field(fields, "relation"), fields);
    struct actions *parts = &table->parts;
    table->ends_at_commit = field_is(fields, "oncommit", "ONCOMMIT_DROP");
    const enum action_type link =
        field(fields, "partbound") != NULL ? ACTION_PARTITION_OF : ACTION_INHERIT;
    FOR_EACH (parent, field(fields, "inhRelations"))
        add_action(translator->history, parts, link)->parent = path_from(translator, parent, 0);
    table->is_typed = field(fields, "ofTypename") != NULL;
    if (table->is_typed)
        add_like(translator, parts, field(fields, "ofTypename"), 0);
    FOR_EACH (element, field(fields, "tableElts")) {
        json_t *inner = node_fields(element);
        if (field(element, "ColumnDef") != NULL)
            translate_column(translator, parts, inner, RAISE_ERROR);
        else if (field(element, "Constraint") != NULL)
            translate_constraint(translator, parts, inner, (struct name){0});
        else
            add_like(translator, parts, field(inner, "relation"),
                     json_integer_value(field(inner, "options")));
    }
    merge_equal_keys(parts);
}

static void create_table(const struct translator *translator, json_t *fields)
{
    add_table(translator, fields, KIND_TABLE);
}

static void create_foreign_table(const struct translator *translator, json_t *fields)
{
    add_table(translator, either_field(fields, "baseStmt", "base"), KIND_FOREIGN_TABLE);
}

static void create_composite_type(const struct translator *translator, json_t *fields)
{
    struct create_relation *type =
        add_relation(translator, KIND_COMPOSITE_TYPE, field(fields, "typevar"), fields);
    FOR_EACH (column, field(fields, "coldeflist"))
        translate_column(translator, &type->parts, node_fields(column), RAISE_ERROR);
}

static void create_view(const struct translator *translator, json_t *fields)
{
    struct create_relation *view =
        add_relation(translator, KIND_VIEW, field(fields, "view"), fields);
    view->column_aliases = names_from(translator, field(fields, "aliases"));
    view->query = new_query(translator, field(fields, "query"));
}

static void add_table_as(const struct translator *translator, json_t *fields, json_t *query,
                         json_t *into)
{
    const enum object_kind kind =
        field_is(fields, "objtype", "OBJECT_MATVIEW") ? KIND_MATERIALIZED_VIEW : KIND_TABLE;
    struct create_relation *table = add_relation(translator, kind, field(into, "rel"), fields);
    table->column_aliases = names_from(translator, field(into, "colNames"));
    table->ends_at_commit = field_is(into, "onCommit", "ONCOMMIT_DROP");
    const struct translator filling = executing(translator, RUN_FOR_ROWS);
    table->query = new_query(&filling, query);
}

static void create_table_as(const struct translator *translator, json_t *fields)
{
    add_table_as(translator, fields, field(fields, "query"), field(fields, "into"));
}

void translate_select_into(const struct translator *translator, json_t *node, json_t *into)
{
    add_table_as(translator, NULL, node, into);
}

static void create_index(const struct translator *translator, json_t *fields)
{
    struct alter *table = add_alter_relation(translator, field(fields, "relation"), NULL);
    translate_index(translator, &table->parts, fields);
}

static void add_owner(const struct translator *translator, struct actions *parts, json_t *options)
{
    json_t *owner = option_named(options, "owned_by");
    if (owner == NULL)
        return;
    struct owned_by *owned_by = &add_action(translator->history, parts, ACTION_OWNED_BY)->owned_by;
    owned_by->table = path_from(translator, owner, 1);
    owned_by->column = path_from(translator, owner, 0).name;
}

static void create_sequence(const struct translator *translator, json_t *fields)
{
    struct create_relation *sequence =
        add_relation(translator, KIND_SEQUENCE, field(fields, "sequence"), fields);
    add_owner(translator, &sequence->parts, field(fields, "options"));
}

static void alter_sequence(const struct translator *translator, json_t *fields)
{
    struct alter *sequence = add_alter_relation(translator, field(fields, "sequence"), fields);
    add_owner(translator, &sequence->parts, field(fields, "options"));
}

/* The subcommands of ALTER TABLE that need only a name or a relation. */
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

/* Returns where the uses of its expressions belong. */
static struct actions *add_subcommand_action(const struct translator *translator,
                                             struct actions *parts, enum action_type type,
                                             struct target target, json_t *fields)
{
    if (type == ACTION_DROP) {
        add_drop(translator, parts, target)->cascades = has_cascade(fields);
        return parts;
    }
    struct action *action = add_action(translator->history, parts, type);
    switch (type) {
    case ACTION_SET_TYPE:
        action->set_type.column = target.path.name;
        return &action->set_type.uses;
    case ACTION_DROP_IDENTITY:
        action->identity_column = target.path.name;
        return parts;
    case ACTION_INHERIT:
    case ACTION_NO_INHERIT:
        action->parent = target.path;
        return parts;
    case ACTION_ATTACH:
    case ACTION_DETACH:
        action->partition = target.path;
        return parts;
    default:
        action->use = target;
        return parts;
    }
}

static void add_plain_subcommand(const struct translator *translator, struct actions *parts,
                                 json_t *fields)
{
    const char *subtype = string_of(field(fields, "subtype"));
    const struct subcommand known = subcommand_named(subtype != NULL ? subtype : "");
    json_t *subject = subject_of_subcommand(fields, known.kind);
    if (subject == NULL) {
        add_uses(translator, parts, fields);
        return;
    }
    const struct target target = {known.kind, .may_be_missing = has_if_exists(fields),
                                  .path = path_from(translator, subject, 0)};
    struct actions *uses = add_subcommand_action(translator, parts, known.type, target, fields);
    if (known.kind == KIND_COLUMN)
        add_uses(translator, uses, field(fields, "def"));
}

static void alter_table(const struct translator *translator, json_t *fields)
{
    struct alter *table = add_alter_relation(translator, field(fields, "relation"), fields);
    FOR_EACH (item, field(fields, "cmds")) {
        json_t *command = node_fields(item);
        json_t *definition = node_fields(field(command, "def"));
        if (field_is(command, "subtype", "AT_AddColumn"))
            translate_column(translator, &table->parts, definition, on_conflict_from(command));
        else if (field_is(command, "subtype", "AT_AddConstraint") ||
                 field_is(command, "subtype", "AT_AddIdentity"))
            translate_constraint(translator, &table->parts, definition,
                                 name_from(translator, field(command, "name")));
        else
            add_plain_subcommand(translator, &table->parts, command);
    }
}

static void create_domain(const struct translator *translator, json_t *fields)
{
    struct create_object *domain =
        add_create(translator, KIND_DOMAIN, path_from(translator, field(fields, "domainname"), 0));
    add_type_use(translator, &domain->parts, field(fields, "typeName"));
    FOR_EACH (item, field(fields, "constraints"))
        translate_constraint(translator, &domain->parts, node_fields(item), (struct name){0});
}

static void alter_domain(const struct translator *translator, json_t *fields)
{
    const bool adds_constraint = field_is(fields, "subtype", "C");
    const bool drops_constraint = field_is(fields, "subtype", "X");
    struct alter *domain =
        add_alter(translator, KIND_DOMAIN, path_from(translator, field(fields, "typeName"), 0));
    if (adds_constraint)
        translate_constraint(translator, &domain->parts, node_fields(field(fields, "def")),
                             (struct name){0});
    if (field(fields, "name") == NULL)
        return;
    const struct target constraint = {KIND_CONSTRAINT, .may_be_missing = has_if_exists(fields),
                                      .path = path_from(translator, field(fields, "name"), 0)};
    if (drops_constraint)
        add_drop(translator, &domain->parts, constraint);
    else
        add_action(translator->history, &domain->parts, ACTION_USE)->use = constraint;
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
