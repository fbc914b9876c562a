/* DROP, RENAME, SET SCHEMA, and the statements that only name an object of any kind. */
#include "catalog/sql/parse/translations.h"

static bool is_member(enum object_kind kind)
{
    return kinds[kind].parent == KIND_TABLE && kind != KIND_INDEX;
}

static struct action *add_target(const struct translator *translator, struct action *parent,
                                 enum action_type type, enum object_kind kind, json_t *object)
{
    struct action *target =
        add_named(translator, parent, type, kind, path_from(translator, object, 0));
    json_t *with_arguments = field(object, "ObjectWithArgs");
    if (with_arguments != NULL && !flag(with_arguments, "args_unspecified"))
        add_signature(translator, target, field(with_arguments, "objargs"));
    if (is_member(kind))
        target->path.schema = (struct name){0};
    if (kinds[kind].scope == SCOPE_KIND_IN_METHOD) { /* the access method comes first */
        target->method = name_from(translator, json_array_get(items_of(object), 0)).text;
        if (json_array_size(items_of(object)) < 3)
            target->path.schema = (struct name){0};
    }
    return target;
}

/* What a member's action goes into. Its table is the start of a list such as schema.table.name. */
static struct action *holder_for(const struct translator *translator, enum object_kind kind,
                                 json_t *object, json_t *fields)
{
    if (!is_member(kind))
        return translator->top;
    const bool is_of_domain = field(json_array_get(items_of(object), 0), "TypeName") != NULL;
    struct action *table =
        add_named(translator, translator->top, ACTION_ALTER,
                  is_of_domain ? KIND_DOMAIN : KIND_TABLE, path_from(translator, object, 1));
    table->on_conflict = silence_from(fields);
    return table;
}

static void drop(const struct translator *translator, json_t *fields)
{
    const enum object_kind kind = kind_from(field(fields, "removeType"));
    if (kind == KIND_NONE && field_is(fields, "behavior", "DROP_CASCADE"))
        note_doubt(translator->history, translator->top, "a CASCADE");
    if (kind == KIND_NONE)
        return;
    struct action *holder =
        holder_for(translator, kind, json_array_get(field(fields, "objects"), 0), fields);
    struct action *action = add_action(translator->history, holder, ACTION_DROP);
    action->cascades = field_is(fields, "behavior", "DROP_CASCADE");
    FOR_EACH (object, field(fields, "objects"))
        add_target(translator, action, ACTION_USE, kind, object)->on_conflict =
            silence_from(fields);
}

static void drop_named(const struct translator *translator, json_t *fields, enum object_kind kind,
                       json_t *name)
{
    if (name != NULL)
        add_target(translator, add_action(translator->history, translator->top, ACTION_DROP),
                   ACTION_USE, kind, name)
            ->on_conflict = silence_from(fields);
}

static void drop_roles(const struct translator *translator, json_t *fields)
{
    FOR_EACH (role, field(fields, "roles"))
        drop_named(translator, fields, KIND_ROLE, field(node_fields(role), "rolename"));
}

static json_t *subject_in(json_t *fields)
{
    if (field(fields, "relation") != NULL)
        return field(fields, "relation");
    return field(fields, "object") != NULL ? field(fields, "object") : field(fields, "subname");
}

static void rename_object(const struct translator *translator, json_t *fields)
{
    const enum object_kind kind = kind_from(field(fields, "renameType"));
    if (kind == KIND_NONE)
        return;
    struct action *outermost;
    struct action *rename;
    if (is_member(kind)) {
        json_t *relation = field(fields, "relation");
        outermost = add_named(translator, translator->top, ACTION_ALTER,
                              relation != NULL ? KIND_TABLE : KIND_DOMAIN,
                              path_from(translator, subject_in(fields), 0));
        rename = add_target(translator, outermost, ACTION_RENAME, kind, field(fields, "subname"));
    } else {
        rename = add_target(translator, translator->top, ACTION_RENAME, kind, subject_in(fields));
        outermost = rename;
    }
    outermost->on_conflict = silence_from(fields);
    rename->other.name = name_from(translator, field(fields, "newname"));
}

