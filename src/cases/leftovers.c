#include "cases/leftovers.h"

#include "files/path.h"

/* The files that have one key. */
struct namesakes {
    bool has_answered;
    size_t unanswered;
};

static struct span stem_key(struct leftovers *leftovers, struct span name)
{
    buf_clear(&leftovers->scratch);
    buf_add(&leftovers->scratch, span_between(name.data, path_extension(name.data)));
    return buf_span(&leftovers->scratch);
}

/* Returns the digits of NAME, or its stem if it has none. A slash keeps these apart from stems. */
static struct span number_key(struct leftovers *leftovers, struct span name)
{
    struct buf *key = &leftovers->scratch;
    buf_clear(key);
    for (size_t i = 0; i < name.len; i++)
        if (is_digit(name.data[i]))
            buf_add_char(key, name.data[i]);
    if (key->len == 0)
        stem_key(leftovers, name);
    buf_add_char(key, '/');
    return buf_span(key);
}

static struct namesakes *add_key(struct leftovers *leftovers, struct span key)
{
    return set_add(&leftovers->keys, key, sizeof(struct namesakes), NULL);
}

void leftovers_add_answered(struct leftovers *leftovers, struct span name)
{
    add_key(leftovers, stem_key(leftovers, name))->has_answered = true;
    add_key(leftovers, number_key(leftovers, name))->has_answered = true;
}

void leftovers_add_unanswered(struct leftovers *leftovers, struct span name)
{
    add_key(leftovers, number_key(leftovers, name))->unanswered++;
}

bool leftover_has_answered_case(struct leftovers *leftovers, struct span name)
{
    return set_find(&leftovers->keys, stem_key(leftovers, name)) != NULL;
}

bool leftover_has_unanswered_case(struct leftovers *leftovers, struct span name, bool was_added)
{
    const struct namesakes *others = set_find(&leftovers->keys, number_key(leftovers, name));
    return others && !others->has_answered && others->unanswered > (was_added ? 1U : 0U);
}

void leftovers_free(struct leftovers *leftovers)
{
    set_free(&leftovers->keys);
    buf_free(&leftovers->scratch);
}
