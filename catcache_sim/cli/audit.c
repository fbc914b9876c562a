#include "report/audit.h"
#include "audit/suggest.h"
#include "cli/command.h"
#include "cli/inputs.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    LIST_ON_TERMINAL = 8,
    LIST_IN_FILE = 10000
};

static enum exit_status suggest(const struct arguments *arguments, const struct dataset *catalog,
                                struct encoding *encoding, uint32_t size)
{
    struct audit audit = audit_begin(catalog, encoding);
    struct renaming renaming = suggest_names(&audit, size);
    struct output output = open_output(arguments);
    write_rename_map(output.file, &audit, &renaming, has_option(arguments, OPTION_ALL));
    renaming_free(&renaming);
    audit_free(&audit);
    output_close(&output);
    return EXIT_CLEAN;
}

/* Returns whether anything would break. A cut that collides with nothing does not. */
static bool examine(struct audited *audited, const struct audit_report *report,
                    const uint32_t *sizes)
{
    const struct audit *audit = &audited->audit;
    bool breaks = audit->duplicates.count > 0;
    audited->sizes = allocate_for_good(report->size_count, sizeof *audited->sizes);
    for (size_t i = 0; i < report->size_count; i++) {
        audited->sizes[i] = audit_size(audit, sizes[i]);
        breaks =
            breaks || audited->sizes[i].collisions.count > 0 || audited->sizes[i].refused.count > 0;
    }
    if (report->is_live || audit->size_without_cut <= report->source_namedatalen)
        audited->look_cut = names_that_look_cut(audit, report->source_namedatalen);
    return breaks;
}

static void check_suggest_options(const struct arguments *arguments, size_t size_count)
{
    const bool suggests = has_option(arguments, OPTION_SUGGEST);
    if (suggests && ((has_option(arguments, OPTION_NAMEDATALEN) && size_count > 1) ||
                     arguments->values[OPTION_DATABASE_ENCODING].count > 1))
        fail("--suggest makes names for one size and one encoding");
    if (suggests ? arguments->format != FORMAT_CSV && arguments->format != FORMAT_TEXT
                 : arguments->format == FORMAT_CSV)
        fail("CSV is the format of --suggest, and its only one");
}

static enum exit_status audit(const struct arguments *arguments)
{
    uint32_t sizes[MAX_SIZES];
    const size_t size_count = chosen_sizes(arguments, sizes);
    check_suggest_options(arguments, size_count);
    struct catalog_input *input = required_catalog(arguments);
    const bool is_live = input->database.encoding != NULL;
    struct words encodings = arguments->values[OPTION_DATABASE_ENCODING];
    if (encodings.count == 0)
        words_add(&encodings, is_live ? input->database.encoding : "UTF8");
    if (has_option(arguments, OPTION_SUGGEST))
        return suggest(arguments, &input->catalog, encoding_named(encodings.items[0]),
                       has_option(arguments, OPTION_NAMEDATALEN) ? sizes[0] : DEFAULT_NAMEDATALEN);

    struct audit_report report = {
        .catalog = input->name,
        .is_live = is_live,
        .source_namedatalen = is_live ? input->database.namedatalen : DEFAULT_NAMEDATALEN,
        .encodings = allocate_for_good(encodings.count, sizeof *report.encodings),
        .encoding_count = encodings.count,
        .size_count = size_count};
    bool breaks = false;
    for (size_t i = 0; i < encodings.count; i++) {
        report.encodings[i].audit =
            audit_begin(&input->catalog, encoding_named(encodings.items[i]));
        breaks = examine(&report.encodings[i], &report, sizes) || breaks;
    }

    struct output output = open_output(arguments);
    report.longest_list = isatty(fileno(output.file)) ? LIST_ON_TERMINAL : LIST_IN_FILE;
    if (has_option(arguments, OPTION_ALL))
        report.longest_list = SIZE_MAX;
    if (arguments->format == FORMAT_JSON)
        write_audit_json(output.file, &report);
    else
        write_audit_document(output.file, arguments->format, &report);
    output_close(&output);
    return breaks ? EXIT_FINDING : EXIT_CLEAN;
}

const struct command audit_command = {
    .name = "audit",
    .operands = "",
    .summary = "Find the names that a size cuts, refuses or makes collide",
    .options = TAKES_A_CATALOG | TAKES(NAMEDATALEN) | TAKES(DATABASE_ENCODING) | TAKES(SUGGEST) |
               TAKES(ALL),
    .formats = WRITES_DOCUMENTS | WRITES(CSV),
    .examples = "audit --catalog migration.csv --namedatalen 64\n"
                "audit --catalog migration.csv --database-encoding WIN1251\n"
                "audit --catalog migration.csv --suggest -o renames.csv\n"
                "audit --builtin --namedatalen 32",
    .run = audit,
};
