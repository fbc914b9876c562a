/* A function's argument types, as catalog files write them and as the server compares them. */
#ifndef CATALOG_SIGNATURE_H
#define CATALOG_SIGNATURE_H

#include "support/string_pool.h"

#include <stdbool.h>
#include <string.h>

struct argument_type {
    const char *schema; /* or NULL */
    const char *name;
    bool is_array;
};

/* The next input's type, whose strings go into `room` until the next call. False at the end. */
bool signature_next_type(const char **arguments, char *room, struct argument_type *type);

/* _int4 is the name of int4[]. */
static inline bool may_name_array(const char *name)
{
    return name[0] == '_' && name[1] != '\0';
}

/* In double quotes, with no terminator. Returns the new end. */
char *signature_append_quoted(char *end, const char *name);

static inline size_t argument_room(const char *arguments)
{
    return 2 * strlen(arguments) + 4;
}

/*
 * Interns one spelling of a function's argument types, so that "INT, varchar(20)" equals
 * "integer,character varying". Every name in it is quoted, so it is safe to put into SQL.
 */
uint32_t signature_intern(struct string_pool *signatures, const char *arguments);

#endif
