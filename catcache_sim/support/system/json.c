#include "support/system/json.h"

void put(json_t *object, const char *name, json_t *value)
{
    json_object_set_new(object, name, must_have(value));
}

void put_whole(json_t *object, const char *name, uint64_t whole)
{
    put(object, name, json_integer((json_int_t)whole));
}

json_t *text_to_json(const char *text)
{
    return json_string(as_utf8(text));
}

void put_text(json_t *object, const char *name, const char *text)
{
    put(object, name, text_to_json(text));
}

json_t *words_to_json(const struct words *words)
{
    json_t *array = json_array();
    for (size_t i = 0; i < words->count; i++)
        json_array_append_new(array, text_to_json(words->items[i]));
    return array;
}
