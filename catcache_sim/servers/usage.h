/* What backends have taken of the machine, as the kernel accounts for it. */
#ifndef SERVERS_USAGE_H
#define SERVERS_USAGE_H

#include "support/system/text.h"

#include <sys/types.h>

struct usage {
    double cpu_ns;
    double system_ns; /* the part in the kernel, which is known only in steps of about 10 ms */
    double page_faults;
};

static inline struct usage usage_since(struct usage before, struct usage now)
{
    return (struct usage){now.cpu_ns - before.cpu_ns, now.system_ns - before.system_ns,
                          now.page_faults - before.page_faults};
}

/* So far, of a backend that is still there. */
struct usage usage_of_backend(pid_t backend);

/* Of all processes that the postmaster, which must be our child, has started and seen end. */
struct usage usage_of_ended_backends(pid_t postmaster);

/* The ids of the processes that it has started and not yet seen end. */
struct words children_of(pid_t postmaster);

#endif
