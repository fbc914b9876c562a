/* Any text can be split, prepared and applied, and what a server of a size then stores fits it. */
#include "support/fuzz.h"

#include "catalog/sql/apply/apply.h"
#include "catalog/sql/parse/script.h"

static struct parse_context parsed;
static bool is_even_input;

static void read_source(void *context)
{
    const struct source *source = context;
    struct lines *lines = lines_open(*source);
    parse_context_init(&parsed, NULL);
    parsed.functions.has_builtin = true; /* loading them would take most of each run */
    script_read(&parsed, lines, (struct script_options){.is_migration = is_even_input});
    lines_close(lines);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (is_gzipped(data, size))
        return 0;
    static struct encoding *encoding;
    if (encoding == NULL)
        encoding = encoding_named("UTF8", NULL);
    begin_run();

    is_even_input = size % 2 == 0;
    struct source source = source_from_memory("f", data, size);
    if (failure_of(read_source, &source) == NULL) {
        const uint32_t namedatalen = 16 + size % 3 * 24;
        const struct run_request request = {
            .history = &parsed.history, .namedatalen = namedatalen, .encoding = encoding};
        struct remarks failures;
        const struct dataset catalog = server_final_catalog(&request, &failures);
        for (size_t i = 0; i < catalog.count; i++)
            require(strlen(dataset_string(&catalog, catalog_objects(&catalog)[i].name)) <
                    namedatalen);
    }
    end_run();
    return 0;
}
