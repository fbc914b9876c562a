/* Drizzle and sqitch, which list their migrations in a plan. */
#include "catalog/sql/migrations/internal.h"

#include "input/lines.h"

#include <jansson.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct migration *migrations_add_listed(struct migrations *migrations, const char *path)
{
    return migrations_add(
        migrations, path,
        access(path, F_OK) == 0 ? NULL : "its tool's plan lists this file, which is not there");
}

void drizzle_follow_plan(const struct plan *plan)
{
    json_error_t error;
    json_t *journal = json_loads(read_whole_text(source_from_file(plan->path)), 0, &error);
    const json_t *entries = json_object_get(journal, "entries");
    if (!json_is_array(entries))
        fail("%s:%d: this is no journal of migrations: %s", plan->path,
             journal == NULL && error.line > 0 ? error.line : 1,
             journal == NULL ? error.text : "it has no entries");
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const char *tag = json_string_value(json_object_get(json_array_get(entries, i), "tag"));
        migrations_add_listed(plan->migrations,
                              text_of("%s%s.sql", plan->folder->path, tag != NULL ? tag : ""));
    }
    json_decref(journal);
}

/* The first word of each line: a change, or a tag with its @. Other lines give an empty one. */
static struct words sqitch_entries(const char *plan)
{
    struct words lines = {0};
    words_add_split(&lines, read_whole_text(source_from_file(plan)), "\n");
    for (size_t i = 0; i < lines.count; i++) {
        const char *start = lines.items[i] + strspn(lines.items[i], " \t+-");
        lines.items[i] = text_of("%.*s", (int)strcspn(start, " \t#%"), start);
    }
    return lines;
}

/* A change that was reworked later keeps its old script under a tag that lies between the two. */
static const char *tag_of_script(const struct folder *folder, const struct words *entries,
                                 size_t change)
{
    const char *name = entries->items[change];
    size_t rework = change + 1;
    while (rework < entries->count && strcmp(entries->items[rework], name) != 0)
        rework++;
    if (rework == entries->count)
        return "";
    for (size_t tag = rework - 1; tag > change; tag--) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%sdeploy/%s%s.sql", folder->path, name, entries->items[tag]);
        if (*entries->items[tag] == '@' && access(path, F_OK) == 0)
            return entries->items[tag];
    }
    return "";
}

void sqitch_follow_plan(const struct plan *plan)
{
    const struct folder *folder = plan->folder;
    const struct words entries = sqitch_entries(plan->path);
    for (size_t i = 0; i < entries.count; i++) {
        const char *change = entries.items[i];
        if (*change != '\0' && *change != '@')
            migrations_add_listed(plan->migrations,
                                  text_of("%sdeploy/%s%s.sql", folder->path, change,
                                          tag_of_script(folder, &entries, i)));
    }
}
