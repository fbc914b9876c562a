/* ALTER ... RENAME statements. Members go first, while their owners still have their old names. */
#include "audit/report/report.h"

#include "catalog/signature.h"
#include "support/text_hash.h"
#include "support/visible.h"

#include <string.h>

enum stage {
    STAGE_MEMBERS,
    STAGE_OBJECTS,
    STAGE_SCHEMAS,
    STAGE_COUNT
};

struct writer {
    FILE *file;
    const struct measured_names *names;
    struct string_pool signatures;
    struct id_table members; /* those that can be inherited, by table and name */
};

static bool needs_escapes(const char *text)
{
    for (uint32_t code_point; *text != '\0';) {
        text += utf8_decode(text, &code_point);
        if (is_control_character(code_point) || code_point < ' ' || code_point == '\\')
            return true;
    }
    return false;
}

/* With U& escapes a name stays on one line, and means the same under every setting. */
static void write_quoted(FILE *file, char quote, const char *text)
{
    fprintf(file, "%s%c", needs_escapes(text) ? "U&" : "", quote);
    for (uint32_t code_point; *text != '\0';) {
        const size_t bytes = utf8_decode(text, &code_point);
        if (is_control_character(code_point) || code_point < ' ' || code_point == '\\')
            fprintf(file, "\\+%06X", code_point);
        else
            fprintf(file, "%.*s%.*s", (int)bytes, text, *text == quote, text);
        text += bytes;
    }
    fputc(quote, file);
}

static void write_name(const struct writer *writer, uint32_t schema, uint32_t name)
{
    if (schema != 0) {
        write_quoted(writer->file, '"', dataset_string(writer->names->catalog, schema));
        fputc('.', writer->file);
    }
    write_quoted(writer->file, '"', dataset_string(writer->names->catalog, name));
}

/* Only relations have the clause. */
static const char *if_exists(const struct catalog_object *object, const struct kind_info *altered)
{
    return object->may_be_missing && altered->scope == SCOPE_SCHEMA && altered->base != KIND_TYPE
               ? "IF EXISTS "
               : "";
}

static bool is_renamed_through_parent(const struct kind_info *kind)
{
    return kind->scope == SCOPE_COLUMNS || kind->scope == SCOPE_CONSTRAINTS ||
           kind->scope == SCOPE_LABELS;
}

static void write_through_parent(const struct writer *writer, uint32_t id)
{
    const struct catalog_object *object = measured_object(writer->names, id);
    const bool is_label = object->kind == KIND_ENUM_LABEL;
    const enum object_kind parent = is_label ? KIND_ENUM : measured_parent_kind(writer->names, id);
    fprintf(writer->file, "ALTER %s %s", parent == KIND_TYPE ? "DOMAIN" : kinds[parent].sql,
            if_exists(object, &kinds[parent]));
    write_name(writer, object->schema, object->parent);
    fprintf(writer->file, " RENAME %s ",
            parent == KIND_COMPOSITE_TYPE ? "ATTRIBUTE" : kind_of(object)->sql);
    write_quoted(writer->file, is_label ? '\'' : '"', measured_name(writer->names, id));
}

static void write_by_itself(struct writer *writer, const struct catalog_object *object,
                            const struct kind_info *kind)
{
    const struct scope_info *scope = &scopes[kind->scope];
    const bool is_on_table = scope->by_parent && kind->parent == KIND_TABLE;
    fprintf(writer->file, "ALTER %s %s", kind->sql, if_exists(object, kind));
    write_name(writer, scope->by_schema && !is_on_table ? object->schema : 0, object->name);
    if (scope->by_parent) {
        fputs(is_on_table ? " ON " : " USING ", writer->file);
        write_name(writer, is_on_table ? object->schema : 0, object->parent);
    }
    if (scope->by_arguments) {
        const uint32_t signature = signature_intern(
            &writer->signatures, dataset_string(writer->names->catalog, object->arguments));
        fprintf(writer->file, "(%s)", string_at(&writer->signatures, signature));
    }
    fputs(" RENAME", writer->file);
}

