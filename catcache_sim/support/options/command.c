#include "support/options/command.h"

#include <getopt.h>
#include <string.h>

/* getopt_long returns this plus an option's id, which is beyond any letter. */
enum {
    FIRST_LONG_OPTION = 256
};

static const char *const format_names[FORMAT_COUNT] = {
    [FORMAT_TEXT] = "text", [FORMAT_JSON] = "json", [FORMAT_MARKDOWN] = "markdown",
    [FORMAT_HTML] = "html", [FORMAT_CSV] = "csv",   [FORMAT_SVG] = "svg",
    [FORMAT_SQL] = "sql"};

bool takes_option(const struct command *command, enum option_id option)
{
    const uint64_t taken = command->options | TAKES(FORMAT) | TAKES(OUTPUT) | TAKES(HELP);
    return (taken >> option & 1) != 0;
}

static bool writes_format(const struct command *command, enum format format)
{
    return (command->formats >> format & 1) != 0;
}

const char *format_choices(const struct command *command)
{
    struct words names = {0};
    for (enum format format = 0; format < FORMAT_COUNT; format++)
        if (writes_format(command, format))
            words_add(&names, format_names[format]);
    return words_join(&names, ", ");
}

/* Without --format, the output file's extension decides. */
static enum format choose_format(const struct command *command, const struct arguments *arguments)
{
    const char *dot = strrchr(option_text(arguments, OPTION_OUTPUT, ""), '.');
    const char *given = option_text(arguments, OPTION_FORMAT, dot != NULL ? dot + 1 : "");
    const char *name = strcmp(given, "md") == 0 ? "markdown" : given;
    for (enum format format = 0; format < FORMAT_COUNT; format++)
        if (writes_format(command, format) && strcmp(name, format_names[format]) == 0)
            return format;
    if (has_option(arguments, OPTION_FORMAT))
        fail("%s has no format \"%s\"; the choices are %s", command->name, given,
             format_choices(command));
    return FORMAT_TEXT;
}

/* Fills in getopt's table, which must be zeroed, and returns its string of letters. */
static const char *describe_for_getopt(const struct command *command, struct option *table)
{
    const char *letters = ":";
    for (enum option_id id = 0; id < OPTION_COUNT; id++) {
        const struct option_info *option = &option_table[id];
        if (!takes_option(command, id))
            continue;
        const bool has_value = option->argument != NULL;
        *table++ = (struct option){.name = option->name,
                                   .has_arg = has_value ? required_argument : no_argument,
                                   .val = FIRST_LONG_OPTION + (int)id};
        if (option->letter != 0)
            letters = text_of("%s%c%s", letters, option->letter, has_value ? ":" : "");
    }
    return letters;
}

static enum option_id option_found(int found)
{
    for (enum option_id id = 0; id < OPTION_COUNT; id++)
        if (option_table[id].letter == found)
            return id;
    return (enum option_id)(found - FIRST_LONG_OPTION);
}

/* A value is not repeated in these messages: it may be a connection string. */
static _Noreturn void refuse_option(const struct command *command, int found, const char *word)
{
    if (optopt > 0 && optopt < FIRST_LONG_OPTION)
        word = text_of("-%c", optopt);
    const int length = (int)strcspn(word, "=");
    if (found == ':')
        fail("%.*s needs a value; see catcache_sim %s --help", length, word, command->name);
    fail("cannot use the option %.*s; see catcache_sim %s --help", length, word, command->name);
}

/* Returns how many words come before it. */
static int split_off_command(int count, char **words, struct words *command)
{
    int before = 0;
    while (before < count && strcmp(words[before], "--") != 0)
        before++;
    if (before == count - 1)
        fail("a command must follow --");
    for (int i = before + 1; i < count; i++)
        words_add(command, words[i]);
    return before;
}

struct arguments parse_arguments(const struct command *command, int count, char **words)
{
    struct option table[OPTION_COUNT + 1] = {{0}};
    const char *letters = describe_for_getopt(command, table);
    struct arguments arguments = {0};
    /* With a value, -h is psql's host. Help would then exit 0, and pass a gate. */
    if (count == 2 && strcmp(words[1], "-h") == 0) {
        words_add(&arguments.values[OPTION_HELP], "");
        return arguments;
    }
    if (command->takes_command)
        count = split_off_command(count, words, &arguments.command);
    for (int found; (found = getopt_long(count, words, letters, table, NULL)) != -1;) {
        if (found == '?' && optopt == 'h')
            found = FIRST_LONG_OPTION + OPTION_HELP;
        if (found == '?' || found == ':')
            refuse_option(command, found, words[optind - 1]);
        words_add(&arguments.values[option_found(found)], optarg != NULL ? optarg : "");
    }
    if (has_option(&arguments, OPTION_HELP))
        return arguments;

    for (int i = optind; i < count; i++)
        words_add(&arguments.operands, words[i]);
    const bool too_few = arguments.operands.count < command->least_operands;
    if (too_few || arguments.operands.count > command->most_operands)
        fail("too %s arguments. Usage: catcache_sim %s %s[OPTION]...; see its --help",
             too_few ? "few" : "many", command->name, command->operands);
    arguments.format = choose_format(command, &arguments);
    return arguments;
}
