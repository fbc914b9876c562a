/* Any catalog can be audited and reported, and its suggested names pass an audit. */
#include "support/fuzz.h"

#include "audit/report/report.h"
#include "catalog/file/reader.h"
#include "footprint/footprint.h"
#include "footprint/inventory.h"

static struct dataset catalog, renamed;
static struct reading reading;

static void read_source(void *source)
{
    catalog = read_catalog(*(struct source *)source, &reading);
}

static void read_map(void *source)
{
    renamed = read_catalog(*(struct source *)source, &(struct reading){0});
}

static const struct audit_findings *audit(const struct dataset *objects,
                                          const struct audit_plan *plan)
{
    struct catalog_input *input = allocate_zeroed(1, sizeof *input); /* until the run ends */
    *input =
        (struct catalog_input){.catalog = *objects, .name = "f", .readings = &reading, .count = 1};
    return findings_gather(plan, input, NULL, &(struct filters){0});
}

static void check_suggestions(const struct encoding_findings *found, const struct audit_plan *plan)
{
    struct renaming renaming = suggest_names(&found->names, &(struct filters){0}, plan->sizes[0]);
    char *csv;
    size_t length;
    FILE *file = open_memstream(&csv, &length);
    renaming_write_map(file, &renaming, true);
    fclose(file);
    renaming_write_sql(nowhere(), &renaming);

    /* A name with line breaks and many commas cannot be told from rows behind a stray quote. */
    struct source map = source_from_memory("map", csv, length);
    const char *failure = failure_of(read_map, &map);
    require(failure == NULL || strstr(failure, "takes in the rows below it") != NULL);
    if (failure == NULL) {
        require(renamed.count >= found->objects);
        const struct encoding_findings *again = audit(&renamed, plan)->encodings;
        require(again->size_without_cut <= plan->sizes[0] && again->duplicates.count == 0);
    }
    free(csv);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (is_gzipped(data, size))
        return 0;
    static struct encoding *encodings[3];
    static const char *const names[] = {"UTF8", "EUC_JP", "SQL_ASCII"};
    if (encodings[size % 3] == NULL)
        encodings[size % 3] = encoding_named(names[size % 3], NULL);
    begin_run();

    struct source source = source_from_memory("f", data, size);
    reading = (struct reading){.folds = size % 2 == 0};
    if (failure_of(read_source, &source) == NULL) {
        struct inventory inventory = take_inventory(&catalog, USER_OBJECTS);
        require(catalog_heap_bytes(&inventory, &inventory, 128) >
                catalog_heap_bytes(&inventory, &inventory, 64));
        struct backend backend = backend_of_catalog(&inventory, &inventory, 1);
        require(footprint_at(&backend, 128).backend_bytes >=
                footprint_at(&backend, 64).backend_bytes);

        catalog_add_implied_owners(&catalog);
        const uint32_t namedatalen = 16 + size % 5;
        const struct audit_plan plan = {.sizes = &namedatalen,
                                        .size_count = 1,
                                        .encodings = &encodings[size % 3],
                                        .encoding_count = 1};
        const struct audit_findings *findings = audit(&catalog, &plan);
        const struct encoding_findings *found = findings->encodings;
        require((found->size_without_collision > namedatalen) ==
                (conflicts_find_collisions(&found->names, namedatalen).count > 0));
        static const enum format formats[] = {FORMAT_TEXT, FORMAT_MARKDOWN, FORMAT_HTML};
        audit_write_json(nowhere(), findings);
        audit_write_document(nowhere(), formats[size % 7 / 3], findings, 3);
        check_suggestions(found, &plan);
    }
    end_run();
    return 0;
}
