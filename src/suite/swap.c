/*
 * The folder is graded under its old rules. For each case a worker then makes a plan: it redraws
 * the case if necessary, reads the result under the new rules just as `grade` will, and solves it.
 * The calling thread reports each plan and adds its files to one transaction.
 */
#include "suite/swap.h"

#include "base/set.h"
#include "files/path.h"
#include "files/transaction.h"
#include "grade/case.h"
#include "suite/rules.h"
#include "tables/catalog.h"
#include "tables/edit.h"

#include <stdlib.h>
#include <sys/stat.h>

struct swapper {
    const struct swap_job *job;
    const char *folder;
    char *real_folder;
    bool has_rule_option;
    struct dir_settings *chosen; /* the options alone, with their tables loaded */
    size_t depth;                /* of the folder's own settings; see depth_of */

    struct reports *reports;
    struct swap_totals *totals;
    struct transaction files;
    struct set named; /* the folders that were said to be left alone */
};

/* The new rules of a case */

/* Returns the number of settings files that SETTINGS come from. */
static size_t depth_of(const struct dir_settings *settings)
{
    size_t depth = 0;
    for (; settings->outer; settings = settings->outer)
        depth++;
    return depth;
}

/* A link can lead to a folder elsewhere, to which the new settings will not apply. */
static bool is_outside(const struct swapper *swapper, const char *path)
{
    struct diag ignored;
    char *folder = path_folder(path);
    char *real = tree_real_path(&disk, folder, &ignored);
    const bool outside = !real || !path_is_within(real, swapper->real_folder);
    free(real);
    free(folder);
    return outside;
}

struct new_rules {
    struct dir_settings settings;
    const char *overriding_file; /* a subfolder's settings that choose one of the rules, or NULL */
    bool left_alone;             /* none of the new rules reaches the case */
};

static struct new_rules new_rules_for(const struct swapper *swapper, const struct found_file *found,
                                      const struct solver *solver)
{
    const size_t index = solver_index(solver);
    const struct solver_overrides *options = &swapper->job->batch.overrides->of[index];
    struct new_rules new = {settings_copy(found->settings),
                            .left_alone = is_outside(swapper, found->file.path)};
    struct rules *rules = &new.settings.rules[index];
    rules->will_redraw = false;
    bool takes_table = options->table && !new.left_alone;
    bool takes_option = options->option.chosen && !new.left_alone;
    const struct dir_settings *settings = found->settings;
    for (size_t depth = depth_of(settings); depth > swapper->depth;
         depth--, settings = settings->outer) {
        if ((takes_table && settings->own[index]) || (takes_option && settings->sets_option[index]))
            new.overriding_file = settings->file;
        takes_table &= !settings->own[index];
        takes_option &= !settings->sets_option[index];
    }
    if (takes_table) {
        rules->table = swapper->chosen->rules[index].table;
        rules->table_named = true;
    }
    if (takes_option)
        rules->option = options->option.value;
    new.left_alone |= new.overriding_file && !takes_table && !takes_option;
    return new;
}

/* Planning one case, on a worker */

enum plan_text { PLAN_INPUT, PLAN_OLD, PLAN_NEW, PLAN_DETAIL, PLAN_TEXTS };

struct swap_plan {
    enum swap_change change;
    bool writes_answer;
    const char *overriding_file;
    struct buf texts[PLAN_TEXTS]; /* the input is empty unless the case is redrawn */
};

#define skip(plan, ...)                                                                            \
    ((plan)->change = SWAP_SKIPPED, buf_printf(&(plan)->texts[PLAN_DETAIL], __VA_ARGS__), false)

/* Sets the input of PLAN if PUZZLE has to be drawn in the table of RULES. */
static bool plan_redrawing(const struct puzzle *puzzle, const struct rules *rules,
                           struct swap_plan *plan)
{
    const struct solver *solver = puzzle->solver;
    if (!solver->redraw || !rules->table_named)
        return true;
    struct diag diag;
    struct puzzle *redrawn = solver->redraw(puzzle, rules, &diag);
    if (!redrawn)
        return skip(plan, "%s", diag.text);
    struct buf before = {0};
    solver->print(puzzle, FORM_AS_WRITTEN, &before);
    solver->print(redrawn, FORM_AS_SOLVED, &plan->texts[PLAN_INPUT]);
    if (span_equal(buf_span(&before), buf_span(&plan->texts[PLAN_INPUT])))
        buf_clear(&plan->texts[PLAN_INPUT]);
    buf_free(&before);
    free(redrawn);
    return true;
}

