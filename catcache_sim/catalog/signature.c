#include "catalog/signature.h"

#include "support/fail.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_WORDS = 16,
    MOST_FLOAT4_BITS = 24,
    MOST_GROWTH = 4 /* from "a" to "\"a\"[], " */
};

/* Each is followed by a space, so that the longest can be found by its start. */
static const char *const aliases[][2] = {
    {"int ", "int4"},
    {"integer ", "int4"},
    {"smallint ", "int2"},
    {"bigint ", "int8"},
    {"real ", "float4"},
    {"float ", "float8"},
    {"double precision ", "float8"},
    {"dec ", "numeric"},
    {"decimal ", "numeric"},
    {"boolean ", "bool"},
    {"national character varying ", "varchar"},
    {"national char varying ", "varchar"},
    {"character varying ", "varchar"},
    {"char varying ", "varchar"},
    {"nchar varying ", "varchar"},
    {"national character ", "bpchar"},
    {"national char ", "bpchar"},
    {"character ", "bpchar"},
    {"char ", "bpchar"},
    {"nchar ", "bpchar"},
    {"bit varying ", "varbit"},
    {"timestamp without time zone ", "timestamp"},
    {"timestamp with time zone ", "timestamptz"},
    {"time without time zone ", "time"},
    {"time with time zone ", "timetz"},
};

/* One argument: [mode] [name] type [DEFAULT value]. */
struct argument {
    struct word {
        const char *text; /* folded, or unquoted */
        bool is_quoted, follows_dot;
    } words[MOST_WORDS];
    size_t count;
    bool is_array, has_default;
    long precision; /* the first number in brackets, or 0 */
};

static bool is_word(const struct word *word, const char *keyword)
{
    return !word->is_quoted && strcmp(word->text, keyword) == 0;
}

static const char *copy_word(const char *in, char **room)
{
    if (*in == '"') {
        for (in++; *in != '\0' && (*in != '"' || *++in == '"'); in++)
            *(*room)++ = *in;
    } else {
        for (; *in != '\0' && strchr(" \t\r\n\".,()[]=", *in) == NULL; in++)
            *(*room)++ = (char)tolower((unsigned char)*in);
    }
    *(*room)++ = '\0';
    return in;
}

/* Returns where the next argument starts. */
static const char *split_argument(const char *in, char *room, struct argument *argument)
{
    bool follows_dot = false;
    for (int depth = 0; *in != '\0' && (depth > 0 || *in != ',');) {
        if (*in == '"' || strchr(" \t\r\n.,()[]=", *in) == NULL) {
            const struct word word = {room, *in == '"', follows_dot};
            in = copy_word(in, &room);
            argument->has_default = argument->has_default || is_word(&word, "default");
            if (depth == 0 && is_word(&word, "array") && !argument->has_default)
                argument->is_array = true;
            else if (depth == 0 && !argument->has_default && argument->count < MOST_WORDS)
                argument->words[argument->count++] = word;
            follows_dot = false;
            continue;
        }
        follows_dot = follows_dot || *in == '.';
        argument->has_default = argument->has_default || *in == '=';
        argument->is_array = argument->is_array || (*in == '[' && !argument->has_default);
        if (*in == '(' && depth == 0 && !argument->has_default)
            argument->precision = strtol(in + 1, NULL, 10);
        depth += (*in == '(' || *in == '[') - (*in == ')' || *in == ']');
        in++;
    }
    return in + (*in == ',');
}

/* NULL unless these words are all of a type that the grammar knows under another name. */
static const char *builtin_name(const struct word *words, size_t count, long precision)
{
    if (is_word(words, "interval"))
        return count == 1 || !is_word(&words[1], "interval") ? "interval" : NULL;
    if (count == 1 && is_word(words, "float") && precision > 0 && precision <= MOST_FLOAT4_BITS)
        return "float4";
    for (size_t i = 0; i < LENGTH_OF(aliases); i++) {
        const char *rest = aliases[i][0];
        size_t matched = 0;
        for (; matched < count && !words[matched].is_quoted && *rest == *words[matched].text;
             matched++) {
            const size_t length = strlen(words[matched].text);
            if (strncmp(rest, words[matched].text, length) != 0 || rest[length] != ' ')
                break;
            rest += length + 1;
        }
        if (matched == count && *rest == '\0')
            return aliases[i][1];
    }
    return NULL;
}

char *signature_append_quoted(char *end, const char *name)
{
    *end++ = '"';
    for (; *name != '\0'; *end++ = *name++)
        if (*name == '"')
            *end++ = '"';
    *end++ = '"';
    return end;
}

static struct argument_type type_of(const struct argument *argument)
{
    for (size_t first = 0; first < argument->count; first++) {
        const struct word *words = &argument->words[first];
        const char *builtin = builtin_name(words, argument->count - first, argument->precision);
        if (builtin != NULL && !words->follows_dot)
            return (struct argument_type){"pg_catalog", builtin, argument->is_array};
    }
    const struct word *name = &argument->words[argument->count - 1];
    return (struct argument_type){.schema = argument->count > 1 && name->follows_dot ? name[-1].text
                                                                                     : NULL,
                                  .name = name->text,
                                  .is_array = argument->is_array};
}

bool signature_next_type(const char **arguments, char *room, struct argument_type *type)
{
    while (**arguments != '\0') {
        struct argument argument = {0};
        *arguments = split_argument(*arguments, room, &argument);
        const bool is_output = argument.count > 1 && (is_word(&argument.words[0], "out") ||
                                                      is_word(&argument.words[1], "out"));
        if (argument.count > 0 && !is_output) {
            *type = type_of(&argument);
            return true;
        }
    }
    return false;
}

/* Types in these schemas are found without them. */
static bool needs_schema(const char *schema)
{
    return schema != NULL && strcmp(schema, "pg_catalog") != 0 && strcmp(schema, "public") != 0;
}

uint32_t signature_intern(struct string_pool *signatures, const char *arguments)
{
    char *room = allocate_zeroed(argument_room(arguments), 1);
    char *signature = allocate_zeroed(strlen(arguments) + 2, MOST_GROWTH);
    char *end = signature;
    for (struct argument_type type; signature_next_type(&arguments, room, &type);) {
        end = stpcpy(end, end > signature ? ", " : "");
        if (needs_schema(type.schema))
            end = stpcpy(signature_append_quoted(end, type.schema), ".");
        const bool is_named_array = !type.is_array && may_name_array(type.name);
        end = signature_append_quoted(end, type.name + is_named_array);
        end = stpcpy(end, type.is_array || is_named_array ? "[]" : "");
    }
    const uint32_t interned = string_intern(signatures, signature, (size_t)(end - signature));
    free(room);
    free(signature);
    return interned;
}
