/* A database's named objects: a dataset of struct catalog_object. */
#ifndef CATALOG_OBJECTS_H
#define CATALOG_OBJECTS_H

#include "catalog/kinds.h"
#include "support/dataset.h"

enum toast {
    TOAST_UNKNOWN,
    TOAST_NO,
    TOAST_YES
};

/* What the footprint wants to know besides the names. docs/formats.md says what each counts. */
enum figure {
    FIGURE_STATISTICS_BYTES,
    FIGURE_DEFINITION_BYTES,
    FIGURE_TREE_BYTES,
    FIGURE_DROPPED_COLUMNS,
    FIGURE_INTERNAL_TRIGGERS,
    FIGURE_SUPPORT_FUNCTIONS,
    FIGURE_COUNT
};

#define HIDDEN_FIGURE UINT32_MAX /* the server did not show it to the user who exported */
#define HIDDEN_FIGURE_WORD "hidden"

struct object_details {
    uint32_t figures[FIGURE_COUNT];
    uint16_t columns;      /* of an index; 0 if unknown */
    uint16_t extra_bytes;  /* of privileges, options and a partition bound in its pg_class row */
    uint8_t toast;         /* an enum toast */
    uint8_t known_figures; /* a bit for each */
    bool knows_extra_bytes;
};

static inline bool knows_figure(const struct object_details *details, enum figure figure)
{
    return (details->known_figures >> figure & 1) != 0;
}

struct catalog_object {
    uint32_t schema, parent, name, arguments; /* strings */
    uint32_t inherits, extension, file;       /* strings too */
    uint32_t line;                            /* 0 in a live database */
    struct object_details details;
    uint8_t kind;            /* an enum object_kind */
    bool is_from_sql;        /* a name in a history, which has its own way to find conflicts */
    bool is_implied;         /* not listed, but named as the schema or the parent of what is */
    bool is_made_up : 1;     /* by the server, to fit */
    bool may_be_missing : 1; /* at the end of a history */
    bool is_in_conflict : 1; /* in a history */
};

static inline const struct catalog_object *catalog_objects(const struct dataset *catalog)
{
    return catalog->records;
}

/* SQL uses the name here, and does not declare it. */
static inline bool is_reference(const struct catalog_object *object)
{
    return object->is_from_sql && object->is_implied;
}

static inline const struct kind_info *kind_of(const struct catalog_object *object)
{
    return &kinds[object->kind];
}

/* A schema is its own. NULL for what is in none, such as a role. */
static inline const char *schema_of(const struct dataset *catalog,
                                    const struct catalog_object *object)
{
    if (object->kind == KIND_SCHEMA)
        return dataset_string(catalog, object->name);
    if (!scopes[kind_of(object)->scope].by_schema)
        return NULL;
    return object->schema != 0 ? dataset_string(catalog, object->schema) : "public";
}

/* The one way in which objects get into a catalog, whatever they were read from. */

/* Names are UTF-8, whole, and without SQL's quotes. NULL counts as empty. */
struct new_object {
    enum object_kind kind;
    const char *schema, *parent, *name, *arguments;
    const char *inherits; /* the table of which it is a child or a partition */
    const char *extension;
    uint32_t file; /* from catalog_file */
    uint32_t line;
    bool is_from_sql, is_implied;
    const char *findings; /* of a row that an audit wrote; it is not stored with the object */
    struct object_details details;
};

void catalog_init(struct dataset *catalog);

uint32_t catalog_file(struct dataset *catalog, const char *name);

/* Returns NULL, or why the object was not added. */
const char *catalog_add(struct dataset *catalog, const struct new_object *object);

#endif
