/* The driver: finds the command that was asked for, and runs it. */
#include "compare/workers/parts.h"
#include "support/options/command.h"
#include "support/system/process.h"

#include <jansson.h>
#include <locale.h>
#include <pgname/unsized.h>
#include <stdlib.h>
#include <string.h>

extern const struct command record_command, compare_command, servers_command, report_command,
    run_command, replay_command, footprint_command, audit_command, export_command, list_command,
    build_command;

static const struct command *const commands[] = {
    &compare_command, &record_command, &servers_command,   &report_command,
    &run_command,     &replay_command, &footprint_command, &audit_command,
    &export_command,  &list_command,   &build_command,
};

static const struct command *command_named(const char *name)
{
    struct words names = {0};
    for (size_t i = 0; i < LENGTH_OF(commands); i++) {
        if (strcmp(commands[i]->name, name) == 0)
            return commands[i];
        words_add(&names, commands[i]->name);
    }
    fail("unknown command \"%.*s\"; the choices are %s", (int)strcspn(name, "=:"), name,
         words_join(&names, ", "));
}

/* Jansson reports a failed allocation as a missing value, which could pass for a result. */
static void *allocate_for_json(size_t size)
{
    return must_have(malloc(size));
}

int main(int argc, char **argv)
{
    occupy_closed_streams();
    setlocale(LC_CTYPE, "C.UTF-8"); /* for the widths of characters; numbers keep their points */
    json_set_alloc_funcs(allocate_for_json, free);
    interrupts_init();
    if (argc < 2) {
        write_overview(stderr, commands, LENGTH_OF(commands));
        return EXIT_TROUBLE;
    }

    const bool asks_help = strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 ||
                           strcmp(argv[1], "help") == 0;
    if (asks_help && argc > 2) {
        write_help(stdout, command_named(argv[2]));
    } else if (asks_help) {
        write_overview(stdout, commands, LENGTH_OF(commands));
    } else if (strcmp(argv[1], "--version") == 0) {
        puts("catcache_sim " PGNAME_VERSION);
    } else if (strcmp(argv[1], "--manual") == 0) {
        write_manual(stdout, commands, LENGTH_OF(commands));
    } else if (strcmp(argv[1], "--parts-for-make") == 0) {
        const struct words assignments = parts_for_make();
        puts(words_join(&assignments, "\n"));
    } else {
        const struct command *command = command_named(argv[1]);
        const struct arguments arguments = parse_arguments(command, argc - 1, argv + 1);
        if (!has_option(&arguments, OPTION_HELP)) {
            if (!command->writes_folder)
                output_check(option_text(&arguments, OPTION_OUTPUT, NULL));
            const enum exit_status status = command->run(&arguments);
            exit_if_interrupted();
            return (int)status;
        }
        write_help(stdout, command);
    }
    struct output output = output_open(NULL);
    output_close(&output);
    return EXIT_CLEAN;
}
