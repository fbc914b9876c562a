/* The columns of a catalog file, and what other systems call them. */
#ifndef CATALOG_FILE_HEADER_H
#define CATALOG_FILE_HEADER_H

#include "catalog/kinds.h"
#include "catalog/objects.h"

#include <stddef.h>
#include <stdint.h>

enum catalog_column {
    COLUMN_KIND,
    COLUMN_SCHEMA,
    COLUMN_PARENT,
    COLUMN_NAME,
    COLUMN_SUBKIND,
    COLUMN_ARGUMENTS,
    COLUMN_COLUMNS,
    COLUMN_TOAST,
    COLUMN_EXTRA_BYTES,
    COLUMN_INHERITS,
    COLUMN_EXTENSION,
    COLUMN_UNREADABLE,
    COLUMN_FINDING,
    COLUMN_AT_SIZES,
    COLUMN_FIRST_FIGURE,
    COLUMN_COUNT = COLUMN_FIRST_FIGURE + FIGURE_COUNT
};

extern const char *const catalog_column_names[COLUMN_COUNT];

#define NO_FIELD SIZE_MAX

struct header {
    size_t field_count, known_count;
    size_t field_of[COLUMN_COUNT];
    size_t column_field; /* in a table of indexes or constraints, that of their columns' names */
    enum object_kind subject; /* what a row is, unless it has a kind of its own */
    bool names_subject;       /* as table_name does, and name does not */
    bool is_like_oracle;      /* whose "owner" is a schema */
    bool doubts_kind;         /* its column, such as "type", may mean something else */
    bool repeats_objects;     /* as when an index has a row for each of its columns */
    const char *repeated;     /* a column that is there twice */
};

struct header header_of(const char *const *items, size_t count);

static inline bool header_has_names(const struct header *header)
{
    return header->field_count > 0 && header->field_of[COLUMN_NAME] != NO_FIELD;
}

/* `alone`: whether it heads a column even with none beside it, and so is no likely name. */
bool header_knows_word(const char *word, bool alone);

/* Whether the field is used, or is one that our own reports add. */
bool header_understands(const struct header *header, size_t field, const char *word);

/* Ignores case, and takes a space or a hyphen for an underscore. */
bool header_word_equals(const char *word, const char *keyword);

/* From a file's words for a kind and a subkind to the kind. */

/* `subject` decides what a single letter means. These give KIND_NONE for an unknown word. */
enum object_kind kind_called(const char *word, enum object_kind subject);
enum object_kind subkind_called(const char *word, enum object_kind base);

/* For a message: "are a, b" or "is none". With KIND_NONE, of the kinds proper. */
const char *kind_choices_under(enum object_kind base);

#endif
