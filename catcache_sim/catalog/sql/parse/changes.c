/* DROP, RENAME, SET SCHEMA, and the statements that only name an object of any kind. */
#include "catalog/sql/parse/translations.h"

static bool is_member(enum object_kind kind)
{
    return kinds[kind].parent == KIND_TABLE && kind != KIND_INDEX;
}

static struct target target_from(const struct translator *translator, enum object_kind kind,
                                 json_t *object)
{
    struct target target = {kind, .path = tree_path(translator, object, 0)};
    json_t *with_arguments = field(object, "ObjectWithArgs");
    if (with_arguments != NULL && !flag(with_arguments, "args_unspecified"))
        target.signature = translate_signature(translator, field(with_arguments, "objargs"));
    if (is_member(kind))
        target.path.schema = (struct name){0};
    if (kinds[kind].scope == SCOPE_KIND_IN_METHOD) { /* the access method comes first */
        target.signature.access_method =
            tree_name(translator, json_array_get(tree_items(object), 0)).text;
        if (json_array_size(tree_items(object)) < 3)
            target.path.schema = (struct name){0};
    }
    return target;
}

/* The same, with the statement's IF EXISTS. */
static struct target target_of_statement(const struct translator *translator, enum object_kind kind,
                                         json_t *object, json_t *fields)
{
    struct target target = target_from(translator, kind, object);
    target.may_be_missing = has_if_exists(fields);
    return target;
}

/* A member's action is a part of its table, which starts a list such as schema.table.name. */
static struct actions *place_for_action(const struct translator *translator, enum object_kind kind,
                                        json_t *object, json_t *fields)
{
    if (!is_member(kind))
        return translator->statements;
    const bool is_of_domain = field(json_array_get(tree_items(object), 0), "TypeName") != NULL;
    struct alter *alter = translator_add_alter(translator, is_of_domain ? KIND_DOMAIN : KIND_TABLE,
                                               tree_path(translator, object, 1));
    alter->target.may_be_missing = has_if_exists(fields);
    return &alter->parts;
}

static void drop_objects_of_kind(const struct translator *translator, json_t *fields)
{
    const enum object_kind kind = tree_kind(field(fields, "removeType"));
    if (kind == KIND_NONE) {
        if (has_cascade(fields))
            history_add_doubt(translator->history, translator->statements, "a CASCADE");
        return;
    }
    json_t *objects = field(fields, "objects");
    struct actions *actions =
        place_for_action(translator, kind, json_array_get(objects, 0), fields);
    struct drop *drop = &history_add_action(translator->history, actions, ACTION_DROP)->drop;
    drop->cascades = has_cascade(fields);
    FOR_EACH (object, objects)
        REGION_APPEND(&translator->history->memory, drop->targets, drop->count,
                      target_of_statement(translator, kind, object, fields));
}

static void drop_named(const struct translator *translator, json_t *fields, enum object_kind kind,
                       json_t *name)
{
    if (name != NULL)
        translator_add_drop(translator, translator->statements,
                            target_of_statement(translator, kind, name, fields));
}

static void drop_roles(const struct translator *translator, json_t *fields)
{
    FOR_EACH (role, field(fields, "roles"))
        drop_named(translator, fields, KIND_ROLE, field(node_fields(role), "rolename"));
}

static json_t *subject_in(json_t *fields)
{
    json_t *relation = field(fields, "relation");
    return relation != NULL ? relation : either_field(fields, "object", "subname");
}

static void rename_statement(const struct translator *translator, json_t *fields)
{
    const enum object_kind kind = tree_kind(field(fields, "renameType"));
    if (kind == KIND_NONE)
        return;
    struct rename rename = {.new_name = tree_name(translator, field(fields, "newname"))};
    struct actions *actions = translator->statements;
    if (is_member(kind)) {
        const enum object_kind owner = field(fields, "relation") != NULL ? KIND_TABLE : KIND_DOMAIN;
        struct alter *alter =
            translator_add_alter(translator, owner, tree_path(translator, subject_in(fields), 0));
        alter->target.may_be_missing = has_if_exists(fields);
        actions = &alter->parts;
        rename.target = target_from(translator, kind, field(fields, "subname"));
    } else {
        rename.target = target_of_statement(translator, kind, subject_in(fields), fields);
    }
    history_add_action(translator->history, actions, ACTION_RENAME)->rename = rename;
}

static void move_to_schema(const struct translator *translator, json_t *fields)
{
    const enum object_kind kind = tree_kind(field(fields, "objectType"));
    if (!scopes[kinds[kind].scope].by_schema)
        return;
    struct set_schema *move = &add_to_statement(translator, ACTION_SET_SCHEMA)->set_schema;
    move->target = target_of_statement(translator, kind, subject_in(fields), fields);
    move->schema = tree_name(translator, field(fields, "newschema"));
}

