/* ALTER TABLE, and ALTER of the other relations that shares its grammar. */
#include "catalog/sql/parse/translations.h"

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
        translator_add_drop(translator, parts, target)->cascades = has_cascade(fields);
        return parts;
    }
    struct action *action = history_add_action(translator->history, parts, type);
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
    const char *subtype = tree_string(field(fields, "subtype"));
    const struct subcommand known = subcommand_named(subtype != NULL ? subtype : "");
    json_t *subject = subject_of_subcommand(fields, known.kind);
    if (subject == NULL) {
        translate_uses(translator, parts, fields);
        return;
    }
    const struct target target = {known.kind, .may_be_missing = has_if_exists(fields),
                                  .path = tree_path(translator, subject, 0)};
    struct actions *uses = add_subcommand_action(translator, parts, known.type, target, fields);
    if (known.kind == KIND_COLUMN)
        translate_uses(translator, uses, field(fields, "def"));
}

void translate_alter_table(const struct translator *translator, json_t *fields)
{
    struct alter *table = translate_altered_relation(translator, field(fields, "relation"), fields);
    FOR_EACH (item, field(fields, "cmds")) {
        json_t *command = node_fields(item);
        json_t *definition = node_fields(field(command, "def"));
        if (tree_field_is(command, "subtype", "AT_AddColumn"))
            translate_column(translator, &table->parts, definition, on_conflict_from(command));
        else if (tree_field_is(command, "subtype", "AT_AddConstraint") ||
                 tree_field_is(command, "subtype", "AT_AddIdentity"))
            translate_constraint(translator, &table->parts, definition,
                                 tree_name(translator, field(command, "name")));
        else
            add_plain_subcommand(translator, &table->parts, command);
    }
}
