/*
 * Models the pages of seven catalogs after VACUUM FULL: pg_class, pg_attribute, pg_type, pg_proc,
 * pg_constraint, pg_trigger and pg_enum. Their indexes hold names without padding, so do not grow.
 *
 * Left out: bloat and TOAST. A catalog file has no function bodies or check expressions, so those
 * get a typical length, which shifts the total but hardly the growth.
 */
#include "footprint/footprint.h"

#include "layout/rows.h"

#include <math.h>

enum {
    PAGE = 8192,
    PAGE_HEADER = 24,
    LINE_POINTER = 4,
    ROW_ALIGNMENT = 8
};

/* Row lengths without their one name. */
enum {
    PLAIN_CONSTRAINT_ROW = 99, /* a key or a not-null constraint on one column */
    FOREIGN_KEY_ROW = 197,     /* with its arrays of columns and operators */
    TRIGGER_ROW = 93,
    TYPICAL_SOURCE = 600 /* a function's body, or a check's expression */
};

/* What initdb leaves in PostgreSQL 18: counts of rows, and mean lengths where those vary. */
enum {
    INITIAL_CLASSES = 415,
    INITIAL_CLASS_MEAN = 140,
    INITIAL_ATTRIBUTES = 3161,
    INITIAL_TYPES = 621,
    INITIAL_FUNCTIONS = 3413,
    INITIAL_FUNCTION_MEAN = 167,
    INITIAL_CONSTRAINTS = 194,
    INITIAL_CONSTRAINT_MEAN = 111
};

/* Equal rows waste the same end of each page. */
static double pages_of_equal_rows(size_t count, size_t without_name, size_t size)
{
    const size_t spacing = round_up(row_length(without_name, size), ROW_ALIGNMENT) + LINE_POINTER;
    const size_t per_page = (PAGE - PAGE_HEADER) / spacing;
    return (double)count / (double)per_page;
}

/* Varied rows waste half a row on average. The mean includes their alignment. */
static double pages_of_varied_rows(size_t count, size_t mean_without_name, size_t size)
{
    const size_t spacing = row_length(mean_without_name, size) + LINE_POINTER;
    const double fitting = (double)(PAGE - PAGE_HEADER) / (double)spacing;
    return (double)count / (fitting >= 2 ? fitting - 0.5 : 1);
}

static double class_pages(const struct inventory *own, size_t size)
{
    const double initial = pages_of_varied_rows(INITIAL_CLASSES, INITIAL_CLASS_MEAN, size);
    const size_t mean_extra = own->class_rows > 0 ? own->class_extra_bytes / own->class_rows : 0;
    if (mean_extra == 0)
        return initial + pages_of_equal_rows(own->class_rows, PG_CLASS_ROW, size);
    return initial + pages_of_varied_rows(own->class_rows, PG_CLASS_ROW + mean_extra, size);
}

static double function_pages(const struct inventory *own, size_t size)
{
    return pages_of_varied_rows(INITIAL_FUNCTIONS, INITIAL_FUNCTION_MEAN, size) +
           pages_of_varied_rows(own->function_rows, PG_PROC_ROW + TYPICAL_SOURCE, size);
}

static double constraint_pages(const struct inventory *own, size_t size)
{
    return pages_of_varied_rows(INITIAL_CONSTRAINTS, INITIAL_CONSTRAINT_MEAN, size) +
           pages_of_equal_rows(own->plain_constraints, PLAIN_CONSTRAINT_ROW, size) +
           pages_of_equal_rows(own->foreign_keys, FOREIGN_KEY_ROW, size) +
           pages_of_varied_rows(own->checks, PLAIN_CONSTRAINT_ROW + TYPICAL_SOURCE, size);
}

uint64_t catalog_heap_bytes(const struct inventory *own, uint32_t size)
{
    const size_t attributes = INITIAL_ATTRIBUTES + own->attribute_rows;
    double pages = ceil(class_pages(own, size));
    pages += ceil(pages_of_equal_rows(attributes, PG_ATTRIBUTE_ROW, size));
    pages += ceil(pages_of_equal_rows(INITIAL_TYPES + own->type_rows, PG_TYPE_ROW, size));
    pages += ceil(function_pages(own, size));
    pages += ceil(constraint_pages(own, size));
    pages += ceil(pages_of_equal_rows(own->trigger_rows, TRIGGER_ROW, size));
    pages += ceil(pages_of_equal_rows(own->label_rows, PG_ENUM_ROW, size));
    return (uint64_t)pages * PAGE;
}
