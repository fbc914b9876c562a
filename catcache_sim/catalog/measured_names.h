/* A catalog's names as a server with one encoding measures them. Objects are known by index. */
#ifndef CATALOG_MEASURED_NAMES_H
#define CATALOG_MEASURED_NAMES_H

#include "catalog/owners.h"
#include "catalog/widths.h"

struct measured_names {
    const struct dataset *catalog;
    struct owners owners;
    struct encoding *encoding;
    uint32_t *lengths;    /* in the encoding; UNSTORABLE for a name that it lacks characters for */
    uint32_t *signatures; /* equal for equal argument types */
    bool *is_repeat;
};

struct measured_names measure_names(const struct dataset *catalog, struct encoding *encoding);

static inline const struct catalog_object *measured_object(const struct measured_names *names,
                                                           uint32_t object)
{
    return &catalog_objects(names->catalog)[object];
}

static inline const char *measured_name(const struct measured_names *names, uint32_t object)
{
    return dataset_string(names->catalog, measured_object(names, object)->name);
}

/* A constraint's index or trigger is not counted again, nor a schema that two inputs list.
 * A name that the server made up always fits. */
static inline bool measured_is_counted(const struct measured_names *names, uint32_t object)
{
    return !names->is_repeat[object];
}

/* That of the object's parent. One that is not known counts as a table. */
enum object_kind measured_parent_kind(const struct measured_names *names, uint32_t object);

/* Why the name is refused whatever its length, or NULL. */
const char *measured_why_reserved(const struct measured_names *names, uint32_t object);

/* Logging in cuts a name at a byte, and so misses one that was cut before a character. */
bool measured_cannot_log_in(const struct measured_names *names, uint32_t object,
                            uint32_t namedatalen);

/* Whether the server would raise an error for the name rather than store any of it. */
bool measured_is_refused(const struct measured_names *names, uint32_t object, uint32_t namedatalen);

/* How many bytes of the object's UTF-8 name are stored. */
size_t measured_stored_bytes(const struct measured_names *names, uint32_t object,
                             uint32_t namedatalen);

#endif
