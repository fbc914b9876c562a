#include "support/system/home.h"

#include "support/fail.h"
#include "support/system/process.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static struct home {
    const char *checkout; /* NULL if installed */
    const char *built;    /* holds workers/ */
    const char *configs;
    struct words make_settings;
} home;

static const struct home *find_home(void)
{
    if (home.built != NULL)
        return &home;
    /* Not realpath, which fails if another build has just replaced the program. */
    char *prefix = allocate_for_good(PATH_MAX, 1);
    if (readlink("/proc/self/exe", prefix, PATH_MAX - 1) < 0)
        fail("cannot find where this program is: %s", strerror(errno));
    for (int level = 0; level < 2 && strrchr(prefix, '/') != NULL; level++)
        *strrchr(prefix, '/') = '\0';

    char *settings = read_small_file(text_of("%s/checkout", prefix));
    if (settings == NULL) {
        home.built = text_of("%s/libexec/catcache_sim", prefix);
        home.configs = text_of("%s/share/catcache_sim/configs", prefix);
        return &home;
    }
    const char *root = text_of("%s/%s", prefix, strsep(&settings, "|"));
    home.checkout = real_path(root);
    if (home.checkout == NULL || settings == NULL)
        fail("cannot find the checkout that this program was built in; run make there again");
    home.built = prefix;
    home.configs = text_of("%s/configs", home.checkout);
    words_add_split(&home.make_settings, settings, "|\n");
    return &home;
}

const char *configs_folder(void)
{
    return find_home()->configs;
}

const char *sources_folder(void)
{
    return find_home()->checkout != NULL ? text_of("%s/catcache_sim", home.checkout)
                                         : text_of("%s/..", home.configs);
}

const char *worker_folder(const char *canonical_name)
{
    return text_of("%s/workers/%s", find_home()->built, canonical_name);
}

bool runs_in_checkout(void)
{
    return find_home()->checkout != NULL;
}

void make_in_checkout(const char *doing, const struct words *arguments)
{
    struct words command = WORDS("make", "--no-print-directory", "-s", "-f", ".make/build.mk", "-C",
                                 find_home()->checkout, text_of("-j%zu", processor_count()));
    words_add_all(&command, &home.make_settings);
    words_add_all(&command, arguments);
    unsetenv("NAMEDATALEN"); /* each worker's name gives its own */
    unsetenv("MAKEFLAGS");   /* those of a make that started us, whose job server we do not have */

    progress_show(doing);
    const int lock = lock_folder(home.built);
    run_program(doing, command);
    close(lock);
    progress_clear();
}

static const char *users_folder(const char *variable, const char *usual)
{
    const char *chosen = getenv(variable);
    if (chosen != NULL && *chosen == '/')
        return text_of("%s/catcache_sim", chosen);
    const char *user = getenv("HOME");
    return text_of("%s/%s/catcache_sim", user != NULL && *user != '\0' ? user : ".", usual);
}

static const char *made(const char *folder)
{
    char *path = text_of("%s/", folder);
    for (char *slash = path; (slash = strchr(slash + 1, '/')) != NULL; *slash = '/') {
        *slash = '\0';
        mkdir(path, 0777); /* a failure shows when a file is made */
    }
    return folder;
}

const char *results_folder(void)
{
    return made(find_home()->checkout != NULL ? text_of("%s/results", home.built)
                                              : users_folder("XDG_STATE_HOME", ".local/state"));
}

const char *server_builds_folder(void)
{
    return made(text_of("%s/servers", users_folder("XDG_CACHE_HOME", ".cache")));
}
