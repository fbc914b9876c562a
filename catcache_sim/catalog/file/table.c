/*
 * Reads a table with a header. Each of the first lines is tried as one, under each likely
 * separator, and what stands above it is a title.
 */
#include "catalog/file/fields.h"
#include "catalog/file/forms.h"

static const struct {
    char separator;
    const char *form;
} delimited_forms[] = {
    {',', "CSV"}, {';', "CSV with semicolons"}, {'\t', "text with tabs"}, {'|', "text with bars"}};

struct table {
    struct reader *reader;
    struct splitter row;
    struct header header;
    struct words titles; /* the header's fields */
    const char *form;
    bool keeps_line_ends, has_ended;
    uint32_t row_line; /* where the row began */
    size_t row_bytes;
};

static const char *const *fields_of(const struct table *table)
{
    return (const char *const *)table->row.fields;
}

static size_t filled_fields(const struct splitter *row)
{
    size_t filled = 0;
    for (size_t i = 0; i < row->count; i++)
        filled += *row->fields[i] != '\0';
    return filled;
}

static struct header header_in(struct table *table, const char *line)
{
    if (splitter_add_line(&table->row, line, "\n") != NULL || !table->row.is_complete ||
        table->row.count > MOST_FIELDS)
        return (struct header){0};
    return header_of(fields_of(table), table->row.count);
}

/* A rule under the line makes it the header of an aligned table. */
static bool use_aligned_form(struct table *table, size_t at)
{
    const struct reader *reader = table->reader;
    if (at + 1 == reader->opening_count || !line_is_rule(reader->opening[at + 1].text))
        return false;
    const char *line = reader->opening[at].text;
    const char *rule = reader->opening[at + 1].text;
    if (strpbrk(line, ",;\t") != NULL)
        return false;
    splitter_use(&table->row, '\0');
    line += strspn(line, " ");
    table->row.has_border = *line == '|' || strncmp(line, "\xe2\x94\x82", 3) == 0;
    if (strchr(line, '|') == NULL && strstr(rule, "- ") != NULL)
        table->row.rule = rule;
    table->form = "an aligned table";
    return true;
}

static void use_best_separator(struct table *table, const char *line)
{
    struct header best = {0};
    size_t best_form = 0;
    for (size_t i = 0; i < LENGTH_OF(delimited_forms); i++) {
        splitter_use(&table->row, delimited_forms[i].separator);
        const struct header header = header_in(table, line);
        if (header.known_count > best.known_count ||
            (header.known_count == best.known_count && header.field_count > best.field_count)) {
            best = header;
            best_form = i;
        }
    }
    splitter_use(&table->row, delimited_forms[best_form].separator);
    table->form = delimited_forms[best_form].form;
}

/* A row of data may well hold one word such as "name". The rows above it then have its shape. */
static bool follows_rows(struct table *table, size_t at)
{
    const size_t filled = filled_fields(&table->row);
    if (table->row.separator == '\0' || table->header.known_count == filled)
        return false;
    bool found = false;
    for (size_t i = 0; i < at && !found; i++) {
        const char *line = table->reader->opening[i].text;
        found = *line != '#' && !line_is_blank(line) && header_in(table, line).field_count > 0 &&
                filled_fields(&table->row) == filled;
        splitter_use(&table->row, table->row.separator);
    }
    return found;
}

static bool is_header_at(struct table *table, size_t at)
{
    const char *line = table->reader->opening[at].text;
    if (line_is_blank(line) || line_is_rule(line))
        return false;
    if (!use_aligned_form(table, at))
        use_best_separator(table, line);
    table->header = header_in(table, line);
    return header_has_names(&table->header) && filled_fields(&table->row) > 1 &&
           !follows_rows(table, at);
}

/* A line above the header that looks like a name must not be lost. */
static void pass_title(struct reader *reader, size_t header_at)
{
    for (size_t i = 0; i < header_at; i++) {
        const char *line = reader->opening[i].text;
        if (*line != '#' && strcspn(line, " ") > USUAL_LONGEST_NAME / 2 && !line_is_rule(line) &&
            strchr(line, ' ') == NULL)
            lines_refuse(reader->lines, reader->opening[i].number,
                         "this line stands above the header on line %u, and is no title",
                         reader->opening[header_at].number);
        reader->reading->title_lines += !line_is_blank(line) && !line_is_rule(line);
    }
    reader->replayed = header_at + 1;
}