/* Sets the new answer of PLAN, by reading the case as it will be. */
static bool plan_answer(const struct case_result *result, const struct dir_settings *settings,
                        struct swap_plan *plan)
{
    struct buf example = {0};
    if (result->examples > 1)
        result->puzzle->solver->print(result->puzzle, FORM_AS_WRITTEN, &example);
    const struct span redrawn = buf_span(&plan->texts[PLAN_INPUT]);
    struct parsed_case parsed;
    case_read(redrawn.len > 0   ? redrawn
              : example.len > 0 ? buf_span(&example)
                                : result->input,
              settings, &parsed);
    const bool readable = parsed.puzzle != NULL;
    if (readable)
        parsed.solver->solve(parsed.puzzle, &plan->texts[PLAN_NEW]);
    free(parsed.puzzle);
    buf_free(&example);
    return readable || skip(plan, "it cannot be read under the new rules: %s", parsed.diag.text);
}

/* Whether the case's answer is right under the old rules, by its own table, or under the new. */
static bool had_a_right_answer(const struct case_result *result, const struct swap_plan *plan)
{
    const struct solver *solver = result->puzzle->solver;
    struct buf as_written = {0};
    const bool right =
        result->status != STATUS_FAIL ||
        span_equal(result->expected, buf_span(&plan->texts[PLAN_NEW])) ||
        (solver->solve_as_written && solver->solve_as_written(result->puzzle, &as_written) &&
         span_equal(result->expected, buf_span(&as_written)));
    buf_free(&as_written);
    return right;
}

/* Whether BYTES, a case or an answer of SOLVER, have no title, comment, label or other text. */
static bool bytes_are_only_data(struct span bytes, const struct solver *solver)
{
    const struct data_syntax syntax = {solver->is_data, solver->answer_words};
    struct buf store = {0};
    struct text text;
    struct diag ignored;
    bool only_data = text_decode(bytes, &store, &text, &ignored);
    for (struct span line; only_data && span_split(&text.all, '\n', &line);) {
        struct span rest = line;
        struct span data = span_of("");
        lines_next(&rest, &syntax, &data);
        only_data = span_only_has(line, " \t,;") ||
                    (data.len == line.len && line_is_plain_data(line, &syntax));
    }
    buf_free(&store);
    return only_data;
}

/* Decides which files are written. Fails if that would lose something or hide a failure. */
static bool plan_files(const struct swapper *swapper, const struct found_file *found,
                       const struct case_result *result, struct swap_plan *plan)
{
    const struct solver *solver = result->puzzle->solver;
    const bool redraws = plan->texts[PLAN_INPUT].len > 0;
    const bool answer_changes = result->status != STATUS_SOLVED &&
                                !span_equal(result->expected, buf_span(&plan->texts[PLAN_NEW]));
    if (swapper->has_rule_option && !had_a_right_answer(result, plan))
        return skip(plan, "its answer is wrong under both the old rules and the new: %s",
                    result->detail.data);
    if (answer_changes && result->has_pasted_output)
        return skip(plan, "its answer changes, but the case has a pasted output");
    if (redraws && !bytes_are_only_data(result->input, solver))
        return skip(plan, "redrawing it would destroy a title, a comment or pasted text");
    if (answer_changes && !bytes_are_only_data(result->answer_file, solver))
        return skip(plan, "rewriting %s would destroy a title or a comment",
                    path_name(found->answer.path));
    if (answer_changes && found->other_answers.len > 0)
        return skip(plan, "its answer changes, but it has a second answer file, %s",
                    found->other_answers.data);
    if (answer_changes && result->shared_with)
        return skip(plan, "it shares its answer file with %s", result->shared_with);
    plan->writes_answer = answer_changes;
    plan->change = redraws ? SWAP_REDRAWN : answer_changes ? SWAP_ANSWER : SWAP_UNCHANGED;
    if (result->status == STATUS_SOLVED)
        buf_add_string(&plan->texts[PLAN_DETAIL], "it has no answer file");
    return true;
}

