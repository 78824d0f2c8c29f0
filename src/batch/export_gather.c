#include "batch/export_gather.h"

#include "files/path.h"
#include "report/progress.h"

#include <stdlib.h>

struct run {
    struct gathering *gathering;
    const struct batch *batch;
    struct progress progress;
    bool told_of_weights;
};

/*
 * The end of PATH that says what kind of case it is: from the name of the folder that was given,
 * or that holds the file that was. So ~/sample/problem/tests is not all samples.
 */
static struct span telling_part(const struct batch *batch, const char *path)
{
    const char *end = path_name(path);
    for (size_t i = 0; i < batch->path_count; i++) {
        const struct span given = span_trim_end(span_of(batch->paths[i]), "/");
        if (strncmp(path, given.data, given.len) == 0 && path[given.len] == '/' &&
            path + given.len < end)
            end = path + given.len + 1;
    }
    const char *start = end > path ? end - 1 : path;
    while (start > path && start[-1] != '/')
        start--;
    return span_between(start, path_name(path));
}

static bool is_sample(const struct batch *batch, const char *path)
{
    bool found = false;
    for (struct span rest = telling_part(batch, path), name; span_split(&rest, '/', &name);)
        found |= span_equal_nocase(name, "sample") || span_equal_nocase(name, "samples");
    return found;
}

static void leave_out(struct export_row *row, const struct grade *grade)
{
    const char *breach = grade->puzzle ? puzzle_unwarned_fault(grade->puzzle) : NULL;
    row->left_out = true;
    row->detail = xasprintf("left out: %s", breach ? breach : grade->detail.data);
}

static void keep(struct run *run, struct export_set *set, struct export_row *row,
                 const struct grade *grade)
{
    struct export_totals *totals = &run->gathering->totals;
    const size_t earlier = set->count;
    row->index = export_set_add(set, grade->puzzle, row->path);
    set->cases[row->index].is_sample |= is_sample(run->batch, row->path);
    if (row->index < earlier) {
        row->detail = xasprintf("duplicate of %s", set->cases[row->index].source);
        totals->duplicates++;
        return;
    }
    row->set = set;
    if (status_is_failure(grade->status)) {
        row->detail = xasprintf("answer changed: %s", grade->detail.data);
        totals->changed++;
    }
}

static void tell_of_weights(struct run *run, const struct find *find)
{
    if (find->settings->weight != 1 && !run->told_of_weights) {
        sink_warn(run->batch->sink, find->file.path,
                  "its weight is not exported; in the copy, all cases count the same");
        run->told_of_weights = true;
    }
}

static bool take_row(const struct find *find, struct grade *grade, void *context, struct diag *diag)
{
    struct run *run = context;
    struct gathering *gathering = run->gathering;
    gathering->rows = array_grow(gathering->rows, gathering->row_count, sizeof *gathering->rows);
    struct export_row *row = &gathering->rows[gathering->row_count++];
    *row = (struct export_row){.path = xstrdup(find->file.path)};
    struct export_set *set =
        grade->puzzle ? &gathering->sets[solver_index(grade->puzzle->solver)] : NULL;
    if (set && !export_set_admit(set, row->path, find->settings, diag))
        return false;
    if (set && puzzle_is_within_statement(grade->puzzle))
        keep(run, set, row, grade);
    else
        leave_out(row, grade);
    gathering->totals.left_out += row->left_out;
    tell_of_weights(run, find);
    progress_show(&run->progress, "read %zu cases", gathering->row_count);
    return true;
}

bool gathering_run(struct gathering *gathering, struct batch batch, struct diag *diag)
{
    for (size_t i = 0; solvers[i]; i++)
        gathering->sets[i].solver = solvers[i];
    struct run run = {gathering, &batch, .progress = progress_start(batch.sink)};
    struct summary summary = {0};
    batch.take_row = take_row;
    batch.context = &run;
    batch.keep_puzzles = true;
    const bool ok = batch_run(&batch, &summary, diag);
    progress_end(batch.sink);
    summary_free(&summary);
    return ok;
}

void gathering_free(struct gathering *gathering)
{
    for (size_t i = 0; solvers[i]; i++)
        export_set_free(&gathering->sets[i]);
    for (size_t i = 0; i < gathering->row_count; i++) {
        free(gathering->rows[i].path);
        free(gathering->rows[i].detail);
    }
    free(gathering->rows);
}
