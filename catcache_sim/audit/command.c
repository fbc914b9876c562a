#include "support/options/command.h"
#include "audit/findings.h"
#include "audit/report/report.h"
#include "catalog/load/options.h"
#include "layout/namedatalen.h"

#include <unistd.h>

enum {
    LIST_ON_TERMINAL = 8,
    LIST_IN_FILE = 10000
};

static enum exit_status suggest(const struct arguments *arguments, const struct audit *audit,
                                uint32_t size)
{
    static struct renaming renaming; /* it lasts until exit */
    renaming = suggest_names(audit, size);
    struct output output = open_output(arguments);
    if (arguments->format == FORMAT_SQL)
        write_rename_sql(output.file, audit, &renaming);
    else
        write_rename_map(output.file, audit, &renaming, has_option(arguments, OPTION_ALL));
    output_close(&output);
    return EXIT_CLEAN;
}

static const struct history_audit *run_history(const struct catalog_input *input,
                                               const struct words *encoding_names,
                                               const uint32_t *sizes,
                                               const struct audit_report *report, bool renames)
{
    struct encoding **encodings =
        allocate_for_good(encoding_names->count, sizeof(struct encoding *));
    for (size_t i = 0; i < encoding_names->count; i++)
        encodings[i] = encoding_named(encoding_names->items[i], input->request.files.encoding);
    return audit_history(
        &(struct history_request){.history = input->history,
                                  .catalog = &input->catalog,
                                  .encodings = encodings,
                                  .encoding_count = encoding_names->count,
                                  .sizes = sizes,
                                  .size_count = report->size_count,
                                  .main_size = report->foremost,
                                  .judges_main_size_only = report->judges_one_size,
                                  .seeks_size_without_collision = !report->shows_one_size,
                                  .keeps_only_what_remains = renames});
}

static void examine(struct audited *audited, const struct audit_report *report,
                    const uint32_t *sizes, const struct history_runs *runs)
{
    struct audit *audit = &audited->audit;
    audit->size_without_collision =
        conflicts_size_without_collision(&audit->names, audit->filter_results);
    audited->sizes = allocate_for_good(report->size_count, sizeof *audited->sizes);
    for (size_t i = 0; i < report->size_count; i++) {
        audited->sizes[i] =
            audit_size(audit, sizes[i], runs != NULL ? &runs->by_size[i].collisions : NULL);
        find_without_headroom(audit, &audited->sizes[i], report->headroom);
    }
    const bool has_migrations = report->history != NULL && report->history->order != NULL;
    if (report->is_live || (audit->size_without_cut <= report->source_namedatalen &&
                            !(has_migrations && report->shows_one_size)))
        audited->look_cut = names_that_look_cut(audit, report->source_namedatalen);
    if (runs == NULL)
        return;

    add_reported_conflicts(&audit->duplicates, audit, &runs->by_size[report->foremost].duplicates);
    if (runs->size_without_collision > audit->size_without_collision)
        audit->size_without_collision = runs->size_without_collision;
    audited->unsure = runs->by_size[report->foremost].unsure;
    audited->failures = allocate_for_good(report->size_count, sizeof *audited->failures);
    for (size_t i = 0; i < report->size_count; i++)
        audited->failures[i] = runs->by_size[i].failures;
}

static void choose_gates(struct audit_report *report, const struct arguments *arguments)
{
    struct words gates = {0};
    struct words known = {0};
    words_add_split(&gates, words_join(&arguments->values[OPTION_FAIL_ON], ","), ",");
    words_add_split(&known, "cut unread", " ");
    for (size_t i = 0; i < gates.count; i++)
        choice_among("gate", gates.items[i], known);
    report->fails_on_cut = words_have(&gates, "cut");
    report->fails_on_unread = words_have(&gates, "unread");
    report->headroom = option_whole(arguments, OPTION_HEADROOM, 0, LARGEST_NAMEDATALEN, 0);
}

static void check_suggest_options(const struct arguments *arguments, size_t size_count)
{
    const enum format format = arguments->format;
    if (!has_option(arguments, OPTION_SUGGEST)) {
        if (format == FORMAT_SQL)
            fail("only --suggest writes SQL");
        return;
    }
    if ((has_option(arguments, OPTION_NAMEDATALEN) && size_count > 1) ||
        arguments->values[OPTION_DATABASE_ENCODING].count > 1)
        fail("--suggest makes names for one size and one encoding");
    if (format != FORMAT_CSV && format != FORMAT_SQL && format != FORMAT_TEXT)
        fail("--suggest writes CSV or SQL");
}

static const uint8_t *filter_as_chosen(const struct arguments *arguments,
                                       struct catalog_input *input, const struct dataset *catalog)
{
    struct filters filters = {.schemas = arguments->values[OPTION_SCHEMA],
                              .excluded_schemas = arguments->values[OPTION_EXCLUDE_SCHEMA],
                              .excludes_extensions =
                                  has_option(arguments, OPTION_EXCLUDE_EXTENSIONS)};
    if (has_option(arguments, OPTION_ACCEPT)) {
        const struct catalog_input *accepted = catalog_load(
            (struct catalog_request){.paths = WORDS(option_text(arguments, OPTION_ACCEPT, NULL)),
                                     .files = input->request.files,
                                     .folds = input->request.folds,
                                     .allows_empty = true});
        filters.accepted = &accepted->catalog;
        filters.accepted_has_kinds = accepted->readings[0].has_kinds;
        if (input->history != NULL)
            drop_accepted(&input->history->unread, filters.accepted);
    }
    const char *unmatched = unmatched_schema(catalog, &filters);
    if (unmatched != NULL)
        fail("--schema %s matches no schema of the input", unmatched);
    return apply_filters(catalog, &filters);
}

