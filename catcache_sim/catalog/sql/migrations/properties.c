#include "catalog/sql/migrations/properties.h"

#include "catalog/sql/migrations/changelog.h"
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

void properties_define(struct properties *properties, const struct node *property)
{
    const char *name = node_value(property, "name");
    const char *value = node_value(property, "value");
    if (name == NULL || value == NULL || find(*properties->global, name, strlen(name)) != NULL)
        return;
    value = properties_expand(properties, value);
    if (strlen(value) > LONGEST_VALUE)
        return;
    const char *global = node_value(property, "global");
    const bool is_local = global != NULL && strcasecmp(global, "false") == 0;
    const struct property **list = is_local ? &properties->local : properties->global;
    struct property *added = allocate_for_good(1, sizeof *added);
    *added = (struct property){name, value, *list};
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

const char *properties_expand(const struct properties *properties, const char *text)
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
    const char *lasting = text_of("%s", expanded);
    free(expanded);
    return lasting;
}
