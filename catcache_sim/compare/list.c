/* The list command. */
#include "compare/workers/configs.h"
#include "compare/workers/shipped.h"
#include "support/options/command.h"
#include "support/output/json.h"

#include <string.h>

static const char *describe_part(const char *name)
{
    const struct part *part = part_named(name);
    return text_of("%s%s: %s", axis_name(part->axis), part->is_default ? " (default)" : "",
                   part->description);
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

static void write_as_json(FILE *file)
{
    struct json json = json_begin(file);
    for (const struct topic *topic = topics; topic < topics + LENGTH_OF(topics); topic++) {
        const struct words names = topic->names();
        json_begin_array(&json, topic->name);
        for (size_t i = 0; i < names.count; i++) {
            json_begin_object(&json, NULL);
            json_put_text(&json, "name", names.items[i]);
            json_put_text(&json, "description", topic->describe(names.items[i]));
            json_end_object(&json);
        }
        json_end_array(&json);
    }
    json_end(&json);
}

static void write_as_text(FILE *file)
{
    struct document document = document_begin(file, FORMAT_TEXT, "Parts, studies and workloads");
    for (const struct topic *topic = topics; topic < topics + LENGTH_OF(topics); topic++) {
        const struct words names = topic->names();
        grid_begin(&document, topic->headers);
        for (size_t i = 0; i < names.count; i++) {
            grid_cell(&document, "%s", names.items[i]);
            grid_cell(&document, "%s", topic->describe(names.items[i]));
        }
        grid_end(&document);
    }
    document_end(&document);
}

static enum exit_status list(const struct arguments *arguments)
{
    struct output output = open_output(arguments);
    if (arguments->operands.count > 0) {
        const struct words names = topic_named(arguments->operands.items[0])->names();
        write_words(output.file, arguments->format, "names", &names);
    } else if (arguments->format == FORMAT_JSON) {
        write_as_json(output.file);
    } else {
        write_as_text(output.file);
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
