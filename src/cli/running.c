#include "cli/running.h"

#include "cli/options.h"

#include <signal.h>
#include <stdlib.h>

enum { KEY_TIME_LIMIT = FIRST_OWN_KEY, KEY_MEMORY_LIMIT, KEY_LANGUAGES, KEY_CACHE, KEY_NO_SANDBOX };

static const struct argp_option option_table[] = {
    {"time-limit", KEY_TIME_LIMIT, "SECONDS", 0, "Processor time for each case", 0},
    {"memory-limit", KEY_MEMORY_LIMIT, "MIB", 0, "Memory for each case", 0},
    {"languages", KEY_LANGUAGES, "FILE", 0, "Take the languages from FILE", 0},
    {"cache", KEY_CACHE, "DIR", 0, "Keep results in DIR, and judge only what has changed", 0},
    {"no-sandbox", KEY_NO_SANDBOX, NULL, 0, "Run the programs unconfined", 0},
    {0},
};

static error_t parse_option(int key, char *arg, struct argp_state *state)
{
    struct running *running = state->input;
    switch (key) {
    case KEY_TIME_LIMIT:
        running->schedule.time_ms = option_decimal(state, "--time-limit", arg, 3, 3600);
        return 0;
    case KEY_MEMORY_LIMIT:
        running->schedule.memory_mib = option_number(state, "--memory-limit", arg, 1, 1000000);
        return 0;
    case KEY_LANGUAGES:
        running->languages_path = arg;
        return 0;
    case KEY_CACHE:
        if (!*arg)
            option_refuse(state, "--cache", arg, "a folder");
        running->schedule.cache_folder = arg;
        return 0;
    case KEY_NO_SANDBOX:
        running->unconfined = true;
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

const struct argp running_argp = {.options = option_table, .parser = parse_option};

static void choose_mounts(struct mounts *mounts, const struct languages *languages)
{
    for (size_t i = 0; i < languages->count; i++) {
        const struct strings *reads = &languages->items[i].reads;
        for (size_t j = 0; j < reads->count; j++)
            mounts_show(mounts, reads->items[j]);
    }
    if (getenv("HOME"))
        mounts_hide(mounts, getenv("HOME"));
    /* 'ninegrid solve' would be a perfect solution. */
    mounts_hide(mounts, "/proc/self/exe");
}

bool running_open(struct running *running, const struct sink *sink, struct diag *diag)
{
    /* If our caller ignores it, no child could be waited for. */
    signal(SIGCHLD, SIG_DFL);
    running->schedule.languages = &running->languages;
    running->schedule.mounts = &running->mounts;
    running->schedule.sink = sink;
    if (!languages_load(running->languages_path, &running->languages, diag) ||
        !mounts_open(&running->mounts, !running->unconfined, diag))
        return false;
    choose_mounts(&running->mounts, &running->languages);
    return true;
}

void running_close(struct running *running)
{
    mounts_free(&running->mounts);
    languages_free(&running->languages);
}
