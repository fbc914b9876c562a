/* Reads one name as it would be written in SQL: name, schema.name, or schema.table.column. */
#include "catalog/file/forms.h"

#include <stdlib.h>

enum {
    MOST_PARTS = 4 /* with the database in front */
};

struct parts {
    char *items[MOST_PARTS];
    bool is_quoted[MOST_PARTS];
    size_t count;
};

/* SQL Server's brackets and MySQL's backticks count too. */
static char closing_quote(char opening)
{
    if (opening == '[')
        return ']';
    if (opening == '"' || opening == '`')
        return opening;
    return '\0';
}

/* Copies one part without its quotes. Returns what follows it, or NULL if it is malformed. */
static const char *copy_part(const char *in, char *out)
{
    const char quote = closing_quote(*in);
    if (quote == '\0') {
        const size_t length = strcspn(in, ".\"");
        *(char *)mempcpy(out, in, length) = '\0';
        return length > 0 && *in != ' ' && in[length - 1] != ' ' ? in + length : NULL;
    }
    for (in++; *in != quote || in[1] == quote; in++) {
        if (*in == '\0')
            return NULL;
        in += *in == quote;
        *out++ = *in;
    }
    *out = '\0';
    return in + 1;
}

/* The parts go into `room`, which must be as long as the text. */
static bool split_parts(const char *text, char *room, struct parts *parts)
{
    for (parts->count = 0; parts->count < MOST_PARTS; text++) {
        parts->is_quoted[parts->count] = closing_quote(*text) != '\0';
        parts->items[parts->count++] = room;
        text = copy_part(text, room);
        if (text == NULL || *text != '.')
            return text != NULL && *text == '\0';
        room += strlen(room) + 1;
    }
    return false;
}

static void add_parts(struct reader *reader, const struct parts *parts, uint32_t line)
{
    for (size_t i = 0; i < parts->count; i++)
        if (reader->reading->folds && !parts->is_quoted[i])
            field_fold_case(parts->items[i]);
    char *const *last = &parts->items[parts->count - 1];
    struct new_object object = {
        .kind = KIND_TABLE, .name = field_without_guard(*last), .line = line};
    if (parts->count == 2) {
        object.schema = last[-1];
    } else if (parts->count > 2) {
        object.kind = KIND_COLUMN;
        object.parent = last[-1];
        object.schema = last[-2];
    }
    if (*object.name != '\0' || parts->count > 1)
        reader_add_object(reader, object, false);
}

bool reader_add_written_name(struct reader *reader, char *written, uint32_t line)
{
    struct parts parts = {.items = {written}, .count = 1};
    if (strpbrk(written, ".\"`[") == NULL) {
        add_parts(reader, &parts, line);
        return false;
    }
    const size_t size = strlen(written) + 1;
    char *room = allocate_zeroed(2, size);
    if (!split_parts(written, room, &parts)) {
        if (*written == '"')
            lines_refuse(reader->lines, line,
                         "a quote in this name is never closed, or text follows it");
        parts = (struct parts){.items = {written}, .count = 1};
    }

    /* A spreadsheet saves s."T" as "s.""T""". */
    struct parts inner;
    if (parts.count == 1 && strchr(parts.items[0], '"') != NULL &&
        split_parts(parts.items[0], room + size, &inner) && inner.count > 1)
        parts = inner;
    add_parts(reader, &parts, line);
    free(room);
    return parts.count > 1;
}