static void set_schema(const struct translator *translator, json_t *fields)
{
    const enum object_kind kind = kind_from(field(fields, "objectType"));
    if (!scopes[kinds[kind].scope].by_schema)
        return;
    struct action *move =
        add_target(translator, translator->top, ACTION_SET_SCHEMA, kind, subject_in(fields));
    move->on_conflict = silence_from(fields);
    move->other.schema = name_from(translator, field(fields, "newschema"));
}

static void use(const struct translator *translator, enum object_kind kind, json_t *object)
{
    if (kind != KIND_NONE && object != NULL)
        add_target(translator, holder_for(translator, kind, object, NULL), ACTION_USE, kind,
                   object);
}

static void comment(const struct translator *translator, json_t *fields)
{
    use(translator, kind_from(field(fields, "objtype")), field(fields, "object"));
}

static void alter_owner(const struct translator *translator, json_t *fields)
{
    use(translator, kind_from(field(fields, "objectType")), field(fields, "object"));
    add_uses(translator, translator->top, fields);
}

static void grant(const struct translator *translator, json_t *fields)
{
    const bool is_on_schemas = field_is(fields, "targtype", "ACL_TARGET_ALL_IN_SCHEMA");
    FOR_EACH (object, field(fields, "objects"))
        use(translator, is_on_schemas ? KIND_SCHEMA : kind_from(field(fields, "objtype")), object);
    add_uses(translator, translator->top, field(fields, "grantees"));
}

static void alter_policy(const struct translator *translator, json_t *fields)
{
    struct action *table =
        add_target(translator, translator->top, ACTION_ALTER, KIND_TABLE, field(fields, "table"));
    add_target(translator, table, ACTION_USE, KIND_POLICY, field(fields, "policy_name"));
}

static void copy(const struct translator *translator, json_t *fields)
{
    if (field(fields, "relation") == NULL) {
        add_query(translator, translator->top, field(fields, "query"));
        return;
    }
    struct action *table = add_target(translator, translator->top, ACTION_ALTER, KIND_TABLE,
                                      field(fields, "relation"));
    FOR_EACH (column, field(fields, "attlist"))
        add_target(translator, table, ACTION_USE, KIND_COLUMN, column);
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
    {"ExecuteStmt", "name", KIND_PREPARED_STATEMENT, false},
    {"FetchStmt", "portalname", KIND_CURSOR, false},
    {"ListenStmt", "conditionname", KIND_CHANNEL, false},
    {"NotifyStmt", "conditionname", KIND_CHANNEL, false},
};

bool translate_plain_change(const struct translator *translator, const char *type, json_t *fields)
{
    if (strcmp(type, "DropOwnedStmt") == 0)
        add_unread(translator, "it drops whatever a role owns, and owners are not followed");
    if (strcmp(type, "ImportForeignSchemaStmt") == 0)
        add_unread(translator, "it makes tables whose names another server has");
    for (size_t i = 0; i < LENGTH_OF(plain_changes); i++) {
        if (strcmp(type, plain_changes[i].type) != 0)
            continue;
        json_t *name = field(fields, plain_changes[i].name_field);
        if (!plain_changes[i].drops)
            use(translator, plain_changes[i].kind, name);
        else if (name == NULL)
            add_named(translator, translator->top, ACTION_DROP_ALL, plain_changes[i].kind,
                      (struct path){0});
        else
            drop_named(translator, fields, plain_changes[i].kind, name);
        return true;
    }
    return false;
}

const struct translation change_translations[] = {
    {"CommentStmt", comment},          {"GrantStmt", grant},
    {"AlterOwnerStmt", alter_owner},   {"DropStmt", drop},
    {"RenameStmt", rename_object},     {"AlterObjectSchemaStmt", set_schema},
    {"AlterPolicyStmt", alter_policy}, {"CopyStmt", copy},
    {"DropRoleStmt", drop_roles},      {NULL, NULL},
};
