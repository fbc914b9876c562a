/*
 * Writes JSON as it goes: as a tree, the report on a million names would not fit the memory. Within
 * an array, a value's name is NULL.
 */
#ifndef SUPPORT_OUTPUT_JSON_H
#define SUPPORT_OUTPUT_JSON_H

#include "support/system/text.h"

#include <stdio.h>

enum {
    JSON_FORMAT = 1
};

struct json {
    FILE *file;
    int depth;
    bool has_members; /* the innermost object or array */
};

/* Opens the outermost object, with its "format". */
struct json begin_json(FILE *file);
void end_json(struct json *json);

void begin_object(struct json *json, const char *name);
void end_object(struct json *json);
void begin_array(struct json *json, const char *name);
void end_array(struct json *json);

/* NULL gives null. Bytes that are not UTF-8, as in a file's name, become question marks. */
void put_text(struct json *json, const char *name, const char *text);
void put_start_of_text(struct json *json, const char *name, const char *utf8, size_t length);
void put_words(struct json *json, const char *name, const struct words *words);

/* These give null for what is no finite number. */
void put_real(struct json *json, const char *name, double value);
void put_count(struct json *json, const char *name, double value);

void put_whole(struct json *json, const char *name, uint64_t value);
void put_bool(struct json *json, const char *name, bool value);
void put_null(struct json *json, const char *name);

#endif
