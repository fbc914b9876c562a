/* An audit for programs. The JSON is streamed: as a tree, a million names would not fit the memory.
 */
#include "audit/report/report.h"

#include "audit/report/consequence.h"
#include "layout/namedatalen.h"
#include "support/output/data.h"

#include <stdlib.h>
#include <string.h>

static void write_member(FILE *file, const char *lead, const char *text)
{
    fputs(lead, file);
    write_json_string(file, text, strlen(text));
}

static void write_stored(FILE *file, const struct audit *audit, uint32_t id, uint32_t size)
{
    const char *name = name_of(&audit->names, id);
    fputs("\"stored\": ", file);
    write_json_string(file, name,
                      size > 0 ? whole_characters(name, stored_bytes(&audit->names, id, size))
                               : strlen(name));
}

static void write_place(FILE *file, const struct audit *audit, uint32_t id)
{
    const struct catalog_object *object = &catalog_objects(audit->names.catalog)[id];
    fprintf(file, "{\"line\": %u", object->line);
    write_member(file, ", \"file\": ", dataset_string(audit->names.catalog, object->file));
    write_member(file, ", \"kind\": ", kind_name(object->kind));
    write_member(file, ", \"schema\": ", dataset_string(audit->names.catalog, object->schema));
    write_member(file, ", \"parent\": ", dataset_string(audit->names.catalog, object->parent));
}

/* A size of 0 leaves "stored" out. */
static void write_objects(FILE *file, const char *key, const struct audit *audit,
                          const struct ids *ids, uint32_t size)
{
    fprintf(file, ",\n \"%s\": [", key);
    for (size_t i = 0; i < ids->count; i++) {
        fputs(i > 0 ? ",\n  " : "\n  ", file);
        write_place(file, audit, ids->items[i]);
        write_member(file, ", \"name\": ", name_of(&audit->names, ids->items[i]));
        if (size > 0) {
            fputs(", ", file);
            write_stored(file, audit, ids->items[i], size);
        }
        if (why_name_is_reserved(&audit->names, ids->items[i]) != NULL)
            write_member(file,
                         ", \"reason\": ", why_name_is_reserved(&audit->names, ids->items[i]));
        if (size > 0 && cannot_log_in(&audit->names, ids->items[i], size))
            fputs(", \"cannot_log_in\": true", file);
        fputc('}', file);
    }
    fputc(']', file);
}

static void write_consequence(FILE *file, const struct audit *audit,
                              const struct consequence *consequence, const uint32_t *members)
{
    char *sentence = describe_consequence(&audit->names, consequence, members);
    write_member(file, "\"stored\": ", consequence->stored);
    write_member(file, ", \"effect\": ", effect_name(consequence));
    write_member(file, ", \"message\": ", sentence);
    free(sentence);
}

static void write_remarks(FILE *file, const char *key, const char *text_key,
                          const struct remarks *remarks)
{
    fprintf(file, ",\n \"%s\": [", key);
    for (size_t i = 0; remarks != NULL && i < remarks->count; i++) {
        write_member(file,
                     i > 0 ? ",\n  {\"file\": " : "\n  {\"file\": ", remarks->items[i].place.file);
        fprintf(file, ", \"line\": %u, \"%s\": ", remarks->items[i].place.line, text_key);
        write_member(file, "", as_utf8(remarks->items[i].text));
        fputc('}', file);
    }
    fputc(']', file);
}

static void write_conflicts(FILE *file, const char *key, const struct audit *audit,
                            const struct conflicts *conflicts, uint32_t size)
{
    fprintf(file, ",\n \"%s\": [", key);
    for (size_t i = 0; i < conflicts->count; i++) {
        const struct conflict *conflict = &conflicts->items[i];
        const uint32_t *members = conflict_members(conflicts, i);
        fputs(i > 0 ? ",\n  {" : "\n  {", file);
        if (conflict->consequence != NULL)
            write_consequence(file, audit, conflict->consequence, members);
        else
            write_stored(file, audit, members[0], size);
        if (conflict->on_conflict != RAISE_ERROR)
            write_member(file, ", \"silently_by\": ", clause_text(conflict->on_conflict));
        else
            fputs(", \"silently_by\": null", file);
        for (size_t member = 0; member < conflict->count; member++)
            write_member(file, member > 0 ? ",\n    " : ",\n   \"names\": [",
                         name_of(&audit->names, members[member]));
        for (size_t member = 0; member < conflict->count; member++) {
            fputs(member > 0 ? "},\n    " : "],\n   \"objects\": [", file);
            write_place(file, audit, members[member]);
        }
        fputs("}]}", file);
    }
    fputc(']', file);
}

