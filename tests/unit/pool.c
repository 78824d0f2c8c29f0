/* The ordered worker pool. */
#include "unit.h"

#include "base/parallel.h"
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

static unsigned calls[JOBS];

/* CONTEXT points to the first index that fails. */
static bool count_call(uint64_t index, const void *context, struct diag *diag)
{
    calls[index]++;
    return index < *(const uint64_t *)context || diag_fail(diag, NOWHERE, "step %d", (int)index);
}

TEST(a_parallel_loop_runs_each_step_once)
{
    const uint64_t never = JOBS;
    struct diag diag;
    for (uint64_t count = 0; count < 300; count += 1 + count / 130 * 50) {
        memset(calls, 0, sizeof calls);
        assert_true(parallel_for(count, 3, count_call, &never, &diag));
        for (uint64_t i = 0; i < JOBS; i++)
            assert_int_equal(calls[i], i < count);
    }
}

TEST(a_parallel_loop_reports_its_first_failure)
{
    const uint64_t first = 500;
    struct diag diag;
    assert_false(parallel_for(JOBS, 8, count_call, &first, &diag));
    assert_string_equal(diag.text, "step 500");
}

RUN_TESTS(cmocka_unit_test(jobs_come_back_in_order),
          cmocka_unit_test(a_stopped_pool_retires_no_more_and_releases_all),
          cmocka_unit_test(a_parallel_loop_runs_each_step_once),
          cmocka_unit_test(a_parallel_loop_reports_its_first_failure))
