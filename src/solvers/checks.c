#include "solvers/checks.h"

#include <assert.h>

static void add_check(struct checks *checks, struct check check)
{
    assert(checks->count < MAX_CHECKS && check.forms > 0);
    checks->items[checks->count++] = check;
}

void checks_list(const struct solver *solver, struct checks *checks)
{
    checks->count = 0;
    for (const struct feature *feature = solver->features; feature && feature->name; feature++) {
        const unsigned forms = feature->items_for ? feature->items : 1;
        for (unsigned item = 0; item < feature->items; item += forms)
            add_check(checks, (struct check){.feature = feature, .first = item, .forms = forms});
    }
    for (const struct mistake *mistake = solver->mistakes; mistake->hint; mistake++)
        add_check(checks, (struct check){.mistake = mistake, .forms = mistake->variants});
}

unsigned check_forms_for(const struct check *check, const struct puzzle *puzzle)
{
    const struct feature *feature = check->feature;
    return feature && feature->items_for ? feature->items_for(puzzle) : check->forms;
}

bool check_is_shown(const struct check *check, unsigned form, struct specimen specimen)
{
    assert(form < check->forms && (check->feature || check->mistake));
    if (check->feature)
        return check->feature->shows(specimen.puzzle, check->first + form);
    buf_clear(specimen.scratch);
    return check->mistake->output(specimen.puzzle, form, specimen.scratch) &&
           !span_equal(buf_span(specimen.scratch), specimen.answer);
}

static bool shows_some_form(const struct check *check, struct specimen specimen)
{
    const size_t longest = check->mistake ? check->mistake->longest : 0;
    if (longest > 0 && specimen.answer.len > longest)
        return true;
    const unsigned forms = check_forms_for(check, specimen.puzzle);
    for (unsigned form = 0; form < forms; form++)
        if (check_is_shown(check, form, specimen))
            return true;
    return false;
}

struct check_set checks_shown(const struct checks *checks, struct specimen specimen)
{
    struct check_set set = {0};
    for (size_t i = 0; i < checks->count; i++)
        set.bits[i / 64] |= (uint64_t)shows_some_form(&checks->items[i], specimen) << i % 64;
    return set;
}

void feature_add_label(const struct feature *feature, unsigned item, struct buf *out)
{
    if (feature->labels)
        buf_add_string(out, feature->labels[item]);
    else
        buf_add_number(out, feature->first + item);
}

void check_add_name(const struct check *check, struct buf *out)
{
    const struct feature *feature = check->feature;
    buf_add_string(out, feature ? feature->name : check->mistake->name);
    if (feature && feature->items > check->forms) {
        buf_add_char(out, '-');
        feature_add_label(feature, check->first, out);
    }
}
