#include "input/catalog/file/reader.h"

#include "input/bundled.h"
#include "input/catalog/file/forms.h"

#include <ctype.h>
#include <stdlib.h>

bool next_line(struct reader *reader, struct line *line)
{
    if (reader->replayed == reader->opening_count || lines_have_failed(reader->lines))
        return lines_next(reader->lines, line);
    *line = reader->opening[reader->replayed++];
    return true;
}

/* Box-drawing characters take three bytes, of which the first two are these. */
static bool is_box_drawing(const char *at)
{
    return at[0] == '\xe2' && (at[1] == '\x94' || at[1] == '\x95');
}

bool is_rule(const char *line)
{
    if (strncmp(line, "```", 3) == 0 && strlen(line) < 16) /* Markdown's fence */
        return true;
    size_t strokes = 0;
    for (; *line != '\0'; line += is_box_drawing(line) ? 3 : 1) {
        if (*line == '-' || *line == '=' || is_box_drawing(line))
            strokes++;
        else if (strchr("+|: \t,;", *line) == NULL)
            return false;
    }
    return strokes >= 3;
}

/* psql says "(2 rows)" in the user's language, and SQL*Plus "2 rows selected." */
bool is_footer(const char *line)
{
    line += strspn(line, " ");
    const bool is_bracketed = *line == '(';
    const char *digits = line + is_bracketed;
    if (!isdigit((unsigned char)*digits))
        return false;
    const char *words = digits + strspn(digits, "0123456789");
    if (!is_bracketed)
        return strncmp(words, " row", 4) == 0 &&
               (strstr(words, " selected") != NULL || strstr(words, " in set") != NULL);
    const char *end = strrchr(words, ')');
    return end != NULL && end > words && end - words < 32 && is_blank(end + 1);
}

static void read_opening(struct reader *reader)
{
    struct line line;
    while (reader->opening_count < OPENING_LINES && lines_next(reader->lines, &line)) {
        char *copy = must_have(strdup(line.text - line.mark_bytes));
        line.text = copy + line.mark_bytes;
        reader->opening[reader->opening_count++] = line;
    }
}

void read_catalog_lines(struct dataset *catalog, struct lines *lines, struct reading *reading)
{
    reading->file = as_utf8(lines_name(lines));
    reading->form = "a list of names";
    struct reader reader = {.catalog = catalog,
                            .lines = lines,
                            .reading = reading,
                            .file = catalog_file(catalog, reading->file)};
    string_pool_init(&reader.seen);
    if (!try_json(&reader)) {
        read_opening(&reader);
        if (!try_table(&reader) && may_be_list(&reader))
            read_list(&reader);
    }
    if (reader.unreadable_names > 0)
        words_add(&reading->doubts, text("%s in another encoding went unchecked",
                                         counted(reader.unreadable_names, "name")));
    for (size_t i = 0; i < reader.opening_count; i++)
        free(reader.opening[i].text - reader.opening[i].mark_bytes);
    string_pool_free(&reader.seen);
}

bool read_catalog(struct dataset *catalog, struct source *source, struct reading *reading,
                  struct problem *problem)
{
    catalog_init(catalog);
    struct lines *lines = lines_open(source, LINE_MAX_BYTES, problem);
    read_catalog_lines(catalog, lines, reading);
    if (lines_close(lines))
        return true;
    dataset_free(catalog);
    return false;
}

struct dataset builtin_catalog(void)
{
    struct source source = bundled_source(BUNDLED_CATALOG);
    struct dataset catalog;
    struct problem problem;
    if (!read_catalog(&catalog, &source, &(struct reading){0}, &problem))
        fail("%s", problem.text);
    return catalog;
}
