#include "worker/workloads/columns.h"

/* TupleDescInitEntry, whose namestrcpy pads the name with zeros. */
void fill_column(char *column, size_t name_width, struct column_type type)
{
    char *after = column + BEFORE_COLUMN_NAME + name_width;
    memset(column, 0, BEFORE_COLUMN_NAME);
    strncpy(column + BEFORE_COLUMN_NAME, COLUMN_NAME, name_width - 1);
    after[-1] = '\0';
    memset(after, 0, AFTER_COLUMN_NAME);
    memcpy(after, &type.oid, sizeof type.oid);
    memcpy(after + AFTER_COLUMN_NAME - sizeof type.collation, &type.collation,
           sizeof type.collation);
}
