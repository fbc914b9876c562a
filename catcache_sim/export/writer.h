#ifndef EXPORT_WRITER_H
#define EXPORT_WRITER_H

#include "catalog/objects.h"
#include "support/output/document.h"

/* As JSON, or else as a catalog file. The catalog must not be empty. */
void write_catalog(FILE *file, enum format format, const struct dataset *catalog);

#endif
