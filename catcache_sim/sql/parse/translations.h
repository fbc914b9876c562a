/* For each type of statement, what turns its fields into actions. */
#ifndef SQL_PARSE_TRANSLATIONS_H
#define SQL_PARSE_TRANSLATIONS_H

#include "sql/parse/tree.h"

struct translation {
    const char *type;
    void (*translate)(const struct translator *translator, json_t *fields);
};

/* Each ends with a NULL type. */
extern const struct translation table_translations[];
extern const struct translation creation_translations[];
extern const struct translation change_translations[];
extern const struct translation session_translations[];
extern const struct translation block_translations[];

/* These take the statements that differ only in their kind. They return whether it was one. */
bool translate_plain_creation(const struct translator *translator, const char *type,
                              json_t *fields);

/* For statements that stand within others. */
void translate_statement(const struct translator *translator, json_t *node);

/* With the translator's history, file, depth and holder, at this line. */
void translate_text(const struct translator *outer, uint32_t line, const char *sql);

void translate_select_into(const struct translator *translator, json_t *node, json_t *into);

/* From a list of types or of parameters. Outputs are no part of it. */
void add_signature(const struct translator *translator, struct action *action, json_t *arguments);

#endif
