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

    /* Fills in what it can measure. Returns false at an interrupt. */
    bool (*take_turn)(void *state, size_t workload, size_t arm, struct sample *sample,
                      struct counters *counters);

    /* After the last round, or an interrupt. */
    void (*stop)(void *state);
};

#endif
