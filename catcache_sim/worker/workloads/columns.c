#include "worker/workloads/columns.h"

static void fill_around_name(char *column, size_t name_width, struct column_type type)
{
    char *after = column + BEFORE_COLUMN_NAME + name_width;
    memset(column, 0, BEFORE_COLUMN_NAME);
    memset(after, 0, AFTER_COLUMN_NAME);
    memcpy(after, &type.oid, sizeof type.oid);
    memcpy(after + AFTER_COLUMN_NAME - sizeof type.collation, &type.collation,
           sizeof type.collation);
}

/* namestrcpy pads the name with zeros. */
void fill_column(char *column, size_t name_width, struct column_type type)
{
    char *name = column + BEFORE_COLUMN_NAME;
    strncpy(name, COLUMN_NAME, name_width - 1);
    name[name_width - 1] = '\0';
    fill_around_name(column, name_width, type);
}

void fill_unnamed_column(char *column, struct column_type type)
{
    memset(column + BEFORE_COLUMN_NAME, 0, column_name_width());
    fill_around_name(column, column_name_width(), type);
}