static void write_smallest_sizes(FILE *file, const struct audit *audit)
{
    const uint32_t sizes[] = {audit->size_without_collision, audit->size_without_cut};
    for (size_t i = 0; i < LENGTH_OF(sizes); i++)
        fprintf(file, ", \"smallest_without_%s\": %s", i == 0 ? "collision" : "cut",
                sizes[i] <= LARGEST_NAMEDATALEN ? text("%u", sizes[i]) : "null");
}

static void write_list(FILE *file, const char *key, const struct words *words)
{
    fprintf(file, ", \"%s\": [", key);
    for (size_t i = 0; i < words->count; i++)
        write_member(file, i > 0 ? ", " : "", words->items[i]);
    fputc(']', file);
}

static void write_readings(FILE *file, const struct audit_report *report)
{
    fputs(",\n \"inputs\": [", file);
    for (size_t i = 0; i < report->reading_count; i++) {
        const struct reading *reading = &report->readings[i];
        write_member(file, i > 0 ? ",\n  {\"file\": " : "{\"file\": ", reading->file);
        write_member(file, ", \"read_as\": ", reading->form);
        write_list(file, "ignored_columns", &reading->ignored_columns);
        write_list(file, "doubts", &reading->doubts);
        fputc('}', file);
    }
    fputc(']', file);
}

void write_audit_json(FILE *file, const struct audit_report *report)
{
    const struct audit *first = &report->encodings[0].audit;
    write_member(file, "{\"format\": 1, \"catalog\": ", report->catalog);
    fprintf(file, ", \"live\": %s, \"objects\": %zu", report->is_live ? "true" : "false",
            first->objects);
    write_smallest_sizes(file, first);
    write_member(file, ",\n \"answer\": ", audit_answer(report, report->encodings));
    write_readings(file, report);
    write_remarks(file, "unread", "reason",
                  report->history != NULL ? &report->history->unread : NULL);
    for (size_t i = 0; i < report->encoding_count; i++) {
        write_member(file, i > 0 ? "},\n  {\"encoding\": " : ",\n \"encodings\": [{\"encoding\": ",
                     encoding_name(report->encodings[i].audit.names.encoding));
        write_smallest_sizes(file, &report->encodings[i].audit);
    }
    fputs("}]", file);
    write_conflicts(file, "duplicates", first, &first->duplicates, 0);
    write_objects(file, "look_cut", first, &report->encodings[0].look_cut, 0);

    for (size_t i = 0; i < report->encoding_count * report->size_count; i++) {
        const struct audit *audit = &report->encodings[i / report->size_count].audit;
        const struct size_findings *at =
            &report->encodings[i / report->size_count].sizes[i % report->size_count];
        fprintf(
            file,
            "%s{\"namedatalen\": %u, \"encoding\": \"%s\", \"truncated\": %zu, \"accepted\": %zu",
            i > 0 ? "},\n" : ",\n \"sizes\": [\n", at->namedatalen,
            encoding_name(audit->names.encoding), at->truncated, at->accepted);
        write_conflicts(file, "collisions", audit, &at->collisions, at->namedatalen);
        write_objects(file, "refused", audit, &at->refused, 0);
        write_objects(file, "cut_without_collision", audit, &at->harmless, at->namedatalen);
        write_objects(file, "without_headroom", audit, &at->without_headroom, 0);
        const struct remarks *failures = report->encodings[i / report->size_count].failures;
        if (failures != NULL)
            write_remarks(file, "failing_statements", "condition",
                          &failures[i % report->size_count]);
    }
    fputs("}]}\n", file);
}
