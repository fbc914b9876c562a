#include "cli/command.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    FIRST_LONG_OPTION = 256
};

const struct option_info options[] = {
#define OPTION(identifier, name, argument, help) {name, argument, help},
#include "cli/options.def"
#undef OPTION
};

static const char *const format_names[FORMAT_COUNT] = {"text", "json", "markdown",
                                                       "html", "csv",  "svg"};

const char *format_choices(const struct command *command)
{
    struct words names = {0};
    for (enum format format = 0; format < FORMAT_COUNT; format++)
        if (command->formats >> format & 1)
            words_add(&names, format_names[format]);
    return words_join(&names, ", ");
}

/* Without --format, the output file's extension decides. */
static enum format choose_format(const struct command *command, const struct arguments *arguments)
{
    const char *extension = strrchr(option_text(arguments, OPTION_OUTPUT, ""), '.');
    const char *name =
        option_text(arguments, OPTION_FORMAT, extension != NULL ? extension + 1 : "");
    for (enum format format = 0; format < FORMAT_COUNT; format++)
        if ((command->formats >> format & 1) &&
            (strcmp(name, format_names[format]) == 0 ||
             (format == FORMAT_MARKDOWN && strcmp(name, "md") == 0)))
            return format;
    if (has_option(arguments, OPTION_FORMAT))
        fail("%s has no format \"%s\"; the choices are %s", command->name, name,
             format_choices(command));
    return FORMAT_TEXT;
}

struct arguments parse_arguments(const struct command *command, int count, char **words)
{
    struct option known[OPTION_COUNT + 1] = {{0}}, *next = known;
    for (int id = 0; id < OPTION_COUNT; id++)
        if ((command->options | TAKEN_BY_ALL) >> id & 1)
            *next++ = (struct option){options[id].name,
                                      options[id].argument ? required_argument : no_argument, NULL,
                                      FIRST_LONG_OPTION + id};

    struct arguments arguments = {0};
    const char *letters = command->options & TAKES(DBNAME) ? ":ho:d:" : ":ho:";
    for (int found; (found = getopt_long(count, words, letters, known, NULL)) != -1;) {
        /* A value is not repeated in these messages: it may be a connection string. */
        const char *word = found == '?' && optopt > 0 && optopt < FIRST_LONG_OPTION
                               ? text("-%c", optopt)
                               : words[optind - 1];
        if (found == '?' || found == ':')
            fail(found == ':' ? "%.*s needs a value; see catcache_sim %s --help"
                              : "cannot use the option %.*s; see catcache_sim %s --help",
                 (int)strcspn(word, "="), word, command->name);
        const int id = found == 'h'   ? OPTION_HELP
                       : found == 'o' ? OPTION_OUTPUT
                       : found == 'd' ? OPTION_DBNAME
                                      : found - FIRST_LONG_OPTION;
        words_add(&arguments.values[id], optarg != NULL ? optarg : "");
    }
    if (has_option(&arguments, OPTION_HELP))
        return arguments;
    for (int i = optind; i < count; i++)
        words_add(&arguments.operands, words[i]);
    if (arguments.operands.count < command->least_operands ||
        arguments.operands.count > command->most_operands)
        fail("too %s arguments. Usage: catcache_sim %s %s[OPTION]...; see its --help",
             arguments.operands.count < command->least_operands ? "few" : "many", command->name,
             command->operands);
    arguments.format = choose_format(command, &arguments);
    return arguments;
}

const char *option_text(const struct arguments *arguments, enum option_id option,
                        const char *otherwise)
{
    const struct words *values = &arguments->values[option];
    return values->count > 0 ? values->items[values->count - 1] : otherwise;
}

uint32_t option_whole(const struct arguments *arguments, enum option_id option, uint32_t least,
                      uint32_t most, uint32_t otherwise)
{
    const char *digits = option_text(arguments, option, NULL);
    uint64_t value = otherwise;
    if (digits != NULL && (!parse_whole(digits, most, &value) || value < least))
        fail("--%s must be a whole number from %u to %u, not \"%s\"", options[option].name, least,
             most, digits);
    return (uint32_t)value;
}

double option_share(const struct arguments *arguments, enum option_id option, double least,
                    double most, double otherwise)
{
    const char *number = option_text(arguments, option, NULL);
    if (number == NULL)
        return otherwise / 100;
    char *end;
    const double percent = strtod(number, &end);
    if (end == number || end[*end == '%'] != '\0' || !(percent >= least && percent <= most))
        fail("--%s must be a percentage from %g to %g, not \"%s\"", options[option].name, least,
             most, number);
    return percent / 100;
}

void protect_input(const struct arguments *arguments, const char *path)
{
    static const enum option_id outputs[] = {OPTION_OUTPUT, OPTION_SAVE};
    for (size_t i = 0; i < LENGTH_OF(outputs); i++) {
        struct stat input, output;
        if (stat(path, &input) == 0 && S_ISREG(input.st_mode) &&
            stat(option_text(arguments, outputs[i], ""), &output) == 0 &&
            input.st_dev == output.st_dev && input.st_ino == output.st_ino)
            fail("%s is the input, and would be lost; choose another name for --%s", path,
                 options[outputs[i]].name);
    }
}
