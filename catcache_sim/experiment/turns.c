#include "experiment/sampler.h"

#include "support/timing.h"

/* How slow the machine was during a turn: the mean logarithm of all arms' times. */
static double level_of(const struct turns *turns, size_t turn)
{
    double sum = 0;
    for (size_t arm = 0; arm < turns->arm_count; arm++)
        sum += log(turns->times[turn][arm]);
    return sum / (double)turns->arm_count;
}

/* No arm is singled out, so any two of these times make a paired ratio. */
double typical_time(const struct turns *turns, size_t arm)
{
    double levels[MAX_TURNS];
    double offsets[MAX_TURNS];
    for (size_t turn = 0; turn < turns->count; turn++) {
        levels[turn] = level_of(turns, turn);
        offsets[turn] = log(turns->times[turn][arm]) - levels[turn];
    }
    return exp(sort_for_median(levels, turns->count) + sort_for_median(offsets, turns->count));
}
