#include "support/options/command.h"
#include "export/inputs.h"
#include "recorder/recording.h"
#include "recorder/trace/format.h"
#include "support/system/home.h"

#include <stdlib.h>

static enum exit_status record_traces(const struct arguments *arguments)
{
    const char *folder = option_text(arguments, OPTION_OUTPUT, NULL);
    if (folder == NULL)
        fail("give the folder for the traces with -o");
    const struct recording recording = {
        .server = connection_options(arguments),
        .sources = sources_folder(),
        .folder = folder,
        .command = arguments->operands,
        .most_events =
            option_whole(arguments, OPTION_MAX_EVENTS, 1, TRACE_MOST_EVENTS, TRACE_MOST_EVENTS)};
    exit(record(&recording));
}

const struct command record_command = {
    .name = "record",
    .operands = "-o DIR -- COMMAND [ARG]... ",
    .summary = "Run a command, and record the catalog caches of its backends",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .options = TAKES_A_DATABASE | TAKES(MAX_EVENTS),
    .formats = WRITES(TEXT),
    .writes_folder = true,
    .examples = "record -o traces --dbname shop -- pgbench -f mine.sql -t 100 shop",
    .run = record_traces,
};