static void take_header(struct table *table, size_t at)
{
    struct reader *reader = table->reader;
    const struct line *line = &reader->opening[at];
    header_in(table, line->text);
    reader_note_header(reader, &table->header, fields_of(table), table->form);
    for (size_t i = 0; i < table->row.count; i++) {
        const char *title = table->row.fields[i];
        words_add(&table->titles, text_of("%s", title));
        if (table->header.known_count == 1 && strlen(title) > USUAL_LONGEST_NAME)
            lines_refuse(reader->lines, line->number,
                         "this looks like a sheet of data, not a catalog: the columns %s would be "
                         "ignored. To audit its header, list those names one a line",
                         words_join(&reader->reading->ignored_columns, ", "));
    }
    /* A CR inside quotes is the name's own only if the file's lines do not end in one. */
    table->keeps_line_ends = strcmp(line->ending, "\n") == 0;
    if (table->header.repeated != NULL)
        lines_refuse(reader->lines, line->number, "the header has two columns called \"%s\"",
                     table->header.repeated);
}

static bool repeats_header(const struct table *table)
{
    for (size_t i = 0; i < table->titles.count; i++)
        if (strcasecmp(table->row.fields[i], table->titles.items[i]) != 0)
            return false;
    return true;
}

/* Rows such as "table,name" are data. A header has a word such as table_name in another field. */
static bool is_other_header(const struct table *table)
{
    bool has_sure_word = false;
    for (size_t i = 0; i < table->row.count && !has_sure_word; i++) {
        const char *field = table->row.fields[i];
        const size_t length = strlen(field);
        has_sure_word = i != table->header.field_of[COLUMN_NAME] && length > 4 &&
                        strcasecmp(field + length - 4, "name") == 0;
    }
    for (size_t i = 0; i < table->row.count && has_sure_word; i++)
        if (!header_knows_word(table->row.fields[i], false))
            return false;
    return has_sure_word;
}

static size_t count_of(const char *text, char character)
{
    size_t count = 0;
    for (; *text != '\0'; text++)
        count += *text == character;
    return count;
}

/* Two stray quotes make valid CSV, with the rows between them inside one field. */
static bool has_swallowed_rows(const struct table *table)
{
    for (size_t i = 0; i < table->row.count && table->row.has_line_breaks; i++) {
        const char *field = table->row.fields[i];
        const size_t breaks = count_of(field, '\n');
        const size_t separators = count_of(field, table->row.separator);
        const size_t per_row = table->header.field_count - 1;
        if (breaks > 0 &&
            (i == table->header.field_of[COLUMN_NAME] ? separators >= per_row
                                                      : separators == breaks * per_row))
            return true;
    }
    return false;
}

static void finish_row(struct table *table)
{
    struct lines *lines = table->reader->lines;
    const size_t count = table->row.count;
    if (filled_fields(&table->row) == 0)
        return;
    if (!splitter_fit(&table->row, table->header.field_count))
        lines_refuse(lines, table->row_line, "the row has %zu fields and the header has %zu", count,
                     table->header.field_count);
    if (has_swallowed_rows(table))
        lines_refuse(lines, table->row_line,
                     "a quote opens in this row, and takes in the rows below it");
    if (repeats_header(table))
        table->has_ended = false;
    else if (table->has_ended || is_other_header(table))
        lines_refuse(lines, table->row_line,
                     "a second table starts here; put it in a file of its own");
    else
        reader_add_row(table->reader, &table->header, table->row.fields, table->row_line);
}

static void read_line(struct table *table, const struct line *line)
{
    const char *text = line->text - line->mark_bytes;
    if (table->row.is_complete) {
        text = line->text;
        const bool ends = line_is_footer(text);
        table->has_ended = table->has_ended || ends;
        if (ends || line_is_blank(text) || line_is_rule(text))
            return;
        table->row_line = line->number;
        table->row_bytes = 0;
    }
    table->row_bytes += line->length + 2;
    if (table->row_bytes > LINE_MAX_BYTES + 2)
        lines_refuse(table->reader->lines, table->row_line,
                     "the row is longer than the limit of 1 MiB; is a quote left open?");
    const char *ending = table->keeps_line_ends && *line->ending != '\0' ? line->ending : "\n";
    const char *fault = splitter_add_line(&table->row, text, ending);
    if (fault != NULL)
        lines_refuse(table->reader->lines, table->row_line, "%s", fault);
    if (table->row.is_complete)
        finish_row(table);
}

bool reader_try_table(struct reader *reader)
{
    struct table table = {.reader = reader};
    size_t at = 0;
    while (at < reader->opening_count && !is_header_at(&table, at))
        at++;
    const bool found = at < reader->opening_count;
    if (found) {
        pass_title(reader, at);
        take_header(&table, at);
        for (struct line line; reader_next_line(reader, &line);)
            read_line(&table, &line);
        if (!table.row.is_complete)
            lines_refuse(reader->lines, table.row_line, "a quote in this row is never closed");
    }
    splitter_free(&table.row);
    return found;
}
