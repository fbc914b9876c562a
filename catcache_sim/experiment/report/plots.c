/* A comparison's plots. Axes are logarithmic, so that equal ratios look equal. */
#include "experiment/report/report.h"
#include "support/output/svg.h"

#include <math.h>
#include <string.h>

enum {
    TOP = 34,
    SIZES_BOTTOM = 290,
    PANELS_WIDTH = 748,
    Y_LABELS = 58,
    ROW = 24,
    LEAST_PANEL = 130,
    PANEL_FOOT = 66
};

static const char *parts_of(const struct results *results, size_t arm)
{
    const struct arm *own = &results->arms[arm];
    const bool is_server = results_have_workloads(results, WORKLOAD_SERVER);
    return strchrnul(is_server ? own->label : own->built_as, '+');
}

/* The arm with the same parts at the next size up, or the arm itself. */
static size_t next_larger(const struct results *results, size_t arm)
{
    size_t next = arm;
    for (size_t other = 0; !is_control(results, other); other++) {
        const uint32_t size = results->arms[other].namedatalen;
        if (strcmp(parts_of(results, other), parts_of(results, arm)) == 0 &&
            size > results->arms[arm].namedatalen &&
            (next == arm || size < results->arms[next].namedatalen))
            next = other;
    }
    return next;
}

enum plotted_measure {
    PLOTTED_ESTIMATE,
    PLOTTED_TIME,
    PLOTTED_MEMORY
};

struct panel {
    const char *title;
    enum plotted_measure measure;
    enum workload_kind kind; /* of the workloads whose time it shows */
};

static struct estimate plotted(const struct panel *panel, const struct results *results,
                               size_t workload, size_t arm)
{
    if (panel->measure == PLOTTED_MEMORY) {
        const double ratio = memory_ratio(results, workload, arm);
        return (struct estimate){.ratio = ratio, .low = ratio, .high = ratio};
    }
    if (arm == 0)
        return (struct estimate){.ratio = 1, .low = 1, .high = 1};
    if (panel->measure == PLOTTED_TIME)
        return estimate_arm(results, workload, arm);
    const struct backend_estimate backend = estimate_backend(results, workload, arm);
    const bool has_range = is_measured(backend.low);
    return (struct estimate){.ratio = 1 + backend.percent / 100,
                             .low = 1 + (has_range ? backend.low : backend.percent) / 100,
                             .high = 1 + (has_range ? backend.high : backend.percent) / 100};
}

static bool has_all_estimates(const struct results *results, size_t workload)
{
    for (size_t arm = 1; !is_control(results, arm); arm++)
        if (estimate_backend(results, workload, arm).why_none != NULL)
            return false;
    return true;
}

/* A recording is shown by its estimates if it has them, and otherwise by its catcache's time. */
static bool is_in_panel(const struct panel *panel, const struct results *results, size_t workload)
{
    if (panel->measure != PLOTTED_MEMORY)
        return results->workloads[workload].kind == panel->kind &&
               has_all_estimates(results, workload) == (panel->measure == PLOTTED_ESTIMATE);
    for (size_t arm = 0; arm < results->arm_count; arm++)
        if (!is_measured(memory_ratio(results, workload, arm)))
            return false;
    return true;
}

static void plot_series(FILE *file, const struct results *results, const struct panel *panel,
                        size_t workload, const struct axis *x, const struct axis *y)
{
    const char *colour = svg_colour(workload);
    const double shift =
        2 * ((double)workload -
             (double)results->workload_count / 2); /* so that intervals do not hide each other */
    for (size_t arm = 0; !is_control(results, arm); arm++) {
        const size_t next = next_larger(results, arm);
        const struct estimate estimate = plotted(panel, results, workload, arm);
        const double here = axis_pixel(x, results->arms[arm].namedatalen) + shift;
        const double height = axis_pixel(y, estimate.ratio);
        const bool has_same_parts = strcmp(parts_of(results, arm), parts_of(results, 0)) == 0;
        svg_line(file, here, height, axis_pixel(x, results->arms[next].namedatalen) + shift,
                 axis_pixel(y, plotted(panel, results, workload, next).ratio),
                 has_same_parts ? "series" : "dashed", colour);
        svg_line(file, here, axis_pixel(y, estimate.low), here, axis_pixel(y, estimate.high),
                 "series", colour);
        svg_dot(file, here, height, 3, colour);
    }
}

