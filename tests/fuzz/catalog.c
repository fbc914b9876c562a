/* Whatever reads as a catalog can be audited and reported, and its suggested names pass an audit.
 */
#define FUZZ_USES_DRIVER
#include "fuzz.h"

#include "audit/report/renames.h"
#include "audit/report/report.h"
#include "catalog/file/reader.h"
#include "footprint/footprint.h"
#include "footprint/heap.h"
#include "footprint/take_inventory.h"

static void check_suggestions(const struct audit *audit, uint32_t size)
{
    struct renaming renaming = suggest_names(audit, size);
    char *csv;
    size_t length;
    FILE *file = open_memstream(&csv, &length);
    write_rename_map(file, audit, &renaming, true);
    fclose(file);
    write_rename_sql(nowhere(), audit, &renaming);
    renaming_free(&renaming);

    struct source source = source_from_memory("map", csv, length);
    struct dataset catalog;
    struct problem problem;
    require(read_catalog(&catalog, &source, &(struct reading){0}, &problem) &&
            catalog.count >= audit->objects);
    struct audit again = audit_begin(&catalog, NULL, audit->names.encoding);
    require(again.size_without_cut <= size && again.duplicates.count == 0);
    audit_free(&again);
    dataset_free(&catalog);
    free(csv);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct encoding *encodings[3];
    static const char *const names[] = {"UTF8", "EUC_JP", "SQL_ASCII"};
    if (encodings[size % 3] == NULL)
        encodings[size % 3] = encoding_named(names[size % 3], NULL);
    const struct kept *mark = kept_for_good;

    struct source source = source_from_memory("f", data, size);
    struct dataset catalog;
    struct problem problem;
    struct reading reading = {.folds = size % 2 == 0};
    if (read_catalog(&catalog, &source, &reading, &problem)) {
        struct inventory inventory = take_inventory(&catalog, USER_OBJECTS);
        require(catalog_heap_bytes(&inventory, &inventory, 128) >
                catalog_heap_bytes(&inventory, &inventory, 64));
        struct backend backend = backend_of_catalog(&inventory, &inventory, 1);
        require(footprint_at(&backend, 128).backend_bytes >=
                footprint_at(&backend, 64).backend_bytes);
        backend_free(&backend);
        inventory_free(&inventory);

        add_implied_owners(&catalog);
        const uint32_t namedatalen = 16 + size % 5;
        struct audited audited = {.audit = audit_begin(&catalog, NULL, encodings[size % 3])};
        struct size_findings findings = audit_size(&audited.audit, namedatalen, NULL);
        require(has_collision(&audited.audit.names, namedatalen) ==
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
        size_findings_free(&findings);
        audit_free(&audited.audit);
        dataset_free(&catalog);
    }
    free_kept_after(mark);
    return 0;
}
