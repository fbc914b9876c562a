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
struct json json_begin(FILE *file);
void json_end(struct json *json);

void json_begin_object(struct json *json, const char *name);
void json_end_object(struct json *json);
void json_begin_array(struct json *json, const char *name);
void json_end_array(struct json *json);

/* NULL gives null. Bytes that are not UTF-8, as in a file's name, become question marks. */
void json_put_text(struct json *json, const char *name, const char *text);
void json_put_start_of_text(struct json *json, const char *name, const char *utf8, size_t length);
void json_put_words(struct json *json, const char *name, const struct words *words);

/* These give null for what is no finite number. */
void json_put_real(struct json *json, const char *name, double value);
void json_put_count(struct json *json, const char *name, double value);

void json_put_whole(struct json *json, const char *name, uint64_t value);
void json_put_bool(struct json *json, const char *name, bool value);
void json_put_null(struct json *json, const char *name);

#endif