static void plot_size_panel(FILE *file, const struct results *results, const struct panel *panel,
                            double left, double right)
{
    struct axis x = axis_between(left + Y_LABELS, right);
    struct axis y = axis_between(SIZES_BOTTOM, TOP);
    for (size_t arm = 0; !is_control(results, arm); arm++) {
        axis_include(&x, results->arms[arm].namedatalen);
        for (size_t workload = 0; workload < results->workload_count; workload++) {
            if (!is_in_panel(panel, results, workload))
                continue;
            const struct estimate estimate = plotted(panel, results, workload, arm);
            axis_include(&y, estimate.low);
            axis_include(&y, estimate.ratio);
            axis_include(&y, estimate.high);
        }
    }
    axis_include(&x, x.least + 1);
    axis_add_margin(&x);
    axis_add_margin(&y);
    svg_text(file, x.start, TOP - 14, "title", panel->title);
    svg_text(file, (x.start + x.end) / 2, SIZES_BOTTOM + 36, "middle", "NAMEDATALEN");
    static const char *const spreads[] = {[PLOTTED_ESTIMATE] = ", likely range",
                                          [PLOTTED_TIME] = ", 95% interval",
                                          [PLOTTED_MEMORY] = ""};
    svg_vertical_text(
        file, left + 16, (y.start + y.end) / 2,
        text_of("%s of %s%s",
                panel->measure == PLOTTED_MEMORY ? "bytes over those" : "time over that",
                arm_label(results, 0), spreads[panel->measure]));
    svg_grid(file, &y, true, x.start, x.end);
    svg_line(file, x.start, axis_pixel(&y, 1), x.end, axis_pixel(&y, 1), "reference", NULL);
    for (size_t arm = 0; !is_control(results, arm); arm++) {
        const uint32_t size = results->arms[arm].namedatalen;
        svg_text(file, axis_pixel(&x, size), SIZES_BOTTOM + 16, "middle", text_of("%u", size));
    }
    for (size_t workload = 0; workload < results->workload_count; workload++)
        if (is_in_panel(panel, results, workload))
            plot_series(file, results, panel, workload, &x, &y);
}

static bool has_series(const struct panel *panel, const struct results *results)
{
    for (size_t workload = 0; workload < results->workload_count; workload++)
        if (is_in_panel(panel, results, workload))
            return true;
    return false;
}

static void plot_size_panels(FILE *file, const struct results *results)
{
    static const struct panel panels[] = {
        {"Time", PLOTTED_TIME, WORKLOAD_UNSTATED},
        {"A backend, estimated", PLOTTED_ESTIMATE, WORKLOAD_RECORDED},
        {"Recorded traffic", PLOTTED_TIME, WORKLOAD_RECORDED},
        {"Backend CPU time", PLOTTED_TIME, WORKLOAD_SERVER},
        {"Cache memory", PLOTTED_MEMORY, WORKLOAD_UNSTATED},
        {"Stress tests", PLOTTED_TIME, WORKLOAD_STRESS}};
    const struct panel *shown[LENGTH_OF(panels)];
    size_t count = 0;
    for (size_t i = 0; i < LENGTH_OF(panels); i++)
        if (has_series(&panels[i], results))
            shown[count++] = &panels[i];
    for (size_t i = 0; i < count; i++) {
        const double width = PANELS_WIDTH / (double)count;
        plot_size_panel(file, results, shown[i], width * (double)i, width * (double)(i + 1));
    }
}

void plot_sizes(FILE *file, const struct results *results)
{
    svg_begin(file, SIZES_BOTTOM + 46, "Time and cache memory against NAMEDATALEN");
    plot_size_panels(file, results);
    double y = TOP + 10;
    for (size_t workload = 0; workload < results->workload_count; workload++, y += ROW) {
        svg_line(file, 760, y, 780, y, "series", svg_colour(workload));
        svg_text(file, 788, y + 4, "start", results->workloads[workload].name);
    }
    for (size_t arm = 1; !is_control(results, arm); arm++) {
        if (strcmp(parts_of(results, arm), parts_of(results, 0)) != 0) {
            svg_line(file, 760, y, 780, y, "dashed", "#888");
            svg_text(file, 788, y + 4, "start", "other parts");
            break;
        }
    }
    svg_end(file);
}

static double panel_height(const struct results *results)
{
    return fmax(ROW * (double)results->arm_count, LEAST_PANEL);
}

