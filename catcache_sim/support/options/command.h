/* A subcommand, and the reading of its command line. Bad usage ends the program with a message. */
#ifndef SUPPORT_OPTIONS_COMMAND_H
#define SUPPORT_OPTIONS_COMMAND_H

#include "support/options/arguments.h"

#define TAKES(identifier) (UINT64_C(1) << OPTION_##identifier)
#define TAKES_A_DATABASE                                                                           \
    (TAKES(DBNAME) | TAKES(HOST) | TAKES(PORT) | TAKES(USERNAME) | TAKES(NO_PASSWORD))
#define TAKES_A_CATALOG                                                                            \
    (TAKES(CATALOG) | TAKES_A_DATABASE | TAKES(BUILTIN) | TAKES(ENCODING) | TAKES(FOLD))

#define WRITES(format) (1U << FORMAT_##format)
#define WRITES_DOCUMENTS (WRITES(TEXT) | WRITES(JSON) | WRITES(MARKDOWN) | WRITES(HTML))

struct command {
    const char *name, *operands, *summary;
    size_t least_operands, most_operands;
    bool takes_command; /* after --, besides its operands */
    uint64_t options;
    const char *own_help[OPTION_COUNT]; /* for options that mean something else here */
    unsigned formats;
    bool writes_folder;   /* which -o then names */
    const char *examples; /* a line each, without the program's name */
    enum exit_status (*run)(const struct arguments *arguments);
};

bool takes_option(const struct command *command, enum option_id option);
const char *format_choices(const struct command *command);
struct arguments parse_arguments(const struct command *command, int count, char **words);

/* --help and the manual page, both made from the commands' own descriptions. */

void write_help(FILE *file, const struct command *command);
void write_overview(FILE *file, const struct command *const *commands, size_t count);
void write_manual(FILE *file, const struct command *const *commands, size_t count);

#endif
