#include "compare/report/list.h"
#include "compare/workers/configs.h"
#include "compare/workers/workload.h"
#include "support/options/command.h"

#include <string.h>

static const char *describe_part(const char *name)
{
    const struct settings part = read_part(name);
    const bool is_default = strcmp(setting(&part, "default", ""), "yes") == 0;
    return text("%s%s: %s", setting(&part, "axis", NULL), is_default ? " (default)" : "",
                part.comment);
}

static const char *describe_study(const char *name)
{
    return read_study(name).question;
}

static const struct topic {
    const char *name, *headers;
    struct words (*names)(void);
    const char *(*describe)(const char *name);
} topics[] = {
    {"parts", "part|axis and meaning", part_names, describe_part},
    {"studies", "study|question", study_names, describe_study},
    {"workloads", "workload|one operation", workload_names, workload_operation},
};

static const struct topic *topic_named(const char *name)
{
    for (size_t i = 0; i < LENGTH_OF(topics); i++)
        if (strcmp(topics[i].name, name) == 0)
            return &topics[i];
    fail("cannot list \"%s\"; the choices are parts, studies, workloads", name);
}

static struct listing listing_of(const struct topic *topic)
{
    struct listing listing = {
        .topic = topic->name, .headers = topic->headers, .names = topic->names()};
    for (size_t i = 0; i < listing.names.count; i++)
        words_add(&listing.descriptions, topic->describe(listing.names.items[i]));
    return listing;
}

static enum exit_status list(const struct arguments *arguments)
{
    struct output output = open_output(arguments);
    if (arguments->operands.count > 0) {
        const struct words names = topic_named(arguments->operands.items[0])->names();
        write_words(output.file, arguments->format, "names", &names);
    } else {
        struct listing listings[LENGTH_OF(topics)];
        for (size_t i = 0; i < LENGTH_OF(topics); i++)
            listings[i] = listing_of(&topics[i]);
        write_listings(output.file, arguments->format, listings, LENGTH_OF(topics));
    }
    output_close(&output);
    return EXIT_CLEAN;
}

const struct command list_command = {
    .name = "list",
    .operands = "[parts|studies|workloads] ",
    .summary = "Describe the parts, studies and workloads, or just name one kind",
    .most_operands = 1,
    .formats = WRITES(TEXT) | WRITES(JSON),
    .examples = "list\nlist studies",
    .run = list,
};
