#include "catalog/file/reader.h"

#include "catalog/file/forms.h"
#include "input/source.h"

#include <stdlib.h>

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
    if (!reader_try_json(&reader)) {
        read_opening(&reader);
        if (!reader_try_table(&reader)) {
            reader_refuse_other_text(&reader);
            reader_read_list(&reader);
        }
    }
    if (reader.unreadable_names > 0)
        words_add(&reading->doubts, text_of("%s in another encoding went unchecked",
                                            counted_text(reader.unreadable_names, "name")));
    for (size_t i = 0; i < reader.opening_count; i++)
        free(reader.opening[i].text - reader.opening[i].mark_bytes);
    string_pool_free(&reader.seen);
}

struct dataset read_catalog(struct source source, struct reading *reading)
{
    struct dataset catalog;
    catalog_init(&catalog);
    struct lines *lines = lines_open(source);
    read_catalog_lines(&catalog, lines, reading);
    lines_close(lines);
    return catalog;
}

struct dataset builtin_catalog(void)
{
    return read_catalog(bundled_source(BUNDLED_CATALOG), &(struct reading){0});
}
