#include "experiment/regression.h"

#include "support/output/json.h"

#include <pgname/unsized.h>

/* Those of one list that the other lacks. */
static struct words tests_apart(const struct words *tests, const struct words *others)
{
    struct words apart = {0};
    for (size_t i = 0; i < tests->count; i++)
        if (!words_have(others, tests->items[i]))
            words_add(&apart, tests->items[i]);
    return apart;
}

bool has_new_failures(const struct regression_run *run)
{
    for (size_t arm = 1; arm < run->count; arm++)
        if (tests_apart(&run->arms[arm].failed, &run->arms[0].failed).count > 0)
            return true;
    return false;
}

static void add_tests(struct document *document, const char *what, const struct words *tests)
{
    if (tests->count > 0)
        document_add(document, BLOCK_ITEM, "%s (%zu): %s.", what, tests->count,
                     words_join(tests, ", "));
}

static void add_differences(struct document *document, const struct regression *ours,
                            const struct regression *baseline)
{
    const struct words failed = tests_apart(&ours->failed, &baseline->failed);
    const struct words mended = tests_apart(&baseline->failed, &ours->failed);
    const struct words other_output = tests_apart(&failed, &ours->changed_plans);
    const struct words other_plans = tests_apart(&failed, &other_output);
    if (failed.count == 0)
        document_add(document, BLOCK_PARAGRAPH, "%s passes every test that %s passes.", ours->label,
                     baseline->label);
    else
        document_add(document, BLOCK_PARAGRAPH, "%s fails %s that %s passes.", ours->label,
                     counted_text(failed.count, "test"), baseline->label);
    add_tests(document, "The planner chose another plan", &other_plans);
    add_tests(document, "The output differs in another way", &other_output);
    add_tests(document, "Only the baseline fails", &mended);
}

static void write_document(FILE *file, enum format format, const struct regression_run *run)
{
    const struct regression *baseline = &run->arms[0];
    struct document document = document_begin(file, format, "PostgreSQL's regression suite");
    grid_begin(&document, "config|server|>NAMEDATALEN|>passed|>failed");
    for (size_t arm = 0; arm < run->count; arm++) {
        const struct regression *own = &run->arms[arm];
        grid_cell(&document, "%s", own->label);
        grid_cell(&document, "%s", own->built_as);
        grid_cell(&document, "%u", own->namedatalen);
        grid_cell(&document, "%zu", own->passed);
        grid_cell(&document, "%zu", own->failed.count);
    }
    grid_end(&document);
    if (baseline->failed.count > 0)
        document_add(&document, BLOCK_WARNING,
                     "These tests fail on %s itself, so they say nothing of the others: %s.",
                     baseline->label, words_join(&baseline->failed, ", "));
    for (size_t arm = 1; arm < run->count; arm++)
        add_differences(&document, &run->arms[arm], baseline);
    document_end(&document);
}

static void put_arm(struct json *json, const struct regression *arm)
{
    json_begin_object(json, NULL);
    json_put_text(json, "config", arm->label);
    json_put_text(json, "built_as", arm->built_as);
    json_put_whole(json, "namedatalen", arm->namedatalen);
    json_begin_object(json, "regression");
    json_put_whole(json, "passed", arm->passed);
    json_begin_array(json, "failed");
    for (size_t i = 0; i < arm->failed.count; i++) {
        json_begin_object(json, NULL);
        json_put_text(json, "test", arm->failed.items[i]);
        json_put_bool(json, "plan_changed", words_have(&arm->changed_plans, arm->failed.items[i]));
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
    json_end_object(json);
}

static void write_json(FILE *file, const struct regression_run *run)
{
    struct json json = json_begin(file);
    json_put_text(&json, "version", PGNAME_VERSION);
    json_begin_array(&json, "arms");
    for (size_t arm = 0; arm < run->count; arm++)
        put_arm(&json, &run->arms[arm]);
    json_end_array(&json);
    json_end(&json);
}

static void write_failures(FILE *file, const struct regression_run *run)
{
    fputs("config,test,plan_changed\n", file);
    for (size_t arm = 0; arm < run->count; arm++) {
        const struct regression *own = &run->arms[arm];
        for (size_t i = 0; i < own->failed.count; i++) {
            const char *test = own->failed.items[i];
            const char *const fields[] = {own->label, test,
                                          words_have(&own->changed_plans, test) ? "true" : "false"};
            write_csv_row(file, fields, LENGTH_OF(fields));
        }
    }
}

void write_regressions(FILE *file, enum format format, const struct regression_run *run)
{
    if (format == FORMAT_SVG)
        fail("the results of --regress have no plot");
    if (format == FORMAT_JSON)
        write_json(file, run);
    else if (format == FORMAT_CSV)
        write_failures(file, run);
    else
        write_document(file, format, run);
}

bool json_has_regressions(const json_t *json)
{
    const json_t *baseline = json_array_get(json_object_get(json, "arms"), 0);
    return json_integer_value(json_object_get(json, "format")) == JSON_FORMAT &&
           json_object_get(baseline, "regression") != NULL;
}

static bool load_arm(struct regression *arm, json_t *json)
{
    const char *label;
    const char *built_as;
    int namedatalen;
    int passed;
    json_t *failed;
    if (json_unpack(json, "{s:s, s:s, s:i, s:{s:i, s:o}}", "config", &label, "built_as", &built_as,
                    "namedatalen", &namedatalen, "regression", "passed", &passed, "failed",
                    &failed) != 0 ||
        namedatalen < 0 || passed < 0 || !json_is_array(failed))
        return false;
    *arm = (struct regression){.label = text_of("%s", label),
                               .built_as = text_of("%s", built_as),
                               .namedatalen = (uint32_t)namedatalen,
                               .passed = (size_t)passed};
    for (size_t i = 0; i < json_array_size(failed); i++) {
        const char *test;
        int has_changed_plan;
        if (json_unpack(json_array_get(failed, i), "{s:s, s:b}", "test", &test, "plan_changed",
                        &has_changed_plan) != 0)
            return false;
        words_add(&arm->failed, text_of("%s", test));
        if (has_changed_plan)
            words_add(&arm->changed_plans, text_of("%s", test));
    }
    return true;
}

struct regression_run regressions_from_json(const json_t *json, const char *file)
{
    const json_t *saved = json_object_get(json, "arms");
    const size_t count = json_array_size(saved);
    struct regression *arms = allocate_for_good(count, sizeof *arms);
    for (size_t i = 0; i < count; i++)
        if (!load_arm(&arms[i], json_array_get(saved, i)))
            fail("%s: the results are damaged: arm %zu lacks some of its regression tests' outcome",
                 file, i + 1);
    return (struct regression_run){arms, count};
}
