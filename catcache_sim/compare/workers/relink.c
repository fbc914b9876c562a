#include "compare/workers/sampler.h"

#include "support/random.h"
#include "support/system/home.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    GAP_UNIT = 16,
    GAP_CHOICES = 16,
    FIRST_GAP_CHOICES = 256
};

struct linkable linkable_worker(const char *canonical_name)
{
    const char *folder = worker_folder(canonical_name);
    const struct settings info = settings_read(text("%s/worker.info", folder), "link sections");
    struct linkable worker = {.object = text("%s/worker.o", folder)};
    words_add_split(&worker.linker, setting(&info, "link", NULL), " ");
    words_add_split(&worker.sections, setting(&info, "sections", NULL), " ");
    return worker;
}

static bool write_script(const char *path, const struct words *sections, uint64_t random)
{
    FILE *script = fopen(path, "we");
    if (script == NULL)
        return false;
    size_t *order = allocate_zeroed(sections->count, sizeof *order);
    random_order(&random, order, sections->count);
    fputs("SECTIONS { .text.shuffled : {\n", script);
    for (size_t i = 0; i < sections->count; i++)
        fprintf(script, ". += %u; *(%s)\n",
                GAP_UNIT * random_below(&random, i == 0 ? FIRST_GAP_CHOICES : GAP_CHOICES),
                sections->items[order[i]]);
    fputs("} } INSERT BEFORE .text;\n", script);
    free(order);
    const bool written = !ferror(script);
    return fclose(script) == 0 && written;
}

const char *link_layouts(const struct linkable *workers, const uint32_t *seeds,
                         const char *const *executables, size_t count)
{
    struct words *commands = allocate_for_good(count, sizeof *commands);
    for (size_t i = 0; i < count; i++) {
        const char *script = text("%s.ld", executables[i]);
        if (workers[i].sections.count == 0)
            return "the compiler did not keep the functions apart";
        if (!write_script(script, &workers[i].sections, seeds[i]))
            return text("cannot write a linker script: %s", strerror(errno));
        const struct words arguments = WORDS(workers[i].object, "-T", script, "-o", executables[i]);
        words_add_all(&commands[i], &workers[i].linker);
        words_add_all(&commands[i], &arguments);
    }
    const char *failure = run_side_by_side(commands, count);
    if (failure != NULL)
        return text("the linker %s", failure);
    return access(executables[0], X_OK) != 0 ? "programs cannot be run from TMPDIR" : NULL;
}