static bool make_plan(const struct swapper *swapper, const struct found_file *found,
                      const struct case_result *result, struct swap_plan *plan)
{
    if (result->status == STATUS_ERROR)
        return skip(plan, "%s", result->detail.data);
    const struct solver *solver = result->puzzle->solver;
    const struct new_rules new = new_rules_for(swapper, found, solver);
    plan->overriding_file = new.overriding_file;
    buf_add(&plan->texts[PLAN_OLD],
            result->status == STATUS_SOLVED ? result->answer : result->expected);
    if (!new.left_alone)
        return plan_redrawing(result->puzzle, rules_for(&new.settings, solver), plan) &&
               plan_answer(result, &new.settings, plan) && plan_files(swapper, found, result, plan);
    buf_add_string(&plan->texts[PLAN_DETAIL],
                   new.overriding_file ? "left alone, because its folder has its own rules"
                                       : "left alone, because it is in a linked folder");
    return plan_answer(result, &new.settings, plan) &&
           ((result->status != STATUS_FAIL && !result->needs_swap) ||
            skip(plan, ", but it fails under them: %s", result->detail.data));
}

static void *inspect_case(const struct found_file *found, const struct case_result *result,
                          void *context)
{
    struct swap_plan *plan = xcalloc(1, sizeof *plan);
    make_plan(context, found, result, plan);
    return plan;
}

static void release_plan(void *inspection)
{
    struct swap_plan *plan = inspection;
    for (size_t i = 0; i < PLAN_TEXTS; i++)
        buf_free(&plan->texts[i]);
    free(plan);
}

/* Carrying out the plans, on the calling thread */

static const struct column columns[] = {
    {"case", FIT_PATH}, {"change", FIT_OUTCOME}, {"old", FIT_CUT},
    {"new", FIT_CUT},   {"detail", FIT_WRAP},
};

const struct sheet swap_sheet = SHEET("swap", columns);

static bool write_file(struct swapper *swapper, const char *path, struct span bytes,
                       struct diag *diag)
{
    return swapper->job->dry_run || transaction_add(&swapper->files, path, bytes, diag);
}

static void name_folder_left_alone(struct swapper *swapper, const char *settings_file)
{
    bool is_new = false;
    set_add(&swapper->named, span_of(settings_file), 0, &is_new);
    char *folder = is_new ? path_folder(settings_file) : NULL;
    if (folder)
        sink_notice(swapper->job->batch.sink, folder,
                    "left alone: its own " SETTINGS_FILE " chooses that rule");
    free(folder);
}

static bool carry_out(const struct found_file *found, struct case_result *result, void *context,
                      struct diag *diag)
{
    static const char *const names[SWAP_CHANGES] = {"unchanged", "answer", "redrawn", "skipped"};
    struct swapper *swapper = context;
    const struct swap_plan plan = *(const struct swap_plan *)result->inspection;
    struct span texts[PLAN_TEXTS];
    for (size_t i = 0; i < PLAN_TEXTS; i++)
        texts[i] = buf_span(&plan.texts[i]);

    swapper->totals->counts[plan.change]++;
    if (plan.overriding_file)
        name_folder_left_alone(swapper, plan.overriding_file);
    const struct field fields[] = {
        field_string(result->name),     field_string(names[plan.change]),
        field_lines(texts[PLAN_OLD]),   field_lines(texts[PLAN_NEW]),
        field_text(texts[PLAN_DETAIL]),
    };
    const enum row_outcome outcome = plan.change == SWAP_SKIPPED     ? ROW_BAD
                                     : plan.change == SWAP_UNCHANGED ? ROW_GOOD
                                                                     : ROW_NEUTRAL;
    return (plan.change != SWAP_REDRAWN ||
            write_file(swapper, found->file.path, texts[PLAN_INPUT], diag)) &&
           (!plan.writes_answer ||
            write_file(swapper, found->answer.path, texts[PLAN_NEW], diag)) &&
           reports_row(swapper->reports, &(struct record){&swap_sheet, fields, .outcome = outcome},
                       diag);
}

/* Recording the rules */

/*
 * A table can be read from a pipe, or from a name such as /dev/stdin that means another file later.
 */
static bool is_lasting_file(const char *real)
{
    struct stat status;
    return stat(real, &status) == 0 && S_ISREG(status.st_mode) && strcmp(real, "/dev/stdin") != 0 &&
           !path_is_within(real, "/proc");
}

