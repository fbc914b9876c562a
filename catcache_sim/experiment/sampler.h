/* What an experiment needs of whatever it times. It knows arms and workloads only by number. */
#ifndef EXPERIMENT_SAMPLER_H
#define EXPERIMENT_SAMPLER_H

#include "experiment/results.h"

struct round {
    size_t number;
    uint32_t data_seed;
    const uint32_t *layout_seeds; /* by arm */
    bool has_new_layouts;
};

/* A failure ends the program. At an interrupt, each function returns as soon as it can. */
struct sampler {
    void *state;

    /* Gets every arm ready, and adds to the results what it knows of arms, workloads and machine.
     */
    void (*prepare)(void *state, struct results *results);

    /* Returns NULL, or why the arms cannot have the round's layouts. They then keep one for good.
     */
    const char *(*start_round)(void *state, const struct round *round);

    /* Brings every arm to where it can take turns at this workload. */
    void (*start_workload)(void *state, size_t workload);

    /* Returns the turn's time per operation. An arm's nth turn is the same work as any other's. */
    double (*take_turn)(void *state, size_t arm, size_t turn);

    /* Also after an interrupt. Fills in, for each arm, what else it has measured. */
    void (*finish_workload)(void *state, struct sample *samples, struct counters *counters);

    /* After the last round, or an interrupt. */
    void (*stop)(void *state);
};

/* For --instructions. Ends the program if valgrind cannot be run. */
void require_valgrind(void);

/* From the turns that a round's arms took, to one time for each arm. */

enum {
    MAX_TURNS = 512
};

struct turns {
    size_t count, arm_count;
    size_t repeats; /* see struct timed_workload */
    double times[MAX_TURNS][MAX_ARMS];
};

double time_in_turns(const struct turns *turns, size_t arm);

/* Runs a comparison's rounds. */

/* Cuts the planned rounds down to what fits in the time. The results have no say in that. */
struct time_limit {
    double seconds;
    size_t fewest_rounds;
};

#define NO_TIME_LIMIT ((struct time_limit){INFINITY, 0})

/* Fills in results whose settings, arms and workloads are set. An interrupt keeps whole rounds. */
void run_experiment(struct results *results, const struct sampler *sampler,
                    struct time_limit limit);

#endif
