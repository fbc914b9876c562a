#include "support/output/json.h"

#include "support/visible.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* The outermost object's members each get a line, and so does each object in an array. */
static void begin_value(struct json *json, const char *name, bool is_object)
{
    if (json->has_members)
        fputc_unlocked(',', json->file);
    if (json->depth == 1 || (is_object && name == NULL)) {
        fputc_unlocked('\n', json->file);
        for (int i = 0; i < json->depth; i++)
            fputc_unlocked(' ', json->file);
    } else if (json->has_members) {
        fputc_unlocked(' ', json->file);
    }
    json->has_members = true;
    if (name == NULL)
        return;
    fputc_unlocked('"', json->file);
    fputs_unlocked(name, json->file);
    fputs_unlocked("\": ", json->file);
}

static void open_bracket(struct json *json, char bracket)
{
    fputc_unlocked(bracket, json->file);
    json->depth++;
    json->has_members = false;
}

static void close_bracket(struct json *json, char bracket)
{
    fputc_unlocked(bracket, json->file);
    json->depth--;
    json->has_members = true;
}

struct json json_begin(FILE *file)
{
    struct json json = {.file = file};
    open_bracket(&json, '{');
    json_put_whole(&json, "format", JSON_FORMAT);
    return json;
}

void json_end(struct json *json)
{
    fputs_unlocked("\n}\n", json->file);
}

void json_begin_object(struct json *json, const char *name)
{
    begin_value(json, name, true);
    open_bracket(json, '{');
}

void json_end_object(struct json *json)
{
    close_bracket(json, '}');
}

void json_begin_array(struct json *json, const char *name)
{
    begin_value(json, name, false);
    open_bracket(json, '[');
}

void json_end_array(struct json *json)
{
    close_bracket(json, ']');
}

/* JSON lets DEL, the C1 controls and direction marks stand, but terminals obey them. */
static void write_escaped(FILE *file, const char *utf8, size_t length)
{
    for (const char *at = utf8; at < utf8 + length;) {
        uint32_t code_point;
        const size_t bytes = utf8_decode(at, &code_point);
        if (is_control_character(code_point))
            fprintf(file, "\\u%04x", code_point);
        else if (*at == '"' || *at == '\\')
            fprintf(file, "\\%c", *at);
        else
            fwrite_unlocked(at, 1, bytes, file);
        at += bytes > 0 ? bytes : 1;
    }
}

void json_put_start_of_text(struct json *json, const char *name, const char *utf8, size_t length)
{
    begin_value(json, name, false);
    fputc_unlocked('"', json->file);
    if (is_plain_text(utf8, length))
        fwrite_unlocked(utf8, 1, length, json->file);
    else
        write_escaped(json->file, utf8, length);
    fputc_unlocked('"', json->file);
}

void json_put_text(struct json *json, const char *name, const char *text)
{
    if (text != NULL)
        json_put_start_of_text(json, name, as_utf8(text), strlen(text));
    else
        json_put_null(json, name);
}

void json_put_words(struct json *json, const char *name, const struct words *words)
{
    json_begin_array(json, name);
    for (size_t i = 0; i < words->count; i++)
        json_put_text(json, NULL, words->items[i]);
    json_end_array(json);
}

/* A whole one gets its point, so that a field has one type in languages that tell the two apart. */
void json_put_real(struct json *json, const char *name, double value)
{
    char digits[32];
    snprintf(digits, sizeof digits, "%.15g", value);
    begin_value(json, name, false);
    if (isfinite(value))
        fprintf(json->file, "%s%s", digits, strpbrk(digits, ".e") == NULL ? ".0" : "");
    else
        fputs_unlocked("null", json->file);
}

void json_put_count(struct json *json, const char *name, double value)
{
    begin_value(json, name, false);
    if (isfinite(value))
        fprintf(json->file, "%" PRId64, (int64_t)value);
    else
        fputs_unlocked("null", json->file);
}

void json_put_whole(struct json *json, const char *name, uint64_t value)
{
    begin_value(json, name, false);
    fprintf(json->file, "%" PRIu64, value);
}

void json_put_bool(struct json *json, const char *name, bool value)
{
    begin_value(json, name, false);
    fputs_unlocked(value ? "true" : "false", json->file);
}

void json_put_null(struct json *json, const char *name)
{
    begin_value(json, name, false);
    fputs_unlocked("null", json->file);
}
