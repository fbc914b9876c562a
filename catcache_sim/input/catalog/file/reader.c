/*
 * Reads a catalog as people save it. The first lines are searched for a header with a column called
 * "name", under each likely separator. What stands above it is a title; if there is none, the file
 * is a plain list of names. libcsv splits the rows.
 */
#include "input/catalog/file/reader.h"

#include "input/bundled.h"
#include "input/catalog/builder.h"
#include "input/catalog/file/row.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

enum {
    OPENING_LINES = 30
};
static const char separators[] = ",;\t|";

/* One row's fields, end to end with their terminators. */
struct row {
    char *text;
    size_t *starts;
    size_t length, capacity, count, start_capacity;
    bool complete;
};

struct header {
    size_t field_count;
    size_t field_of[COLUMN_COUNT]; /* field_count if the column is absent */
    size_t known_columns;
    const char *repeated;
};

struct reader {
    struct dataset *catalog;
    struct lines *lines;
    struct csv_parser parser;
    struct row row;
    struct header header;
    bool is_list, keeps_line_ends;
    uint32_t row_line; /* where the unfinished row began, or 0 */
    size_t row_bytes;
};

static void on_field(void *field, size_t length, void *context)
{
    struct row *row = context;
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
    ((struct row *)context)->complete = true;
}

static int is_padding(unsigned char byte)
{
    return byte == ' ';
}

static void clear_row(struct row *row)
{
    row->count = 0;
    row->length = 0;
    row->complete = false;
}

static void start_parser(struct reader *reader, char separator)
{
    csv_free(&reader->parser);
    csv_init(&reader->parser, 0);
    csv_set_delim(&reader->parser, (unsigned char)separator);
    csv_set_space_func(&reader->parser, is_padding);
    csv_set_blk_size(&reader->parser, 64 << 10);
    clear_row(&reader->row);
}

static void feed(struct reader *reader, const char *text, size_t length)
{
    if (csv_parse(&reader->parser, text, length, on_field, on_row, &reader->row) != length)
        fail("out of memory");
}

static const char *field_at(const struct row *row, size_t index)
{
    return index < row->count ? row->text + row->starts[index] : "";
}

static struct header header_in(const struct row *row)
{
    struct header header = {.field_count = row->count};
    for (size_t column = 0; column < COLUMN_COUNT; column++)
        header.field_of[column] = row->count;
    for (size_t i = 0; i < row->count; i++) {
        const size_t column = keyword_index(field_at(row, i), column_names, COLUMN_COUNT);
        if (column == COLUMN_COUNT)
            continue;
        if (header.field_of[column] != row->count)
            header.repeated = column_names[column];
        header.field_of[column] = i;
        header.known_columns++;
    }
    return header;
}

/* Tries the line as a header, and leaves the parser set to the separator that suits it best. */
static struct header try_header(struct reader *reader, const struct line *line)
{
    struct header best = {0};
    char best_separator = separators[0];
    for (const char *separator = separators; *separator != '\0'; separator++) {
        start_parser(reader, *separator);
        feed(reader, line->text, line->length);
        feed(reader, "\n", 1);
        const struct header header = header_in(&reader->row);
        if (header.known_columns > best.known_columns ||
            (header.known_columns == best.known_columns && header.field_count > best.field_count)) {
            best = header;
            best_separator = *separator;
        }
    }
    start_parser(reader, best_separator);
    return best;
}

static bool has_name(const struct header *header)
{
    return header->known_columns > 0 && header->field_of[COLUMN_NAME] < header->field_count;
}

static void finish_row(struct reader *reader)
{
    const struct row *row = &reader->row;
    const struct header *header = &reader->header;
    size_t filled = row->count;
    while (filled > 0 && *field_at(row, filled - 1) == '\0')
        filled--;
    if (filled == 0)
        return;
    if (row->count < header->field_count || filled > header->field_count) {
        lines_refuse(reader->lines, reader->row_line,
                     "the row has %zu fields and the header has %zu", row->count,
                     header->field_count);
        return;
    }
    const char *fields[COLUMN_COUNT];
    for (size_t column = 0; column < COLUMN_COUNT; column++)
        fields[column] = header->field_of[column] < header->field_count
                             ? field_at(row, header->field_of[column])
                             : NULL;
    const bool repeats_header =
        fields[COLUMN_KIND] != NULL &&
        keyword_index(fields[COLUMN_KIND], column_names, 1) == COLUMN_KIND &&
        header_in(row).known_columns == header->known_columns;
    if (!repeats_header)
        add_catalog_row(reader->catalog, fields, reader->lines, reader->row_line);
}

