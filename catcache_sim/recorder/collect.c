/* Copies the backends' traces to the user's folder, with their shorthand spelled out. */
#include "recorder/record.h"

#include "recorder/module/shorthand.h"
#include "recorder/trace/format.h"
#include "support/system/output.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    POLLS_A_SECOND = 50
};

/* What has been copied of a trace, up to its last whole record. */
struct copied {
    off_t bytes;
    size_t events;
    const char *closing_line; /* NULL if it has none */
};

static const char *spelled_out(const char *line, char **slots)
{
    if (*line != SHORTHAND_KEEP && *line != SHORTHAND_REPEAT)
        return line;
    char number[SHORTHAND_DIGITS + 1];
    snprintf(number, sizeof number, "%.*s", SHORTHAND_DIGITS, line + 1);
    char **slot = &slots[strtoul(number, NULL, 16) % SHORTHAND_SLOTS];
    if (*line == SHORTHAND_KEEP) {
        free(*slot);
        *slot = must_have(strdup(line + 1 + strlen(number)));
    }
    return *slot != NULL ? *slot : line;
}

/* A write that was cut short may end within a line, or between a list and its members. */
static struct copied copy_records(FILE *from, FILE *to)
{
    struct copied copied = {0};
    char *slots[SHORTHAND_SLOTS] = {0};
    char *line = NULL;
    size_t capacity = 0;
    off_t bytes = 0;
    for (ssize_t length;
         (length = getline(&line, &capacity, from)) > 0 && line[length - 1] == '\n';) {
        const char *spelled = spelled_out(line, slots);
        fputs(spelled, to);
        bytes += (off_t)strlen(spelled);
        if (starts_with(line, TRACE_MEMBER))
            continue;
        copied.bytes = bytes;
        if (starts_with(line, TRACE_END) || starts_with(line, TRACE_INCOMPLETE))
            copied.closing_line = text_of("%.*s", (int)length - 1, line);
        else if (!starts_with(line, TRACE_MARK))
            copied.events++;
    }
    free(line);
    for (size_t i = 0; i < SHORTHAND_SLOTS; i++)
        free(slots[i]);
    return copied;
}

static void warn_unless_whole(const char *name, const char *closing_line, bool has_events)
{
    const char *missed = strstr(closing_line, "\t" TRACE_MISSED "=");
    if (starts_with(closing_line, TRACE_INCOMPLETE))
        tell_user("%s is %s: %s", name, has_events ? "incomplete" : "empty, and left out",
                  closing_line + strlen(TRACE_INCOMPLETE "\t"));
    else if (missed != NULL)
        tell_user("%s: " TRACE_MISSED_WARNING, name,
                  counted_text(strtoull(strchr(missed, '=') + 1, NULL, 10), "load"));
}

/* Returns false, having said why, if it could not be copied. */
static bool take_trace(struct collection *collection, FILE *from, const char *to, bool is_running)
{
    const mode_t users_mask = umask(077); /* keys can hold users' data */
    struct output output;
    const bool is_open = output_try_open(&output, to);
    umask(users_mask);
    if (!is_open)
        return false;

    struct copied copied = copy_records(from, output.file);
    if (fseeko(output.file, copied.bytes, SEEK_SET) == 0 && copied.closing_line == NULL) {
        copied.closing_line = is_running ? TRACE_INCOMPLETE "\tits backend was still running"
                                         : TRACE_INCOMPLETE
                                  "\tits backend was killed, or could not write";
        fprintf(output.file, "%s\n", copied.closing_line);
    }
    const bool is_cut =
        fflush(output.file) == 0 && ftruncate(fileno(output.file), ftello(output.file)) == 0;
    if (!output_try_close(&output) || !is_cut)
        return false;

    warn_unless_whole(basename(to), copied.closing_line, copied.events > 0);
    if (copied.events > 0)
        collection->traces++;
    else
        unlink(to);
    return true;
}

/* A backend holds a lock on its file, and writes the end after its client has gone. */
static bool await_backend(int file, unsigned *polls_left)
{
    while (flock(file, LOCK_SH | LOCK_NB) != 0) {
        if (*polls_left == 0)
            return false;
        usleep(1000000 / POLLS_A_SECOND);
        --*polls_left;
    }
    return true;
}

static int is_trace(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

struct collection collect_traces(const char *drop_folder, const char *folder, unsigned seconds)
{
    struct dirent **entries;
    const int count = scandir(drop_folder, &entries, is_trace, alphasort);
    if (count < 0)
        fail("cannot read %s: %s", drop_folder, strerror(errno));
    struct collection collection = {0};
    unsigned polls_left = seconds * POLLS_A_SECOND;
    for (int i = 0; i < count; i++) {
        const char *name = text_of("%s", entries[i]->d_name);
        free(entries[i]);
        const char *path = text_of("%s/%s", drop_folder, name);
        const int file = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
        if (file < 0) {
            tell_user("cannot read %s: %s", path, strerror(errno));
            collection.not_taken++;
            continue;
        }
        const bool is_running = !await_backend(file, &polls_left);
        collection.running += is_running;
        FILE *from = must_have(fdopen(file, "r"));
        if (take_trace(&collection, from, text_of("%s/%s", folder, name), is_running))
            unlink(path);
        else
            collection.not_taken++;
        fclose(from);
    }
    free(entries);
    return collection;
}
