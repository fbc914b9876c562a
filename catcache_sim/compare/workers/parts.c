#include "compare/workers/parts.h"

#include "support/system/home.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

static const struct {
    const char *name;
    const char *source_ending; /* NULL if its parts have only flags */
    bool needs_source;
} axes[AXIS_COUNT] = {
    [AXIS_TABLE] = {"table", ".c", true},
    [AXIS_SPLIT_TEST] = {"split_test", NULL, false},
    [AXIS_SMGR_HASH] = {"smgr_hash", ".h", true},
    [AXIS_NAME_HASH] = {"name_hash", ".c", true},
    [AXIS_NAME_STORAGE] = {"name_storage", NULL, false},
    [AXIS_OPERATOR_HASH] = {"operator_hash", NULL, false},
    [AXIS_EVICTION] = {"eviction", ".h", false},
    [AXIS_COMPILER] = {"compiler", NULL, false},
};

static struct {
    struct words names;
    struct part *items;
    const struct part *defaults[AXIS_COUNT];
} known;

const char *axis_name(enum axis axis)
{
    return axes[axis].name;
}

/* Names become folder names and make's words, so only plain ones count. */
struct words config_file_names(const char *extension)
{
    struct dirent **entries;
    const int count = scandir(configs_folder(), &entries, NULL, alphasort);
    if (count < 0)
        fail("cannot read %s: %s", configs_folder(), strerror(errno));
    struct words names = {0};
    for (int i = 0; i < count; i++) {
        const char *file = entries[i]->d_name;
        const size_t stem = strspn(file, NAME_CHARACTERS);
        if (stem > 0 && strcmp(file + stem, extension) == 0)
            words_add(&names, text_of("%.*s", (int)stem, file));
        free(entries[i]);
    }
    free(entries);
    return names;
}

/* Without any comment that follows it, and with one space between its words. */
static const char *value_in(const struct settings *file, const char *name, const char *otherwise)
{
    const char *value = settings_value(file, name, otherwise);
    struct words words = {0};
    words_add_split(&words, text_of("%.*s", (int)strcspn(value, "#"), value), " \t");
    return words_join(&words, " ");
}

static enum axis axis_in(const struct settings *file)
{
    const char *name = value_in(file, "axis", NULL);
    struct words choices = {0};
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
        if (strcmp(axes[axis].name, name) == 0)
            return axis;
        words_add(&choices, axes[axis].name);
    }
    fail("%s: unknown axis \"%s\"; the choices are %s", settings_place(file, "axis"), name,
         words_join(&choices, ", "));
}

static bool is_default_in(const struct settings *file)
{
    const char *answer = value_in(file, "default", "no");
    if (strcmp(answer, "yes") != 0 && strcmp(answer, "no") != 0)
        fail("%s: default must be yes or no, not \"%s\"", settings_place(file, "default"), answer);
    return strcmp(answer, "yes") == 0;
}

/* A source that no build would use must not pass for having been timed. */
static const char *source_in(const struct settings *file, enum axis axis)
{
    const char *source = value_in(file, "source", axes[axis].needs_source ? NULL : "");
    if (*source == '\0' && !axes[axis].needs_source)
        return source;
    const char *place = settings_place(file, "source");
    const char *ending = axes[axis].source_ending;
    if (ending == NULL)
        fail("%s: a part of the axis %s has flags, and no source", place, axes[axis].name);
    const char *dot = strrchr(source, '.');
    const bool is_plain = source[strspn(source, NAME_CHARACTERS "./")] == '\0';
    if (!is_plain || dot == NULL || strcmp(dot, ending) != 0)
        fail("%s: the source must be one %s file, with only letters, digits and _-./ in its path",
             place, ending);
    while (starts_with(source, "./"))
        source += strlen("./");
    return source;
}

static const char *flags_in(const struct settings *file, enum axis axis)
{
    const char *flags = value_in(file, "flags", "");
    const char *backslash = strrchr(flags, '\\');
    if (strchr(flags, '$') != NULL || (backslash != NULL && backslash[1] == '\0'))
        fail("%s: write the flags out on one line, with no $", settings_place(file, "flags"));
    if (axis != AXIS_COMPILER && (starts_with(flags, "-O") || strstr(flags, " -O") != NULL))
        fail("%s: the compiler part would overrule this -O; give it a part with axis = compiler",
             settings_place(file, "flags"));
    return flags;
}

static struct part read_part(const char *name)
{
    const struct settings file = settings_read(text_of("%s/%s.part", configs_folder(), name),
                                               "axis default needs source flags");
    struct part part = {.name = name, .path = file.path, .description = as_utf8(file.comment)};
    part.axis = axis_in(&file);
    part.is_default = is_default_in(&file);
    part.source = source_in(&file, part.axis);
    part.flags = flags_in(&file, part.axis);
    part.needs = value_in(&file, "needs", "");
    if (*part.needs != '\0' && !words_have(&known.names, part.needs))
        fail("%s: there is no part \"%s\"", settings_place(&file, "needs"), part.needs);
    return part;
}

static void note_default(const struct part *part)
{
    const struct part *other = known.defaults[part->axis];
    if (other != NULL)
        fail("%s and %s are both the default %s; take \"default = yes\" out of one", other->path,
             part->path, axis_name(part->axis));
    known.defaults[part->axis] = part;
}

static void read_all_parts(void)
{
    if (known.items != NULL)
        return;
    known.names = config_file_names(".part");
    known.items = allocate_for_good(known.names.count, sizeof *known.items);
    for (size_t i = 0; i < known.names.count; i++) {
        known.items[i] = read_part(known.names.items[i]);
        if (known.items[i].is_default)
            note_default(&known.items[i]);
    }
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
        if (axes[axis].needs_source && known.defaults[axis] == NULL)
            fail("no part in %s is the default %s", configs_folder(), axis_name(axis));
}

struct words part_names(void)
{
    read_all_parts();
    return known.names;
}

const struct part *part_named(const char *name)
{
    const size_t place = choice_among("part", name, part_names());
    return &known.items[place];
}

const struct part *default_part(enum axis axis)
{
    read_all_parts();
    return known.defaults[axis];
}

bool part_changes_all_code(const struct part *part)
{
    struct words flags = {0};
    words_add_split(&flags, part->flags, " ");
    for (size_t i = 0; i < flags.count; i++)
        if (part->axis == AXIS_COMPILER || !starts_with(flags.items[i], "-D"))
            return true;
    return false;
}

struct words parts_for_make(void)
{
    read_all_parts();
    struct words axis_names = {0};
    struct words defaults = {0};
    for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
        words_add(&axis_names, axis_name(axis));
        if (known.defaults[axis] != NULL)
            words_add(&defaults, known.defaults[axis]->name);
    }
    struct words lines = WORDS(text_of("AXES=%s", words_join(&axis_names, " ")),
                               text_of("PARTS=%s", words_join(&known.names, " ")),
                               text_of("DEFAULT_PARTS=%s", words_join(&defaults, " ")));
    for (const struct part *part = known.items; part < known.items + known.names.count; part++) {
        words_add(&lines, text_of("part.%s.axis=%s", part->name, axis_name(part->axis)));
        words_add(&lines, text_of("part.%s.needs=%s", part->name, part->needs));
        words_add(&lines, text_of("part.%s.source=%s", part->name, part->source));
        words_add(&lines, text_of("part.%s.flags=%s", part->name, part->flags));
        if (part_changes_all_code(part))
            words_add(&lines, text_of("part.%s.changes_all_code=yes", part->name));
    }
    return lines;
}
