#include "support/fail.h"

#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

enum {
    LINE_WIDTH = 70,
    BAR_WIDTH = 30
};

static bool is_shown;

void progress_show(const char *doing)
{
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r%-*.*s\r", LINE_WIDTH, LINE_WIDTH, doing);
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
