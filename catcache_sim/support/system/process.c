#include "support/system/process.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <grp.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    POLL_MILLISECONDS = 50,
    GRACE_SECONDS = 2,
    CANNOT_RUN = 127
};

static char *scratch;
static bool keeps_scratch;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status;
    (void)type;
    (void)walk;
    remove(path);
    return 0;
}

void remove_folder(const char *path)
{
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void remove_scratch(void *path)
{
    if (!keeps_scratch)
        remove_folder(path);
}

void keep_scratch_folder(void)
{
    keeps_scratch = true;
}

const char *scratch_folder(void)
{
    if (scratch == NULL) {
        interrupts_defer();
        const char *parent = getenv("TMPDIR");
        parent = parent != NULL && *parent != '\0' ? parent : "/tmp";
        char *made = mkdtemp(text_of("%s/catcache_sim-XXXXXX", parent));
        if (made == NULL)
            fail("cannot make a temporary folder in %s: %s; set TMPDIR to another", parent,
                 strerror(errno));
        scratch = must_have(real_path(made));
        push_cleanup(remove_scratch, scratch);
    }
    return scratch;
}

void occupy_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

static bool enter(const struct surroundings *surroundings, int *output)
{
    if (surroundings->user != geteuid() &&
        (setgroups(0, NULL) != 0 || setgid(surroundings->user) != 0 ||
         setuid(surroundings->user) != 0))
        return false;
    if (chdir(surroundings->folder) != 0)
        return false;
    if (surroundings->log == NULL)
        return true;
    *output = open(surroundings->log, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0600);
    return *output >= 0;
}

static _Noreturn void become(const struct words *command, int input, int output, int channel,
                             const struct surroundings *surroundings)
{
    const int to_parent = output;
    if (surroundings != NULL && !enter(surroundings, &output)) {
        dprintf(to_parent, "user %u cannot work in %s: %s", (unsigned)surroundings->user,
                surroundings->folder, strerror(errno));
        _exit(CANNOT_RUN);
    }
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    signal(SIGPIPE, SIG_DFL);
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    dup2(input != NO_INPUT ? input : open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    if (channel >= 0) {
        dup2(channel, CHILD_CHANNEL);
        fcntl(CHILD_CHANNEL, F_SETFD, 0); /* dup2 does nothing if the two were equal */
    }
    setenv("TMPDIR", scratch, 1); /* so that a compiler that is stopped leaves nothing behind */
    execvp(command->items[0], (char *const *)command->items);
    dprintf(STDERR_FILENO, "cannot run %s: %s", command->items[0], strerror(errno));
    _exit(CANNOT_RUN);
}

static void start(struct process *process, const struct words *command, int input, int channel,
                  const struct surroundings *surroundings)
{
    scratch_folder();
    int ends[2];
    const pid_t pid = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (pid < 0)
        fail("cannot start %s: %s", command->items[0], strerror(errno));
    if (pid == 0)
        become(command, input, ends[1], channel, surroundings);
    setpgid(pid, pid);
    close(ends[1]);
    *process = (struct process){.pid = pid, .pipe = ends[0], .channel = -1};
}

void process_start(struct process *process, const struct words *command, int input)
{
    start(process, command, input, -1, NULL);
}

void process_start_in(struct process *process, const struct words *command,
                      const struct surroundings *surroundings)
{
    start(process, command, NO_INPUT, -1, surroundings);
}

void process_start_with_channel(struct process *process, const struct words *command, int input)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        fail("cannot start %s: %s", command->items[0], strerror(errno));
    start(process, command, input, ends[1], NULL);
    close(ends[1]);
    process->channel = ends[0];
}

/* Counts idle polls rather than the clock, so that suspending the driver is no timeout. */
static bool await_input(int descriptor, double timeout, bool heed_interrupts)
{
    struct pollfd waiting = {.fd = descriptor, .events = POLLIN};
    for (size_t polls = 0; (double)polls * POLL_MILLISECONDS < timeout * 1000; polls++) {
        if (heed_interrupts && interrupted())
            return false;
        if (poll(&waiting, 1, POLL_MILLISECONDS) > 0)
            return true;
    }
    return false;
}

static bool read_to_end(struct process *process, double timeout, bool heed_interrupts)
{
    size_t length = strlen(process->output);
    while (await_input(process->pipe, timeout, heed_interrupts)) {
        char excess[512];
        const size_t room = sizeof process->output - 1 - length;
        const ssize_t count = room > 0 ? read(process->pipe, process->output + length, room)
                                       : read(process->pipe, excess, sizeof excess);
        if (count <= 0)
            return true;
        length += room > 0 ? (size_t)count : 0;
    }
    return false;
}

void process_close_channel(struct process *process)
{
    if (process->channel >= 0)
        close(process->channel);
    process->channel = -1;
}

/* Returns its status from waitpid. */
static int reap(struct process *process)
{
    process_close_channel(process);
    close(process->pipe);
    int status = 0;
    waitpid(process->pid, &status, 0);
    process->pid = 0;

    size_t length = strlen(process->output);
    while (length > 0 && process->output[length - 1] == '\n')
        process->output[--length] = '\0';
    return status;
}

static bool give_up_on(struct process *process, double timeout)
{
    kill(-process->pid, SIGTERM); /* first, so that make can delete half-made files */
    read_to_end(process, GRACE_SECONDS, false);
    kill(-process->pid, SIGKILL);
    reap(process);
    process->timed_out = !interrupted();
    process->failure =
        process->timed_out ? text_of("gave no answer in %g s", timeout) : "was interrupted";
    return false;
}

bool process_finish(struct process *process, double timeout)
{
    if (process->pid == 0)
        return process->failure == NULL;
    process_close_channel(process);
    if (!read_to_end(process, timeout, true))
        return give_up_on(process, timeout);
    const int status = reap(process);
    process->exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    if (WIFSIGNALED(status))
        process->failure = text_of("crashed (%s)", strsignal(WTERMSIG(status)));
    else if (process->exit_status != 0)
        process->failure = text_of("exited with status %d", process->exit_status);
    return process->failure == NULL;
}

void process_end(struct process *process)
{
    if (process->pid != 0)
        give_up_on(process, 0);
}

static bool left_early(struct process *process, double timeout)
{
    if (process_finish(process, timeout))
        process->failure = "ended without an answer";
    return false;
}

bool process_send(struct process *process, const void *message, size_t size)
{
    if (process->pid == 0)
        return false;
    if (send(process->channel, message, size, MSG_NOSIGNAL) != (ssize_t)size)
        return left_early(process, GRACE_SECONDS);
    return true;
}

bool process_receive(struct process *process, void *message, size_t size, double timeout)
{
    if (process->pid == 0)
        return false;
    if (!await_input(process->channel, timeout, true))
        return give_up_on(process, timeout);
    if (recv(process->channel, message, size, 0) != (ssize_t)size)
        return left_early(process, timeout);
    return true;
}

const char *run_program(const char *doing, struct words command)
{
    struct process process;
    process_start(&process, &command, NO_INPUT);
    if (process_finish(&process, NO_HURRY_SECONDS))
        return text_of("%s", process.output);
    exit_if_interrupted();
    fail("%s failed:\n%s", doing, *process.output != '\0' ? process.output : process.failure);
}

const char *run_side_by_side(const struct words *commands, size_t count)
{
    struct process *processes = allocate_zeroed(count, sizeof *processes);
    const char *failure = NULL;
    for (size_t started = 0, done = 0; done < count; done++) {
        for (; started < count && started < done + processor_count(); started++)
            process_start(&processes[started], &commands[started], NO_INPUT);
        struct process *process = &processes[done];
        if (!process_finish(process, NO_HURRY_SECONDS))
            failure = text_of("%s (%.*s)", process->failure, (int)strcspn(process->output, "\n"),
                              process->output);
    }
    free(processes);
    return failure;
}

int lock_folder(const char *folder)
{
    const int lock = open(folder, O_RDONLY | O_CLOEXEC);
    if (lock < 0)
        fail("cannot build in %s: %s", folder, strerror(errno));
    while (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        exit_if_interrupted();
        usleep(POLL_MILLISECONDS * 1000);
    }
    return lock;
}
