#include "catalog/sql/migrations/properties.h"

#include "support/system/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_VALUE = 4096 /* as properties that are made of each other can double at each step */
};

static const struct property *find(const struct property *property, const char *name, size_t length)
{
    while (property != NULL &&
           (strncmp(property->name, name, length) != 0 || property->name[length] != '\0'))
        property = property->earlier;
    return property;
}

void properties_define(struct properties *properties, struct property property)
{
    if (property.name == NULL || property.value == NULL)
        return;
    property.value = properties_expand(properties, property.value);
    const size_t length = strlen(property.value);
    const struct property *first = find(*properties->global, property.name, strlen(property.name));
    const bool first_stays =
        first != NULL && (!first->is_conditional || strlen(first->value) >= length);
    if (first_stays || length > LONGEST_VALUE)
        return;
    const struct property **list = property.is_local ? &properties->local : properties->global;
    struct property *added = allocate_for_good(1, sizeof *added);
    *added = property;
    added->earlier = *list;
    *list = added;
}

/* The one that is named at the start of the text; or NULL. */
static const struct property *property_at(const struct properties *properties, const char *text)
{
    if (!starts_with(text, "${"))
        return NULL;
    const char *name = text + strlen("${");
    const size_t length = strcspn(name, "{}");
    if (name[length] != '}')
        return NULL;
    const struct property *global = find(*properties->global, name, length);
    return global != NULL ? global : find(properties->local, name, length);
}

char *properties_fill(const struct properties *properties, const char *text)
{
    char *expanded;
    size_t length;
    FILE *file = must_have(open_memstream(&expanded, &length));
    for (const char *at = text; *at != '\0'; at++) {
        const struct property *property = property_at(properties, at);
        if (property != NULL) {
            fputs(property->value, file);
            at = strchr(at, '}');
        } else {
            fputc(*at, file);
        }
    }
    if (fclose(file) != 0)
        fail("out of memory");
    return expanded;
}

const char *properties_expand(const struct properties *properties, const char *text)
{
    char *expanded = properties_fill(properties, text);
    const char *lasting = text_of("%s", expanded);
    free(expanded);
    return lasting;
}
