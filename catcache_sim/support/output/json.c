#include "support/output/data.h"

#include "support/fail.h"
#include "support/visible.h"

#include <stdlib.h>

json_t *new_json_report(void)
{
    json_t *json = json_object();
    put_whole(json, "format", 1);
    return json;
}

/* Jansson leaves DEL, the C1 controls and direction marks as they are, but terminals obey them. */
static void dump(FILE *file, json_t *json, size_t flags)
{
    char *dumped = must_have(json_dumps(must_have(json), flags));
    const char *written = dumped;
    const char *at = dumped;
    while (*at != '\0') {
        uint32_t code_point = (unsigned char)*at;
        const size_t bytes = code_point < 0x80 ? 1 : utf8_decode(at, &code_point);
        if (code_point >= 0x7f && is_control_character(code_point)) {
            fprintf(file, "%.*s\\u%04x", (int)(at - written), written, code_point);
            written = at + bytes;
        }
        at += bytes;
    }
    fputs(written, file);
    free(dumped);
    json_decref(json);
}

void write_json(FILE *file, json_t *json)
{
    dump(file, json, JSON_INDENT(1) | JSON_REAL_PRECISION(15));
    fputc('\n', file);
}

void write_json_string(FILE *file, const char *text, size_t length)
{
    if (!is_plain_text(text, length)) {
        dump(file, json_stringn(text, length), JSON_ENCODE_ANY);
        return;
    }
    fputc('"', file);
    fwrite(text, 1, length, file);
    fputc('"', file);
}
