/* What was typed after the subcommand. A bad value ends the program with a message. */
#ifndef SUPPORT_OPTIONS_ARGUMENTS_H
#define SUPPORT_OPTIONS_ARGUMENTS_H

#include "input/source.h"
#include "support/output/document.h"
#include "support/system/output.h"

enum option_id {
#define OPTION(identifier, name, letter, argument, help) OPTION_##identifier,
#include "support/options/options.def"
#undef OPTION
    OPTION_COUNT
};

struct option_info {
    const char *name;
    char letter;          /* or 0 */
    const char *argument; /* or NULL */
    const char *help;
};

extern const struct option_info option_table[OPTION_COUNT];

struct arguments {
    struct words operands;
    struct words
        command; /* what follows --, for a subcommand that has it apart from its operands */
    struct words values[OPTION_COUNT];
    enum format format;
};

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

uint32_t parse_namedatalen(const char *digits);

enum {
    MAX_SIZES = 64
};

/* In the order given, without repeats; by default the five standard sizes. Returns how many. */
size_t chosen_sizes(const struct arguments *arguments, uint32_t sizes[MAX_SIZES]);

static inline struct output open_output(const struct arguments *arguments)
{
    return output_open(option_text(arguments, OPTION_OUTPUT, NULL));
}

struct input_settings chosen_input_settings(const struct arguments *arguments);

/* In the encoding of the options. Refuses an output that would replace it. */
struct source open_input(const struct arguments *arguments, const char *path);

#endif
