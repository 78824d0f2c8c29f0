/* The ordered worker pool. */
#include "unit.h"

#include "base/pool.h"

#include <sched.h>

enum { JOBS = 3000 };

struct job {
    size_t number;
    size_t square;
    bool released;
};

struct tally {
    size_t retired;
    size_t stop_at;
};

static void work(void *subject, void *worker, void *context)
{
    (void)context;
    struct job *job = subject;
    size_t *done_here = worker;
    if (++*done_here % 7 == 0)
        sched_yield();
    job->square = job->number * job->number;
}

static bool retire(void *subject, void *context)
{
    const struct job *job = subject;
    struct tally *tally = context;
    assert_int_equal(job->square, tally->retired * tally->retired);
    return ++tally->retired != tally->stop_at;
}

static void release(void *subject)
{
    ((struct job *)subject)->released = true;
}

static bool run(size_t workers, struct tally *tally)
{
    static struct job jobs[JOBS];
    struct pool *pool = pool_start(&(struct pool_plan){.workers = workers,
                                                       .window = 3,
                                                       .context = tally,
                                                       .work = work,
                                                       .worker_size = sizeof(size_t),
                                                       .retire = retire,
                                                       .release = release});
    size_t submitted = 0;
    for (bool running = true; running && submitted < JOBS; submitted++) {
        jobs[submitted] = (struct job){.number = submitted};
        running = pool_submit(pool, &jobs[submitted]);
    }
    const bool finished = pool_finish(pool);
    for (size_t i = 0; i < submitted; i++)
        assert_true(jobs[i].released);
    return finished;
}

TEST(jobs_come_back_in_order)
{
    for (size_t workers = 1; workers <= 16; workers *= 2) {
        struct tally tally = {0};
        assert_true(run(workers, &tally));
        assert_int_equal(tally.retired, JOBS);
    }
}

TEST(a_stopped_pool_retires_no_more_and_releases_all)
{
    struct tally tally = {.stop_at = 100};
    assert_false(run(4, &tally));
    assert_int_equal(tally.retired, 100);
}

RUN_TESTS(cmocka_unit_test(jobs_come_back_in_order),
          cmocka_unit_test(a_stopped_pool_retires_no_more_and_releases_all))
