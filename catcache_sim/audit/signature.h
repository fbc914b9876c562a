#ifndef AUDIT_SIGNATURE_H
#define AUDIT_SIGNATURE_H

#include "support/string_pool.h"

/*
 * Interns one spelling of a function's argument types, so that "INT, varchar(20)" equals
 * "integer,character varying". Built-in aliases are known; a user's types are taken as written.
 */
uint32_t canonical_signature(struct string_pool *signatures, const char *arguments);

#endif