static void plot_intervals(FILE *file, const struct results *results, size_t workload, double top)
{
    const double height = panel_height(results);
    struct axis x = axis_between(200, 500);
    axis_include(&x, fmax(1 - results->margin, 0.01));
    axis_include(&x, 1 + results->margin);
    for (size_t arm = 1; arm < results->arm_count; arm++) {
        const struct estimate estimate = estimate_arm(results, workload, arm);
        axis_include(&x, estimate.low);
        axis_include(&x, estimate.ratio);
        axis_include(&x, estimate.high);
    }
    axis_add_margin(&x);
    svg_text(file, x.start, top - 14, "title",
             text_of("%s: ratio, interval and margin", results->workloads[workload].name));
    const double band = axis_pixel(&x, 1 - results->margin);
    fprintf(file, "<rect class=\"band\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\"/>\n",
            band, top, axis_pixel(&x, 1 + results->margin) - band, height);
    svg_grid(file, &x, false, top + height, top);
    svg_text(file, (x.start + x.end) / 2, top + height + 32, "middle",
             text_of("time over that of %s", arm_label(results, 0)));
    svg_line(file, axis_pixel(&x, 1), top, axis_pixel(&x, 1), top + height, "reference", NULL);

    for (size_t arm = 0; arm < results->arm_count; arm++) {
        const struct estimate estimate = estimate_arm(results, workload, arm);
        const double y = top + height * ((double)arm + 0.5) / (double)results->arm_count;
        svg_text(file, x.start - 10, y + 4, "end", arm_label(results, arm));
        if (arm > 0)
            svg_line(file, axis_pixel(&x, estimate.low), y, axis_pixel(&x, estimate.high), y,
                     "series", svg_colour(arm));
        svg_dot(file, axis_pixel(&x, estimate.ratio), y, 3.5, svg_colour(arm));
    }
}

static void plot_rounds(FILE *file, const struct results *results, size_t workload, double top)
{
    const double left = 580;
    const double right = SVG_WIDTH - 14;
    const double bottom = top + panel_height(results);
    struct axis y = axis_between(bottom, top);
    for (size_t round = 0; round < results->rounds; round++)
        for (size_t arm = 0; arm < results->arm_count; arm++)
            axis_include(&y, sample_at(results, round, workload, arm)->ns_per_op);
    axis_add_margin(&y);
    svg_text(file, left, top - 14, "title", "ns per operation in every round");
    svg_text(file, left, bottom + 16, "start", "round 1");
    svg_text(file, right, bottom + 16, "end", text_of("%zu", results->rounds));
    svg_grid(file, &y, true, left, right);
    for (size_t round = 0; round < results->rounds; round++)
        for (size_t arm = 0; arm < results->arm_count; arm++)
            svg_dot(file, left + (right - left) * ((double)round + 0.5) / (double)results->rounds,
                    axis_pixel(&y, sample_at(results, round, workload, arm)->ns_per_op), 2,
                    svg_colour(arm));
}

void plot_workloads(FILE *file, const struct results *results, size_t first, size_t count)
{
    const double pitch = panel_height(results) + PANEL_FOOT + 10;
    svg_begin(file, pitch * (double)count, "Intervals against the margin, and every round");
    for (size_t i = 0; i < count; i++) {
        plot_intervals(file, results, first + i, TOP + pitch * (double)i);
        plot_rounds(file, results, first + i, TOP + pitch * (double)i);
    }
    svg_end(file);
}

/* Misses have a plain axis, since the limit at which they reach 0 is what matters. */
void plot_limits(FILE *file, const struct limit_trial *sorted, size_t count)
{
    struct axis x = axis_between(2 * Y_LABELS, SVG_WIDTH - Y_LABELS);
    struct axis y = {0, 1, SIZES_BOTTOM, TOP, .is_linear = true};
    for (size_t i = 0; i < count; i++) {
        axis_include(&x, sorted[i].bytes);
        axis_include(&y, sorted[i].added_misses);
    }
    axis_add_margin(&x);
    svg_begin(file, SIZES_BOTTOM + 46, "Added misses against the cache's limit");
    svg_text(file, (x.start + x.end) / 2, SIZES_BOTTOM + 36, "middle", "limit");
    svg_vertical_text(file, 16, (y.start + y.end) / 2, "misses beyond those without a limit");
    svg_grid(file, &y, true, x.start, x.end);
    for (size_t i = 0; i < count; i++) {
        const struct limit_trial *next = &sorted[i + 1 < count ? i + 1 : i];
        const double here = axis_pixel(&x, sorted[i].bytes);
        const double height = axis_pixel(&y, sorted[i].added_misses);
        svg_line(file, here, height, axis_pixel(&x, next->bytes),
                 axis_pixel(&y, next->added_misses), "series", svg_colour(0));
        svg_dot(file, here, height, 3.5, svg_colour(0));
        svg_text(file, here, SIZES_BOTTOM + 16, "middle", bytes_text(sorted[i].bytes));
    }
    svg_end(file);
}
