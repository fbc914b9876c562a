/* Ctrl-C and its kin. At first they end the program at once, after removing unfinished output. */
#ifndef SUPPORT_SYSTEM_INTERRUPT_H
#define SUPPORT_SYSTEM_INTERRUPT_H

void interrupts_init(void);

/* The file to remove if the program ends now, by signal or by exit; or NULL. */
void remove_on_exit(const char *path);

/* What to do at a signal, before anything else; or NULL. It runs in the handler. */
void on_signal(void (*action)(void *context), void *context);

/* From here on a signal is only noted, for code that has children to stop and results to keep. */
void interrupts_defer(void);

/* The signal noted, or 0. */
int interrupted(void);

/* If a signal was noted, exits with the status that a shell would give. */
void exit_if_interrupted(void);

#endif
