#include "batch/export.h"

#include "batch/export_gather.h"
#include "batch/export_write.h"

static const struct column columns[] = {
    {"case", FIT_PATH},
    {"exported", FIT_PATH},
    {"detail", FIT_WRAP},
};

const struct sheet export_sheet = SHEET("export", columns);

struct run {
    const struct export *export;
    struct export_writer writer;
    struct gathering gathering;
    size_t puzzles; /* that have cases to write */
};

static void choose_samples(const struct export *export, struct export_set *set)
{
    size_t samples = 0;
    for (size_t i = 0; i < set->count; i++)
        samples += set->cases[i].is_sample;
    set->cases[0].is_sample |= samples == 0;
    if (samples == set->count || set->count == 1)
        sink_warn(export->batch.sink, export->destination,
                  "every %s case is a sample, and the judge will want secret ones too",
                  set->solver->name);
}

static bool settle(struct run *run, struct export_set *set, struct diag *diag)
{
    struct export_totals *totals = &run->gathering.totals;
    const size_t found = set->count;
    if (set->common.settings && !export_set_settle(set, &run->writer.destination.above->rulebook,
                                                   run->export->complete, diag))
        return false;
    if (set->count > 0 && run->export->layout->has_samples)
        choose_samples(run->export, set);
    totals->exported += set->count;
    totals->generated += set->count - found;
    run->puzzles += set->count > 0;
    return true;
}

static bool write_destination(struct run *run, struct diag *diag)
{
    struct export_set *sets = run->gathering.sets;
    bool ok = true;
    for (size_t i = 0; ok && solvers[i]; i++)
        ok = settle(run, &sets[i], diag);
    run->writer.subfolders = run->puzzles > 1;
    for (size_t i = 0; ok && solvers[i]; i++)
        ok = sets[i].count == 0 || export_write_set(&run->writer, &sets[i], diag);
    return ok && (run->puzzles == 0 || outfolder_commit(run->writer.destination.out, diag));
}

static bool report_row(const struct run *run, struct reports *reports, struct export_row row,
                       struct diag *diag)
{
    struct buf copy = {0};
    if (row.set)
        export_add_path(&run->writer, row.set, row.index, &copy);
    const struct field fields[] = {field_string(row.path ? row.path : ""),
                                   field_text(buf_span(&copy)),
                                   field_string(row.detail ? row.detail : "")};
    const struct record record = {&export_sheet, fields,
                                  .outcome = row.left_out ? ROW_BAD : ROW_NEUTRAL};
    const bool ok = reports_row(reports, &record, diag);
    buf_free(&copy);
    return ok;
}

static bool report_generated(const struct run *run, struct reports *reports,
                             const struct export_set *set, struct diag *diag)
{
    for (size_t i = 0; i < set->count; i++) {
        const struct export_row row = {.set = set, .index = i, .detail = set->cases[i].fills};
        if (row.detail && !report_row(run, reports, row, diag))
            return false;
    }
    return true;
}

static bool report_rows(const struct run *run, struct reports *reports, struct diag *diag)
{
    const struct gathering *gathering = &run->gathering;
    bool ok = true;
    for (size_t i = 0; ok && i < gathering->row_count; i++)
        ok = report_row(run, reports, gathering->rows[i], diag);
    for (size_t i = 0; ok && solvers[i]; i++)
        ok = report_generated(run, reports, &gathering->sets[i], diag);
    return ok;
}

bool export_run(const struct export *export, struct reports *reports, struct export_totals *totals,
                struct diag *diag)
{
    const struct batch *batch = &export->batch;
    struct run run = {export, .writer = {.layout = export->layout, .sink = batch->sink}};
    const bool ok = destination_open(&run.writer.destination, export->destination, batch->paths,
                                     batch->path_count, diag) &&
                    gathering_run(&run.gathering, *batch, diag) && write_destination(&run, diag) &&
                    report_rows(&run, reports, diag);
    *totals = run.gathering.totals;
    gathering_free(&run.gathering);
    destination_close(&run.writer.destination);
    return ok;
}
