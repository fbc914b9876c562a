/* Names that a server refuses at any size. */
#ifndef CATALOG_RESERVED_H
#define CATALOG_RESERVED_H

#include "catalog/kinds.h"

/* Why an object cannot be created under this name, or NULL. The server's own objects pass. */
const char *why_reserved(enum object_kind kind, enum object_kind parent, const char *name);

#endif
