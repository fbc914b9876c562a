#include "compare/workers/workload.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

int share_dataset(const struct dataset *dataset)
{
    const int descriptor = memfd_create("catcache_sim", MFD_CLOEXEC);
    FILE *file = descriptor < 0 ? NULL : fdopen(dup(descriptor), "w");
    if (file == NULL || !dataset_write(dataset, file) || fclose(file) != 0)
        fail("cannot pass the input to the workers: %s", strerror(errno));
    return descriptor;
}
