#include "judge/cases.h"

#include "cases/secret.h"
#include "files/path.h"
#include "solvers/solver.h"
#include "suite/rules.h"
#include "text/decode.h"

#include <stdlib.h>

enum { DEFAULT_TIME_MS = 1000, DEFAULT_MEMORY_MIB = 256 };

struct case_loader {
    struct test_sets *sets;
    struct mounts *mounts;
    struct buf folders[2]; /* of the last case and of its answer, which are hidden already */
    struct common_rules common[MAX_SOLVERS];
};

struct test_set *test_sets_find(const struct test_sets *sets, const struct solver *solver)
{
    for (size_t i = 0; i < sets->count; i++)
        if (sets->items[i].solver == solver)
            return &sets->items[i];
    return NULL;
}

static struct test_set *add_set(struct test_sets *sets, const struct solver *solver)
{
    sets->items = array_grow(sets->items, sets->count, sizeof *sets->items);
    struct test_set *set = &sets->items[sets->count++];
    *set = (struct test_set){
        .solver = solver,
        .name = "none",
        .time_limit_ms = DEFAULT_TIME_MS,
        .memory_limit_mib = DEFAULT_MEMORY_MIB,
    };
    if (!solver)
        return set;
    set->name = solver->name;
    if (solver->time_limit_ms)
        set->time_limit_ms = solver->time_limit_ms;
    if (solver->memory_limit_mib)
        set->memory_limit_mib = solver->memory_limit_mib;
    return set;
}

static void hide(struct mounts *mounts, struct listed_file file, struct buf *last_folder)
{
    if (!file.regular && !file.tree->top)
        mounts_hide(mounts, file.path);
    const struct span folder =
        file.tree->top ? span_of(file.tree->top) : span_between(file.path, path_name(file.path));
    if (last_folder->data && span_equal(folder, buf_span(last_folder)))
        return;
    buf_clear(last_folder);
    buf_add(last_folder, folder);
    mounts_hide(mounts, path_or_dot(buf_string(last_folder)));
}

static bool is_secret(const struct found_file *found)
{
    if (file_is_secret(found->file))
        return true;
    return found->has_answer && file_is_secret(found->answer);
}

static bool check_rules(struct case_loader *loader, const struct test_set *set,
                        const struct found_file *found, const struct puzzle *puzzle,
                        struct diag *diag)
{
    const struct solver *solver = set->solver;
    struct common_rules *common = &loader->common[solver_index(solver)];
    const struct rules rules = puzzle_rules(puzzle, rules_for(found->settings, solver));
    if (common_rules_fit(common, solver, &rules)) {
        common_rules_add(common, solver, &rules, found->settings);
        return true;
    }
    return diag_fail_in(diag, found->file.path,
                        "this case and %s use different %s, so no program can pass both; judge "
                        "them separately",
                        set->cases->path,
                        solver->table_in_case && solver->option ? solver->option->key
                                                                : solver->table_type->key);
}

static bool add_case(const struct found_file *found, struct case_result *result, void *context,
                     struct diag *diag)
{
    struct case_loader *loader = context;
    if (status_is_failure(result->status))
        return true;
    const struct solver *solver = result->puzzle ? result->puzzle->solver : NULL;
    struct test_set *set = test_sets_find(loader->sets, solver);
    set = set ? set : add_set(loader->sets, solver);
    set->cases = array_grow(set->cases, set->count, sizeof *set->cases);
    struct test_case *test = &set->cases[set->count++];
    *test = (struct test_case){.path = xstrdup(result->name),
                               .puzzle = result->puzzle,
                               .weight = found->settings->weight,
                               .secret = is_secret(found)};
    result->puzzle = NULL;
    set->weight += test->weight;
    const char *const encoding = settings_encoding(found->settings);
    test->encoding = encoding ? xstrdup(encoding) : NULL;
    if (!decode(result->answer, encoding, &test->answer).name)
        return diag_fail_in(diag, found->answer.path, "this answer is not UTF-8; " ENCODING_ADVICE);
    hide(loader->mounts, found->file, &loader->folders[0]);
    if (found->has_answer)
        hide(loader->mounts, found->answer, &loader->folders[1]);
    if (!solver) {
        buf_add(&test->input, result->input);
        return true;
    }
    /* The table's name belongs to the folder's settings, which are freed soon. */
    test->puzzle->table = test->table = xstrdup(test->puzzle->table);
    solver->print(test->puzzle, FORM_AS_SOLVED, &test->input);
    return check_rules(loader, set, found, test->puzzle, diag);
}

