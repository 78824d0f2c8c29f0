/* Sorting the names of a folder. */
#include "unit.h"

#include "files/listing.h"

/* Natural order, stated directly: numbers compare by value, and all other bytes as they are. */
static int compare_naturally(const char *a, const char *b)
{
    while (*a && *b) {
        if (is_digit(*a) && is_digit(*b)) {
            char *after_a = NULL;
            char *after_b = NULL;
            const unsigned long long first = strtoull(a, &after_a, 10);
            const unsigned long long second = strtoull(b, &after_b, 10);
            if (first != second)
                return first < second ? -1 : 1;
            a = after_a;
            b = after_b;
        } else if (*a == *b) {
            a++;
            b++;
        } else {
            break;
        }
    }
    return (uint8_t)*a - (uint8_t)*b;
}

static int by_name(const void *a, const void *b)
{
    const char *const first = *(const char *const *)a;
    const char *const second = *(const char *const *)b;
    const int order = compare_naturally(first, second);
    return order != 0 ? order : strcmp(first, second);
}

TEST(a_listing_is_in_natural_order)
{
    static const char *const parts[] = {"0", "00", "1", "7", "10", "a", "B", ".in", "-", "é"};
    struct buf name = {0};
    for (uint64_t seed = 0; seed < 200; seed++) {
        struct random random = {seed};
        struct listing listing = {.path = xstrdup("")};
        struct strings expected = {0};
        const size_t count = 1 + random_below(&random, seed % 10 ? 30 : 3000);
        const size_t shared = seed % 3 ? 0 : 200;
        do {
            buf_clear(&name);
            buf_repeat(&name, "x", shared);
            for (unsigned left = 1 + random_below(&random, 5); left > 0; left--)
                buf_add_string(&name, parts[random_below(&random, COUNT_OF(parts))]);
            listing_add(&listing, buf_span(&name), name.len % 2 ? ENTRY_FILE : ENTRY_FOLDER);
            strings_add(&expected, name.data);
        } while (expected.count < count);
        qsort(expected.items, count, sizeof *expected.items, by_name);
        listing_sort(&listing);
        assert_int_equal(listing.count, count);
        for (size_t i = 0; i < count; i++) {
            const struct entry *entry = &listing.entries[i];
            assert_string_equal(listing_name(&listing, entry).data, expected.items[i]);
            assert_int_equal(entry->type, entry->name_length % 2 ? ENTRY_FILE : ENTRY_FOLDER);
        }
        strings_free(&expected);
        listing_free(&listing);
    }
    buf_free(&name);
}

RUN_TESTS(cmocka_unit_test(a_listing_is_in_natural_order))
