#include "catalog/file/reader.h"

#include "catalog/file/forms.h"
#include "input/bundled.h"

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
