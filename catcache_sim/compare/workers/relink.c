#include "compare/workers/relink.h"

#include "compare/workers/shuffle.h"
#include "support/system/home.h"
#include "support/system/process.h"

#include <unistd.h>

struct linkable linkable_worker(const char *canonical_name, const char *executable,
                                uint32_t layouts)
{
    const char *folder = worker_folder(canonical_name);
    const struct settings info = settings_read(text_of("%s/worker.info", folder), "link");
    struct linkable worker = {.executable = executable};
    for (uint32_t layout = 0; layout < layouts; layout++) {
        words_add(&worker.objects,
                  text_of("%s/%s.o", folder, layout == 0 ? "worker" : "worker_copy"));
        words_add(&worker.shuffled, text_of("%s-%u.o", executable, layout));
    }
    const struct words output = WORDS("-o", executable);
    words_add_split(&worker.command, settings_value(&info, "link", NULL), " ");
    words_add_all(&worker.command, &worker.shuffled);
    words_add_all(&worker.command, &output);
    return worker;
}

static const char *shuffle_all(const struct linkable *worker, uint64_t random)
{
    const char *failure = NULL;
    for (size_t i = 0; i < worker->objects.count && failure == NULL; i++)
        failure = shuffle_functions(worker->objects.items[i], worker->shuffled.items[i], &random);
    return failure;
}

const char *link_layouts(const struct linkable *workers, const uint32_t *seeds, size_t count)
{
    struct words *commands = allocate_for_good(count, sizeof *commands);
    for (size_t i = 0; i < count; i++) {
        const char *failure = shuffle_all(&workers[i], seeds[i]);
        if (failure != NULL)
            return failure;
        commands[i] = workers[i].command;
    }
    const char *failure = run_side_by_side(commands, count);
    if (failure != NULL)
        return text_of("the linker %s", failure);
    return access(workers[0].executable, X_OK) != 0 ? "programs cannot be run from TMPDIR" : NULL;
}
