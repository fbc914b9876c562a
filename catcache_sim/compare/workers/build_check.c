#include "compare/workers/build_check.h"

#include <inttypes.h>
#include <string.h>

/* In a list of flags, worker.mk puts this between the user's and the parts'. */
#define PARTS_FLAGS_MARK "|parts|"

/* A header is included by its path below catcache_sim. */
static const char *below_simulator(const char *path)
{
    return starts_with(path, "catcache_sim/") ? path + strlen("catcache_sim/") : path;
}

static const char *source_difference(const struct worker_build *build, enum axis axis,
                                     const char *wanted)
{
    const char *start = text_of("%s ", axis_name(axis));
    struct words built = {0};
    for (size_t i = 0; i < build->sources.count; i++)
        if (starts_with(build->sources.items[i], start))
            words_add(&built, below_simulator(build->sources.items[i] + strlen(start)));
    const char *sources = words_join(&built, " and ");
    if (strcmp(sources, below_simulator(wanted)) == 0)
        return NULL;
    return text_of("its %s is %s, not %s", axis_name(axis), *sources != '\0' ? sources : "none",
                   *wanted != '\0' ? below_simulator(wanted) : "none");
}

static const char *flags_difference(const char *code, const struct words *built,
                                    const struct words *wanted)
{
    if (built->count != 1)
        return text_of("its %s was not all compiled alike", code);
    const char *mark = strstr(built->items[0], PARTS_FLAGS_MARK);
    const char *flags = mark != NULL ? mark + strlen(PARTS_FLAGS_MARK) : "";
    flags += strspn(flags, " ");
    if (strcmp(flags, words_join(wanted, " ")) == 0)
        return NULL;
    return text_of("its %s has the flags \"%s\", not \"%s\"", code, flags, words_join(wanted, " "));
}

const char *build_difference(const struct worker_build *build, const struct config *config)
{
    if (strcmp(build->config, config->canonical) != 0 || build->namedatalen != config->namedatalen)
        return text_of("it is %s, with names of %" PRIu64 " bytes", build->config,
                       build->namedatalen);

    struct words model_flags = {0};
    struct words library_flags = {0};
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
        const struct part *part = config->parts[axis];
        const char *difference = source_difference(build, axis, part != NULL ? part->source : "");
        if (difference != NULL)
            return difference;
        if (part == NULL || *part->flags == '\0')
            continue;
        words_add(&model_flags, part->flags);
        if (part_changes_all_code(part))
            words_add(&library_flags, part->flags);
    }
    const char *difference = flags_difference("model", &build->model_flags, &model_flags);
    if (difference != NULL)
        return difference;
    return flags_difference("library", &build->library_flags, &library_flags);
}

/* Only the last -O counts. */
const char *build_flags(const struct worker_build *build)
{
    struct words given = {0};
    words_add_split(&given, build->model_flags.items[0], " ");
    size_t last_level = 0;
    for (size_t i = 0; i < given.count; i++)
        if (starts_with(given.items[i], "-O"))
            last_level = i;
    struct words shown = {0};
    for (size_t i = 0; i < given.count; i++) {
        const bool is_overruled = starts_with(given.items[i], "-O") && i != last_level;
        if (!is_overruled && strcmp(given.items[i], PARTS_FLAGS_MARK) != 0)
            words_add(&shown, given.items[i]);
    }
    return as_utf8(words_join(&shown, " "));
}
