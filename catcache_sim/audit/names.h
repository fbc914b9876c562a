/* A catalog's names as a server with one encoding would measure them. Objects are known by index.
 */
#ifndef AUDIT_NAMES_H
#define AUDIT_NAMES_H

#include "audit/encoding.h"
#include "input/catalog/catalog.h"

struct measured_names {
    const struct dataset *catalog;
    struct encoding *encoding;
    uint32_t *lengths;    /* in the encoding; UNSTORABLE for a name that it lacks characters for */
    uint32_t *signatures; /* equal for equal argument types */
    bool *backs_constraint;
};

struct measured_names measure_names(const struct dataset *catalog, struct encoding *encoding);
void measured_names_free(struct measured_names *names);

static inline const struct catalog_object *object_at(const struct measured_names *names,
                                                     uint32_t object)
{
    return &catalog_objects(names->catalog)[object];
}

static inline const char *name_of(const struct measured_names *names, uint32_t object)
{
    return dataset_string(names->catalog, object_at(names, object)->name);
}

/* The index or trigger of a constraint that is listed too is not counted again. */
static inline bool is_audited(const struct measured_names *names, uint32_t object)
{
    return !names->backs_constraint[object];
}

/* Whether the server would raise an error for the name rather than store any of it. */
bool is_refused(const struct measured_names *names, uint32_t object, uint32_t namedatalen);

/* How many bytes of the object's UTF-8 name are stored. */
size_t stored_bytes(const struct measured_names *names, uint32_t object, uint32_t namedatalen);

#endif
