/* The build command: makes workers ahead of time. */
#include "compare/workers/configs.h"
#include "support/options/command.h"
#include "support/system/home.h"

static void add_configs(struct words *canonical, const struct words *typed)
{
    for (size_t i = 0; i < typed->count; i++)
        words_add_once(canonical, parse_config(typed->items[i]).canonical);
}

static enum exit_status build(const struct arguments *arguments)
{
    struct words names = {0};
    struct words folders = {0};
    add_configs(&names, &arguments->operands);
    const struct words *studies = &arguments->values[OPTION_STUDY];
    for (size_t i = 0; i < studies->count; i++) {
        const struct study study = read_study(studies->items[i]);
        add_configs(&names, &study.configs);
    }
    if (names.count == 0)
        fail("name a configuration or a --study to build");
    provide_workers(names);

    for (size_t i = 0; i < names.count; i++)
        words_add(&folders, worker_folder(names.items[i]));
    struct output output = open_output(arguments);
    write_words(output.file, arguments->format, "configs",
                arguments->format == FORMAT_JSON ? &names : &folders);
    output_close(&output);
    return EXIT_CLEAN;
}

const struct command build_command = {
    .name = "build",
    .operands = "[CONFIG]... ",
    .summary = "Build workers ahead of time, and print their folders",
    .most_operands = SIZE_MAX,
    .options = TAKES(STUDY),
    .formats = WRITES(TEXT) | WRITES(JSON),
    .examples = "build 128 512+full\nbuild --study ffactor",
    .run = build,
};
