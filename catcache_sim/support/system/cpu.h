/* The processors that this program may use. */
#ifndef SUPPORT_SYSTEM_CPU_H
#define SUPPORT_SYSTEM_CPU_H

#include <stddef.h>
#include <sys/types.h>

size_t processor_count(void);

/*
 * Keeps a process, or with 0 this one, on the one CPU where all timing is done. If the system
 * refuses, samples are noisier but no less valid.
 */
void pin_to_timing_cpu(pid_t pid);

/* Gives this process, and so its next children, all its CPUs again. */
void unpin(pid_t pid);

/* The CPU's model, as the system names it. */
const char *cpu_name(void);

#endif
