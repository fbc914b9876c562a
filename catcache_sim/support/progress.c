/* Tells a waiting user what goes on: on a terminal at once, and in a log now and then. */
#include "support/fail.h"
#include "support/timing.h"

#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

enum {
    LINE_WIDTH = 70,
    BAR_WIDTH = 30,
    SECONDS_BETWEEN_LOG_LINES = 30
};

static bool is_shown;

/* A short run writes nothing. */
static void log_now_and_then(const char *doing)
{
    static double last_seconds;
    const double now = monotonic_seconds();
    if (last_seconds == 0)
        last_seconds = now;
    if (*doing == '\0' || now - last_seconds < SECONDS_BETWEEN_LOG_LINES)
        return;
    last_seconds = now;
    is_shown = false;
    tell_user("%s", doing);
}

void progress_show(const char *doing)
{
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r%-*.*s\r", LINE_WIDTH, LINE_WIDTH, doing);
    else
        log_now_and_then(doing);
    is_shown = *doing != '\0';
}

void progress_bar(size_t done, size_t total, double seconds_so_far)
{
    char bar[BAR_WIDTH + 1] = "";
    char left[32] = "";
    char line[LINE_WIDTH * 2];
    for (size_t i = 0; i < BAR_WIDTH; i++)
        bar[i] = i < done * BAR_WIDTH / total ? '#' : '.';
    if (done > 0)
        snprintf(left, sizeof left, ", %.0f s left",
                 seconds_so_far / (double)done * (double)(total - done));
    snprintf(line, sizeof line, "[%s] round %zu of %zu%s", bar, done + 1, total, left);
    progress_show(line);
}

void progress_clear(void)
{
    if (is_shown)
        progress_show("");
}
