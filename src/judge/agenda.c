#include "judge/agenda.h"

#include "base/alloc.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

struct item {
    enum stage { STAGE_WAITING, STAGE_BUILDING, STAGE_BUILT } stage;
    size_t opening;
    size_t runs; /* finished <= taken <= runs */
    size_t taken;
    size_t finished;
};

struct agenda {
    pthread_mutex_t lock; /* guards all that follows */
    pthread_cond_t changed;
    bool stopped;
    size_t opening_count;
    size_t openings_taken;
    bool *prepared; /* for each opening */
    struct item *items;
    size_t count;
    size_t built;
    size_t runs; /* these two are sums over the items */
    size_t finished;
};

struct agenda *agenda_new(size_t openings)
{
    struct agenda *agenda = xmalloc(sizeof *agenda);
    *agenda = (struct agenda){.lock = PTHREAD_MUTEX_INITIALIZER,
                              .changed = PTHREAD_COND_INITIALIZER,
                              .opening_count = openings,
                              .prepared = xcalloc(openings, sizeof *agenda->prepared)};
    return agenda;
}

void agenda_add_program(struct agenda *agenda, size_t opening, size_t runs)
{
    assert(opening == NO_OPENING || opening < agenda->opening_count);
    agenda->items = array_grow(agenda->items, agenda->count, sizeof *agenda->items);
    agenda->items[agenda->count++] = (struct item){.opening = opening, .runs = runs};
    agenda->runs += runs;
}

void agenda_free(struct agenda *agenda)
{
    free(agenda->items);
    free(agenda->prepared);
    free(agenda);
}

static bool take_run(struct agenda *agenda, size_t program, struct step *step)
{
    struct item *item = &agenda->items[program];
    if (item->stage != STAGE_BUILT || item->taken == item->runs)
        return false;
    *step = (struct step){.kind = STEP_RUN, .program = program, .run = item->taken++};
    return true;
}

static bool take_any_build(struct agenda *agenda, size_t program, struct step *step)
{
    struct item *item = &agenda->items[program];
    if (item->stage != STAGE_WAITING)
        return false;
    item->stage = STAGE_BUILDING;
    const bool prepared = item->opening != NO_OPENING && agenda->prepared[item->opening];
    *step = (struct step){
        .kind = STEP_BUILD, .opening = prepared ? item->opening : NO_OPENING, .program = program};
    return true;
}

static bool take_ready_build(struct agenda *agenda, size_t program, struct step *step)
{
    const size_t opening = agenda->items[program].opening;
    return (opening == NO_OPENING || agenda->prepared[opening]) &&
           take_any_build(agenda, program, step);
}

static bool take_first(struct agenda *agenda, struct step *step,
                       bool (*take)(struct agenda *agenda, size_t program, struct step *step))
{
    for (size_t program = 0; program < agenda->count; program++)
        if (take(agenda, program, step))
            return true;
    return false;
}

static bool take_best(struct agenda *agenda, struct step *step)
{
    if (agenda->openings_taken < agenda->opening_count) {
        *step = (struct step){.kind = STEP_PREPARE, .opening = agenda->openings_taken++};
        return true;
    }
    const bool has_program = step->kind == STEP_BUILD || step->kind == STEP_RUN;
    return (has_program && take_run(agenda, step->program, step)) ||
           take_first(agenda, step, take_ready_build) || take_first(agenda, step, take_run) ||
           take_first(agenda, step, take_any_build);
}

bool agenda_take(struct agenda *agenda, struct step *step)
{
    pthread_mutex_lock(&agenda->lock);
    bool taken = false;
    /* Only a build that is under way can bring more to do. */
    while (!agenda->stopped && !(taken = take_best(agenda, step)) && agenda->built < agenda->count)
        pthread_cond_wait(&agenda->changed, &agenda->lock);
    pthread_mutex_unlock(&agenda->lock);
    return taken;
}

static bool is_over(const struct item *item)
{
    return item->stage == STAGE_BUILT && item->finished == item->runs;
}

bool agenda_finish(struct agenda *agenda, const struct step *step, bool rejected)
{
    pthread_mutex_lock(&agenda->lock);
    struct item *item = &agenda->items[step->program];
    if (step->kind == STEP_PREPARE) {
        agenda->prepared[step->opening] = true;
    } else if (step->kind == STEP_BUILD) {
        item->stage = STAGE_BUILT;
        agenda->runs -= rejected ? item->runs : 0;
        item->runs = rejected ? 0 : item->runs;
        agenda->built++;
    } else {
        assert(item->finished < item->taken);
        item->finished++;
        agenda->finished++;
    }
    const bool was_last = step->kind != STEP_PREPARE && is_over(item);
    if (step->kind == STEP_BUILD || was_last)
        pthread_cond_broadcast(&agenda->changed);
    pthread_mutex_unlock(&agenda->lock);
    return was_last;
}

bool agenda_await(struct agenda *agenda, size_t program)
{
    enum { WHILE_NS = 100000000, SECOND_NS = 1000000000 };
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_sec += (until.tv_nsec + WHILE_NS) / SECOND_NS;
    until.tv_nsec = (until.tv_nsec + WHILE_NS) % SECOND_NS;
    pthread_mutex_lock(&agenda->lock);
    if (!agenda->stopped && !is_over(&agenda->items[program]))
        pthread_cond_clockwait(&agenda->changed, &agenda->lock, CLOCK_MONOTONIC, &until);
    const bool over = is_over(&agenda->items[program]);
    pthread_mutex_unlock(&agenda->lock);
    return over;
}

unsigned agenda_percent_done(struct agenda *agenda)
{
    pthread_mutex_lock(&agenda->lock);
    const size_t percent = agenda->runs > 0 ? 100 * agenda->finished / agenda->runs : 100;
    pthread_mutex_unlock(&agenda->lock);
    return (unsigned)percent;
}

void agenda_stop(struct agenda *agenda)
{
    pthread_mutex_lock(&agenda->lock);
    agenda->stopped = true;
    pthread_cond_broadcast(&agenda->changed);
    pthread_mutex_unlock(&agenda->lock);
}

bool agenda_has_stopped(struct agenda *agenda)
{
    pthread_mutex_lock(&agenda->lock);
    const bool stopped = agenda->stopped;
    pthread_mutex_unlock(&agenda->lock);
    return stopped;
}