static void write_report(const struct arguments *arguments, struct audit_report *report)
{
    struct output output = open_output(arguments);
    report->longest_list = isatty(fileno(output.file)) ? LIST_ON_TERMINAL : LIST_IN_FILE;
    if (has_option(arguments, OPTION_ALL))
        report->longest_list = SIZE_MAX;
    if (arguments->format == FORMAT_JSON)
        write_audit_json(output.file, report);
    else if (arguments->format == FORMAT_CSV)
        write_audit_csv(output.file, report);
    else
        write_audit_document(output.file, arguments->format, report);
    const bool is_in_file = output.file != stdout;
    output_close(&output);
    if (is_in_file)
        warn("%s The report is in %s.", audit_answer(report, report->encodings), output.name);
}

static enum exit_status audit(const struct arguments *arguments)
{
    uint32_t sizes[MAX_SIZES];
    const size_t size_count = chosen_sizes(arguments, sizes);
    check_suggest_options(arguments, size_count);
    struct audit_report report = {.size_count = size_count};
    for (size_t i = 0; i < size_count; i++)
        if (sizes[i] == DEFAULT_NAMEDATALEN)
            report.foremost = i;
    choose_gates(&report, arguments);
    struct catalog_input *input = catalog_load(chosen_catalog(arguments));
    catalog_add_implied_owners(&input->catalog);
    report.catalog = input->name;
    report.readings = input->readings;
    report.reading_count = input->count;
    report.history = input->history;
    report.is_live = input->database.encoding != NULL;
    report.source_namedatalen = report.is_live ? input->database.namedatalen : DEFAULT_NAMEDATALEN;
    const bool has_gates = report.fails_on_cut || report.headroom > 0;
    report.judges_one_size =
        (input->history != NULL || has_gates) && !has_option(arguments, OPTION_NAMEDATALEN);

    report.shows_one_size = report.judges_one_size && input->history != NULL &&
                            arguments->format != FORMAT_JSON && arguments->format != FORMAT_CSV;
    if (report.shows_one_size) {
        sizes[0] = DEFAULT_NAMEDATALEN;
        report.size_count = 1;
        report.foremost = 0;
    }
    struct words encodings = arguments->values[OPTION_DATABASE_ENCODING];
    if (encodings.count == 0)
        words_add(&encodings, report.is_live ? input->database.encoding : "UTF8");
    report.encoding_count = encodings.count;
    report.encodings = allocate_for_good(encodings.count, sizeof *report.encodings);
    const struct history_audit *sql =
        input->history != NULL
            ? run_history(input, &encodings, sizes, &report, arguments->format == FORMAT_SQL)
            : NULL;
    const struct dataset *catalog = sql != NULL ? &sql->catalog : &input->catalog;

    const uint8_t *filter_results = filter_as_chosen(arguments, input, catalog);
    for (size_t i = 0; i < encodings.count; i++)
        report.encodings[i].audit =
            audit_begin(catalog, filter_results,
                        encoding_named(encodings.items[i], input->request.files.encoding));
    if (has_option(arguments, OPTION_SUGGEST) || arguments->format == FORMAT_CSV)
        catalog_warn_of_readings(input);
    if (has_option(arguments, OPTION_SUGGEST))
        return suggest(arguments, &report.encodings[0].audit,
                       has_option(arguments, OPTION_NAMEDATALEN) ? sizes[0] : DEFAULT_NAMEDATALEN);

    for (size_t i = 0; i < encodings.count; i++)
        examine(&report.encodings[i], &report, sizes, sql != NULL ? &sql->by_encoding[i] : NULL);
    write_report(arguments, &report);
    if (audit_fails(&report))
        return EXIT_FINDING;
    if (understood_nothing(&report))
        fail("nothing in %s was understood, so nothing was audited", input->name);
    return EXIT_CLEAN;
}

const struct command audit_command = {
    .name = "audit",
    .operands = "[PATH]... ",
    .most_operands = SIZE_MAX,
    .summary = "Find the names that a size cuts, refuses or makes collide",
    .options = TAKES_A_CATALOG | TAKES(NAMEDATALEN) | TAKES(DATABASE_ENCODING) | TAKES(SUGGEST) |
               TAKES(ALL) | TAKES(SCHEMA) | TAKES(EXCLUDE_SCHEMA) | TAKES(EXCLUDE_EXTENSIONS) |
               TAKES(ACCEPT) | TAKES(FAIL_ON) | TAKES(HEADROOM),
    .formats = WRITES_DOCUMENTS | WRITES(CSV) | WRITES(SQL),
    .examples = "audit db/migrations\n"
                "audit schema.sql --fail-on cut --fail-on unread\n"
                "audit names.csv --namedatalen 64\n"
                "audit oracle.csv --fold --database-encoding WIN1251\n"
                "audit new_names.txt -h db.example.org -d shop\n"
                "audit names.csv --suggest -o renames.sql\n"
                "audit --builtin --namedatalen 32",
    .run = audit,
};
