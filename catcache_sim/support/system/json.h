/* Building JSON a member at a time. Each function takes its value over. */
#ifndef SUPPORT_SYSTEM_JSON_H
#define SUPPORT_SYSTEM_JSON_H

#include "support/system/text.h"

#include <jansson.h>

void put(json_t *object, const char *name, json_t *value);
void put_whole(json_t *object, const char *name, uint64_t whole);

/* Bytes that are not UTF-8, as in a file's name, become question marks. */
json_t *text_to_json(const char *text);
void put_text(json_t *object, const char *name, const char *text);
json_t *words_to_json(const struct words *words);

#endif