static void warn_of_invalid_cases(const struct test_set *set, const struct sink *sink)
{
    const struct test_case *first = NULL;
    size_t count = 0;
    for (size_t i = 0; set->solver && i < set->count; i++)
        if (puzzle_unwarned_fault(set->cases[i].puzzle) && count++ == 0)
            first = &set->cases[i];
    if (first)
        sink_warn(sink, first->path,
                  "this case %s, which the statement does not allow, so a right program may fail "
                  "it (%zu of the %zu cases %s)",
                  puzzle_unwarned_fault(first->puzzle), count, set->count,
                  count == 1 ? "does" : "do");
}

/* All the weights are 0 when, for example, a program is tried on the samples alone. */
static void weigh_equally(struct test_set *set, const struct sink *sink)
{
    sink_warn(sink, set->cases->path, "every case has weight 0, so each counts for 1");
    for (size_t i = 0; i < set->count; i++)
        set->cases[i].weight = 1;
    set->weight = set->count;
}

static void name_cases(struct test_set *set)
{
    struct span shared = span_of(set->cases[0].path);
    for (size_t i = 1; i < set->count; i++)
        shared.len = span_common_prefix(shared, span_of(set->cases[i].path));
    const char *slash = memrchr(shared.data, '/', shared.len);
    for (size_t i = 0; i < set->count; i++)
        set->cases[i].name = set->cases[i].path + (slash ? slash + 1 - shared.data : 0);
}

bool test_sets_read(struct test_sets *sets, struct batch batch, struct mounts *mounts,
                    struct summary *summary, struct diag *diag)
{
    struct case_loader loader = {.sets = sets, .mounts = mounts};
    *sets = (struct test_sets){0};
    for (size_t i = 0; i < batch.path_count; i++)
        mounts_hide(mounts, batch.paths[i]);
    batch.take_row = add_case;
    batch.context = &loader;
    batch.keep_puzzles = true;
    bool ok = batch_run(&batch, summary, diag);
    if (ok && summary_failures(summary) > 0)
        ok = diag_fail(diag, NOWHERE,
                       "no program was run, because faulty cases would give wrong marks; "
                       "fix the cases first");
    for (size_t i = 0; ok && i < sets->count; i++) {
        name_cases(&sets->items[i]);
        warn_of_invalid_cases(&sets->items[i], batch.sink);
        if (sets->items[i].weight == 0)
            weigh_equally(&sets->items[i], batch.sink);
    }
    for (size_t i = 0; i < COUNT_OF(loader.folders); i++)
        buf_free(&loader.folders[i]);
    for (size_t i = 0; i < MAX_SOLVERS; i++)
        common_rules_free(&loader.common[i]);
    return ok;
}

void test_sets_free(struct test_sets *sets)
{
    for (struct test_set *set = sets->items; set != END_OF(sets->items, sets->count); set++) {
        for (size_t i = 0; i < set->count; i++) {
            free(set->cases[i].path);
            free(set->cases[i].puzzle);
            free(set->cases[i].table);
            free(set->cases[i].encoding);
            buf_free(&set->cases[i].answer);
            buf_free(&set->cases[i].input);
        }
        free(set->cases);
    }
    free(sets->items);
}
