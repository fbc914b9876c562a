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

static void check_suggestions(const struct audit *audit, uint32_t size)
{
    struct renaming renaming = suggest_names(audit, size);
    char *csv;
    size_t length;
    FILE *file = open_memstream(&csv, &length);
    write_rename_map(file, audit, &renaming, true);
    fclose(file);
    write_rename_sql(nowhere(), audit, &renaming);

    /* A name with line breaks and many commas cannot be told from rows behind a stray quote. */
    struct source map = source_from_memory("map", csv, length);
    const char *failure = failure_of(read_map, &map);
    require(failure == NULL || strstr(failure, "takes in the rows below it") != NULL);
    if (failure == NULL) {
        require(renamed.count >= audit->objects);
        const struct audit again = audit_begin(&renamed, NULL, audit->names.encoding);
        require(again.size_without_cut <= size && again.duplicates.count == 0);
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
        struct audited audited = {.audit = audit_begin(&catalog, NULL, encodings[size % 3])};
        struct size_findings findings = audit_size(&audited.audit, namedatalen, NULL);
        require((conflicts_size_without_collision(&audited.audit.names, NULL) > namedatalen) ==
                (findings.collisions.count > 0));
        audited.sizes = &findings;
        const struct audit_report report = {"f", &reading,         1, false, 64, &audited, 1,
                                            1,   .longest_list = 3};
        write_audit_json(nowhere(), &report);
        write_audit_document(nowhere(),
                             size % 7 < 3   ? FORMAT_TEXT
                             : size % 7 < 5 ? FORMAT_MARKDOWN
                                            : FORMAT_HTML,
                             &report);
        check_suggestions(&audited.audit, namedatalen);
    }
    end_run();
    return 0;
}
