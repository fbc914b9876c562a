#include "compare/servers/sampler.h"

#include "support/random.h"
#include "support/system/home.h"
#include "support/system/output.h"
#include "support/system/process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *absolute(const char *path)
{
    const char *found = real_path(path);
    if (found == NULL)
        fail("cannot read %s: %s", path, strerror(errno));
    return found;
}

static void build(const struct source_code *source, const char *folder, uint32_t namedatalen)
{
    static const char *const steps[] = {"copy", "configure", "compile", "install"};
    warn("building the server at %u in %s, which takes minutes and is kept", namedatalen, folder);
    for (size_t i = 0; i < LENGTH_OF(steps); i++) {
        warn("  step %zu of %zu: %s", i + 1, LENGTH_OF(steps), steps[i]);
        run_program(text("building at %u (see %s/log)", namedatalen, folder),
                    WORDS("bash", source->script, steps[i], absolute(source->path), folder,
                          text("%u", namedatalen), text("%zu", processor_count())));
    }
}

const char *provide_build(struct source_code *source, uint32_t namedatalen)
{
    if (source->key == NULL)
        source->key =
            run_program(text("reading %s", source->path),
                        WORDS("bash", source->script, "identify", absolute(source->path)));
    const char *folder = text("%s/%s-%u", absolute(source->cache), source->key, namedatalen);
    mkdir(folder, 0777);
    const int lock = lock_folder(folder);
    if (access(text("%s/link.sh", folder), R_OK) != 0)
        build(source, folder, namedatalen);
    close(lock);
    return folder;
}

struct words relink_command(const char *build, uint64_t seed, const char *program)
{
    const char *listed = read_small_file(text("%s/objects", build));
    if (listed == NULL)
        fail("cannot read %s/objects: %s; remove that folder", build, strerror(errno));
    struct words objects = {0};
    words_add_split(&objects, listed, "\n");
    size_t *order = allocate_zeroed(objects.count, sizeof *order);
    random_order(&seed, order, objects.count);

    const char *list = text("%s.objects", program);
    struct output output = output_open(list);
    for (size_t i = 0; i < objects.count; i++)
        fprintf(output.file, "%s\n", objects.items[order[i]]);
    output_close(&output);
    free(order);
    return WORDS("sh", text("%s/link.sh", build), list, program);
}