static void use(const struct translator *translator, enum object_kind kind, json_t *object)
{
    if (kind == KIND_NONE || object == NULL)
        return;
    struct actions *actions = place_for_action(translator, kind, object, NULL);
    history_add_action(translator->history, actions, ACTION_USE)->use =
        target_from(translator, kind, object);
}

static void comment(const struct translator *translator, json_t *fields)
{
    use(translator, tree_kind(field(fields, "objtype")), field(fields, "object"));
}

static void alter_owner(const struct translator *translator, json_t *fields)
{
    use(translator, tree_kind(field(fields, "objectType")), field(fields, "object"));
    translate_uses(translator, translator->statements, fields);
}

static void grant(const struct translator *translator, json_t *fields)
{
    const bool is_on_schemas = tree_field_is(fields, "targtype", "ACL_TARGET_ALL_IN_SCHEMA");
    FOR_EACH (object, field(fields, "objects"))
        use(translator, is_on_schemas ? KIND_SCHEMA : tree_kind(field(fields, "objtype")), object);
    translate_uses(translator, translator->statements, field(fields, "grantees"));
}

static void alter_policy(const struct translator *translator, json_t *fields)
{
    struct alter *table = translator_add_alter(translator, KIND_TABLE,
                                               tree_path(translator, field(fields, "table"), 0));
    translator_add_use(translator, &table->parts, KIND_POLICY,
                       bare(tree_name(translator, field(fields, "policy_name"))));
}

static void copy(const struct translator *translator, json_t *fields)
{
    if (field(fields, "relation") == NULL) {
        const struct translator copying = executing(translator, RUN_FOR_ROWS);
        translate_query(&copying, translator->statements, field(fields, "query"));
        return;
    }
    struct alter *table = translator_add_alter(translator, KIND_TABLE,
                                               tree_path(translator, field(fields, "relation"), 0));
    FOR_EACH (column, field(fields, "attlist"))
        translator_add_use(translator, &table->parts, KIND_COLUMN,
                           bare(tree_name(translator, column)));
    if (flag(fields, "is_from"))
        doubt_row_change(translator);
}

static void truncate_tables(const struct translator *translator, json_t *fields)
{
    translate_uses(translator, translator->statements, fields);
    doubt_row_change(translator);
}

static void execute(const struct translator *translator, json_t *fields)
{
    use(translator, KIND_PREPARED_STATEMENT, field(fields, "name"));
    doubt_row_change(translator);
}

static const struct {
    const char *type, *name_field;
    enum object_kind kind;
    bool drops; /* and without a name, all of the kind */
} plain_changes[] = {
    {"DropdbStmt", "dbname", KIND_DATABASE, true},
    {"DropTableSpaceStmt", "tablespacename", KIND_TABLESPACE, true},
    {"DropSubscriptionStmt", "subname", KIND_SUBSCRIPTION, true},
    {"DeallocateStmt", "name", KIND_PREPARED_STATEMENT, true},
    {"ClosePortalStmt", "portalname", KIND_CURSOR, true},

    {"FetchStmt", "portalname", KIND_CURSOR, false},
    {"ListenStmt", "conditionname", KIND_CHANNEL, false},
    {"NotifyStmt", "conditionname", KIND_CHANNEL, false},
};

bool translate_plain_change(const struct translator *translator, const char *type, json_t *fields)
{
    if (strcmp(type, "DropOwnedStmt") == 0)
        translator_add_unread(translator,
                              "it drops whatever a role owns, and owners are not followed");
    if (strcmp(type, "ImportForeignSchemaStmt") == 0)
        translator_add_unread(translator, "it makes tables whose names another server has");
    for (size_t i = 0; i < LENGTH_OF(plain_changes); i++) {
        if (strcmp(type, plain_changes[i].type) != 0)
            continue;
        json_t *name = field(fields, plain_changes[i].name_field);
        if (!plain_changes[i].drops)
            use(translator, plain_changes[i].kind, name);
        else if (name == NULL)
            add_to_statement(translator, ACTION_DISCARD)->discarded = plain_changes[i].kind;
        else
            drop_named(translator, fields, plain_changes[i].kind, name);
        return true;
    }
    return false;
}

const struct translation change_translations[] = {
    {"CommentStmt", comment},          {"GrantStmt", grant},
    {"AlterOwnerStmt", alter_owner},   {"DropStmt", drop_objects_of_kind},
    {"RenameStmt", rename_statement},  {"AlterObjectSchemaStmt", move_to_schema},
    {"AlterPolicyStmt", alter_policy}, {"CopyStmt", copy},
    {"DropRoleStmt", drop_roles},      {"TruncateStmt", truncate_tables},
    {"ExecuteStmt", execute},          {NULL, NULL},
};
