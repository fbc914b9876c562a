/* Suggested names as a catalog file, with the old names in its last columns. */
#include "audit/report/report.h"

#include "support/output/document.h"

static const char *name_after(const struct renaming *renaming, uint32_t new_name, const char *old)
{
    return new_name != 0 ? string_at(&renaming->names, new_name) : old;
}

void renaming_write_map(FILE *file, const struct renaming *renaming, bool all)
{
    const struct dataset *catalog = renaming->old->catalog;
    fputs("kind,schema,parent,name,subkind,arguments,old_schema,old_parent,old_name\n", file);
    for (uint32_t id = 0; id < catalog->count; id++) {
        const struct catalog_object *object = &catalog_objects(catalog)[id];
        const struct new_names *renamed = &renaming->objects[id];
        const bool is_wanted =
            renamed->name != 0 || ((all || renamed->has_moved) && !object->is_implied);
        if (!measured_is_counted(renaming->old, id) || !is_wanted)
            continue;
        const char *schema = dataset_string(catalog, object->schema);
        const char *parent = dataset_string(catalog, object->parent);
        const char *name = dataset_string(catalog, object->name);
        const char *const fields[] = {kind_name(object->kind),
                                      name_after(renaming, renamed->schema, schema),
                                      name_after(renaming, renamed->parent, parent),
                                      name_after(renaming, renamed->name, name),
                                      subkind_name(object->kind),
                                      dataset_string(catalog, object->arguments),
                                      schema,
                                      parent,
                                      name};
        write_csv_row(file, fields, LENGTH_OF(fields));
    }
}
