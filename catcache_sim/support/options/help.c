/* --help and the man page, both made from the tables of commands and options. */
#include "support/options/command.h"

#include <pgname/unsized.h>
#include <string.h>

static const char purpose[] = "what a NAMEDATALEN, a hash or a hash table costs PostgreSQL";
static const char configurations[] =
    "A configuration is a NAMEDATALEN and optional parts: 64, 512+full,\n"
    "64+simplehash+rotxor. \"catcache_sim list\" shows the parts, studies and workloads.\n";
static const char statuses[] =
    "Exit status: 0; 1 for a finding (a collision, a mismatch, a failed gate);\n"
    "2 for bad usage or input, or a failure.\n";

static void each_option(FILE *file, const struct command *command,
                        void (*write)(FILE *, const char *, const char *))
{
    for (enum option_id id = 0; id < OPTION_COUNT; id++) {
        const struct option_info *option = &option_table[id];
        if (!takes_option(command, id))
            continue;
        const char *usage = text_of("--%s", option->name);
        if (option->letter != 0)
            usage = text_of("-%c, %s", option->letter, usage);
        if (option->argument != NULL)
            usage = text_of("%s %s", usage, option->argument);
        const char *help = command->own_help[id] != NULL ? command->own_help[id] : option->help;
        if (id == OPTION_FORMAT)
            help = text_of("%s %s", help, format_choices(command));
        if (id == OPTION_OUTPUT && command->writes_folder)
            write(file, "-o, --output DIR", "the folder to write in");
        else
            write(file, usage, help);
    }
}

static void write_option(FILE *file, const char *usage, const char *help)
{
    enum {
        USAGE_WIDTH = 15
    };
    if (strlen(usage) > USAGE_WIDTH) {
        fprintf(file, "  %s\n", usage);
        usage = "";
    }
    fprintf(file, "  %-*s %s\n", USAGE_WIDTH, usage, help);
}

static const char *examples_of(const struct command *command)
{
    struct words lines = {0};
    words_add_split(&lines, command->examples, "\n");
    return text_of("  catcache_sim %s\n", words_join(&lines, "\n  catcache_sim "));
}

void write_help(FILE *file, const struct command *command)
{
    fprintf(file, "Usage: catcache_sim %s %s[OPTION]...\n%s.\n\nOptions:\n", command->name,
            command->operands, command->summary);
    each_option(file, command, write_option);
    fprintf(file, "\nExamples:\n%s", examples_of(command));
}

void write_overview(FILE *file, const struct command *const *commands, size_t count)
{
    fprintf(file, "catcache_sim: %s\n\nUsage: catcache_sim COMMAND [OPTION]...\n\n", purpose);
    for (size_t i = 0; i < count; i++)
        fprintf(file, "  %-10s %s\n", commands[i]->name, commands[i]->summary);
    fprintf(file,
            "\n%s\"catcache_sim COMMAND --help\" shows a command's options and examples.\n\n%s",
            configurations, statuses);
}

static void write_roff(FILE *file, const char *text)
{
    for (; *text != '\0'; text++)
        fprintf(file, *text == '-' ? "\\%c" : "%c", *text);
}

static void write_roff_option(FILE *file, const char *usage, const char *help)
{
    write_roff(file, text_of(".TP\n\\fB%s\\fP\n%s\n", usage, help));
}

void write_manual(FILE *file, const struct command *const *commands, size_t count)
{
    write_roff(file, text_of(".TH CATCACHE_SIM 1 \"\" \"catcache_sim " PGNAME_VERSION
                             "\"\n.SH NAME\ncatcache_sim - %s\n"
                             ".SH SYNOPSIS\n.B catcache_sim\nCOMMAND [OPTION]...\n.SH "
                             "DESCRIPTION\n%s.PP\n%s.SH COMMANDS\n",
                             purpose, configurations, statuses));
    for (size_t i = 0; i < count; i++) {
        write_roff(file, text_of(".SS \"%s %s\"\n%s.\n", commands[i]->name, commands[i]->operands,
                                 commands[i]->summary));
        each_option(file, commands[i], write_roff_option);
        write_roff(file, text_of(".PP\n.nf\n%s.fi\n", examples_of(commands[i])));
    }
    write_roff(file, ".SH ENVIRONMENT\n");
    write_roff_option(file, "NO_COLOR", "turns colour off");
    write_roff_option(file, "PGHOST, PGUSER, PGPASSWORD, ...", "apply to --dbname, as for psql");
    write_roff_option(file, "PGNAME_PATH",
                      "makes libpgname use avx512, avx2, sse2, neon or portable code");
    write_roff_option(file, "TMPDIR",
                      "holds the workers that compare links, and the clusters of servers");
    write_roff_option(
        file, "XDG_CACHE_HOME",
        "holds the builds of servers --source, in catcache_sim/; by default ~/.cache");
    write_roff_option(file, "XDG_STATE_HOME",
                      "holds saved results, in catcache_sim/; by default ~/.local/state");
}
