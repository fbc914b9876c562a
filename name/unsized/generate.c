/* The names that the server makes up for keys, indexes, sequences, constraints and array types. */
#include "pgname/unsized.h"

#include <stdio.h>
#include <string.h>

static char *append_part(char *end, const char *part, size_t limit, pgname_encoding encoding)
{
    const size_t length = pgname_clip(part, strlen(part), limit, encoding);
    memcpy(end, part, length);
    end[length] = '\0';
    return end + length;
}

/* A part is a name already, so it was cut before it got here. */
static size_t stored_length(const char *part, size_t datalen, pgname_encoding encoding)
{
    return pgname_clip(part, strlen(part), datalen - 1, encoding);
}

/* makeObjectName */
static pgname_status assemble(char *name, size_t datalen, const pgname_recipe *recipe,
                              const char *counter)
{
    const char *label = recipe->label != NULL ? recipe->label : "";
    const size_t suffix = strlen(label) + strlen(counter);
    const size_t overhead = (recipe->second != NULL ? 1U : 0U) + (suffix > 0 ? suffix + 1 : 0);
    if (overhead + 1 >= datalen)
        return PGNAME_TOO_LONG;

    size_t first = stored_length(recipe->first, datalen, recipe->encoding);
    size_t second = recipe->second != NULL ? strlen(recipe->second) : 0;
    while (first + second > datalen - 1 - overhead) {
        if (first > second)
            first--;
        else
            second--;
    }

    memset(name, 0, datalen);
    char *end = append_part(name, recipe->first, first, recipe->encoding);
    if (recipe->second != NULL) {
        *end++ = '_';
        end = append_part(end, recipe->second, second, recipe->encoding);
    }
    if (suffix > 0)
        snprintf(end, suffix + 2, "_%s%s", label, counter);
    return PGNAME_OK;
}

/* ChooseRelationName and ChooseConstraintName */
pgname_status pgname_generate(char *name, size_t datalen, const pgname_recipe *recipe)
{
    char counter[24] = "";
    for (unsigned long long attempt = 1;; attempt++) {
        const pgname_status status = assemble(name, datalen, recipe, counter);
        if (status != PGNAME_OK || recipe->is_taken == NULL ||
            !recipe->is_taken(name, recipe->context))
            return status;
        snprintf(counter, sizeof counter, "%llu", attempt);
    }
}

/* ChooseIndexNameAddition */
void pgname_join_columns(char *out, size_t datalen, const char *const *columns, size_t count,
                         pgname_encoding encoding)
{
    char *end = out;
    for (size_t i = 0; i < count && (size_t)(end - out) < datalen; i++) {
        if (i > 0)
            *end++ = '_';
        end = append_part(end, columns[i], datalen - 1, encoding);
    }
    *end = '\0';
}
