/*
 * What calling a function may do. A body is never run: it is judged by its words, when it is
 * defined. Functions are known by name alone, so overloads share the worst that any of them does.
 */
#ifndef CATALOG_SQL_PARSE_FUNCTIONS_H
#define CATALOG_SQL_PARSE_FUNCTIONS_H

#include "catalog/sql/parse/lexer.h"
#include "support/number_map.h"
#include "support/string_pool.h"

/* From the least to the worst. */
enum function_effect {
    FUNCTION_UNKNOWN,
    FUNCTION_BUILTIN,
    FUNCTION_MAY_CHANGE_ROWS,
    FUNCTION_MAY_CHANGE_NAMES
};

struct known_functions {
    struct string_pool names;
    struct number_map effects;
    struct number_map adds_suffix; /* 1 for each whose body may add one to its argument */
    bool has_builtin;
    bool trigger_may_change_names, event_trigger_may_change_names;
};

/* The body may be NULL, and so may the name of the type that it returns. */
void functions_define(struct known_functions *functions, const char *name, const char *body,
                      const char *result);

/* That takes a while, so it is left until it matters whether a function is known. */
void functions_learn_builtin(struct known_functions *functions);

enum function_effect functions_effect_of(const struct known_functions *functions, const char *name);

/* Whether the token names a function that may add a suffix to what it is given. */
bool functions_adds_suffix(const struct known_functions *functions, const char *sql,
                           struct token name);

/* For text that is not parsed: a body, and an expression of PL/pgSQL. */
bool functions_body_may_change_names(const struct known_functions *functions, const char *body);
bool functions_calls_may_change_names(const struct known_functions *functions, const char *sql);
bool functions_calls_add_suffix(const struct known_functions *functions, const char *sql);

#endif
