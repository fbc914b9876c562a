/* A comparison's plots. Axes are logarithmic, so that equal ratios look equal. */
#include "report/comparison.h"
#include "report/formats/svg.h"

#include <math.h>
#include <string.h>

enum {
    TOP = 34,
    SIZES_BOTTOM = 290,
    ROW = 24,
    LEAST_PANEL = 130,
    PANEL_FOOT = 50
};

bool varies_in_size(const struct results *results)
{
    bool varies = false;
    for (size_t arm = 0; arm < results->arm_count; arm++) {
        if (results->arms[arm].namedatalen == 0)
            return false;
        varies = varies || results->arms[arm].namedatalen != results->arms[0].namedatalen;
    }
    return varies;
}

static const char *parts_of(const struct results *results, size_t arm)
{
    return strchrnul(results->arms[arm].built_as, '+');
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

static double time_ratio(const struct results *results, size_t workload, size_t arm)
{
    return estimate_arm(results, workload, arm).ratio;
}

static void plot_size_panel(FILE *file, const struct results *results, double left,
                            const char *title,
                            double (*ratio)(const struct results *, size_t, size_t))
{
    struct axis x = axis_between(left, left + 320);
    struct axis y = axis_between(SIZES_BOTTOM, TOP);
    for (size_t arm = 0; !is_control(results, arm); arm++) {
        axis_include(&x, results->arms[arm].namedatalen);
        for (size_t workload = 0; workload < results->workload_count; workload++)
            axis_include(&y, ratio(results, workload, arm));
    }
    axis_include(&x, x.least + 1);
    axis_add_margin(&x);
    axis_add_margin(&y);
    svg_text(file, left, TOP - 14, "title",
             text("%s, relative to %s", title, arm_label(results, 0)));
    svg_text(file, (x.start + x.end) / 2, SIZES_BOTTOM + 36, "middle", "NAMEDATALEN");
    svg_grid(file, &y, true, x.start, x.end);
    svg_line(file, x.start, axis_pixel(&y, 1), x.end, axis_pixel(&y, 1), "reference", NULL);

    for (size_t arm = 0; !is_control(results, arm); arm++) {
        const size_t next = next_larger(results, arm);
        const double here = axis_pixel(&x, results->arms[arm].namedatalen);
        const char *classes =
            strcmp(parts_of(results, arm), parts_of(results, 0)) == 0 ? "series" : "dashed";
        svg_text(file, here, SIZES_BOTTOM + 16, "middle",
                 text("%u", results->arms[arm].namedatalen));
        for (size_t workload = 0; workload < results->workload_count; workload++) {
            const double height = axis_pixel(&y, ratio(results, workload, arm));
            svg_line(file, here, height, axis_pixel(&x, results->arms[next].namedatalen),
                     axis_pixel(&y, ratio(results, workload, next)), classes, svg_colour(workload));
            svg_dot(file, here, height, 3.5, svg_colour(workload));
        }
    }
}

void plot_sizes(FILE *file, const struct results *results)
{
    svg_begin(file, SIZES_BOTTOM + 46, "Time and cache memory against NAMEDATALEN");
    plot_size_panel(file, results, 44, "Time", time_ratio);
    plot_size_panel(file, results, 424, "Cache memory", memory_ratio);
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
             text("%s: ratio, interval and margin", results->workloads[workload].name));
    const double band = axis_pixel(&x, 1 - results->margin);
    fprintf(file, "<rect class=\"band\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\"/>\n",
            band, top, axis_pixel(&x, 1 + results->margin) - band, height);
    svg_grid(file, &x, false, top + height, top);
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
    svg_text(file, right, bottom + 16, "end", text("%zu", results->rounds));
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
