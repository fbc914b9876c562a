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
    put_start_of_text(json, "stored", name, length);
}

static void put_place(struct json *json, const struct measured_names *names, uint32_t id)
{
    const struct catalog_object *object = measured_object(names, id);
    put_whole(json, "line", object->line);
    put_text(json, "file", dataset_string(names->catalog, object->file));
    put_text(json, "kind", kind_name(object->kind));
    put_text(json, "schema", dataset_string(names->catalog, object->schema));
    put_text(json, "parent", dataset_string(names->catalog, object->parent));
}

/* A size of 0 leaves "stored" out. */
static void put_objects(struct json *json, const char *key, const struct measured_names *names,
                        const struct ids *ids, uint32_t size)
{
    begin_array(json, key);
    for (size_t i = 0; i < ids->count; i++) {
        const uint32_t id = ids->items[i];
        begin_object(json, NULL);
        put_place(json, names, id);
        put_text(json, "name", measured_name(names, id));
        if (size > 0)
            put_stored(json, names, id, size);
        if (measured_why_reserved(names, id) != NULL)
            put_text(json, "reason", measured_why_reserved(names, id));
        if (size > 0 && measured_cannot_log_in(names, id, size))
            put_bool(json, "cannot_log_in", true);
        end_object(json);
    }
    end_array(json);
}

static void put_remarks(struct json *json, const char *key, const char *text_key,
                        const struct remarks *remarks)
{
    begin_array(json, key);
    for (size_t i = 0; i < remarks->count; i++) {
        begin_object(json, NULL);
        put_text(json, "file", remarks->items[i].place.file);
        if (remarks->items[i].place.line > 0)
            put_whole(json, "line", remarks->items[i].place.line);
        put_text(json, text_key, remarks->items[i].text);
        end_object(json);
    }
    end_array(json);
}

static void put_conflict(struct json *json, const struct measured_names *names,
                         const struct conflict *conflict, const uint32_t *members, uint32_t size)
{
    begin_object(json, NULL);
    if (conflict->consequence != NULL) {
        char *sentence = consequence_describe(names, conflict->consequence, members);
        put_text(json, "stored", conflict->consequence->stored);
        put_text(json, "effect", consequence_word(conflict->consequence));
        put_text(json, "message", sentence);
        free(sentence);
    } else {
        put_stored(json, names, members[0], size);
    }
    put_text(json, "silently_by", conflict_clause(conflict->on_conflict));
    begin_array(json, "names");
    for (size_t i = 0; i < conflict->count; i++)
        put_text(json, NULL, measured_name(names, members[i]));
    end_array(json);
    begin_array(json, "objects");
    for (size_t i = 0; i < conflict->count; i++) {
        begin_object(json, NULL);
        put_place(json, names, members[i]);
        end_object(json);
    }
    end_array(json);
    end_object(json);
}

static void put_conflicts(struct json *json, const char *key, const struct measured_names *names,
                          const struct conflicts *conflicts, uint32_t size)
{
    begin_array(json, key);
    for (size_t i = 0; i < conflicts->count; i++)
        put_conflict(json, names, &conflicts->items[i], conflict_members(conflicts, i), size);
    end_array(json);
}

static void put_size_needed(struct json *json, const char *key, uint32_t size)
{
    if (size <= LARGEST_NAMEDATALEN)
        put_whole(json, key, size);
    else
        put_null(json, key);
}

static void put_smallest_sizes(struct json *json, const struct encoding_findings *found)
{
    put_size_needed(json, "smallest_without_collision", found->size_without_collision);
    put_size_needed(json, "smallest_without_cut", found->size_without_cut);
}

static void put_inputs(struct json *json, const struct audit_findings *findings)
{
    begin_array(json, "inputs");
    for (size_t i = 0; i < findings->reading_count; i++) {
        const struct reading *reading = &findings->readings[i];
        begin_object(json, NULL);
        put_text(json, "file", reading->file);
        put_text(json, "read_as", reading->form);
        put_words(json, "ignored_columns", &reading->ignored_columns);
        put_words(json, "doubts", &reading->doubts);
        end_object(json);
    }
    end_array(json);
}

static void put_size(struct json *json, const struct encoding_findings *found, size_t index,
                     bool has_sql)
{
    const struct measured_names *names = &found->names;
    const struct size_findings *at = &found->sizes[index];
    begin_object(json, NULL);
    put_whole(json, "namedatalen", at->namedatalen);
    put_text(json, "encoding", encoding_name(names->encoding));
    put_whole(json, "truncated", at->cut);
    put_whole(json, "accepted", at->accepted);
    put_conflicts(json, "collisions", names, &at->collisions, at->namedatalen);
    put_objects(json, "refused", names, &at->refused, 0);
    put_objects(json, "cut_without_collision", names, &at->cut_without_collision, at->namedatalen);
    put_objects(json, "without_headroom", names, &at->without_headroom, 0);
    if (has_sql)
        put_remarks(json, "failing_statements", "condition", &at->failures);
    end_object(json);
}

void audit_write_json(FILE *file, const struct audit_findings *findings)
{
    const struct encoding_findings *first = &findings->encodings[0];
    struct json json = begin_json(file);
    put_text(&json, "catalog", findings->input_name);
    put_bool(&json, "live", findings->is_live);
    put_whole(&json, "objects", first->objects);
    put_smallest_sizes(&json, first);
    put_text(&json, "answer", audit_answer(findings, first));
    put_inputs(&json, findings);
    put_remarks(&json, "unread", "reason", &findings->unread);

    put_remarks(&json, "unsure", "reason", &first->unsure);
    put_remarks(&json, "skipped", "reason", &findings->skipped);
    if (findings->has_sql)
        put_text(&json, "order", findings->order != NULL ? findings->order : "psql");
    begin_array(&json, "encodings");
    for (size_t i = 0; i < findings->plan.encoding_count; i++) {
        begin_object(&json, NULL);
        put_text(&json, "encoding", encoding_name(findings->encodings[i].names.encoding));
        put_smallest_sizes(&json, &findings->encodings[i]);
        end_object(&json);
    }
    end_array(&json);

    put_conflicts(&json, "duplicates", &first->names, &first->duplicates, 0);
    put_objects(&json, "look_cut", &first->names, &first->look_cut, 0);
    begin_array(&json, "sizes");
    for (size_t encoding = 0; encoding < findings->plan.encoding_count; encoding++)
        for (size_t size = 0; size < findings->plan.size_count; size++)
            put_size(&json, &findings->encodings[encoding], size, findings->has_sql);
    end_array(&json);
    end_json(&json);
}
