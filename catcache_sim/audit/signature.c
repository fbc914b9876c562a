#include "audit/signature.h"

#include "support/fail.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Spelled without spaces. No replacement is more than twice as long as what it replaces. */
static const char *const aliases[][2] = {
    {"int", "int4"},
    {"integer", "int4"},
    {"smallint", "int2"},
    {"bigint", "int8"},
    {"real", "float4"},
    {"float", "float8"},
    {"doubleprecision", "float8"},
    {"decimal", "numeric"},
    {"boolean", "bool"},
    {"charactervarying", "varchar"},
    {"character", "bpchar"},
    {"char", "bpchar"},
    {"bitvarying", "varbit"},
    {"timestampwithouttimezone", "timestamp"},
    {"timestampwithtimezone", "timestamptz"},
    {"timewithouttimezone", "time"},
    {"timewithtimezone", "timetz"},
};

/* Copies one type, folded and without spaces or modifiers. Returns where the next one starts. */
static const char *copy_type(char *out, const char *in)
{
    bool quoted = false;
    for (int depth = 0; *in != '\0' && (quoted || depth > 0 || *in != ','); in++) {
        quoted ^= *in == '"';
        if (quoted)
            *out++ = *in;
        else if (*in == '(' || *in == ')')
            depth += *in == '(' ? 1 : -1;
        else if (depth == 0 && *in != ' ')
            *out++ = (char)tolower((unsigned char)*in);
    }
    *out = '\0';
    return in + (*in == ',');
}

static char *append_type(char *end, const char *type)
{
    if (strncmp(type, "pg_catalog.", strlen("pg_catalog.")) == 0)
        type += strlen("pg_catalog.");
    const size_t length = strcspn(type, "[");
    const char *alias = NULL;
    for (size_t i = 0; i < LENGTH_OF(aliases) && alias == NULL; i++)
        if (*aliases[i][0] == *type && strlen(aliases[i][0]) == length &&
            memcmp(aliases[i][0], type, length) == 0)
            alias = aliases[i][1];
    end = alias != NULL ? stpcpy(end, alias) : mempcpy(end, type, length);
    return stpcpy(end, type[length] == '[' ? "[," : ","); /* an array's dimensions do not count */
}

uint32_t canonical_signature(struct string_pool *signatures, const char *arguments)
{
    const size_t size = strlen(arguments) + 2;
    char *type = allocate_zeroed(size, 1);
    char *signature = allocate_zeroed(size, 2);
    char *end = signature;
    while (*arguments != '\0') {
        arguments = copy_type(type, arguments);
        if (*type != '\0')
            end = append_type(end, type);
    }
    const uint32_t interned = string_intern(signatures, signature, (size_t)(end - signature));
    free(type);
    free(signature);
    return interned;
}
