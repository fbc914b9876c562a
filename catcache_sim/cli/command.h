/* Subcommands and their arguments. Bad usage ends the program with a message. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "report/formats/document.h"
#include "support/system/output.h"

enum option_id {
#define OPTION(identifier, name, argument, help) OPTION_##identifier,
#include "cli/options.def"
#undef OPTION
    OPTION_COUNT
};

#define TAKES(identifier) (UINT64_C(1) << OPTION_##identifier)
#define TAKES_A_CATALOG (TAKES(CATALOG) | TAKES(DBNAME) | TAKES(BUILTIN) | TAKES(ENCODING))
#define TAKEN_BY_ALL (TAKES(FORMAT) | TAKES(OUTPUT) | TAKES(HELP))

#define WRITES(format) (1U << FORMAT_##format)
#define WRITES_DOCUMENTS (WRITES(TEXT) | WRITES(JSON) | WRITES(MARKDOWN) | WRITES(HTML))

struct arguments {
    struct words operands;
    struct words values[OPTION_COUNT];
    enum format format;
};

struct command {
    const char *name, *operands, *summary;
    size_t least_operands, most_operands;
    uint64_t options;
    unsigned formats;
    const char *examples; /* a line each, without the program's name */
    enum exit_status (*run)(const struct arguments *arguments);
};

extern const struct command run_command, compare_command, report_command, replay_command,
    footprint_command, audit_command, export_command, list_command, build_command;

struct option_info {
    const char *name, *argument, *help;
};

extern const struct option_info options[OPTION_COUNT];

struct arguments parse_arguments(const struct command *command, int count, char **words);
const char *format_choices(const struct command *command);

static inline bool has_option(const struct arguments *arguments, enum option_id option)
{
    return arguments->values[option].count > 0;
}

/* The last value given, or `otherwise`. */
const char *option_text(const struct arguments *arguments, enum option_id option,
                        const char *otherwise);
uint32_t option_whole(const struct arguments *arguments, enum option_id option, uint32_t least,
                      uint32_t most, uint32_t otherwise);

/* 2 or 2% gives 0.02. The bounds and the default are in percent. */
double option_share(const struct arguments *arguments, enum option_id option, double least,
                    double most, double otherwise);

static inline struct output open_output(const struct arguments *arguments)
{
    return output_open(option_text(arguments, OPTION_OUTPUT, NULL));
}

/* Refuses an output that would replace this input. */
void protect_input(const struct arguments *arguments, const char *path);

void write_help(FILE *file, const struct command *command);
void write_overview(FILE *file, const struct command *const *commands, size_t count);
void write_manual(FILE *file, const struct command *const *commands, size_t count);

#endif
