#include "compare/workers/configs.h"

#include "support/options/arguments.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char *const axes[] = {
#define AXIS(name) #name,
#include "compare/workers/axes.def"
#undef AXIS
};

/* Names become folder names and make's words, so only plain ones count. */
static struct words files_ending(const char *extension)
{
    struct dirent **entries;
    const int count = scandir(configs_folder(), &entries, NULL, alphasort);
    if (count < 0)
        fail("cannot read %s: %s", configs_folder(), strerror(errno));
    struct words names = {0};
    for (int i = 0; i < count; i++) {
        const char *file = entries[i]->d_name;
        const size_t stem =
            strspn(file, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");
        if (stem > 0 && strcmp(file + stem, extension) == 0)
            words_add(&names, text("%.*s", (int)stem, file));
        free(entries[i]);
    }
    free(entries);
    return names;
}

struct words part_names(void)
{
    return files_ending(".part");
}

struct settings read_part(const char *name)
{
    choice_among("part", name, part_names());
    return settings_read(text("%s/%s.part", configs_folder(), name),
                         "axis default needs source flags");
}

static size_t axis_of(const struct settings *part)
{
    const char *axis = setting(part, "axis", NULL);
    struct words known = {0};
    for (size_t i = 0; i < LENGTH_OF(axes); i++) {
        if (strcmp(axes[i], axis) == 0)
            return i;
        words_add(&known, axes[i]);
    }
    fail("%s: unknown axis \"%s\"; the choices are %s", part->path, axis, words_join(&known, ", "));
}

static bool is_default(const struct settings *part)
{
    return strcmp(setting(part, "default", ""), "yes") == 0;
}

/* NULL if the axis has no meaning beside the chosen parts. */
static const char *default_part(size_t axis, const struct words *chosen)
{
    const struct words names = part_names();
    for (size_t i = 0; i < names.count; i++) {
        const struct settings part = read_part(names.items[i]);
        const char *needed = setting(&part, "needs", "");
        if (is_default(&part) && axis_of(&part) == axis &&
            (*needed == '\0' || words_have(chosen, needed)))
            return names.items[i];
    }
    return NULL;
}

struct config parse_config(const char *typed)
{
    char *rest = text("%s", typed);
    struct config config = {.typed = typed, .namedatalen = parse_namedatalen(strsep(&rest, "+"))};
    struct words names = {0};
    const char *chosen[LENGTH_OF(axes)] = {0};
    struct settings parts[LENGTH_OF(axes)];
    for (const char *name; (name = strsep(&rest, "+")) != NULL; words_add(&names, name)) {
        const struct settings part = read_part(name);
        const size_t axis = axis_of(&part);
        if (chosen[axis] != NULL)
            fail("%s makes no sense: %s and %s are both a choice of %s", typed, chosen[axis], name,
                 axes[axis]);
        chosen[axis] = name;
        parts[axis] = part;
    }

    config.canonical = text("%u", config.namedatalen);
    for (size_t axis = 0; axis < LENGTH_OF(axes); axis++) {
        const char *name = chosen[axis] != NULL ? chosen[axis] : default_part(axis, &names);
        if (name != NULL)
            words_add(&config.parts, name);
        if (chosen[axis] == NULL)
            continue;
        const char *needed = setting(&parts[axis], "needs", "");
        if (*needed != '\0' && !words_have(&names, needed))
            fail("%s makes no sense: %s is a %s of %s only; try %u+%s+%s", typed, chosen[axis],
                 axes[axis], needed, config.namedatalen, needed, chosen[axis]);
        if (!is_default(&parts[axis]))
            config.canonical = text("%s+%s", config.canonical, chosen[axis]);
    }
    return config;
}

/* A part's flags go to the whole worker, so any but a macro may affect everything. */
static bool has_general_flags(const struct settings *part)
{
    struct words flags = {0};
    words_add_split(&flags, setting(part, "flags", ""), " \t");
    for (size_t i = 0; i < flags.count; i++)
        if (strncmp(flags.items[i], "-D", 2) != 0)
            return true;
    return false;
}

struct words parts_on_axes(const struct config *config, const struct words *used_axes)
{
    struct words names = {0};
    for (size_t i = 0; i < config->parts.count; i++) {
        const struct settings part = read_part(config->parts.items[i]);
        if (words_have(used_axes, axes[axis_of(&part)]) || has_general_flags(&part))
            words_add(&names, config->parts.items[i]);
    }
    return names;
}

struct words study_names(void)
{
    return files_ending(".study");
}

struct study read_study(const char *name)
{
    choice_among("study", name, study_names());
    const struct settings file =
        settings_read(text("%s/%s.study", configs_folder(), name), "question configs workloads");
    struct study study = {.name = name, .question = setting(&file, "question", NULL)};
    words_add_split(&study.configs, setting(&file, "configs", NULL), " \t");
    words_add_split(&study.workloads, setting(&file, "workloads", NULL), " \t");
    if (study.configs.count == 0 || study.workloads.count == 0)
        fail("%s: a study needs configurations and workloads", file.path);
    return study;
}
