#include "catalog/file/fields.h"

#include "support/fail.h"
#include "support/visible.h"

#include <stdlib.h>
#include <string.h>

#define UNICODE_BAR "\xe2\x94\x82"

static void on_field(void *field, size_t length, void *context)
{
    struct splitter *row = context;
    row->text = grow_array(row->text, &row->capacity, row->length + length + 1, 1);
    row->starts =
        grow_array(row->starts, &row->start_capacity, row->count + 1, sizeof *row->starts);
    row->starts[row->count++] = row->length;
    if (length > 0)
        memcpy(row->text + row->length, field, length);
    row->length += length;
    row->text[row->length++] = '\0';
}

static void on_row(int ending, void *context)
{
    (void)ending;
    struct splitter *row = context;
    row->fields =
        grow_array(row->fields, &row->field_capacity, row->count + 1, sizeof *row->fields);
    for (size_t i = 0; i < row->count; i++)
        row->fields[i] = row->text + row->starts[i];
    row->is_complete = true;
}

static int is_space(unsigned char byte)
{
    return byte == ' ';
}

static int is_space_or_tab(unsigned char byte)
{
    return byte == ' ' || byte == '\t';
}

void splitter_use(struct splitter *splitter, char separator)
{
    csv_free(&splitter->parser);
    csv_init(&splitter->parser, 0);
    csv_set_delim(&splitter->parser, (unsigned char)separator);
    csv_set_space_func(&splitter->parser, separator == '\t' ? is_space : is_space_or_tab);
    csv_set_blk_size(&splitter->parser, 64 << 10);
    splitter->separator = separator;
    splitter->rule = NULL;
    splitter->has_border = false;
    splitter->is_complete = true;
}

void splitter_free(struct splitter *splitter)
{
    csv_free(&splitter->parser);
    free(splitter->text);
    free(splitter->starts);
    free(splitter->fields);
}

static bool has_quoted_field(const char *line, char separator)
{
    for (const char *quote = line; (quote = strchr(quote, '"')) != NULL; quote++) {
        const char *start = quote;
        while (start > line && start[-1] != separator && is_space_or_tab((unsigned char)start[-1]))
            start--;
        if (start == line || start[-1] == separator)
            return true;
    }
    return false;
}

/* A lenient parser would let a stray quote swallow rows. Where no field is quoted, none can. */
static const char *split_delimited(struct splitter *splitter, const char *line, const char *ending)
{
    const bool is_strict = splitter->has_line_breaks || has_quoted_field(line, splitter->separator);
    csv_set_opts(&splitter->parser, is_strict ? CSV_STRICT : 0);
    const char *const pieces[] = {line, ending};
    for (size_t i = 0; i < LENGTH_OF(pieces); i++) {
        const size_t length = strlen(pieces[i]);
        if (csv_parse(&splitter->parser, pieces[i], length, on_field, on_row, splitter) == length)
            continue;
        if (csv_error(&splitter->parser) != CSV_EPARSE)
            fail("out of memory");
        return "a quote stands in the middle of a field; quote the whole field, and double the "
               "quotes inside it";
    }
    return NULL;
}

static void add_trimmed(struct splitter *splitter, const char *start, const char *end)
{
    while (start < end && is_space_or_tab((unsigned char)*start))
        start++;
    while (start < end && is_space_or_tab((unsigned char)end[-1]))
        end--;
    on_field((void *)start, (size_t)(end - start), splitter);
}

static void split_at_bars(struct splitter *splitter, const char *line)
{
    const char *bar = strstr(line, UNICODE_BAR) != NULL ? UNICODE_BAR : "|";
    const char *end = strstr(line, bar);
    if (splitter->has_border && end != NULL)
        line = end + strlen(bar);
    for (; (end = strstr(line, bar)) != NULL; line = end + strlen(bar))
        add_trimmed(splitter, line, end);
    add_trimmed(splitter, line, line + strlen(line));
}

/* Clients pad by characters. A field that runs on past its column shows that this one did not. */
static const char *split_under_rule(struct splitter *splitter, const char *line)
{
    const char *start = line;
    for (const char *stroke = splitter->rule; *stroke != '\0'; stroke++) {
        if (stroke > splitter->rule && stroke[-1] == '-' && *stroke == ' ' &&
            strchr(stroke, '-') != NULL) {
            if (*line != ' ' && *line != '\0')
                return "the row does not line up with the rule above it";
            add_trimmed(splitter, start, line);
            start = line;
        }
        uint32_t code_point;
        line += *line != '\0' ? utf8_decode(line, &code_point) : 0;
    }
    add_trimmed(splitter, start, line + strlen(line));
    return NULL;
}

const char *splitter_add_line(struct splitter *splitter, const char *line, const char *ending)
{
    splitter->has_line_breaks = !splitter->is_complete;
    if (splitter->is_complete) {
        splitter->count = 0;
        splitter->length = 0;
        splitter->is_complete = false;
    }
    if (splitter->separator != '\0')
        return split_delimited(splitter, line, ending);
    const char *fault = NULL;
    if (splitter->rule != NULL)
        fault = split_under_rule(splitter, line);
    else
        split_at_bars(splitter, line);
    on_row(0, splitter);
    return fault;
}

bool splitter_fit(struct splitter *splitter, size_t count)
{
    while (splitter->count > count && *splitter->fields[splitter->count - 1] == '\0')
        splitter->count--;
    return splitter->count == count;
}
