/*
 * From the turns of a round to one time for each arm. All of the work counts: turns are averaged,
 * and a median is only ever taken of turns that repeat the very same work.
 */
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

/* At the machine's typical speed. No arm is singled out, so any two of these make a paired ratio.
 */
static double time_of_repeats(const struct turns *turns, size_t first, size_t arm)
{
    double levels[MAX_TURNS];
    double offsets[MAX_TURNS];
    for (size_t i = 0; i < turns->repeats; i++) {
        levels[i] = level_of(turns, first + i);
        offsets[i] = log(turns->times[first + i][arm]) - levels[i];
    }
    return exp(sort_for_median(levels, turns->repeats) + sort_for_median(offsets, turns->repeats));
}

double time_in_turns(const struct turns *turns, size_t arm)
{
    double sum = 0;
    for (size_t first = 0; first < turns->count; first += turns->repeats)
        sum += time_of_repeats(turns, first, arm);
    return sum * (double)turns->repeats / (double)turns->count;
}
