#include "support/output/svg.h"

#include "support/output/document.h"

#include <math.h>

static const char style[] =
    "svg text{font:13px system-ui,sans-serif;fill:#3d444d}svg .title{font-weight:600}"
    "svg .middle{text-anchor:middle}svg .end{text-anchor:end}svg .page{fill:#fff}"
    "svg .grid{stroke:#8884}svg .reference{stroke:#888}svg .band{fill:#8883}"
    "svg .series{stroke-width:2;stroke-linecap:round}svg .dashed{stroke-width:2;stroke-dasharray:5 "
    "4}"
    "@media (prefers-color-scheme:dark){svg text{fill:#c4ccd5}svg .page{fill:#14181d}}";

/* Middling in lightness, so that they show on both a light and a dark page. */
const char *svg_colour(size_t series)
{
    static const char *const colours[] = {"#2f7fd1", "#e08a00", "#12a37f", "#d6559b", "#8b6fe0",
                                          "#d9503f", "#2bb3c9", "#96992b", "#a5785a"};
    return colours[series % LENGTH_OF(colours)];
}

struct axis axis_between(double start, double end)
{
    return (struct axis){INFINITY, 0, start, end, .is_linear = false};
}

void axis_include(struct axis *axis, double value)
{
    if (value > 0 && isfinite(value)) {
        axis->least = fmin(axis->least, value);
        axis->most = fmax(axis->most, value);
    }
}

void axis_add_margin(struct axis *axis)
{
    const double factor = fmax(pow(axis->most / axis->least, 0.06), 1.005);
    axis->least /= factor;
    axis->most *= factor;
}

double axis_pixel(const struct axis *axis, double value)
{
    const double inside = fmin(fmax(value, axis->least), axis->most);
    const double share = axis->is_linear
                             ? (inside - axis->least) / (axis->most - axis->least)
                             : log(inside / axis->least) / log(axis->most / axis->least);
    return axis->start + (axis->end - axis->start) * share;
}

/* The smallest of 1, 2 or 5 times a power of ten that is at least the value. */
static double round_number_from(double value)
{
    const double decade = pow(10, floor(log10(value)));
    const double leading = value / decade;
    if (leading <= 1)
        return decade;
    if (leading <= 2)
        return 2 * decade;
    return leading <= 5 ? 5 * decade : 10 * decade;
}

void svg_grid(FILE *file, const struct axis *axis, bool vertical_axis, double from, double to)
{
    const double span = axis->most / axis->least;
    const double step = round_number_from((axis->most - axis->least) / 6);
    const bool even = axis->is_linear || span < 9;
    double tick = even ? ceil(axis->least / step) * step : round_number_from(axis->least);
    while (tick <= axis->most) {
        const double at = axis_pixel(axis, tick);
        if (vertical_axis) {
            svg_line(file, from, at, to, at, "grid", NULL);
            svg_text(file, from - 6, at + 4, "end", text_of("%.10g", tick));
        } else {
            svg_line(file, at, from, at, to, "grid", NULL);
            svg_text(file, at, from + 16, "middle", text_of("%g", tick));
        }
        const double least_factor = span > 100 ? 9 : 1.5;
        tick = even ? tick + step : round_number_from(tick * least_factor);
    }
}

void svg_begin(FILE *file, double height, const char *description)
{
    fprintf(file,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%.0f\" viewBox=\"0 0 "
            "%d %.0f\" role=\"img\">\n<title>",
            SVG_WIDTH, height, SVG_WIDTH, height);
    write_markup_text(file, description);
    fprintf(
        file,
        "</title>\n<style>%s</style>\n<rect class=\"page\" width=\"100%%\" height=\"100%%\"/>\n",
        style);
}

void svg_end(FILE *file)
{
    fputs("</svg>\n", file);
}

void svg_text(FILE *file, double x, double y, const char *classes, const char *text)
{
    fprintf(file, "<text x=\"%.1f\" y=\"%.1f\" class=\"%s\">", x, y, classes);
    write_markup_text(file, text);
    fputs("</text>\n", file);
}

void svg_vertical_text(FILE *file, double x, double y, const char *text)
{
    fprintf(file, "<g transform=\"rotate(-90 %.1f %.1f)\">", x, y);
    svg_text(file, x, y, "middle", text);
    fputs("</g>\n", file);
}

void svg_line(FILE *file, double x1, double y1, double x2, double y2, const char *classes,
              const char *colour)
{
    fprintf(file, "<path d=\"M%.1f %.1fL%.1f %.1f\" class=\"%s\"", x1, y1, x2, y2, classes);
    if (colour != NULL)
        fprintf(file, " stroke=\"%s\"", colour);
    fputs("/>\n", file);
}

void svg_dot(FILE *file, double x, double y, double radius, const char *colour)
{
    fprintf(file, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%g\" fill=\"%s\"/>\n", x, y, radius, colour);
}
