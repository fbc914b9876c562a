/* From a file's words for a kind and a subkind to the kind. */
#ifndef CATALOG_FILE_KIND_WORDS_H
#define CATALOG_FILE_KIND_WORDS_H

#include "catalog/kinds.h"

/* `subject` decides what a single letter means. These give KIND_NONE for an unknown word. */
enum object_kind kind_called(const char *word, enum object_kind subject);
enum object_kind subkind_called(const char *word, enum object_kind base);

/* For a message: "are a, b" or "is none". With KIND_NONE, of the kinds proper. */
const char *choices_under(enum object_kind base);

#endif
