/* Turns the options that name catalogs into what load.h takes. */
#ifndef CATALOG_LOAD_OPTIONS_H
#define CATALOG_LOAD_OPTIONS_H

#include "catalog/load/load.h"
#include "support/options/arguments.h"

struct database_address chosen_database(const struct arguments *arguments);

/* Whether an option names a catalog of the user's, which --builtin does not. */
bool catalog_is_named(const struct arguments *arguments);

/* The operands are paths too. If nothing is named, it asks for standard input or PGDATABASE. */
struct catalog_request chosen_catalog(const struct arguments *arguments);

/* Adds a server's size to rising ones, unless it is there. They need room for it. Returns their
 * count. */
size_t sizes_insert(uint32_t *sizes, size_t count, uint32_t size);

/* Loaded and settled, for a command whose operands are no paths. NULL if no option asks for one. */
struct catalog_input *catalog_load_if_chosen(const struct arguments *arguments);

#endif
