/* The statements that make relations and domains, and those that alter sequences and domains. */
#include "catalog/sql/parse/translations.h"

static struct create_relation *add_relation(const struct translator *translator,
                                            enum object_kind kind, json_t *range_var,
                                            json_t *fields)
{
    struct create_relation *relation =
        &add_to_statement(translator, ACTION_CREATE_RELATION)->create_relation;
    relation->kind = kind;
    relation->path = tree_path(translator, range_var, 0);
    relation->is_temporary = tree_field_is(range_var, "relpersistence", "t");
    relation->on_conflict = on_conflict_from(fields);
    if (kind == KIND_COMPOSITE_TYPE)
        translator->context->may_have_own_types = true;
    return relation;
}

struct alter *translate_altered_relation(const struct translator *translator, json_t *range_var,
                                         json_t *fields)
{
    struct alter *alter =
        translator_add_alter(translator, KIND_TABLE, tree_path(translator, range_var, 0));
    alter->target.may_be_missing = has_if_exists(fields);
    alter->is_only = !flag(range_var, "inh");
    return alter;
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
    history_add_action(translator->history, parts, ACTION_LIKE)->like =
        (struct like){.source = tree_path(translator, source, 0),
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
    table->ends_at_commit = tree_field_is(fields, "oncommit", "ONCOMMIT_DROP");
    const enum action_type link =
        field(fields, "partbound") != NULL ? ACTION_PARTITION_OF : ACTION_INHERIT;
    FOR_EACH (parent, field(fields, "inhRelations"))
        history_add_action(translator->history, parts, link)->parent =
            tree_path(translator, parent, 0);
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
    translate_equal_keys(parts);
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
    view->column_aliases = tree_names(translator, field(fields, "aliases"));
    view->query = translate_subquery(translator, field(fields, "query"));
}

static void add_table_as(const struct translator *translator, json_t *fields, json_t *query,
                         json_t *into)
{
    const enum object_kind kind =
        tree_field_is(fields, "objtype", "OBJECT_MATVIEW") ? KIND_MATERIALIZED_VIEW : KIND_TABLE;
    struct create_relation *table = add_relation(translator, kind, field(into, "rel"), fields);
    table->column_aliases = tree_names(translator, field(into, "colNames"));
    table->ends_at_commit = tree_field_is(into, "onCommit", "ONCOMMIT_DROP");
    const struct translator filling = executing(translator, RUN_FOR_ROWS);
    table->query = translate_subquery(&filling, query);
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
    struct alter *table = translate_altered_relation(translator, field(fields, "relation"), NULL);
    translate_index(translator, &table->parts, fields);
}

static void add_owner(const struct translator *translator, struct actions *parts, json_t *options)
{
    json_t *owner = tree_option(options, "owned_by");
    if (owner == NULL)
        return;
    struct owned_by *owned_by =
        &history_add_action(translator->history, parts, ACTION_OWNED_BY)->owned_by;
    owned_by->table = tree_path(translator, owner, 1);
    owned_by->column = tree_path(translator, owner, 0).name;
}

static void create_sequence(const struct translator *translator, json_t *fields)
{
    struct create_relation *sequence =
        add_relation(translator, KIND_SEQUENCE, field(fields, "sequence"), fields);
    add_owner(translator, &sequence->parts, field(fields, "options"));
}

static void alter_sequence(const struct translator *translator, json_t *fields)
{
    struct alter *sequence =
        translate_altered_relation(translator, field(fields, "sequence"), fields);
    add_owner(translator, &sequence->parts, field(fields, "options"));
}

static void create_domain(const struct translator *translator, json_t *fields)
{
    struct create_object *domain = translator_add_create(
        translator, KIND_DOMAIN, tree_path(translator, field(fields, "domainname"), 0));
    translate_type_use(translator, &domain->parts, field(fields, "typeName"));
    FOR_EACH (item, field(fields, "constraints"))
        translate_constraint(translator, &domain->parts, node_fields(item), (struct name){0});
}

static void alter_domain(const struct translator *translator, json_t *fields)
{
    const bool adds_constraint = tree_field_is(fields, "subtype", "C");
    const bool drops_constraint = tree_field_is(fields, "subtype", "X");
    struct alter *domain = translator_add_alter(
        translator, KIND_DOMAIN, tree_path(translator, field(fields, "typeName"), 0));
    if (adds_constraint)
        translate_constraint(translator, &domain->parts, node_fields(field(fields, "def")),
                             (struct name){0});
    if (field(fields, "name") == NULL)
        return;
    const struct target constraint = {KIND_CONSTRAINT, .may_be_missing = has_if_exists(fields),
                                      .path = tree_path(translator, field(fields, "name"), 0)};
    if (drops_constraint)
        translator_add_drop(translator, &domain->parts, constraint);
    else
        history_add_action(translator->history, &domain->parts, ACTION_USE)->use = constraint;
}

const struct translation table_translations[] = {
    {"CreateStmt", create_table},
    {"AlterTableStmt", translate_alter_table},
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
