#include "support/system/output.h"

#include "support/system/text.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_standard_output(const char *path)
{
    return path == NULL || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

static void remove_file(void *path)
{
    unlink(path);
}

static void discard(const struct output *output)
{
    if (output->temporary != NULL) {
        unlink(output->temporary);
        pop_cleanup();
    }
}

static bool give_up(const struct output *output)
{
    tell_user("cannot write %s: %s", output->name, strerror(errno));
    discard(output);
    return false;
}

bool output_try_open(struct output *output, const char *path)
{
    *output = (struct output){.file = stdout, .name = "standard output"};
    if (is_standard_output(path))
        return true;
    output->name = path;
    output->path = path;
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) { /* a device or a pipe must not be replaced */
        output->file = fopen(path, "we");
        return output->file != NULL || give_up(output);
    }

    if (exists)
        output->path = real_path(path); /* through any symbolic link */
    if (exists && (output->path == NULL || access(path, W_OK) != 0))
        return give_up(output);

    const char *slash = strrchr(output->path, '/');
    char *temporary = text_of("%.*s.catcache_sim-XXXXXX",
                              slash ? (int)(slash + 1 - output->path) : 0, output->path);
    const int descriptor = mkostemp(temporary, O_CLOEXEC);
    if (descriptor < 0)
        return give_up(output);
    output->temporary = temporary;
    push_cleanup(remove_file, temporary);
    const mode_t mask = umask(0);
    umask(mask);
    fchmod(descriptor, exists ? old.st_mode & 0777 : 0666 & ~mask);
    output->file = must_have(fdopen(descriptor, "w"));
    return true;
}

/* As head does when it has read enough. That is the reader's choice, and no failure. */
static bool reader_has_left(FILE *file)
{
    struct stat status;
    struct pollfd end = {.fd = fileno(file)};
    return fstat(end.fd, &status) == 0 && S_ISFIFO(status.st_mode) && poll(&end, 1, 0) > 0 &&
           (end.revents & POLLERR) != 0;
}

bool output_try_close(struct output *output)
{
    bool whole = fflush(output->file) == 0 && !ferror(output->file) &&
                 (output->temporary == NULL || fsync(fileno(output->file)) == 0);
    const int cause = errno;
    if (!whole && output->file == stdout && reader_has_left(stdout))
        return true;
    if (output->file != stdout && fclose(output->file) != 0 && whole)
        return give_up(output);
    errno = cause;
    if (whole && output->temporary != NULL)
        whole = rename(output->temporary, output->path) == 0;
    if (!whole)
        return give_up(output);
    if (output->temporary != NULL)
        pop_cleanup();
    return true;
}

struct output output_open(const char *path)
{
    struct output output;
    if (!output_try_open(&output, path))
        exit(EXIT_TROUBLE);
    __fsetlocking(output.file,
                  FSETLOCKING_BYCALLER); /* a long report is millions of small writes */
    return output;
}

void output_close(struct output *output)
{
    if (!output_try_close(output))
        exit(EXIT_TROUBLE);
}

void output_check(const char *path)
{
    if (is_standard_output(path) && (fcntl(STDOUT_FILENO, F_GETFL) & O_ACCMODE) == O_RDONLY)
        fail("cannot write standard output: it is closed");
    struct stat status;
    if (is_standard_output(path) || (stat(path, &status) == 0 && S_ISFIFO(status.st_mode)))
        return; /* closing a pipe would end its reader */
    const struct output output = output_open(path);
    fclose(output.file);
    discard(&output);
}

/* The folder is resolved if the file is not there yet. */
static const char *resolved(const char *path)
{
    if (real_path(path) != NULL)
        return real_path(path);
    const char *name = basename(path);
    const char *folder = real_path(text_of("%.*s.", (int)(name - path), path));
    return folder != NULL ? text_of("%s/%s", folder, name) : path;
}

bool is_same_output(const char *path, const char *other)
{
    struct stat status;
    if (is_standard_output(path) || (stat(path, &status) == 0 && !S_ISREG(status.st_mode)))
        return false;
    return strcmp(resolved(path), resolved(other)) == 0;
}
