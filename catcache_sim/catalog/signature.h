#ifndef CATALOG_SIGNATURE_H
#define CATALOG_SIGNATURE_H

#include "support/string_pool.h"

/*
 * Interns one spelling of a function's argument types, so that "INT, varchar(20)" equals
 * "integer,character varying". Every name in it is quoted, so it is safe to put into SQL.
 */
uint32_t canonical_signature(struct string_pool *signatures, const char *arguments);

#endif