/* Returns a new string that names TABLE in the folder's settings, or NULL on failure. */
static char *name_in_settings(const struct swapper *swapper, const struct table *table,
                              struct diag *diag)
{
    if (table->shipped)
        return xstrdup(table->name);
    char *folder = path_folder(table->path);
    char *real_folder = tree_real_path(&disk, folder, diag);
    char *real = real_folder ? path_join(real_folder, path_name(table->path)) : NULL;
    char *name = NULL;
    if (real && is_lasting_file(real)) {
        char *way = path_relative(real, swapper->real_folder);
        name = path_join(strchr(way, '/') || catalog_is_yaml(way) ? "" : ".", way);
        free(way);
    } else {
        diag_set(diag, NOWHERE,
                 "the settings cannot refer to a temporary table; save it in a file");
        diag_set_file(diag, table->path);
    }
    free(real);
    free(real_folder);
    free(folder);
    return name;
}

static bool record_setting(struct swapper *swapper, struct buf *settings, const char *key,
                           const char *value, struct diag *diag)
{
    struct buf before = {0};
    buf_add(&before, buf_span(settings));
    const bool ok = yaml_set_key(settings, key, value, diag);
    if (!span_equal(buf_span(&before), buf_span(settings)))
        strings_take(&swapper->totals->recorded, xasprintf("%s: %s", key, value));
    buf_free(&before);
    return ok;
}

static bool record_rules_of(struct swapper *swapper, size_t index, struct buf *settings,
                            struct diag *diag)
{
    const struct solver_overrides *options = &swapper->job->batch.overrides->of[index];
    const struct table *table = swapper->chosen->rules[index].table;
    char *name = options->table ? name_in_settings(swapper, table, diag) : NULL;
    char *number = xasprintf("%u", options->option.value);
    if (name)
        catalog_warn_if_hidden(table->name, swapper->job->batch.sink);
    const bool ok = (!options->table ||
                     (name && record_setting(swapper, settings, table->type->key, name, diag))) &&
                    (!options->option.chosen ||
                     record_setting(swapper, settings, solvers[index]->option->key, number, diag));
    free(number);
    free(name);
    return ok;
}

/* Adds the text of the folder's new settings to SETTINGS, which are for the file at PATH. */
static bool record_rules(struct swapper *swapper, const char *path, struct buf *settings,
                         struct diag *diag)
{
    bool ok = !path_exists(path) || file_read(disk_file(path), YAML_MAX_MIB, settings, diag);
    for (size_t i = 0; ok && solvers[i]; i++)
        ok = record_rules_of(swapper, i, settings, diag);
    return ok || diag_in(diag, path);
}

static bool swap_cases(struct swapper *swapper, const struct overrides *old_rules,
                       struct diag *diag)
{
    struct dir_settings *settings = settings_for_new_folder(old_rules, swapper->folder, diag);
    if (!settings)
        return false;
    swapper->depth = depth_of(settings);
    settings_release(settings);

    struct batch batch = swapper->job->batch;
    struct summary summary = {0};
    batch.overrides = old_rules;
    batch.mode.write = WRITE_BY_CALLER;
    batch.inspect = inspect_case;
    batch.release = release_plan;
    batch.take_row = carry_out;
    batch.context = swapper;
    const bool ok = batch_run(&batch, &summary, diag);
    summary_free(&summary);
    return ok;
}

bool swap_run(const struct swap_job *job, struct reports *reports, struct swap_totals *totals,
              struct diag *diag)
{
    struct swapper swapper = {job, job->batch.paths[0], .reports = reports, .totals = totals};
    struct overrides old_rules = *job->batch.overrides;
    old_rules.will_redraw = true;
    for (size_t i = 0; solvers[i]; i++) {
        swapper.has_rule_option |= old_rules.of[i].table || old_rules.of[i].option.chosen;
        old_rules.of[i] = (struct solver_overrides){0};
    }
    *totals = (struct swap_totals){0};
    char *settings_path = path_join(swapper.folder, SETTINGS_FILE);
    struct buf settings = {0};
    /* The settings come last: they may be a new file, which a failure could not put back. */
    const bool ok = ((swapper.real_folder = tree_real_path(&disk, swapper.folder, diag)) ||
                     diag_in(diag, swapper.folder)) &&
                    (swapper.chosen = settings_from_options(job->batch.overrides, diag)) &&
                    record_rules(&swapper, settings_path, &settings, diag) &&
                    swap_cases(&swapper, &old_rules, diag) &&
                    (totals->recorded.count == 0 ||
                     write_file(&swapper, settings_path, buf_span(&settings), diag)) &&
                    reports_finish(reports, diag) && transaction_commit(&swapper.files, diag);
    transaction_close(&swapper.files);
    set_free(&swapper.named);
    settings_release(swapper.chosen);
    buf_free(&settings);
    free(settings_path);
    free(swapper.real_folder);
    return ok;
}
