#include "cli/command.h"
#include "report/formats/data.h"
#include "simulator/configs.h"
#include "simulator/workload.h"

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

static void write_as_json(FILE *file)
{
    json_t *json = json_pack("{si}", "format", 1);
    for (const struct topic *topic = topics; topic < topics + LENGTH_OF(topics); topic++) {
        const struct words names = topic->names();
        json_t *array = json_array();
        for (size_t i = 0; i < names.count; i++)
            json_array_append_new(array, json_pack("{ss ss}", "name", names.items[i], "description",
                                                   topic->describe(names.items[i])));
        json_object_set_new(json, topic->name, array);
    }
    write_json(file, json);
}

static void write_as_document(FILE *file, enum format format)
{
    struct document document = document_begin(file, format, "Parts, studies and workloads");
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

static void write_names(FILE *file, enum format format, const char *wanted)
{
    const struct topic *topic = topics;
    while (strcmp(topic->name, wanted) != 0)
        if (++topic == topics + LENGTH_OF(topics))
            fail("cannot list \"%s\"; the choices are parts, studies, workloads", wanted);
    const struct words names = topic->names();
    if (format == FORMAT_JSON)
        write_json(file, json_pack("{si so}", "format", 1, "names", words_to_json(&names)));
    else
        fprintf(file, "%s\n", words_join(&names, "\n"));
}

static enum exit_status list(const struct arguments *arguments)
{
    struct output output = open_output(arguments);
    if (arguments->operands.count > 0)
        write_names(output.file, arguments->format, arguments->operands.items[0]);
    else if (arguments->format == FORMAT_JSON)
        write_as_json(output.file);
    else
        write_as_document(output.file, arguments->format);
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
