/*
 * Models the pages of seven catalogs after VACUUM FULL: pg_class, pg_attribute, pg_type, pg_proc,
 * pg_constraint, pg_trigger and pg_enum. Their indexes hold names without padding, so do not grow.
 *
 * Left out: bloat and TOAST. A catalog file has no function bodies or check
 * expressions, so those get a typical length, which shifts the total but hardly the growth.
 */
#include "footprint/footprint.h"

#include "layout/rows.h"

enum {
    PAGE = 8192,
    PAGE_ROOM = 8168,
    LINE_POINTER = 4
};

/* Row lengths without their one name. */
enum {
    PLAIN_CONSTRAINT_ROW = 99,
    FOREIGN_KEY_ROW = 197,
    TRIGGER_ROW = 93,
    TYPICAL_SOURCE = 600
};

struct rows {
    size_t count, length;
    bool varied; /* the length is a mean, and already aligned */
};

/* Equal rows waste the same end of each page; varied ones waste half a row on average. */
static double pages_for(struct rows rows, size_t size)
{
    const size_t length = row_length(rows.length, size);
    const size_t spacing = (rows.varied ? length : round_up(length, 8)) + LINE_POINTER,
                 fitting = PAGE_ROOM / spacing;
    return (double)rows.count / (rows.varied && fitting > 1
                                     ? (double)PAGE_ROOM / (double)spacing - 0.5
                                     : (double)fitting);
}

uint64_t catalog_heap_bytes(const struct inventory *own, uint32_t size)
{
    const size_t mean_extra = own->class_rows > 0 ? own->class_extra_bytes / own->class_rows : 0;
    /* Each starts with a new database's rows, as counted and measured in PostgreSQL 18. */
    const struct rows catalogs[][4] = {
        {{415, 140, true}, {own->class_rows, PG_CLASS_ROW + mean_extra, mean_extra > 0}},
        {{3161 + own->attribute_rows, PG_ATTRIBUTE_ROW, false}},
        {{621 + own->type_rows, PG_TYPE_ROW, false}},
        {{3413, 167, true}, {own->function_rows, PG_PROC_ROW + TYPICAL_SOURCE, true}},
        {{194, 111, true},
         {own->plain_constraints, PLAIN_CONSTRAINT_ROW, false},
         {own->foreign_keys, FOREIGN_KEY_ROW, false},
         {own->checks, PLAIN_CONSTRAINT_ROW + TYPICAL_SOURCE, true}},
        {{own->trigger_rows, TRIGGER_ROW, false}},
        {{own->label_rows, PG_ENUM_ROW, false}},
    };
    uint64_t pages = 0;
    for (size_t catalog = 0; catalog < LENGTH_OF(catalogs); catalog++) {
        double sum = 0;
        for (size_t i = 0; i < LENGTH_OF(catalogs[0]); i++)
            sum += pages_for(catalogs[catalog][i], size);
        pages += (uint64_t)sum + (sum > (double)(uint64_t)sum);
    }
    return pages * PAGE;
}