static void write_new_name(const struct writer *writer, const struct catalog_object *object,
                           const char *name)
{
    fputs(" TO ", writer->file);
    write_quoted(writer->file, object->kind == KIND_ENUM_LABEL ? '\'' : '"', name);
    fputs(";\n", writer->file);
}

static void write_statement(struct writer *writer, uint32_t id, const char *new_name)
{
    const struct catalog_object *object = measured_object(writer->names, id);
    const struct kind_info *kind = kind_of(object);
    if (kind->sql == NULL || (scopes[kind->scope].by_parent && object->parent == 0)) {
        fprintf(writer->file, "-- Rename by hand: %s ", kind_name(object->kind));
        write_name(writer, object->schema, object->name);
    } else if (is_renamed_through_parent(kind)) {
        write_through_parent(writer, id);
    } else {
        write_by_itself(writer, object, kind);
    }
    write_new_name(writer, object, new_name);
    if (kind->backed_by == KIND_TRIGGER && object->parent != 0) { /* an index follows by itself */
        write_by_itself(writer, object, &kinds[KIND_TRIGGER]);
        write_new_name(writer, object, new_name);
    }
}

/* The server renames it along with its ancestor's, and refuses to do so alone. */
static bool is_inherited(const struct writer *writer, uint32_t id)
{
    const struct measured_names *names = writer->names;
    const struct catalog_object *object = measured_object(names, id);
    const uint32_t table = kind_of(object)->inheritance != NOT_INHERITED
                               ? owners_find_parent(&names->owners, object)
                               : NO_ID;
    const uint32_t ancestor =
        table != NO_ID ? owners_find_inherited(&names->owners, measured_object(names, table))
                       : NO_ID;
    if (ancestor == NO_ID || (kind_of(object)->inheritance == BY_PARTITIONS &&
                              measured_object(names, ancestor)->kind != KIND_PARTITIONED_TABLE))
        return false;
    EACH_ID (other, &writer->members, pair_hash(ancestor, object->name))
        if (measured_object(names, other)->name == object->name &&
            measured_object(names, other)->kind == object->kind &&
            owners_find_parent(&names->owners, measured_object(names, other)) == ancestor)
            return true;
    return false;
}

static enum stage stage_of(const struct catalog_object *object)
{
    if (object->kind == KIND_SCHEMA)
        return STAGE_SCHEMAS;
    return kinds[object->kind].indexes & IN_PG_TYPE ? STAGE_OBJECTS : STAGE_MEMBERS;
}

void renaming_write_sql(FILE *file, const struct renaming *renaming)
{
    const struct measured_names *names = renaming->old;
    struct writer writer = {.file = file, .names = names};
    string_pool_init(&writer.signatures);
    for (uint32_t id = 0; id < names->catalog->count && names->owners.has_heirs; id++) {
        const struct catalog_object *object = measured_object(names, id);
        if (renaming->objects[id].name != 0 && kind_of(object)->inheritance != NOT_INHERITED)
            id_table_add(&writer.members,
                         pair_hash(owners_find_parent(&names->owners, object), object->name), id);
    }

    fputs(
        "-- For a database that has these objects under their old names. Function bodies are not\n"
        "-- rewritten. Where a catalog's names have collided, only one of the objects exists.\n"
        "SET client_encoding = 'UTF8';\nBEGIN;\n",
        file);
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        for (uint32_t id = 0; id < names->catalog->count; id++) {
            const uint32_t new_name = renaming->objects[id].name;
            if (new_name != 0 && !is_reference(measured_object(names, id)) &&
                stage_of(measured_object(names, id)) == stage && measured_is_counted(names, id) &&
                !is_inherited(&writer, id))
                write_statement(&writer, id, string_at(&renaming->names, new_name));
        }
    }
    fputs("COMMIT;\n", file);
    string_pool_free(&writer.signatures);
    id_table_free(&writer.members);
}
