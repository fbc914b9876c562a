/* CREATE of everything that is no relation. */
#include "catalog/sql/parse/translations.h"

static struct action *add_creation(const struct translator *translator, enum object_kind kind,
                                   json_t *fields, const char *name_field)
{
    struct action *creation = add_named(translator, translator->top, ACTION_CREATE, kind,
                                        path_from(translator, field(fields, name_field), 0));
    creation->on_conflict = silence_from(fields);
    return creation;
}

static const struct {
    const char *type, *name_field;
    enum object_kind kind;
} plain_creations[] = {
    {"CreateRoleStmt", "role", KIND_ROLE},
    {"CreatedbStmt", "dbname", KIND_DATABASE},
    {"CreateTableSpaceStmt", "tablespacename", KIND_TABLESPACE},
    {"CreateExtensionStmt", "extname", KIND_EXTENSION},
    {"CreateFdwStmt", "fdwname", KIND_FOREIGN_DATA_WRAPPER},
    {"CreateForeignServerStmt", "servername", KIND_FOREIGN_SERVER},
    {"CreatePublicationStmt", "pubname", KIND_PUBLICATION},
    {"CreateSubscriptionStmt", "subname", KIND_SUBSCRIPTION},
    {"CreateEventTrigStmt", "trigname", KIND_EVENT_TRIGGER},
    {"CreateAmStmt", "amname", KIND_ACCESS_METHOD},
    {"CreatePLangStmt", "plname", KIND_LANGUAGE},
    {"CreateConversionStmt", "conversion_name", KIND_CONVERSION},
    {"CreateStatsStmt", "defnames", KIND_STATISTICS},
    {"CreateOpFamilyStmt", "opfamilyname", KIND_OPERATOR_FAMILY},
    {"CreateOpClassStmt", "opclassname", KIND_OPERATOR_CLASS},
};

static void add_function_use(const struct translator *translator, struct action *parent,
                             json_t *name)
{
    if (name != NULL)
        add_named(translator, parent, ACTION_USE, KIND_FUNCTION, path_from(translator, name, 0))
            ->may_be_builtin = true;
}

bool translate_plain_creation(const struct translator *translator, const char *type, json_t *fields)
{
    for (size_t i = 0; i < LENGTH_OF(plain_creations); i++) {
        if (strcmp(type, plain_creations[i].type) != 0)
            continue;
        if (field(fields, plain_creations[i].name_field) == NULL)
            return true; /* statistics, whose made-up name is in nobody's way */
        const enum object_kind kind = plain_creations[i].kind;
        if (kind == KIND_OPERATOR_CLASS && field(fields, "opfamilyname") == NULL) {
            struct action *family =
                add_creation(translator, KIND_OPERATOR_FAMILY, fields, "opclassname");
            family->method = name_from(translator, field(fields, "amname")).text;
            family->on_conflict = IF_NOT_EXISTS;
        }
        struct action *creation =
            add_creation(translator, kind, fields, plain_creations[i].name_field);
        if (scopes[kinds[kind].scope].by_parent)
            creation->method = name_from(translator, field(fields, "amname")).text;
        add_function_use(translator, creation, field(fields, "funcname"));
        add_uses(translator, kind == KIND_STATISTICS ? creation : translator->top, fields);
        return true;
    }
    return false;
}

static void create_schema(const struct translator *translator, json_t *fields)
{
    json_t *named = field(fields, "schemaname") != NULL ? fields : field(fields, "authrole");
    struct action *schema =
        add_creation(translator, KIND_SCHEMA, named, named == fields ? "schemaname" : "rolename");
    schema->on_conflict = silence_from(fields);
    if (schema->path.name.text == NULL) {
        schema->type = ACTION_BLOCK;
        add_unread(translator, "the schema is named for whoever runs it");
    }
    struct translator inner = *translator;
    inner.top = schema;
    FOR_EACH (element, field(fields, "schemaElts"))
        translate_statement(&inner, element);
}

static bool is_output(json_t *parameter)
{
    return field_is(parameter, "mode", "FUNC_PARAM_OUT") ||
           field_is(parameter, "mode", "FUNC_PARAM_TABLE");
}

void add_signature(const struct translator *translator, struct action *action, json_t *arguments)
{
    struct action holder = {0};
    FOR_EACH (argument, arguments) {
        json_t *parameter = field(argument, "FunctionParameter");
        if (!is_output(parameter) && json_object_size(argument) > 0)
            add_type_use(translator, &holder,
                         parameter != NULL ? field(parameter, "argType") : argument);
    }
    action->arguments = holder.children;
    action->has_signature = true;
}

static void create_function(const struct translator *translator, json_t *fields)
{
    struct action *function =
        add_creation(translator, flag(fields, "is_procedure") ? KIND_PROCEDURE : KIND_FUNCTION,
                     fields, "funcname");
    add_signature(translator, function, field(fields, "parameters"));
    FOR_EACH (item, field(fields, "parameters")) {
        json_t *parameter = node_fields(item);
        const enum object_kind unless_output =
            field_is(parameter, "mode", "FUNC_PARAM_INOUT") ? KIND_INOUT_PARAMETER : KIND_PARAMETER;
        if (field(parameter, "name") != NULL)
            add_named(translator, function, ACTION_ADD_MEMBER,
                      is_output(parameter) ? KIND_OUT_PARAMETER : unless_output,
                      path_from(translator, field(parameter, "name"), 0));
    }
    if (field(fields, "returnType") != NULL)
        add_type_use(translator, function, field(fields, "returnType"));
    add_uses(translator, function, field(fields, "sql_body"));

    const char *language = string_of(option_named(field(fields, "options"), "language"));
    const char *body =
        string_of(json_array_get(items_of(option_named(field(fields, "options"), "as")), 0));
    if (note_function(translator->history, function->path.name.text, body)) {
        const char *result = path_from(translator, field(fields, "returnType"), 0).name.text;
        translator->history->has_busy_trigger |= is_named(result, "trigger");
        translator->history->has_busy_event_trigger |= is_named(result, "event_trigger");
    }
    if (body != NULL && language != NULL &&
        (strcasecmp(language, "sql") == 0 || strcasecmp(language, "plpgsql") == 0))
        cast_net(translator->history,
                 (struct place){translator->place.file, translator->prepared->body_line}, body,
                 IN_BODY);
}

