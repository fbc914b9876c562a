/* From the argument types that a statement writes to the key that tells overloads apart. */
#include "catalog/signature.h"
#include "catalog/sql/apply/names.h"

static bool is_pg_catalog(const char *schema)
{
    return schema != NULL && strcmp(schema, "pg_catalog") == 0;
}

/* NULL if it is built in, or not known. An array's own name becomes that of its element. */
static struct object *resolve_argument(struct server *server, struct type_name *argument)
{
    if (argument->path.name.text == NULL || argument->is_type_of_column)
        return NULL;
    const struct reference reference = {KIND_TYPE, argument->path, .may_be_builtin = true};
    struct object *type =
        is_pg_catalog(argument->path.schema.text) ? NULL : lookup_object(server, reference);
    const bool is_element = type != NULL && !type->is_array;
    if (is_element || argument->is_array || !may_name_array(argument->path.name.text))
        return type;
    argument->path.name.text++;
    argument->is_array = true;
    return resolve_argument(server, argument);
}

static const char *quoted(struct server *server, const char *name)
{
    char *text = region_allocate(&server->memory, 2 * strlen(name) + 3);
    signature_append_quoted(text, name);
    return text;
}

static const char *qualified(struct server *server, const char *schema, const char *name)
{
    return server_text(server, "%s.%s", quoted(server, schema), quoted(server, name));
}

/* As SQL can name a type that the model does not have. Unquoted, char would be another type. */
static const char *written_type(struct server *server, const char *schema, const char *name)
{
    if (schema != NULL && !is_pg_catalog(schema))
        return qualified(server, schema, name);
    const bool is_plain = name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")] == '\0';
    return is_plain && strcmp(name, "char") != 0 ? name : quoted(server, name);
}

/* In the key, a type of the user's goes by its identity, which a rename does not change. */
struct resolved_signature lookup_signature(struct server *server, const struct signature *signature,
                                           struct object *dependent)
{
    if (!signature->has_arguments)
        return (struct resolved_signature){.key = signature->access_method};
    struct resolved_signature resolved = {"", ""};
    for (size_t i = 0; i < signature->count; i++) {
        struct type_name argument = signature->arguments[i];
        struct object *type = resolve_argument(server, &argument);
        const char *name = argument.path.name.text != NULL ? argument.path.name.text : "";
        const char *key = type != NULL ? server_text(server, "#%u", type->serial) : name;
        const char *shown = type != NULL ? qualified(server, type->owner->stored, type->stored)
                                         : written_type(server, argument.path.schema.text, name);
        const char *comma = *resolved.key != '\0' ? ", " : "";
        const char *brackets = argument.is_array ? "[]" : "";
        resolved.arguments =
            server_text(server, "%s%s%s%s", resolved.arguments, comma, shown, brackets);
        resolved.key = server_text(server, "%s%s%s%s%s", resolved.key, comma, key, brackets,
                                   argument.is_type_of_column ? "%" : "");
        dependency_add(server, dependent, USES, type);
    }
    return resolved;
}
