/* Ctrl-C and its kin. At first they end the program at once, after its clean-ups. */
#ifndef SUPPORT_SYSTEM_INTERRUPT_H
#define SUPPORT_SYSTEM_INTERRUPT_H

void interrupts_init(void);

/* From here on a signal is only noted, for code that has children to stop and results to keep. */
void interrupts_defer(void);

/* The signal noted, or 0. */
int interrupted(void);

/* If a signal was noted, exits with the status that a shell would give. */
void exit_if_interrupted(void);

#endif
