/*
 * Models the pages of seven catalogs after VACUUM FULL: pg_class, pg_attribute, pg_type, pg_proc,
 * pg_constraint, pg_trigger and pg_enum. Their indexes hold names without padding, so do not grow.
 *
 * Left out: bloat and TOAST. A catalog file has no function bodies or check expressions, so those
 * get a typical length, which shifts the total but hardly the growth.
 */
#include "footprint/inventory.h"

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
    TRIGGER_ROW = 93
};

/* Measured after initdb of PostgreSQL 18: counts of rows, and mean lengths where those vary. */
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

/* The room for a name in one catalog's rows. If names vary in length, it is their mean. */
struct name_room {
    size_t bytes;
    bool varies;
};

static struct name_room room_for(enum object_kind kind, const struct inventory *own,
                                 const struct inventory *builtin, uint32_t size)
{
    if (size != VARIABLE_LENGTH)
        return (struct name_room){stored_name_width(size), false};
    const size_t count = own->listed[kind].count + builtin->listed[kind].count;
    const size_t bytes = own->listed[kind].bytes + builtin->listed[kind].bytes;
    return (struct name_room){
        variable_names_width(1, count > 0 ? bytes / count : TYPICAL_NAME_BYTES), true};
}

/* Varied rows waste half a row on average. The mean includes their alignment. */
static double pages_of_varied_rows(size_t count, size_t mean_without_name, struct name_room name)
{
    const size_t spacing = mean_without_name + name.bytes + LINE_POINTER;
    const double fitting = (double)(PAGE - PAGE_HEADER) / (double)spacing;
    return (double)count / (fitting >= 2 ? fitting - 0.5 : 1);
}

/* Equal rows waste the same end of each page. */
static double pages_of_equal_rows(size_t count, size_t without_name, struct name_room name)
{
    if (name.varies)
        return pages_of_varied_rows(count, without_name + ROW_ALIGNMENT / 4, name);
    const size_t spacing = round_up(without_name + name.bytes, ROW_ALIGNMENT) + LINE_POINTER;
    const size_t per_page = (PAGE - PAGE_HEADER) / spacing;
    return (double)count / (double)per_page;
}

static double class_pages(const struct inventory *own, struct name_room name)
{
    const double initial = pages_of_varied_rows(INITIAL_CLASSES, INITIAL_CLASS_MEAN, name);
    const size_t mean_extra = own->class_rows > 0 ? own->class_extra_bytes / own->class_rows : 0;
    if (mean_extra == 0)
        return initial + pages_of_equal_rows(own->class_rows, PG_CLASS_ROW, name);
    return initial + pages_of_varied_rows(own->class_rows, PG_CLASS_ROW + mean_extra, name);
}

static double function_pages(const struct inventory *own, struct name_room name)
{
    return pages_of_varied_rows(INITIAL_FUNCTIONS, INITIAL_FUNCTION_MEAN, name) +
           pages_of_varied_rows(own->function_count, PG_PROC_ROW + TYPICAL_SOURCE, name);
}

static double constraint_pages(const struct inventory *own, struct name_room name)
{
    return pages_of_varied_rows(INITIAL_CONSTRAINTS, INITIAL_CONSTRAINT_MEAN, name) +
           pages_of_equal_rows(own->plain_constraints, PLAIN_CONSTRAINT_ROW, name) +
           pages_of_equal_rows(own->foreign_keys, FOREIGN_KEY_ROW, name) +
           pages_of_varied_rows(own->checks, PLAIN_CONSTRAINT_ROW + TYPICAL_SOURCE, name);
}

uint64_t catalog_heap_bytes(const struct inventory *own, const struct inventory *builtin,
                            uint32_t size)
{
    const size_t attributes = INITIAL_ATTRIBUTES + own->attribute_rows;
    const size_t types = INITIAL_TYPES + own->type_rows;
    /* Most types are those of tables, and most triggers' names are like those of constraints. */
    const struct name_room table = room_for(KIND_TABLE, own, builtin, size);
    const struct name_room constraint = room_for(KIND_CONSTRAINT, own, builtin, size);
    double pages = ceil(class_pages(own, table));
    pages += ceil(pages_of_equal_rows(attributes, PG_ATTRIBUTE_ROW,
                                      room_for(KIND_COLUMN, own, builtin, size)));
    pages += ceil(pages_of_equal_rows(types, PG_TYPE_ROW, table));
    pages += ceil(function_pages(own, room_for(KIND_FUNCTION, own, builtin, size)));
    pages += ceil(constraint_pages(own, constraint));
    pages += ceil(pages_of_equal_rows(own->trigger_rows, TRIGGER_ROW, constraint));
    pages += ceil(pages_of_equal_rows(own->label_rows, PG_ENUM_ROW,
                                      room_for(KIND_ENUM_LABEL, own, builtin, size)));
    return (uint64_t)pages * PAGE;
}
