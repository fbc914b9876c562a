/*
 * A worker may hold its code several times over, each copy with its functions in another order, so
 * that one link and one process sample several layouts. The copies share no symbol and no data.
 * Each announces itself in a section, which the linker gathers.
 */
#include "support/fail.h"
#include "worker/worker.h"

#include <string.h>

typedef const struct engine *engine_finder(const char *name);

static const struct engine *engine_of_this_copy(const char *name)
{
#define ENGINE(engine)                                                                             \
    if (strcmp(name, #engine) == 0)                                                                \
        return &engine##_engine;
#include "worker/workloads/engines.def"
#undef ENGINE
    fail("this worker has no engine \"%s\"; engines.def must list it", name);
}

static engine_finder *this_copy __attribute__((used, section("worker_copies"))) =
    engine_of_this_copy;
extern engine_finder *first_copy[] __asm__("__start_worker_copies");
extern engine_finder *end_of_copies[] __asm__("__stop_worker_copies");

const struct engine *engine_in_layout(const char *name, size_t layout)
{
    const size_t copies = (size_t)(end_of_copies - first_copy);
    const struct engine *engine = first_copy[layout % copies](name);
    if (engine->prepare == NULL || engine->run == NULL)
        fail("the engine %s needs both .prepare and .run", name);
    return engine;
}
