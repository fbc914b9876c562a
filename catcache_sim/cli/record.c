#include "cli/catalogs.h"
#include "cli/command.h"
#include "input/trace/format.h"
#include "record/recording.h"
#include "simulator/home.h"
#include "support/system/interrupt.h"

#include <stdlib.h>

static enum exit_status record_traces(const struct arguments *arguments)
{
    const char *folder = option_text(arguments, OPTION_OUTPUT, NULL);
    if (folder == NULL)
        fail("give the folder for the traces with -o");
    struct recording recording = {
        .server = connection_options(arguments),
        .sources = sources_folder(),
        .folder = folder,
        .command = arguments->operands,
        .most_events =
            option_whole(arguments, OPTION_MAX_EVENTS, 1, TRACE_MOST_EVENTS, TRACE_MOST_EVENTS)};
    record(&recording);
    if (recording.incomplete.count > 0)
        warn("incomplete, as a limit was reached, a write failed or the backend has not ended: %s",
             words_join(&recording.incomplete, ", "));
    if (recording.traces.count > 0)
        warn("%s in %s. They hold the names and values that were looked up, so only you can read "
             "them.",
             counted(recording.traces.count, "trace"), folder);
    else
        warn("nothing was recorded: the command must connect to this server as a superuser, and "
             "heed PGOPTIONS as libpq does");
    exit_if_interrupted();
    if (recording.status != 0)
        exit(recording.status);
    return recording.traces.count > 0 ? EXIT_CLEAN : EXIT_TROUBLE;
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
