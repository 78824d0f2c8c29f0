#include "sandbox/runner/proctree.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* The fields of a stat file, numbered as in proc(5). */
enum { STAT_STATE = 3, STAT_FIRST_TIME = 14, STAT_LAST_TIME = 17, STAT_RESIDENT = 24 };

struct proc_text {
    char text[2048];
};

/* A file about a process, or about one of its threads. Empty if that has just ended. */
static struct proc_text read_proc(pid_t process, pid_t thread, const char *name)
{
    char path[64];
    if (thread)
        snprintf(path, sizeof path, "/proc/%d/task/%d/%s", process, thread, name);
    else
        snprintf(path, sizeof path, "/proc/%d/%s", process, name);
    struct proc_text file = {""};
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd >= 0) {
        if (read(fd, file.text, sizeof file.text - 1) < 0)
            file.text[0] = '\0';
        close(fd);
    }
    return file;
}

static const char *stat_field(const struct proc_text *stat, int field)
{
    /* The name, which is field 2, may hold anything. */
    const char *at = strrchr(stat->text, ')');
    for (int i = 2; at && i < field; i++)
        at = strchr(at + 1, ' ');
    return at ? at + 1 : "";
}

static uint64_t stat_number(const struct proc_text *stat, int field)
{
    return strtoull(stat_field(stat, field), NULL, 10);
}

/* Takes the next process from a list of children, or 0. */
static pid_t next_child(char **list)
{
    const long child = strtol(*list, list, 10);
    /* A number without its space was cut short. */
    return **list == ' ' ? (pid_t)child : 0;
}

static void add_process(pid_t process, struct usage *usage);

/* Returns whether there were any. */
static bool add_children(pid_t process, pid_t thread, struct usage *usage)
{
    struct proc_text children = read_proc(process, thread, "children");
    char *rest = children.text;
    for (pid_t child; (child = next_child(&rest)) > 0;)
        add_process(child, usage);
    return children.text[0] != '\0';
}

/* STATE is a letter from proc(5), or NUL for a thread that has just ended. */
static void add_state(char state, bool has_children, struct usage *usage)
{
    const bool asleep = state == 'S' || state == 'T' || state == 't';
    /* After vfork a parent is in state D for as long as its child likes, so the child decides. */
    const bool neither = state == 'Z' || (state == 'D' && has_children);
    usage->some_asleep |= asleep;
    usage->some_awake |= !asleep && !neither;
}

static void add_process(pid_t process, struct usage *usage)
{
    struct proc_text stat = read_proc(process, 0, "stat");
    for (int field = STAT_FIRST_TIME; field <= STAT_LAST_TIME; field++)
        usage->cpu_ms += stat_number(&stat, field) * 1000 / (uint64_t)sysconf(_SC_CLK_TCK);

    char path[32];
    snprintf(path, sizeof path, "/proc/%d/task", process);
    struct dirent **threads = NULL;
    const int count = scandir(path, &threads, NULL, NULL);
    uint64_t pages = 0;
    for (int i = 0; i < count; i++) {
        const pid_t thread = (pid_t)strtol(threads[i]->d_name, NULL, 10);
        free(threads[i]);
        if (thread == 0)
            continue;
        /* Threads share their memory, but one that has ended reports none. */
        stat = read_proc(process, thread, "stat");
        pages = MAX(pages, stat_number(&stat, STAT_RESIDENT));
        add_state(*stat_field(&stat, STAT_STATE), add_children(process, thread, usage), usage);
    }
    free(threads);
    usage->memory_kib += pages * (uint64_t)getpagesize() / 1024;
}

struct usage proctree_usage(const struct proctree *proctree)
{
    struct usage usage = {.cpu_ms = proctree->reaped_cpu_us / 1000};
    add_children(getpid(), getpid(), &usage);
    return usage;
}

static uint64_t microseconds(struct timeval time)
{
    return (uint64_t)time.tv_sec * 1000000 + (uint64_t)time.tv_usec;
}

/* Waits as wait4 does, and accounts for the process that ended. */
static pid_t reap_one(struct proctree *proctree, int options)
{
    int status = 0;
    struct rusage used;
    const pid_t process = wait4(-1, &status, options | __WALL, &used);
    if (process <= 0)
        return process;
    proctree->reaped_cpu_us += microseconds(used.ru_utime) + microseconds(used.ru_stime);
    proctree->reaped_peak_kib = MAX(proctree->reaped_peak_kib, (uint64_t)used.ru_maxrss);
    if (process == proctree->head && !proctree->head_ended) {
        proctree->head_ended = true;
        proctree->head_status = status;
    }
    return process;
}

void proctree_reap(struct proctree *proctree)
{
    while (reap_one(proctree, WNOHANG) > 0)
        continue;
}

/* Their children then become ours, and go in the next round. */
static void kill_children(void)
{
    struct proc_text children = read_proc(getpid(), getpid(), "children");
    char *rest = children.text;
    for (pid_t child; (child = next_child(&rest)) > 0;)
        kill(child, SIGKILL);
}

void proctree_end(struct proctree *proctree)
{
    for (pid_t found; (found = reap_one(proctree, WNOHANG)) >= 0;) {
        if (found > 0)
            continue;
        if (proctree->alone)
            kill(-1, SIGKILL);
        else
            kill_children();
        reap_one(proctree, 0);
    }
}
