/* From a file's words for a kind and a subkind to the kind. */
#include "catalog/file/header.h"

#include "support/system/text.h"

#include <string.h>

/* As information_schema, psql and Oracle have them. */
static const struct {
    const char *word;
    enum object_kind kind;
} other_words[] = {
    {"base_table", KIND_TABLE},
    {"user_table", KIND_TABLE},
    {"partition", KIND_TABLE},
    {"partitioned_table", KIND_PARTITIONED_TABLE},
    {"foreign_table", KIND_FOREIGN_TABLE},
    {"materialized_view", KIND_MATERIALIZED_VIEW},
    {"partitioned_index", KIND_INDEX},
    {"composite_type", KIND_COMPOSITE_TYPE},
    {"func", KIND_FUNCTION},
    {"window", KIND_FUNCTION},
    {"proc", KIND_PROCEDURE},
    {"agg", KIND_AGGREGATE},
    {"argument", KIND_PARAMETER},
    {"function_parameter", KIND_PARAMETER},
    {"variadic", KIND_IN_PARAMETER},
    {"in/out", KIND_INOUT_PARAMETER},
    {"user", KIND_ROLE},
    {"statistics_object", KIND_STATISTICS},
    {"server", KIND_FOREIGN_SERVER},
};

/* relkind, contype, and Oracle's constraint_type. */
static const struct {
    const char *letters;
    enum object_kind subject, kind;
} letters[] = {
    {"rt", KIND_TABLE, KIND_TABLE},
    {"p", KIND_TABLE, KIND_PARTITIONED_TABLE},
    {"f", KIND_TABLE, KIND_FOREIGN_TABLE},
    {"v", KIND_TABLE, KIND_VIEW},
    {"m", KIND_TABLE, KIND_MATERIALIZED_VIEW},
    {"iI", KIND_TABLE, KIND_INDEX},
    {"S", KIND_TABLE, KIND_SEQUENCE},
    {"c", KIND_TABLE, KIND_COMPOSITE_TYPE},
    {"pP", KIND_CONSTRAINT, KIND_PRIMARY_KEY},
    {"uU", KIND_CONSTRAINT, KIND_UNIQUE},
    {"x", KIND_CONSTRAINT, KIND_EXCLUSION},
    {"fR", KIND_CONSTRAINT, KIND_FOREIGN_KEY},
    {"cC", KIND_CONSTRAINT, KIND_CHECK},
    {"n", KIND_CONSTRAINT, KIND_NOT_NULL},
};

static bool is_choice_under(enum object_kind base, enum object_kind kind)
{
    const bool is_subkind = kinds[kind].base != kind;
    return is_subkind ? kinds[kind].base == base : base == KIND_NONE;
}

enum object_kind subkind_called(const char *word, enum object_kind base)
{
    for (enum object_kind kind = KIND_NONE + 1; kind < KIND_COUNT; kind++)
        if (is_choice_under(base, kind) && header_word_equals(word, kinds[kind].word))
            return kind;
    return KIND_NONE;
}

enum object_kind kind_called(const char *word, enum object_kind subject)
{
    const enum object_kind proper = subkind_called(word, KIND_NONE);
    if (proper != KIND_NONE)
        return proper;
    for (enum object_kind kind = KIND_NONE + 1; kind < KIND_COUNT; kind++)
        if (header_word_equals(word, kinds[kind].word))
            return kind;
    for (size_t i = 0; i < LENGTH_OF(other_words); i++)
        if (header_word_equals(word, other_words[i].word))
            return other_words[i].kind;
    for (size_t i = 0; i < LENGTH_OF(letters); i++)
        if (letters[i].subject == subject && strlen(word) == 1 &&
            strchr(letters[i].letters, *word) != NULL)
            return letters[i].kind;
    return KIND_NONE;
}

const char *kind_choices_under(enum object_kind base)
{
    struct words words = {0};
    for (enum object_kind kind = KIND_NONE + 1; kind < KIND_COUNT; kind++)
        if (is_choice_under(base, kind) && kinds[kind].scope != SCOPE_SESSION)
            words_add(&words, kinds[kind].word);
    return words.count > 0 ? text_of("are %s", words_join(&words, ", ")) : "is none";
}
