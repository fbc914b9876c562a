/*
 * The audit command. It reads the options, loads the input, plans what to audit, and runs any SQL.
 * Then it either reports the findings or suggests new names.
 */
#include "support/options/command.h"
#include "audit/options.h"
#include "audit/report/report.h"
#include "catalog/load/options.h"
#include "layout/namedatalen.h"

#include <unistd.h>

enum {
    LIST_ON_TERMINAL = 8,
    LIST_IN_FILE = 10000
};

static bool is_for_programs(enum format format)
{
    return format == FORMAT_JSON || format == FORMAT_CSV;
}

static size_t place_among(const struct audit_plan *plan, uint32_t size)
{
    size_t place = 0;
    while (place < plan->size_count && plan->sizes[place] != size)
        place++;
    return place;
}

/* Unless the user names sizes, the audit is about that of the user's server. */
static void plan_sizes(struct audit_plan *plan, const struct audit_options *options,
                       const struct catalog_input *input)
{
    const uint32_t own_size = catalog_server_size(input);
    const bool has_sql = input->history != NULL;
    plan->judges_main_size_only =
        !options->has_own_sizes &&
        (has_sql || gates_fail_on_cut(&options->gates) || own_size != DEFAULT_NAMEDATALEN);
    plan->is_brief = plan->judges_main_size_only && has_sql && !is_for_programs(options->format);

    uint32_t *sizes = allocate_for_good(options->size_count + 1, sizeof *sizes);
    plan->sizes = sizes;
    plan->size_count = plan->is_brief ? 0 : options->size_count;
    memcpy(sizes, options->sizes, plan->size_count * sizeof *sizes);
    if (!options->has_own_sizes)
        plan->size_count = sizes_insert(sizes, plan->size_count, own_size);
    plan->main_size = place_among(plan, own_size);
    if (plan->main_size == plan->size_count)
        plan->main_size = 0;
}

static void plan_encodings(struct audit_plan *plan, const struct audit_options *options,
                           const char *live_encoding)
{
    const struct words names = options->encodings.count > 0
                                   ? options->encodings
                                   : WORDS(live_encoding != NULL ? live_encoding : "UTF8");
    struct encoding **encodings = allocate_for_good(names.count, sizeof(struct encoding *));
    for (size_t i = 0; i < names.count; i++)
        encodings[i] = encoding_named(names.items[i], options->catalog.files.encoding);
    plan->encodings = encodings;
    plan->encoding_count = names.count;
}

static struct audit_plan plan_for(const struct audit_options *options,
                                  const struct catalog_input *input)
{
    struct audit_plan plan = {.gates = options->gates};
    plan_sizes(&plan, options, input);
    plan_encodings(&plan, options, input->database.encoding);
    return plan;
}

/* NULL if there is none. */
static const struct history_audit *run_sql(const struct audit_plan *plan,
                                           const struct catalog_input *input,
                                           bool is_for_alter_statements)
{
    if (input->history == NULL)
        return NULL;
    return audit_history(
        &(struct history_request){.history = input->history,
                                  .catalog = &input->catalog,
                                  .encodings = plan->encodings,
                                  .encoding_count = plan->encoding_count,
                                  .sizes = plan->sizes,
                                  .size_count = plan->size_count,
                                  .main_size = plan->main_size,
                                  .judges_main_size_only = plan->judges_main_size_only,
                                  .seeks_size_without_collision = !plan->is_brief,
                                  .keeps_only_what_remains = is_for_alter_statements});
}

static struct filters load_filters(const struct audit_options *options,
                                   const struct history *history)
{
    struct filters filters = options->filters;
    if (options->accepted_path != NULL)
        filters.accepted = accepted_load(options->accepted_path, options->catalog.files, history);
    return filters;
}

/* The result lasts until exit. */
static const struct renaming *suggest(const struct audit_plan *plan,
                                      const struct catalog_input *input,
                                      const struct dataset *catalog, const struct filters *filters)
{
    const struct remarks unread = filters_keep_unread(filters, input->history);
    catalog_warn_of_readings(input, &unread);
    struct measured_names *names = allocate_for_good(1, sizeof *names);
    *names = measure_names(catalog, plan->encodings[0]);
    struct renaming *renaming = allocate_for_good(1, sizeof *renaming);
    *renaming = suggest_names(names, filters, plan->sizes[plan->main_size]);
    return renaming;
}

static void write_renaming(const struct audit_options *options, const struct renaming *renaming)
{
    struct output output = output_open(options->output_path);
    if (options->format == FORMAT_SQL)
        renaming_write_sql(output.file, renaming);
    else
        renaming_write_map(output.file, renaming, options->shows_all);
    output_close(&output);
}

static void write_findings(const struct audit_options *options,
                           const struct audit_findings *findings)
{
    struct output output = output_open(options->output_path);
    const size_t usual_list = isatty(fileno(output.file)) ? LIST_ON_TERMINAL : LIST_IN_FILE;
    if (options->format == FORMAT_JSON)
        audit_write_json(output.file, findings);
    else if (options->format == FORMAT_CSV)
        audit_write_csv(output.file, findings);
    else
        audit_write_document(output.file, options->format, findings,
                             options->shows_all ? SIZE_MAX : usual_list);
    const bool is_in_file = output.file != stdout;
    output_close(&output);
    if (is_in_file)
        tell_user("%s The report is in %s.", audit_answer(findings, findings->encodings),
                  output.name);
    if (is_in_file || (is_for_programs(options->format) && findings->understood_nothing))
        tell_user("%s", audit_verdict(findings));
}

/* It ends the log after any refusal of the input. A signal's handler may call it too. */
static void tell_nothing_was_audited(void *unused)
{
    (void)unused;
    static const char verdict[] = "catcache_sim: Failed: nothing was audited.\n";
    const ssize_t written = write(STDERR_FILENO, verdict, strlen(verdict));
    (void)written;
}

static enum exit_status audit(const struct arguments *arguments)
{
    const struct audit_options options = audit_options_read(arguments);
    push_cleanup(tell_nothing_was_audited, NULL);
    const struct catalog_input *input = catalog_load(options.catalog);
    const struct audit_plan plan = plan_for(&options, input);
    const struct history_audit *sql = run_sql(&plan, input, options.format == FORMAT_SQL);
    const struct filters filters = load_filters(&options, input->history);
    pop_cleanup();

    if (options.suggests) {
        write_renaming(&options, suggest(&plan, input, audited_catalog(input, sql), &filters));
        return EXIT_CLEAN;
    }

    const struct audit_findings *findings = findings_gather(&plan, input, sql, &filters);
    if (options.format == FORMAT_CSV)
        catalog_warn_of_readings(input, &findings->unread);
    write_findings(&options, findings);
    if (audit_fails(findings))
        return EXIT_FINDING;
    return findings->understood_nothing ? EXIT_TROUBLE : EXIT_CLEAN;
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
