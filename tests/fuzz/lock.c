/* Any bytes are refused, or are a lock that is written and read back with the same rules. */
#include "fuzz.h"

#include "cases/lock.h"

static void check_round_trip(const struct lock *lock)
{
    struct buf text = {0};
    struct lock back = {0};
    struct diag diag;
    lock_write(lock->of, &text);
    const bool read = lock_parse(buf_span(&text), "back.lock", &back, &diag);
    assert(read);
    for (size_t i = 0; solvers[i]; i++) {
        assert(!lock->of[i].table == !back.of[i].table);
        assert(!lock->of[i].table || table_equal(lock->of[i].table, back.of[i].table));
        assert(lock->of[i].option == back.of[i].option);
    }
    lock_free(&back);
    buf_free(&text);
}

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
    struct lock lock = {0};
    struct diag diag;
    if (lock_parse((struct span){data, size}, "fuzz.lock", &lock, &diag))
        check_round_trip(&lock);
    else
        check_refusal(&diag);
    lock_free(&lock);
    return 0;
}
