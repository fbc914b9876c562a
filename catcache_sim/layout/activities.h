/* The things in activities.def, by number. */
#ifndef LAYOUT_ACTIVITIES_H
#define LAYOUT_ACTIVITIES_H

enum activity {
#define ACTIVITY(identifier, unit, workload, cost) ACTIVITY_##identifier,
#include "layout/activities.def"
#undef ACTIVITY
    ACTIVITY_COUNT
};

/* What is counted, as traces and results name it. */
static inline const char *activity_unit(enum activity activity)
{
    static const char *const units[] = {
#define ACTIVITY(identifier, unit, workload, cost) #unit,
#include "layout/activities.def"
#undef ACTIVITY
    };
    return units[activity];
}

#endif
