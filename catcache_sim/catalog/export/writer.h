/* Writes a catalog in the forms that catalog/file reads back. */
#ifndef CATALOG_EXPORT_WRITER_H
#define CATALOG_EXPORT_WRITER_H

#include "catalog/objects.h"
#include "support/output/document.h"

/* As JSON, or else as CSV. The catalog must not be empty. */
void catalog_write(FILE *file, enum format format, const struct dataset *catalog);

#endif
