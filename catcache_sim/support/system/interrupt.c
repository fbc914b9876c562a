/* Ctrl-C and its kin, which end the program at once or are noted for later. */
#include "support/fail.h"
#include "support/system/process.h"

#include <signal.h>
#include <stdlib.h>

static volatile sig_atomic_t deferring, noted;

static void handle(int number)
{
    noted = number;
    if (deferring)
        return;
    run_cleanups();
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
    atexit(run_cleanups);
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
    if (noted == 0)
        return;
    progress_clear();
    exit(128 + noted);
}
