#include "read_names.h"

#include "catalog/file/reader.h"

void read_names(const char *path, void (*add)(const char *name, void *context), void *context)
{
    struct dataset catalog = read_catalog(source_from_file(path), &(struct reading){0});
    if (catalog.count == 0)
        fail("%s holds no names", path);
    for (size_t i = 0; i < catalog.count; i++)
        add(dataset_string(&catalog, catalog_objects(&catalog)[i].name), context);
    dataset_free(&catalog);
}
