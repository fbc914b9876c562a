#include "support/system/interrupt.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static volatile sig_atomic_t deferring, noted;
static const char *_Atomic unfinished_file;

static void (*_Atomic signal_action)(void *);
static void *_Atomic signal_context;

void on_signal(void (*action)(void *context), void *context)
{
    signal_action = NULL;
    signal_context = context;
    signal_action = action;
}

static void remove_unfinished_file(void)
{
    const char *path = unfinished_file;
    if (path != NULL)
        unlink(path);
}

static void handle(int number)
{
    noted = number;
    void (*action)(void *) = signal_action;
    if (action != NULL)
        action(signal_context);
    if (deferring)
        return;
    remove_unfinished_file();
    signal(number, SIG_DFL);
    raise(number);
}

void interrupts_init(void)
{
    const struct sigaction action = {.sa_handler = handle, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) /* nohup */
        sigaction(SIGHUP, &action, NULL);

    /* These become failed writes, which are reported. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    atexit(remove_unfinished_file);
}

void remove_on_exit(const char *path)
{
    unfinished_file = path;
}

void interrupts_defer(void)
{
    deferring = 1;
}

int interrupted(void)
{
    return noted;
}

void exit_if_interrupted(void)
{
    if (noted != 0)
        exit(128 + noted);
}
