/* An audit for programs. docs/formats.md describes it. */
#include "audit/report/report.h"

#include "layout/namedatalen.h"
#include "support/output/json.h"

#include <stdlib.h>
#include <string.h>

/* A size of 0 cuts nothing. */
static void put_stored(struct json *json, const struct measured_names *names, uint32_t id,
                       uint32_t size)
{
    const char *name = measured_name(names, id);
    const size_t length =
        size > 0 ? whole_characters(name, measured_stored_bytes(names, id, size)) : strlen(name);
    json_put_start_of_text(json, "stored", name, length);
}

static void put_place(struct json *json, const struct measured_names *names, uint32_t id)
{
    const struct catalog_object *object = measured_object(names, id);
    json_put_whole(json, "line", object->line);
    json_put_text(json, "file", dataset_string(names->catalog, object->file));
    json_put_text(json, "kind", kind_name(object->kind));
    json_put_text(json, "schema", dataset_string(names->catalog, object->schema));
    json_put_text(json, "parent", dataset_string(names->catalog, object->parent));
}

/* A size of 0 leaves "stored" out. */
static void put_objects(struct json *json, const char *key, const struct measured_names *names,
                        const struct ids *ids, uint32_t size)
{
    json_begin_array(json, key);
    for (size_t i = 0; i < ids->count; i++) {
        const uint32_t id = ids->items[i];
        json_begin_object(json, NULL);
        put_place(json, names, id);
        json_put_text(json, "name", measured_name(names, id));
        if (size > 0)
            put_stored(json, names, id, size);
        if (measured_why_reserved(names, id) != NULL)
            json_put_text(json, "reason", measured_why_reserved(names, id));
        if (size > 0 && measured_cannot_log_in(names, id, size))
            json_put_bool(json, "cannot_log_in", true);
        json_end_object(json);
    }
    json_end_array(json);
}

static void put_remarks(struct json *json, const char *key, const char *text_key,
                        const struct remarks *remarks)
{
    json_begin_array(json, key);
    for (size_t i = 0; i < remarks->count; i++) {
        json_begin_object(json, NULL);
        json_put_text(json, "file", remarks->items[i].place.file);
        if (remarks->items[i].place.line > 0)
            json_put_whole(json, "line", remarks->items[i].place.line);
        const char *text = remarks->items[i].text;
        if (remarks->items[i].doubt != NULL)
            text = text_of("%s " UNSURE_BECAUSE " %s.", text, remarks->items[i].doubt);
        json_put_text(json, text_key, text);
        json_end_object(json);
    }
    json_end_array(json);
}

static void put_conflict(struct json *json, const struct measured_names *names,
                         const struct conflict *conflict, const uint32_t *members, uint32_t size)
{
    json_begin_object(json, NULL);
    if (conflict->consequence != NULL) {
        char *sentence = consequence_describe(names, conflict->consequence, members);
        json_put_text(json, "stored", conflict->consequence->stored);
        json_put_text(json, "effect", consequence_word(conflict->consequence));
        json_put_text(json, "message", sentence);
        free(sentence);
    } else {
        put_stored(json, names, members[0], size);
    }
    json_put_text(json, "silently_by", conflict_clause(conflict->on_conflict));
    json_begin_array(json, "names");
    for (size_t i = 0; i < conflict->count; i++)
        json_put_text(json, NULL, measured_name(names, members[i]));
    json_end_array(json);
    json_begin_array(json, "objects");
    for (size_t i = 0; i < conflict->count; i++) {
        json_begin_object(json, NULL);
        put_place(json, names, members[i]);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
}

static void put_conflicts(struct json *json, const char *key, const struct measured_names *names,
                          const struct conflicts *conflicts, uint32_t size)
{
    json_begin_array(json, key);
    for (size_t i = 0; i < conflicts->count; i++)
        put_conflict(json, names, &conflicts->items[i], conflict_members(conflicts, i), size);
    json_end_array(json);
}

static void put_size_needed(struct json *json, const char *key, uint32_t size)
{
    if (size <= LARGEST_NAMEDATALEN)
        json_put_whole(json, key, size);
    else
        json_put_null(json, key);
}

static void put_smallest_sizes(struct json *json, const struct encoding_findings *found)
{
    put_size_needed(json, "smallest_without_collision", found->size_without_collision);
    put_size_needed(json, "smallest_without_cut", found->size_without_cut);
}

static void put_inputs(struct json *json, const struct audit_findings *findings)
{
    json_begin_array(json, "inputs");
    for (size_t i = 0; i < findings->reading_count; i++) {
        const struct reading *reading = &findings->readings[i];
        json_begin_object(json, NULL);
        json_put_text(json, "file", reading->file);
        json_put_text(json, "read_as", reading->form);
        json_put_words(json, "ignored_columns", &reading->ignored_columns);
        json_put_words(json, "doubts", &reading->doubts);
        json_end_object(json);
    }
    json_end_array(json);
}

static void put_size(struct json *json, const struct encoding_findings *found, size_t index,
                     bool has_sql)
{
    const struct measured_names *names = &found->names;
    const struct size_findings *at = &found->sizes[index];
    json_begin_object(json, NULL);
    json_put_whole(json, "namedatalen", at->namedatalen);
    json_put_text(json, "encoding", encoding_name(names->encoding));
    json_put_whole(json, "truncated", at->cut);
    json_put_whole(json, "accepted", at->accepted);
    put_conflicts(json, "collisions", names, &at->collisions, at->namedatalen);
    put_objects(json, "refused", names, &at->refused, 0);
    put_objects(json, "cut_without_collision", names, &at->cut_without_collision, at->namedatalen);
    put_objects(json, "without_headroom", names, &at->without_headroom, 0);
    if (has_sql)
        put_remarks(json, "failing_statements", "condition", &at->failures);
    json_end_object(json);
}

void audit_write_json(FILE *file, const struct audit_findings *findings)
{
    const struct encoding_findings *first = &findings->encodings[0];
    struct json json = json_begin(file);
    json_put_text(&json, "catalog", findings->input_name);
    json_put_bool(&json, "live", findings->is_live);
    json_put_whole(&json, "objects", first->objects);
    put_smallest_sizes(&json, first);
    json_put_text(&json, "answer", audit_answer(findings, first));
    json_put_text(&json, "verdict", audit_verdict(findings));
    put_inputs(&json, findings);
    put_remarks(&json, "unread", "reason", &findings->unread);

    put_remarks(&json, "unsure", "reason", &first->unsure);
    put_remarks(&json, "skipped", "reason", &findings->skipped);
    if (findings->has_sql) {
        json_put_text(&json, "order", findings->order != NULL ? findings->order : "psql");
        json_put_text(&json, "postgres_versions", MODELLED_VERSIONS);
    }
    json_begin_array(&json, "encodings");
    for (size_t i = 0; i < findings->plan.encoding_count; i++) {
        json_begin_object(&json, NULL);
        json_put_text(&json, "encoding", encoding_name(findings->encodings[i].names.encoding));
        put_smallest_sizes(&json, &findings->encodings[i]);
        json_end_object(&json);
    }
    json_end_array(&json);

    put_conflicts(&json, "duplicates", &first->names, &first->duplicates, 0);
    put_objects(&json, "look_cut", &first->names, &first->look_cut, 0);
    json_begin_array(&json, "sizes");
    for (size_t encoding = 0; encoding < findings->plan.encoding_count; encoding++)
        for (size_t size = 0; size < findings->plan.size_count; size++)
            put_size(&json, &findings->encodings[encoding], size, findings->has_sql);
    json_end_array(&json);
    json_end(&json);
}
