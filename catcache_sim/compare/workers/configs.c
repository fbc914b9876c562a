#include "compare/workers/configs.h"

#include "support/options/arguments.h"
#include "support/system/home.h"

#include <string.h>
#include <unistd.h>

bool config_has_part(const struct config *config, const char *name)
{
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        if (config->parts[axis] != NULL && strcmp(config->parts[axis]->name, name) == 0)
            return true;
    return false;
}

bool config_is_bounded(const struct config *config)
{
    const struct part *eviction = config->parts[AXIS_EVICTION];
    return eviction != NULL && *eviction->source != '\0';
}

static bool has_what_it_needs(const struct config *config, const struct part *part)
{
    return *part->needs == '\0' || config_has_part(config, part->needs);
}

struct config parse_config(const char *typed)
{
    char *rest = text_of("%s", typed);
    struct config config = {.typed = typed, .namedatalen = parse_namedatalen(strsep(&rest, "+"))};
    for (const char *name; (name = strsep(&rest, "+")) != NULL;) {
        const struct part *part = part_named(name);
        if (config.parts[part->axis] != NULL)
            fail("%s makes no sense: %s and %s are both a choice of %s", typed,
                 config.parts[part->axis]->name, name, axis_name(part->axis));
        config.parts[part->axis] = part;
    }

    const struct config as_typed = config;
    config.canonical = text_of("%u", config.namedatalen);
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
        const struct part *part = as_typed.parts[axis];
        if (part == NULL) {
            const struct part *usual = default_part(axis);
            if (usual != NULL && has_what_it_needs(&as_typed, usual))
                config.parts[axis] = usual;
        } else if (!has_what_it_needs(&as_typed, part)) {
            fail("%s makes no sense: %s is a %s of %s only; try %u+%s+%s", typed, part->name,
                 axis_name(axis), part->needs, config.namedatalen, part->needs, part->name);
        } else if (!part->is_default) {
            config.canonical = text_of("%s+%s", config.canonical, part->name);
        }
    }
    return config;
}

struct words parts_on_axes(const struct config *config, const struct words *used_axes)
{
    struct words names = {0};
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
        const struct part *part = config->parts[axis];
        if (part != NULL && (words_have(used_axes, axis_name(axis)) || part_changes_all_code(part)))
            words_add(&names, part->name);
    }
    return names;
}

void provide_workers(struct words names)
{
    if (runs_in_checkout()) {
        const char *listed = words_join(&names, " ");
        struct words arguments = parts_for_make();
        words_add(&arguments, text_of("WORKERS=%s", listed));
        words_add(&arguments, "workers");
        make_in_checkout(text_of("building %s", listed), &arguments);
        return;
    }
    for (size_t i = 0; i < names.count; i++)
        if (access(text_of("%s/worker", worker_folder(names.items[i])), X_OK) != 0)
            fail("configuration %s is not installed. In the source tree, run it with\n"
                 "  make run CONFIG=%s\nor add it to the installation with\n  make install "
                 "CONFIGS=%s",
                 names.items[i], names.items[i], names.items[i]);
}

struct words study_names(void)
{
    return config_file_names(".study");
}

struct study read_study(const char *name)
{
    choice_among("study", name, study_names());
    const struct settings file =
        settings_read(text_of("%s/%s.study", configs_folder(), name), "question configs workloads");
    struct study study = {.name = name, .question = settings_value(&file, "question", NULL)};
    words_add_split(&study.configs, settings_value(&file, "configs", NULL), " \t");
    words_add_split(&study.workloads, settings_value(&file, "workloads", NULL), " \t");
    if (study.configs.count == 0 || study.workloads.count == 0)
        fail("%s: a study needs configurations and workloads", file.path);
    return study;
}