static void add_signature_from_options(const struct translator *translator, struct action *action,
                                       json_t *options)
{
    static const char *const names[] = {"basetype", "leftarg", "rightarg"};
    struct action holder = {0};
    for (size_t i = 0; i < LENGTH_OF(names); i++)
        if (option_named(options, names[i]) != NULL)
            add_type_use(translator, &holder, option_named(options, names[i]));
    action->arguments = holder.children;
    action->has_signature = true;
}

/* A base type is first made as a shell, and then in earnest. */
static void define(const struct translator *translator, json_t *fields)
{
    const enum object_kind kind = kind_from(field(fields, "kind"));
    if (kind == KIND_NONE)
        return;
    struct action *creation = add_creation(translator, kind, fields, "defnames");
    creation->is_shell = kind == KIND_TYPE && field(fields, "definition") == NULL;
    if (field(fields, "args") != NULL)
        add_signature(translator, creation, json_array_get(field(fields, "args"), 0));
    else if (scopes[kinds[kind].scope].by_arguments)
        add_signature_from_options(translator, creation, field(fields, "definition"));
    if (kind == KIND_AGGREGATE)
        note_function(translator->history, creation->path.name.text, NULL);
}

static void create_enum(const struct translator *translator, json_t *fields)
{
    struct action *type = add_creation(translator, KIND_ENUM, fields, "typeName");
    FOR_EACH (label, field(fields, "vals"))
        add_named(translator, type, ACTION_ADD_MEMBER, KIND_ENUM_LABEL,
                  bare(name_from(translator, label)));
}

static void alter_enum(const struct translator *translator, json_t *fields)
{
    struct action *type = add_named(translator, translator->top, ACTION_ALTER, KIND_ENUM,
                                    path_from(translator, field(fields, "typeName"), 0));
    const struct name label = name_of_text(
        translator, field(fields, "newVal") != NULL ? string_of(field(fields, "newVal")) : "");
    if (field(fields, "oldVal") != NULL)
        add_named(translator, type, ACTION_RENAME, KIND_ENUM_LABEL,
                  path_from(translator, field(fields, "oldVal"), 0))
            ->other.name = label;
    else
        add_named(translator, type, ACTION_ADD_MEMBER, KIND_ENUM_LABEL, bare(label))->on_conflict =
            flag(fields, "skipIfNewValExists") ? IF_NOT_EXISTS : RAISE_ERROR;
}

static void create_range(const struct translator *translator, json_t *fields)
{
    struct action *range = add_creation(translator, KIND_RANGE, fields, "typeName");
    range->other =
        path_from(translator, option_named(field(fields, "params"), "multirange_type_name"), 0);
    note_function(translator->history, range->path.name.text, NULL);
}

static struct action *add_member(const struct translator *translator, enum object_kind kind,
                                 json_t *fields, const char *table_field, const char *name_field)
{
    struct action *table = add_named(translator, translator->top, ACTION_ALTER, KIND_TABLE,
                                     path_from(translator, field(fields, table_field), 0));
    struct action *member = add_named(translator, table, ACTION_ADD_MEMBER, kind,
                                      path_from(translator, field(fields, name_field), 0));
    member->on_conflict = silence_from(fields);
    return member;
}

static void create_trigger(const struct translator *translator, json_t *fields)
{
    const enum object_kind plain = flag(fields, "row") ? KIND_TRIGGER : KIND_STATEMENT_TRIGGER;
    struct action *trigger =
        add_member(translator, flag(fields, "isconstraint") ? KIND_CONSTRAINT_TRIGGER : plain,
                   fields, "relation", "trigname");
    add_function_use(translator, trigger, field(fields, "funcname"));
    trigger->used = names_from(translator, field(fields, "columns"));
    collect_columns(translator, field(fields, "whenClause"), &trigger->used);
}

static void create_policy(const struct translator *translator, json_t *fields)
{
    struct action *policy = add_member(translator, KIND_POLICY, fields, "table", "policy_name");
    add_uses(translator, policy, field(fields, "qual"));
    add_uses(translator, policy, field(fields, "with_check"));
    add_uses(translator, translator->top, field(fields, "roles"));
}

/* An old dump turns a table into a view with such a rule, which is no object of its own. */
static void create_rule(const struct translator *translator, json_t *fields)
{
    if (!field_is(fields, "rulename", "_RETURN"))
        add_uses(translator, add_member(translator, KIND_RULE, fields, "relation", "rulename"),
                 field(fields, "actions"));
}

const struct translation creation_translations[] = {
    {"CreateFunctionStmt", create_function},
    {"CreateTrigStmt", create_trigger},
    {"CreateSchemaStmt", create_schema},
    {"CreateEnumStmt", create_enum},
    {"AlterEnumStmt", alter_enum},
    {"CreateRangeStmt", create_range},
    {"CreatePolicyStmt", create_policy},
    {"RuleStmt", create_rule},
    {"DefineStmt", define},
    {NULL, NULL},
};
