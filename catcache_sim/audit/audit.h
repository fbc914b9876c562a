/* Which of a catalog's names a server would cut, refuse or confuse. Objects are known by index. */
#ifndef AUDIT_AUDIT_H
#define AUDIT_AUDIT_H

#include "audit/encoding.h"
#include "input/catalog/catalog.h"

/* Where a name must be unique. */
enum scope {
    SCOPE_SCHEMA, /* relations, types, or both */
    SCOPE_FUNCTIONS,
    SCOPE_COLUMNS,
    SCOPE_LABELS,
    SCOPE_CONSTRAINTS,
    SCOPE_TRIGGERS,
    SCOPE_SCHEMAS,
    SCOPE_ROLES,
    SCOPE_DATABASES
};

struct ids {
    uint32_t *items;
    size_t count, capacity;
};

struct clash {
    uint32_t first, count; /* in the list's members */
    enum scope scope;
    const char *silently_by; /* the clause under which it raises no error, or NULL */
};

struct clashes {
    struct clash *items;
    size_t count, capacity;
    struct ids members;
};

/* One catalog in one encoding. */
struct audit {
    const struct dataset *catalog;
    struct encoding *encoding;
    uint32_t *lengths; /* in the encoding; UNSTORABLE for a name that it lacks characters for */
    bool *twins;
    uint32_t *signatures; /* of functions */
    size_t objects;
    struct clashes duplicates; /* equal at any size */
    uint32_t size_without_cut,
        size_without_collision; /* either may be larger than a server can be */
};

struct size_findings {
    uint32_t namedatalen;
    size_t truncated;
    struct clashes collisions;
    struct ids harmless, refused;
};

struct audit audit_begin(const struct dataset *catalog, struct encoding *encoding);
void audit_free(struct audit *audit);

struct size_findings audit_size(const struct audit *audit, uint32_t namedatalen);
void size_findings_free(struct size_findings *findings);

/* The names that fill a server of this size, and so may have been longer. The caller frees them. */
struct ids names_that_look_cut(const struct audit *audit, uint32_t namedatalen);

/* How many bytes of the object's UTF-8 name are stored. */
size_t stored_bytes(const struct audit *audit, uint32_t object, uint32_t namedatalen);

static inline const char *name_of(const struct audit *audit, uint32_t object)
{
    return dataset_string(audit->catalog, catalog_objects(audit->catalog)[object].name);
}

/* The index or trigger of a constraint that is listed too is not counted again. */
static inline bool is_audited(const struct audit *audit, uint32_t object)
{
    return !audit->twins[object] || catalog_objects(audit->catalog)[object].kind == KIND_CONSTRAINT;
}

void ids_add(struct ids *ids, uint32_t id);

/* A size of 0 finds duplicates. With `clashes` NULL, it only says whether there are any. */
bool find_clashes(const struct audit *audit, uint32_t namedatalen, struct clashes *clashes);

#endif
