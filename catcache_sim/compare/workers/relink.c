#include "compare/workers/relink.h"

#include "support/random.h"
#include "support/system/cpu.h"
#include "support/system/home.h"
#include "support/system/settings.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    GAP_UNIT = 16,
    GAP_CHOICES = 16,
    FIRST_GAP_CHOICES = 256,
    LINK_TIMEOUT_SECONDS = 120
};

struct linkable linkable_worker(const char *canonical_name)
{
    const char *folder = worker_folder(canonical_name);
    const struct settings info =
        settings_read(text("%s/worker.info", folder), "flags link sections");
    struct linkable worker = {.object = text("%s/worker.o", folder),
                              .flags = setting(&info, "flags", NULL)};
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

static void start_link(struct process *linker, const struct linkable *worker, const char *script,
                       const char *executable)
{
    struct words command = {0};
    const struct words arguments = WORDS(worker->object, "-T", script, "-o", executable);
    words_add_all(&command, &worker->linker);
    words_add_all(&command, &arguments);
    process_start(linker, &command, NO_INPUT);
}

const char *link_layouts(const struct linkable *workers, const uint32_t *seeds,
                         const char *const *executables, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (workers[i].sections.count == 0)
            return "the compiler did not keep the functions apart";
        if (!write_script(text("%s.ld", executables[i]), &workers[i].sections, seeds[i]))
            return text("cannot write a linker script: %s", strerror(errno));
    }

    const size_t at_once = processor_count();
    struct process *linkers = allocate_zeroed(count, sizeof *linkers);
    const char *failure = NULL;
    for (size_t started = 0, done = 0; done < count; done++) {
        for (; started < count && started < done + at_once; started++)
            start_link(&linkers[started], &workers[started], text("%s.ld", executables[started]),
                       executables[started]);
        const struct process *linker = &linkers[done];
        if (!process_finish(&linkers[done], LINK_TIMEOUT_SECONDS))
            failure = text("the linker %s (%.*s)", linker->failure,
                           (int)strcspn(linker->output, "\n"), linker->output);
        else if (access(executables[done], X_OK) != 0)
            failure = "programs cannot be run from TMPDIR";
    }
    free(linkers);
    return failure;
}
