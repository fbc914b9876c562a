/* Calls and casts: some take a name in a string, and some functions make objects. */
#ifndef SQL_PARSE_CALLS_H
#define SQL_PARSE_CALLS_H

#include "sql/parse/tree.h"

void add_call(const struct translator *translator, struct action *parent, json_t *call);
void add_cast(const struct translator *translator, struct action *parent, json_t *cast);

/* Remembers whether calling the function could make or change names. The body may be NULL. */
void note_function(struct history *history, const char *name, const char *body);

/* For text that is not parsed: a body, and an expression of PL/pgSQL. */
bool may_make_names(const struct history *history, const char *body);
bool calls_maker_of_names(const struct history *history, const char *sql);

#endif
