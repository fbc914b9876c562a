#include "servers/builds.h"

#include "support/random.h"
#include "support/system/home.h"
#include "support/system/output.h"
#include "support/system/process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

enum {
    SPARE_BUILDS = 6
};

static struct words script_step(const char *step, const char *argument)
{
    return WORDS("bash", text_of("%s/servers/build.sh", sources_folder()), server_builds_folder(),
                 step, argument);
}

static struct words recipe_step(const char *step, const struct recipe *recipe, const char *name)
{
    struct words command = script_step(step, recipe->source);
    words_add(&command, text_of("%u", recipe->namedatalen));
    words_add(&command, name);
    words_add_all(&command, &recipe->patches);
    return command;
}

static const char *name_of_build(const struct recipe *recipe)
{
    return run_program(text_of("reading %s", recipe->source), recipe_step("identify", recipe, ""));
}

void try_patches(const char *label, const struct recipe *recipe)
{
    const char *cache = existing_path(server_builds_folder());
    if (access(text_of("%s/%s", cache, name_of_build(recipe)), F_OK) == 0)
        return;
    tell_user("trying the patches of %s", label);
    const int lock = lock_folder(cache);
    run_program(text_of("patching the source for %s", label), recipe_step("try", recipe, ""));
    close(lock);
}

const char *provide_build(const char *label, const struct recipe *recipe)
{
    static const char *const steps[] = {"copy", "configure", "compile", "install"};
    const char *cache = existing_path(server_builds_folder());
    const char *name = name_of_build(recipe);
    const char *folder = text_of("%s/%s", cache, name);
    const int lock = lock_folder(cache);
    if (utimes(folder, NULL) != 0) { /* which also marks it as used */
        tell_user("building %s in %s: seconds for a small change, minutes for a whole build", label,
                  cache);
        for (size_t i = 0; i < LENGTH_OF(steps); i++) {
            tell_user("  step %zu of %zu: %s", i + 1, LENGTH_OF(steps), steps[i]);
            run_program(text_of("building %s from %s (see %s/log)", label, recipe->source, cache),
                        recipe_step(steps[i], recipe, name));
        }
    }
    close(lock);
    return text_of("%s/bin", folder);
}

void prune_builds(size_t in_use)
{
    const int lock = lock_folder(server_builds_folder());
    run_program("removing old builds", script_step("prune", text_of("%zu", in_use + SPARE_BUILDS)));
    close(lock);
}

struct words relink_command(const char *bindir, uint64_t seed)
{
    const char *folder = text_of("%s/../lib/objects", bindir);
    const char *listed = read_small_file(text_of("%s/list", folder));
    if (listed == NULL)
        fail("cannot read %s/list: %s", folder, strerror(errno));
    struct words objects = {0};
    words_add_split(&objects, listed, "\n");
    size_t *order = allocate_zeroed(objects.count, sizeof *order);
    random_order(&seed, order, objects.count);

    const char *list = text_of("%s/shuffled", folder);
    struct output output = output_open(list);
    for (size_t i = 0; i < objects.count; i++)
        fprintf(output.file, "%s\n", objects.items[order[i]]);
    output_close(&output);
    free(order);
    return WORDS("sh", text_of("%s/link.sh", folder), list, text_of("%s/postgres", bindir));
}