/* A list has no separator, but a spreadsheet will have quoted a name that holds one. */
static void read_listed_name(struct reader *reader, struct line *line)
{
    char *name = line->text + strspn(line->text, " \t");
    size_t length = strlen(name);
    while (length > 0 && (name[length - 1] == ' ' || name[length - 1] == '\t'))
        name[--length] = '\0';
    const char *fields[COLUMN_COUNT] = {[COLUMN_NAME] = name};
    if (length >= 2 && name[0] == '"' && name[length - 1] == '"') {
        start_parser(reader, '\0');
        feed(reader, name, length);
        csv_fini(&reader->parser, on_field, on_row, &reader->row);
        fields[COLUMN_NAME] = field_at(&reader->row, 0);
    }
    if (*fields[COLUMN_NAME] != '\0')
        add_catalog_row(reader->catalog, fields, reader->lines, line->number);
}

static void read_line(struct reader *reader, struct line *line)
{
    if (reader->is_list) {
        read_listed_name(reader, line);
        return;
    }
    if (reader->row_line == 0 && line->text[strspn(line->text, " \t")] == '\0')
        return;
    if (reader->row_line == 0) {
        reader->row_line = line->number;
        reader->row_bytes = 0;
    }
    reader->row_bytes += line->length + 2;
    if (reader->row_bytes > LINE_MAX_BYTES + 2) {
        lines_refuse(reader->lines, reader->row_line,
                     "the row is longer than the limit of 1 MiB; is a quote left open?");
        return;
    }
    const char *ending = reader->keeps_line_ends && *line->ending != '\0' ? line->ending : "\n";
    feed(reader, line->text, line->length);
    feed(reader, ending, strlen(ending));
    if (reader->row.complete) {
        finish_row(reader);
        clear_row(&reader->row);
        reader->row_line = 0;
    }
}

/* "name" alone is a likely name, so it is a header only at the top or below what looks like prose.
 */
static bool may_follow_title(const struct header *header, const struct line *above, size_t count)
{
    for (size_t i = 0; header->field_count == 1 && i < count; i++)
        if (above[i].length > 0 && strpbrk(above[i].text, " =#") == NULL &&
            above[count - 1].length > 0)
            return false;
    return true;
}

/* Read as names, the rows of a table with a wrong header would give a confident wrong answer. */
static void refuse_if_table(struct reader *reader, const struct line *opening, size_t count)
{
    size_t with_text = 0;
    size_t with_fields = 0;
    uint32_t first = 0;
    for (size_t i = 0; i < count; i++) {
        const bool has_fields =
            try_header(reader, &opening[i]).field_count > 1 &&
            strpbrk(opening[i].text, ",;|\t") < opening[i].text + opening[i].length - 1;
        with_text += opening[i].length > 0;
        with_fields += has_fields;
        if (has_fields && first == 0)
            first = opening[i].number;
    }
    if (2 * with_fields > with_text)
        lines_refuse(reader->lines, first,
                     "this looks like a table, but no header has a column called \"name\"");
}

static size_t read_opening(struct reader *reader)
{
    struct line opening[OPENING_LINES];
    struct line line;
    size_t count = 0;
    size_t title_lines = 0;
    reader->is_list = true;
    while (reader->is_list && count < OPENING_LINES && lines_next(reader->lines, &line)) {
        reader->header = try_header(reader, &line);
        if (has_name(&reader->header) && may_follow_title(&reader->header, opening, count)) {
            reader->is_list = false;
            /* A CR inside quotes is the name's own only if the file's lines do not end in one. */
            reader->keeps_line_ends = strcmp(line.ending, "\n") == 0;
            if (reader->header.repeated != NULL)
                lines_refuse(reader->lines, line.number, "the header has two columns called \"%s\"",
                             reader->header.repeated);
        } else {
            opening[count] = line;
            opening[count++].text = must_have(strdup(line.text));
        }
    }
    if (reader->is_list)
        refuse_if_table(reader, opening, count);
    for (size_t i = 0; i < count; i++) {
        if (reader->is_list)
            read_line(reader, &opening[i]);
        else
            title_lines += opening[i].text[strspn(opening[i].text, ",;\t| ")] != '\0';
        free(opening[i].text);
    }
    return title_lines;
}

bool read_catalog(struct dataset *catalog, struct source *source, size_t *title_lines,
                  struct problem *problem)
{
    catalog_init(catalog);
    struct reader reader = {.catalog = catalog,
                            .lines = lines_open(source, LINE_MAX_BYTES, problem)};
    *title_lines = read_opening(&reader);
    for (struct line line; lines_next(reader.lines, &line);)
        read_line(&reader, &line);
    if (reader.row_line != 0)
        lines_refuse(reader.lines, reader.row_line, "a quote in this row is never closed");
    csv_free(&reader.parser);
    free(reader.row.text);
    free(reader.row.starts);
    if (lines_close(reader.lines))
        return true;
    dataset_free(catalog);
    return false;
}

struct dataset builtin_catalog(void)
{
    struct source source = bundled_source(BUNDLED_CATALOG);
    struct dataset catalog;
    struct problem problem;
    size_t title_lines;
    if (!read_catalog(&catalog, &source, &title_lines, &problem))
        fail("%s", problem.text);
    return catalog;
}
