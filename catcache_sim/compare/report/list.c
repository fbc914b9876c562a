#include "compare/report/list.h"

#include "support/output/json.h"

static void put_listing(struct json *json, const struct listing *listing)
{
    begin_array(json, listing->topic);
    for (size_t i = 0; i < listing->names.count; i++) {
        begin_object(json, NULL);
        put_text(json, "name", listing->names.items[i]);
        put_text(json, "description", listing->descriptions.items[i]);
        end_object(json);
    }
    end_array(json);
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
        struct json json = begin_json(file);
        for (size_t i = 0; i < count; i++)
            put_listing(&json, &listings[i]);
        end_json(&json);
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
        struct json json = begin_json(file);
        put_words(&json, field, words);
        end_json(&json);
    } else {
        fprintf(file, "%s\n", words_join(words, "\n"));
    }
}
