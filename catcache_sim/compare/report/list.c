#include "compare/report/list.h"

#include "support/output/data.h"

static json_t *listing_to_json(const struct listing *listing)
{
    json_t *array = json_array();
    for (size_t i = 0; i < listing->names.count; i++) {
        json_t *entry = json_object();
        put_text(entry, "name", listing->names.items[i]);
        put_text(entry, "description", listing->descriptions.items[i]);
        json_array_append_new(array, entry);
    }
    return array;
}

static void add_listing(struct document *document, const struct listing *listing)
{
    grid_begin(document, listing->headers);
    for (size_t i = 0; i < listing->names.count; i++) {
        grid_cell(document, "%s", listing->names.items[i]);
        grid_cell(document, "%s", listing->descriptions.items[i]);
    }
    grid_end(document);
}

void write_listings(FILE *file, enum format format, const struct listing *listings, size_t count)
{
    if (format == FORMAT_JSON) {
        json_t *json = new_json_report();
        for (size_t i = 0; i < count; i++)
            put(json, listings[i].topic, listing_to_json(&listings[i]));
        write_json(file, json);
        return;
    }
    struct document document = document_begin(file, format, "Parts, studies and workloads");
    for (size_t i = 0; i < count; i++)
        add_listing(&document, &listings[i]);
    document_end(&document);
}

void write_words(FILE *file, enum format format, const char *field, const struct words *words)
{
    if (format == FORMAT_JSON) {
        json_t *json = new_json_report();
        put(json, field, words_to_json(words));
        write_json(file, json);
    } else {
        fprintf(file, "%s\n", words_join(words, "\n"));
    }
}
