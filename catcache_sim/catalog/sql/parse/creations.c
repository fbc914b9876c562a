/* CREATE of everything that is no relation, and of the triggers, policies and rules on one. */
#include "catalog/sql/parse/translations.h"

static struct create_object *add_creation(const struct translator *translator,
                                          enum object_kind kind, json_t *fields,
                                          const char *name_field)
{
    struct create_object *create = translator_add_create(
        translator, kind, tree_path(translator, field(fields, name_field), 0));
    create->on_conflict = on_conflict_from(fields);
    return create;
}

static struct add_member *new_member(const struct translator *translator, struct actions *parts,
                                     enum object_kind kind, struct name name)
{
    struct add_member *member =
        &history_add_action(translator->history, parts, ACTION_ADD_MEMBER)->add_member;
    *member = (struct add_member){kind, .name = name};
    return member;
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

static void add_function_use(const struct translator *translator, struct actions *uses,
                             json_t *name)
{
    if (name != NULL)
        translator_add_use(translator, uses, KIND_FUNCTION, tree_path(translator, name, 0))
            ->may_be_builtin = true;
}

static void create_plainly(const struct translator *translator, enum object_kind kind,
                           json_t *fields, const char *name_field)
{
    const char *access_method = kinds[kind].scope == SCOPE_KIND_IN_METHOD
                                    ? tree_name(translator, field(fields, "amname")).text
                                    : NULL;
    if (kind == KIND_OPERATOR_CLASS && field(fields, "opfamilyname") == NULL) {
        struct create_object *family =
            add_creation(translator, KIND_OPERATOR_FAMILY, fields, name_field);
        family->signature.access_method = access_method;
        family->on_conflict = IF_NOT_EXISTS;
    }
    struct create_object *create = add_creation(translator, kind, fields, name_field);
    create->signature.access_method = access_method;
    add_function_use(translator, &create->parts, field(fields, "funcname"));
    translate_uses(translator, kind == KIND_STATISTICS ? &create->parts : translator->statements,
                   fields);
}

bool translate_plain_creation(const struct translator *translator, const char *type, json_t *fields)
{
    for (size_t i = 0; i < LENGTH_OF(plain_creations); i++) {
        if (strcmp(type, plain_creations[i].type) != 0)
            continue;
        /* Statistics may have no name, and the one that is chosen is in nobody's way. */
        if (field(fields, plain_creations[i].name_field) != NULL)
            create_plainly(translator, plain_creations[i].kind, fields,
                           plain_creations[i].name_field);
        return true;
    }
    return false;
}

static void create_schema(const struct translator *translator, json_t *fields)
{
    json_t *name = field(fields, "schemaname");
    if (name == NULL)
        name = field(field(fields, "authrole"), "rolename");
    struct translator inner = *translator;
    if (name != NULL) {
        struct create_schema *schema =
            &add_to_statement(translator, ACTION_CREATE_SCHEMA)->create_schema;
        schema->name = tree_name(translator, name);
        schema->on_conflict = on_conflict_from(fields);
        inner.statements = &schema->statements;
    } else {
        inner.statements = &add_to_statement(translator, ACTION_BLOCK)->block.statements;
        translator_add_unread(translator, "the schema is named for whoever runs it");
    }
    FOR_EACH (element, field(fields, "schemaElts"))
        translate_statement(&inner, element);
}

static enum object_kind kind_of_parameter(json_t *parameter)
{
    if (tree_field_is(parameter, "mode", "FUNC_PARAM_OUT") ||
        tree_field_is(parameter, "mode", "FUNC_PARAM_TABLE"))
        return KIND_OUT_PARAMETER;
    return tree_field_is(parameter, "mode", "FUNC_PARAM_INOUT") ? KIND_INOUT_PARAMETER
                                                                : KIND_PARAMETER;
}

static void add_argument(const struct translator *translator, struct signature *signature,
                         json_t *type)
{
    json_t *fields = field(type, "TypeName") != NULL ? node_fields(type) : type;
    const struct type_name argument = {.path = tree_path(translator, type, 0),
                                       .is_array = field(fields, "arrayBounds") != NULL,
                                       .is_type_of_column = flag(type, "pct_type")};
    REGION_APPEND(&translator->history->memory, signature->arguments, signature->count, argument);
}

struct signature translate_signature(const struct translator *translator, json_t *arguments)
{
    struct signature signature = {.has_arguments = true};
    FOR_EACH (argument, arguments) {
        json_t *parameter = field(argument, "FunctionParameter");
        if (kind_of_parameter(parameter) != KIND_OUT_PARAMETER && json_object_size(argument) > 0)
            add_argument(translator, &signature,
                         parameter != NULL ? field(parameter, "argType") : argument);
    }
    return signature;
}

/* A body in a string is not parsed, but searched for what it may do and for long identifiers. */
static void examine_body(const struct translator *translator, const char *function, json_t *fields)
{
    json_t *options = field(fields, "options");
    const char *language = tree_string(tree_option(options, "language"));
    const char *body = tree_string(json_array_get(tree_items(tree_option(options, "as")), 0));
    const char *result = tree_path(translator, field(fields, "returnType"), 0).name.text;
    functions_define(&translator->context->functions, function, body, result);
    const struct place place = {translator->place.file, translator->prepared->body_line};
    if (body != NULL && is_named(language, "sql plpgsql"))
        identifiers_collect(translator->context, place, body, IN_FUNCTION_BODY);
}

static void create_function(const struct translator *translator, json_t *fields)
{
    const enum object_kind kind = flag(fields, "is_procedure") ? KIND_PROCEDURE : KIND_FUNCTION;
    struct create_object *function = add_creation(translator, kind, fields, "funcname");
    function->signature = translate_signature(translator, field(fields, "parameters"));
    FOR_EACH (item, field(fields, "parameters")) {
        json_t *parameter = node_fields(item);
        if (field(parameter, "name") != NULL)
            new_member(translator, &function->parts, kind_of_parameter(parameter),
                       tree_name(translator, field(parameter, "name")));
    }
    if (field(fields, "returnType") != NULL)
        translate_type_use(translator, &function->parts, field(fields, "returnType"));
    translate_uses(translator, &function->parts, field(fields, "sql_body"));
    examine_body(translator, function->path.name.text, fields);
}

static struct signature signature_in_options(const struct translator *translator, json_t *options)
{
    static const char *const names[] = {"basetype", "leftarg", "rightarg"};
    struct signature signature = {.has_arguments = true};
    for (size_t i = 0; i < LENGTH_OF(names); i++)
        if (tree_option(options, names[i]) != NULL)
            add_argument(translator, &signature, tree_option(options, names[i]));
    return signature;
}

/* A base type is first made as a shell, and then in earnest. */
static void define(const struct translator *translator, json_t *fields)
{
    const enum object_kind kind = tree_kind(field(fields, "kind"));
    if (kind == KIND_NONE)
        return;
    struct create_object *create = add_creation(translator, kind, fields, "defnames");
    create->is_shell = kind == KIND_TYPE && field(fields, "definition") == NULL;
    if (field(fields, "args") != NULL)
        create->signature =
            translate_signature(translator, json_array_get(field(fields, "args"), 0));
    else if (scopes[kinds[kind].scope].by_arguments)
        create->signature = signature_in_options(translator, field(fields, "definition"));
    if (kind == KIND_AGGREGATE)
        functions_define(&translator->context->functions, create->path.name.text, NULL, NULL);
}

static void create_enum(const struct translator *translator, json_t *fields)
{
    struct create_object *type = add_creation(translator, KIND_ENUM, fields, "typeName");
    FOR_EACH (label, field(fields, "vals"))
        new_member(translator, &type->parts, KIND_ENUM_LABEL, tree_name(translator, label));
}

static void alter_enum(const struct translator *translator, json_t *fields)
{
    struct alter *type = translator_add_alter(translator, KIND_ENUM,
                                              tree_path(translator, field(fields, "typeName"), 0));
    const char *value = tree_string(field(fields, "newVal"));
    const struct name label = tree_name_of_text(translator, value != NULL ? value : "");
    if (field(fields, "oldVal") != NULL) {
        const struct target old = {KIND_ENUM_LABEL,
                                   .path = tree_path(translator, field(fields, "oldVal"), 0)};
        history_add_action(translator->history, &type->parts, ACTION_RENAME)->rename =
            (struct rename){old, label};
        return;
    }
    struct add_member *added = new_member(translator, &type->parts, KIND_ENUM_LABEL, label);
    added->on_conflict = flag(fields, "skipIfNewValExists") ? IF_NOT_EXISTS : RAISE_ERROR;
}

static void create_range(const struct translator *translator, json_t *fields)
{
    struct create_object *range = add_creation(translator, KIND_RANGE, fields, "typeName");
    range->multirange =
        tree_path(translator, tree_option(field(fields, "params"), "multirange_type_name"), 0);
    functions_define(&translator->context->functions, range->path.name.text, NULL, NULL);
}

static struct add_member *add_to_table(const struct translator *translator, enum object_kind kind,
                                       json_t *fields, const char *table_field,
                                       const char *name_field)
{
    struct alter *table = translator_add_alter(
        translator, KIND_TABLE, tree_path(translator, field(fields, table_field), 0));
    struct add_member *member = new_member(translator, &table->parts, kind,
                                           tree_name(translator, field(fields, name_field)));
    member->on_conflict = on_conflict_from(fields);
    return member;
}

static enum object_kind kind_of_trigger(json_t *fields)
{
    if (flag(fields, "isconstraint"))
        return KIND_CONSTRAINT_TRIGGER;
    return flag(fields, "row") ? KIND_TRIGGER : KIND_STATEMENT_TRIGGER;
}

static void create_trigger(const struct translator *translator, json_t *fields)
{
    struct add_member *trigger =
        add_to_table(translator, kind_of_trigger(fields), fields, "relation", "trigname");
    add_function_use(translator, &trigger->uses, field(fields, "funcname"));
    trigger->columns = tree_names(translator, field(fields, "columns"));
    translate_column_list(translator, field(fields, "whenClause"), &trigger->columns);
}

static void create_policy(const struct translator *translator, json_t *fields)
{
    struct add_member *policy =
        add_to_table(translator, KIND_POLICY, fields, "table", "policy_name");
    translate_uses(translator, &policy->uses, field(fields, "qual"));
    translate_uses(translator, &policy->uses, field(fields, "with_check"));
    translate_uses(translator, translator->statements, field(fields, "roles"));
}

static void create_rule(const struct translator *translator, json_t *fields)
{
    /* An old dump turns a table into a view with such a rule, which is no object of its own. */
    if (tree_field_is(fields, "rulename", "_RETURN"))
        return;
    struct add_member *rule = add_to_table(translator, KIND_RULE, fields, "relation", "rulename");
    translate_uses(translator, &rule->uses, field(fields, "actions"));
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
