/* Where a difference lies: the functions that gained or lost most, as a table and as bars. */
#include "experiment/report/report.h"
#include "support/output/svg.h"

enum {
    SHOWN_FUNCTIONS = 8,
    TOP = 34,
    ROW = 22,
    LABEL_WIDTH = 390,
    PANEL_WIDTH = 150,
    PANEL_GAP = 18,
    LONGEST_LABEL = 50
};

#define GAIN_COLOUR "#d9503f"
#define LOSS_COLOUR "#12a37f"

/* Which of the operator cache's functions are left depends on what the compiler inlines. */
static const char *caller_text(const char *caller)
{
    const struct words users =
        WORDS("oper", "left_oper", "find_oper_cache_entry", "make_oper_cache_entry");
    return words_have(&users, caller) ? "the operator cache" : caller;
}

static const char *added_count_text(double count)
{
    if (fabs(count) < 0.5)
        return "0";
    return text_of("%c%s", count < 0 ? '-' : '+', grouped_text((uint64_t)round(fabs(count))));
}

static void add_row(struct document *document, const char *name, const char *caller,
                    struct costs costs)
{
    grid_cell(document, "%s", name);
    grid_cell(document, "%s", caller_text(caller));
    grid_cell(document, "%s", added_count_text(costs.instructions));
    grid_cell(document, "%s", added_count_text(costs.l1_misses));
    grid_cell(document, "%s", added_count_text(costs.l2_misses));
}

static double cost_in_panel(struct costs costs, size_t panel)
{
    const double by_panel[] = {costs.instructions, costs.l1_misses, costs.l2_misses};
    return by_panel[panel];
}

static void plot_panel(FILE *file, const struct profile *difference, size_t panel,
                       const char *title)
{
    const double left = LABEL_WIDTH + PANEL_GAP + (double)panel * (PANEL_WIDTH + PANEL_GAP);
    struct axis x = {.most = 1, .start = left, .end = left + PANEL_WIDTH, .is_linear = true};
    for (size_t i = 0; i < difference->count; i++) {
        x.least = fmin(x.least, cost_in_panel(difference->functions[i].costs, panel));
        x.most = fmax(x.most, cost_in_panel(difference->functions[i].costs, panel));
    }
    const double zero = axis_pixel(&x, 0);
    const double bottom = TOP + ROW * (double)difference->count;
    svg_text(file, left, TOP - 14, "title", title);
    for (size_t i = 0; i < difference->count; i++) {
        const double cost = cost_in_panel(difference->functions[i].costs, panel);
        const double end = axis_pixel(&x, cost);
        fprintf(file, "<rect x=\"%.1f\" y=\"%zu\" width=\"%.1f\" height=\"%d\" fill=\"%s\"/>\n",
                fmin(zero, end), TOP + ROW * i + 3, fabs(end - zero), ROW - 6,
                cost > 0 ? GAIN_COLOUR : LOSS_COLOUR);
    }
    svg_line(file, zero, TOP, zero, bottom, "reference", NULL);
    svg_text(file, x.start, bottom + 16, "start", added_count_text(x.least));
    svg_text(file, x.end, bottom + 16, "end", added_count_text(x.most));
}

static void plot_difference(FILE *file, const struct profile *difference)
{
    static const char *const titles[] = {"Instructions", "L1 misses", "L2 misses"};
    svg_begin(file, TOP + ROW * (double)(difference->count + 1), "What each function adds");
    for (size_t i = 0; i < difference->count; i++) {
        const struct function_costs *function = &difference->functions[i];
        const char *label = *function->caller == '\0' ? function->name
                                                      : text_of("%s, for %s", function->name,
                                                                caller_text(function->caller));
        svg_text(file, LABEL_WIDTH, TOP + ROW * (double)i + 15, "end",
                 as_utf8(text_of("%.*s", LONGEST_LABEL, label)));
    }
    for (size_t panel = 0; panel < LENGTH_OF(titles); panel++)
        plot_panel(file, difference, panel, titles[panel]);
    svg_end(file);
}

static void add_difference(struct document *document, const struct results *results,
                           size_t workload, size_t arm)
{
    struct profile difference =
        profile_difference(&counters_at(results, workload, arm)->profile,
                           &counters_at(results, workload, 0)->profile, SHOWN_FUNCTIONS);
    document_add(document, BLOCK_PARAGRAPH,
                 "What %s adds to %s in one operation, with misses of simulated L1 and L2 caches:",
                 arm_label(results, arm), arm_label(results, 0));
    if (document->format == FORMAT_HTML)
        plot_difference(document->file, &difference);
    grid_begin(document, "function|called for|>instructions|>L1|>L2");
    for (size_t i = 0; i < difference.count; i++) {
        const struct function_costs *function = &difference.functions[i];
        add_row(document, function->name, function->caller, function->costs);
    }
    add_row(document, "total", "", profile_total(&difference));
    grid_end(document);
    profile_free(&difference);
}

void report_add_functions(struct document *document, const struct results *results, size_t workload)
{
    for (size_t arm = 1; !is_control(results, arm); arm++)
        if (counters_at(results, workload, arm)->profile.count > 0)
            add_difference(document, results, workload, arm);
}
