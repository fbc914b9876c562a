/* Child processes, run without a shell, and a private folder for their files. */
#ifndef SUPPORT_SYSTEM_PROCESS_H
#define SUPPORT_SYSTEM_PROCESS_H

#include "support/system/text.h"

#include <stddef.h>
#include <sys/types.h>

enum {
    NO_INPUT = -1,
    CHILD_CHANNEL = 3, /* the descriptor on which a child hears and answers */
    PROCESS_OUTPUT_SIZE = 8192,
    NO_HURRY_SECONDS = 86400
};

struct process {
    pid_t pid;
    int pipe;
    int channel;                      /* our end, or -1 */
    char output[PROCESS_OUTPUT_SIZE]; /* the start of its standard output and error */
    const char *failure;              /* "exited with status 1", and so on; NULL after success */
    int exit_status;                  /* if it exited by itself; or else 0 */
    bool timed_out;
};

/*
 * Call this first. A file opened later would otherwise take the number of a closed standard stream,
 * and receive the report. Reading or writing such a stream still fails.
 */
void occupy_closed_streams(void);

void process_start(struct process *process, const struct words *command, int input);

struct surroundings {
    uid_t user;         /* and group, if it is not we; only root can choose */
    const char *folder; /* to work in */
    const char *log;    /* a new file for all its output; or NULL, to keep the start of it */
};

void process_start_in(struct process *process, const struct words *command,
                      const struct surroundings *surroundings);

/* The child also gets a socket for whole messages, both ways. process_finish closes it. */
void process_start_with_channel(struct process *process, const struct words *command, int input);
void process_close_channel(struct process *process);

/*
 * These fail if the child has gone or stays silent for `timeout` seconds, and at an interrupt. The
 * process is then finished, and `failure` says why.
 */
bool process_send(struct process *process, const void *message, size_t size);
bool process_receive(struct process *process, void *message, size_t size, double timeout);

/*
 * Waits for the end. After `timeout` seconds without output, or at an interrupt, it ends the
 * process and that process's children. Returns whether the process succeeded.
 */
bool process_finish(struct process *process, double timeout);

/* Ends it and its children now, unless it is finished or was never started. */
void process_end(struct process *process);

/* Returns the start of its output. If it fails, so do we, with that output and with `doing`. */
const char *run_program(const char *doing, struct words command);

/* Runs as many at once as there are CPUs. Returns how one of them failed, or NULL. */
const char *run_side_by_side(const struct words *commands, size_t count);

/* Waits until no other run builds in the folder. Closing the result lets the next one in. */
int lock_folder(const char *folder);

/* Made at first use, and removed at exit unless it is to be kept. */
const char *scratch_folder(void);
void keep_scratch_folder(void);

/* With all that is in it. */
void remove_folder(const char *path);

/* The processors that this program may use. */

size_t processor_count(void);

/*
 * Keeps a process, or with 0 this one, on the one CPU where all timing is done. If the system
 * refuses, samples are noisier but no less valid.
 */
void pin_to_timing_cpu(pid_t pid);

/* Gives this process, and so its next children, all its CPUs again. */
void unpin_from_timing_cpu(pid_t pid);

/* The CPU's model, as the system names it. */
const char *cpu_name(void);

/* Ctrl-C and its kin. At first they end the program at once, after its clean-ups. */

void interrupts_init(void);

/* From here on a signal is only noted, for code that has children to stop and results to keep. */
void interrupts_defer(void);

/* The signal noted, or 0. */
int interrupted(void);

/* If a signal was noted, exits with the status that a shell would give. */
void exit_if_interrupted(void);

#endif
