/* What the plots share: a canvas, axes and labels. */
#ifndef SUPPORT_OUTPUT_SVG_H
#define SUPPORT_OUTPUT_SVG_H

#include <stdbool.h>
#include <stdio.h>

enum {
    SVG_WIDTH = 900
};

/* Values from `least` to `most` lie at pixels from `start` to `end`. */
struct axis {
    double least, most;
    double start, end;
    bool is_linear; /* or else logarithmic */
};

struct axis axis_between(double start, double end);
void axis_include(struct axis *axis, double value);
void axis_add_margin(struct axis *axis);
double axis_pixel(const struct axis *axis, double value);

/* Labelled grid lines, running between two pixels of the other axis and labelled at the first. */
void svg_grid(FILE *file, const struct axis *axis, bool vertical_axis, double from, double to);

void svg_begin(FILE *file, double height, const char *description);
void svg_end(FILE *file);

/* Classes: start, middle, end or title for text; grid, reference, series or dashed for lines. */
void svg_text(FILE *file, double x, double y, const char *classes, const char *text);
void svg_vertical_text(FILE *file, double x, double y, const char *text);
void svg_line(FILE *file, double x1, double y1, double x2, double y2, const char *classes,
              const char *colour);
void svg_dot(FILE *file, double x, double y, double radius, const char *colour);
const char *svg_colour(size_t series);

#endif
