/* What the SQL so far has taught the parser, and the history that it adds to. */
#ifndef CATALOG_SQL_PARSE_CONTEXT_H
#define CATALOG_SQL_PARSE_CONTEXT_H

#include "catalog/sql/parse/functions.h"
#include "catalog/sql/parse/history.h"
#include "catalog/sql/parse/includes.h"
#include "catalog/sql/parse/tool_table.h"

struct parse_context {
    struct history history;
    struct includes includes;
    struct known_functions functions;
    struct tool_table tool_table;
    const struct property *properties; /* the global ones of SQL that no changelog lists */
    bool has_placeholders;
    bool may_have_own_types; /* so that a type's name does not give another dialect away */
    size_t foreign_lines;    /* that seem to, in SQL that parses */
};

/* With NULL for the settings, no include is followed. */
static inline void parse_context_init(struct parse_context *context,
                                      const struct input_settings *settings)
{
    *context = (struct parse_context){0};
    includes_init(&context->includes, settings);
    string_pool_init(&context->functions.names);
    string_pool_init(&context->tool_table.values);
}

#endif
