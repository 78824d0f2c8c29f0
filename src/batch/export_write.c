#include "batch/export_write.h"

#include "batch/carried.h"
#include "tables/catalog.h"

#define CASE_EXTENSION ".in"

/* Adds the folder of SET within the destination, which is none unless there are several. */
static void add_folder(const struct export_writer *writer, const struct export_set *set,
                       struct buf *path)
{
    if (writer->subfolders)
        buf_printf(path, "%s/", set->solver->name);
}

static bool write_file(const struct export_writer *writer, const struct export_set *set,
                       const char *name, struct span bytes, struct diag *diag)
{
    struct buf path = {0};
    add_folder(writer, set, &path);
    buf_add_string(&path, name);
    const bool ok = outfolder_add(writer->destination.out, path.data, bytes, diag);
    buf_free(&path);
    return ok;
}

static bool write_case(const struct export_writer *writer, const struct export_set *set,
                       size_t index, struct diag *diag)
{
    const struct export_layout *layout = writer->layout;
    struct buf name = {0};
    layout->add_stem(set, index, &name);
    const size_t stem = name.len;
    buf_add_string(&name, CASE_EXTENSION);
    bool ok = write_file(writer, set, name.data, span_of(set->cases[index].input), diag);
    buf_set_len(&name, stem);
    buf_add_string(&name, layout->answer_extension);
    ok = ok && write_file(writer, set, name.data, span_of(set->cases[index].answer), diag);
    buf_free(&name);
    return ok;
}

static bool write_problem(const struct export_writer *writer, const struct export_set *set,
                          struct diag *diag)
{
    const struct export_layout *layout = writer->layout;
    if (!layout->problem_file)
        return true;
    struct buf text = {0};
    layout->describe(set->solver, &text);
    const bool ok = write_file(writer, set, layout->problem_file, buf_span(&text), diag);
    buf_free(&text);
    return ok;
}

static bool write_settings(const struct export_writer *writer, const struct export_set *set,
                           struct diag *diag)
{
    struct carried carried =
        carried_plan(set->solver, &set->rules, writer->destination.above->rulebook.solver);
    const bool ok =
        (!carried.table_name ||
         write_file(writer, set, carried.table_name, buf_span(&set->rules.table->source), diag)) &&
        (carried.settings.len == 0 ||
         write_file(writer, set, SETTINGS_FILE, buf_span(&carried.settings), diag));
    carried_free(&carried);
    return ok;
}

static void tell_of_lost_settings(const struct export_writer *writer, const struct export_set *set)
{
    if (!set->rules.table_named && !set->rules.option_chosen)
        return;
    struct buf rules = {0};
    rules_describe(set->solver, &set->rules, &rules);
    sink_notice(writer->sink, writer->destination.path,
                "its %s cases are for %s; an archive has no settings, so say that again to grade, "
                "audit or judge it",
                set->solver->name, rules.data);
    buf_free(&rules);
}

bool export_write_set(const struct export_writer *writer, const struct export_set *set,
                      struct diag *diag)
{
    if (writer->destination.zipped)
        tell_of_lost_settings(writer, set);
    bool ok = write_problem(writer, set, diag) &&
              (writer->destination.zipped || write_settings(writer, set, diag));
    for (size_t i = 0; ok && i < set->count; i++)
        ok = write_case(writer, set, i, diag);
    return ok;
}

void export_add_path(const struct export_writer *writer, const struct export_set *set, size_t index,
                     struct buf *path)
{
    buf_add(path, span_trim_end(span_of(writer->destination.path), "/"));
    buf_add_char(path, '/');
    add_folder(writer, set, path);
    writer->layout->add_stem(set, index, path);
    buf_add_string(path, CASE_EXTENSION);
}
