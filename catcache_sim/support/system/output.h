/* Output that appears whole or not at all. One can be open at a time. */
#ifndef SUPPORT_SYSTEM_OUTPUT_H
#define SUPPORT_SYSTEM_OUTPUT_H

#include <stdbool.h>
#include <stdio.h>

struct output {
    FILE *file;
    const char *name; /* for messages */
    const char *path, *temporary;
};

/* NULL or "-" is standard output. These two return false, having said why, on failure. */
bool output_try_open(struct output *output, const char *path);
bool output_try_close(struct output *output);

/* These exit on failure. */
struct output output_open(const char *path);
void output_close(struct output *output);

/* Exits now, rather than after a minute's work, if the file could not be made. */
void output_check(const char *path);

/* Whether writing one would replace the other. Neither need exist yet. */
bool is_same_output(const char *path, const char *other);

#endif
