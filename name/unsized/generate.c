/* The names that the server makes up for keys, indexes, sequences, constraints and array types. */
#include "pgname/unsized.h"
#include "unsized/index_columns.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_INDEX_COLUMNS = 32 /* INDEX_MAX_KEYS */
};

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

/* Whether `name` is one of those that lie before it from `first` on, each behind its zero. */
static bool repeats_a_name(const char *first, const char *name)
{
    for (const char *earlier = first; earlier < name; earlier += strlen(earlier) + 1)
        if (strcmp(earlier, name) == 0)
            return true;
    return false;
}

/* Returns where its zero is. */
static char *write_numbered(char *name, const char *column, unsigned number,
                            struct name_cutter cutter)
{
    char digits[12] = "";
    if (number > 0)
        snprintf(digits, sizeof digits, "%u", number);
    const size_t digit_count = strlen(digits);
    const size_t kept = cutter.kept_bytes(column, digit_count, cutter.context);
    memcpy(name, column, kept);
    memcpy(name + kept, digits, digit_count + 1);
    return name + kept + digit_count;
}

/* ChooseIndexColumnNames. The server refuses an index with more columns, so those need not differ.
 */
void pgname_join_numbered(char *out, size_t enough, const char *const *columns, size_t count,
                          struct name_cutter cutter)
{
    char *end = out;
    for (size_t i = 0; i < count && (size_t)(end - out) < enough; i++) {
        char *name = i > 0 ? end + 1 : out;
        unsigned number = 0;
        do
            end = write_numbered(name, columns[i], number++, cutter);
        while (i < MOST_INDEX_COLUMNS && repeats_a_name(out, name));
    }
    for (char *at = out; at < end; at++)
        if (*at == '\0')
            *at = '_';
    *end = '\0';
}

struct name_format {
    size_t datalen;
    pgname_encoding encoding;
};

static size_t kept_in_format(const char *text, size_t digits, void *context)
{
    const struct name_format *format = context;
    return stored_length(text, format->datalen - digits, format->encoding);
}

void pgname_join_index_columns(char *out, size_t datalen, const char *const *columns, size_t count,
                               pgname_encoding encoding)
{
    struct name_format format = {datalen, encoding};
    pgname_join_numbered(out, datalen, columns, count,
                         (struct name_cutter){kept_in_format, &format});
}
