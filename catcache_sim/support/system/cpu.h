/* The processors that this program may use. */
#ifndef SUPPORT_SYSTEM_CPU_H
#define SUPPORT_SYSTEM_CPU_H

#include <stddef.h>

size_t processor_count(void);

/* The CPU's model, as the system names it. */
const char *cpu_name(void);

#endif
