/*
 * The calling thread searches for cases and collects them in bundles, because one small file is too
 * little work to be worth a lock. Workers grade the bundles. The pool returns them in their
 * original order, and the calling thread passes each row to the command.
 */
#include "grade/batch.h"

#include "base/pool.h"
#include "cases/names.h"
#include "cases/sharing.h"
#include "files/path.h"
#include "grade/answer.h"
#include "grade/protected.h"
#include "grade/usage.h"
#include "report/progress.h"
#include "tables/catalog.h"

#include <obstack.h>
#include <stdlib.h>
#include <sys/param.h>

enum {
    MAX_FILES_PER_BUNDLE = 128,
    MAX_BYTES_PER_BUNDLE = MIB,
    BUNDLES_PER_WORKER = 4,
    OPEN_FILES_PER_WORKER = 8,
};

struct bundle {
    const struct batch *batch;
    struct obstack strings; /* everything that the items point to */
    size_t count;
    size_t capacity;
    size_t graded; /* less than COUNT if the worker stopped at MAX_BYTES_PER_BUNDLE */
    struct bundle_item {
        struct found_file found;
        struct case_result first;
        struct case_result *others; /* for a file with several examples; otherwise NULL */
    } items[];
};

struct batch_state {
    const struct batch *batch;
    struct summary *summary;
    struct diag *diag;
    struct sharing sharing; /* empty unless answers are being written */
    struct dir_settings
        *checked; /* the last settings whose tables were checked against the reports */
    struct table_usage usage;
    struct strings yaml_files; /* the path and the real path of each one that may be skipped */
    struct progress progress;
    struct pool *pool;
    struct bundle *filling; /* the bundle that the next file joins, or NULL */
    size_t bundles;         /* how many have been started */
};

static struct bundle *bundle_new(const struct batch *batch, size_t capacity)
{
    struct bundle *bundle = xmalloc(sizeof *bundle + capacity * sizeof *bundle->items);
    *bundle = (struct bundle){batch, .capacity = capacity};
    obstack_specify_allocation(&bundle->strings, 0, 1, xmalloc, free);
    return bundle;
}

/* Returns a NUL-terminated copy of TEXT that lasts as long as BUNDLE. */
static struct span bundle_copy(struct bundle *bundle, struct span text)
{
    if (text.len == 0)
        return span_of("");
    char *copy = obstack_alloc(&bundle->strings, (int)text.len + 1);
    *(char *)mempcpy(copy, text.data, text.len) = '\0';
    return (struct span){copy, text.len};
}

static void bundle_add(struct bundle *bundle, const struct found_file *found)
{
    struct found_file *copy = &bundle->items[bundle->count++].found;
    *copy = *found;
    copy->file.path = bundle_copy(bundle, span_of(found->file.path)).data;
    copy->answer.path = bundle_copy(bundle, span_of(found->answer.path)).data;
    copy->reason = bundle_copy(bundle, span_of(found->reason)).data;
    copy->other_answers = bundle_copy(bundle, found->other_answers);
    settings_share(found->settings);
}

static struct case_result *result_at(struct bundle_item *item, size_t example)
{
    return example == 0 ? &item->first : &item->others[example - 1];
}

static void bundle_free(void *job)
{
    struct bundle *bundle = job;
    for (size_t i = 0; i < bundle->count; i++)
        settings_release(bundle->items[i].found.settings);
    for (struct bundle_item *item = bundle->items; item < bundle->items + bundle->graded; item++) {
        for (size_t i = 0; i < item->first.examples; i++) {
            const struct case_result *result = result_at(item, i);
            free(result->puzzle);
            if (result->inspection)
                bundle->batch->release(result->inspection);
        }
        free(item->others);
    }
    obstack_free(&bundle->strings, NULL);
    free(bundle);
}

/* Copies what RESULT points to, because the worker reuses its buffers. Returns about its size. */
static size_t keep_result(const struct batch *batch, struct bundle *bundle,
                          const struct found_file *found, struct case_result *result)
{
    if (batch->inspect && result->outcome == OUTCOME_ROW)
        result->inspection = batch->inspect(found, result, batch->context);
    /* The input stands in for the size of the puzzle and of the inspection. */
    const size_t size = result->input.len + result->answer.len + result->expected.len;
    result->input = bundle_copy(bundle, batch->mode.raw ? result->input : span_of(""));
    result->answer_file = span_of("");
    result->answer = bundle_copy(bundle, result->answer);
    result->expected = bundle_copy(bundle, result->expected);
    result->detail = bundle_copy(bundle, result->detail);
    if (!batch->keep_puzzles) {
        free(result->puzzle);
        result->puzzle = NULL;
    }
    return size;
}

/* Runs on a worker. */
static void grade_bundle(void *job, void *worker, void *context)
{
    const struct batch_state *state = context;
    const struct batch *batch = state->batch;
    struct bundle *bundle = job;
    struct buf name = {0};
    for (size_t bytes = 0; bundle->graded < bundle->count && bytes < MAX_BYTES_PER_BUNDLE;) {
        struct bundle_item *item = &bundle->items[bundle->graded++];
        const struct found_file *found = &item->found;
        item->first =
            grade_file(worker, found, sharing_other_case(&state->sharing, found), batch->mode);
        const size_t count = item->first.examples;
        item->others = count > 1 ? xcalloc(count - 1, sizeof *item->others) : NULL;
        for (size_t i = 0; i < count; i++) {
            struct case_result *result = result_at(item, i);
            if (i > 0)
                *result = grade_example(worker, found, i, batch->mode);
            buf_clear(&name);
            if (count > 1)
                buf_printf(&name, "%s#%zu", found->file.path, i + 1);
            result->name = count > 1 ? bundle_copy(bundle, buf_span(&name)).data : found->file.path;
            bytes += keep_result(batch, bundle, found, result);
        }
    }
    buf_free(&name);
}

static void free_worker(void *worker)
{
    grade_worker_free(worker);
}

static void count_skipped(struct batch_state *state, const struct found_file *found,
                          const struct case_result *result)
{
    const struct sink *sink = state->batch->sink;
    struct diag ignored;
    char *real = catalog_is_yaml(found->file.path) && !found->has_answer
                     ? tree_real_path(found->file.tree, found->file.path, &ignored)
                     : NULL;
    if (real) {
        strings_add(&state->yaml_files, found->file.path);
        strings_take(&state->yaml_files, real);
        return;
    }
    if (result->outcome == OUTCOME_LONE_ANSWER)
        sink_warn(sink, found->file.path, "%s", result->detail.data);
    else
        sink_detail(sink, found->file.path, "skipped: %s", result->detail.data);
    if (found->has_answer)
        sink_detail(sink, found->answer.path, "skipped: the file that it belongs to is not a case");
    state->summary->skipped += 1U + found->has_answer;
    state->summary->lone_answers += result->outcome == OUTCOME_LONE_ANSWER;
}

/* Whether a YAML file is a table that is in use is known only at the end. */
static void count_unused_yaml_files(const struct batch_state *state)
{
    const struct strings *files = &state->yaml_files;
    for (size_t i = 0; i < files->count; i += 2) {
        if (usage_has_file(&state->usage, files->items[i + 1]))
            continue;
        sink_detail(state->batch->sink, files->items[i], "skipped: not a table that is in use");
        state->summary->skipped++;
    }
}

/* Fails if a report would replace a file that was read for the case FOUND. */
static bool check_outputs(struct batch_state *state, const struct found_file *found)
{
    const struct outputs *outputs = state->batch->outputs;
    struct diag *diag = state->diag;
    if (found->settings != state->checked) {
        settings_release(state->checked);
        state->checked = settings_share(found->settings);
        if (!protected_check_tables(outputs, found->settings, diag))
            return false;
    }
    return outputs_refuse_overwrite(outputs, found->file, "one of the cases", diag) &&
           outputs_refuse_overwrite(outputs, found->answer, "the answer file of a case", diag);
}

static bool take_result(struct batch_state *state, const struct found_file *found,
                        struct case_result *result)
{
    const struct batch *batch = state->batch;
    struct summary *summary = state->summary;
    if (result->outcome == OUTCOME_WRITE_FAILED)
        return diag_fail_in(state->diag, found->answer.path, "cannot write the answer: %s",
                            result->detail.data);
    usage_add(&state->usage, found, result);
    if (result->outcome != OUTCOME_ROW) {
        count_skipped(state, found, result);
        return true;
    }

    if (result->solver && status_is_failure(result->status) && !batch->mode.old_rules)
        usage_compare_lock(&state->usage, result->solver);
    summary_count(summary, result->status, result->name, &result->fault, result->detail);
    summary->warned += result->warned;
    summary->written += result->wrote_answer;
    if (result->wrote_answer)
        sink_detail(batch->sink, found->answer.path, found->has_answer ? "replaced" : "written");
    progress_show(&state->progress, "graded %zu cases, %zu failed", summary_cases(summary),
                  summary_failures(summary));
    return (!batch->outputs || check_outputs(state, found)) &&
           batch->take_row(found, result, batch->context, state->diag);
}

static struct pool *start_pool(struct batch_state *state);

/*
 * The size of a file is not known until it is read, so a bundle can turn out to hold many large
 * cases. Its worker then stops early, and the rest are graded here on a second pool, one to a
 * bundle. That bounds the memory in use, and still spreads large cases over every processor.
 */
static bool grade_remaining(struct batch_state *state, const struct bundle *bundle)
{
    struct pool *pool = start_pool(state);
    bool ok = true;
    for (size_t i = bundle->graded; ok && i < bundle->count; i++) {
        struct bundle *single = bundle_new(state->batch, 1);
        bundle_add(single, &bundle->items[i].found);
        ok = pool_submit(pool, single);
    }
    return pool_finish(pool);
}

/* Runs on the calling thread, for each bundle in order. */
static bool take_bundle(void *job, void *context)
{
    struct bundle *bundle = job;
    for (struct bundle_item *item = bundle->items; item < bundle->items + bundle->graded; item++)
        for (size_t i = 0; i < item->first.examples; i++)
            if (!take_result(context, &item->found, result_at(item, i)))
                return false;
    return bundle->graded == bundle->count || grade_remaining(context, bundle);
}

static struct pool *start_pool(struct batch_state *state)
{
    return pool_start(&(struct pool_plan){
        .workers = pool_workers(state->batch->jobs, OPEN_FILES_PER_WORKER),
        .window = BUNDLES_PER_WORKER,
        .context = state,
        .diag = state->diag,
        .work = grade_bundle,
        .worker_size = sizeof(struct grade_worker),
        .leave = free_worker,
        .retire = take_bundle,
        .release = bundle_free,
    });
}

static bool submit_bundle(struct batch_state *state)
{
    struct bundle *bundle = state->filling;
    state->filling = NULL;
    return !bundle || pool_submit(state->pool, bundle);
}

static bool add_file(const struct found_file *found, void *context, struct diag *diag)
{
    (void)diag; /* It is the same one as in the state. */
    struct batch_state *state = context;
    if (!state->filling) {
        /* The first bundles are small, so that a few slow cases still spread over the workers. */
        state->filling =
            bundle_new(state->batch, MIN(1 + state->bundles / 2, MAX_FILES_PER_BUNDLE));
        state->bundles++;
    }
    bundle_add(state->filling, found);
    return state->filling->count < state->filling->capacity || submit_bundle(state);
}

/* What a search needs, for the arguments of a batch. */
struct opened_batch {
    struct argument *arguments;
    struct dir_settings *base;
    bool *matched; /* for each glob */
};

static bool ignore_file(const struct found_file *found, void *context, struct diag *diag)
{
    (void)found, (void)context, (void)diag;
    return true;
}

/* Runs SEARCH only to see which of its globs match. */
static bool try_globs(struct case_search search, struct diag *diag)
{
    search.sink = NULL;
    search.names_answers = false;
    search.visit = ignore_file;
    return find_cases(&search, diag);
}

/* A mistyped pattern leaves unprotected the files that it was for, so it stops any writing. */
static bool check_globs(const struct case_search *search, bool is_error, struct diag *diag)
{
    for (size_t i = 0; search->excluded && i < search->excluded->count; i++) {
        if (search->matched[i])
            continue;
        const char *const glob = search->excluded->items[i];
        if (is_error)
            return diag_fail(diag, NOWHERE,
                             "--exclude '%s' matches nothing, so nothing was written", glob);
        sink_warn(search->sink, NULL, "--exclude '%s' matches nothing", glob);
    }
    return true;
}

static bool grade_arguments(const struct batch *batch, const struct opened_batch *opened,
                            struct summary *summary, struct diag *diag)
{
    struct batch_state state = {batch, summary, diag, .progress = progress_start(batch->sink)};
    const struct case_search search = {
        .arguments = opened->arguments,
        .count = batch->path_count,
        .base = opened->base,
        .excluded = batch->excluded,
        .matched = opened->matched,
        .sink = batch->sink,
        .names_answers = batch->mode.write == WRITE_MISSING || batch->mode.write == WRITE_ALL,
        .visit = add_file,
        .context = &state,
    };
    const bool writes = batch->mode.write != WRITE_NONE || batch->mode.old_rules;
    if (writes && batch->excluded && !(try_globs(search, diag) && check_globs(&search, true, diag)))
        return false;
    if (batch->mode.write != WRITE_NONE)
        state.sharing = sharing_find(search);

    state.pool = start_pool(&state);
    bool ok = find_cases(&search, diag);
    ok &= submit_bundle(&state);
    ok &= pool_finish(state.pool);
    progress_end(batch->sink);
    count_unused_yaml_files(&state);
    if (ok) {
        check_globs(&search, false, diag);
        usage_report(&state.usage, batch->sink);
    }
    usage_free(&state.usage);
    strings_free(&state.yaml_files);
    sharing_free(&state.sharing);
    settings_release(state.checked);

    if (!ok || summary_cases(summary) > 0)
        return ok;
    return diag_fail(diag, NOWHERE,
                     "found no cases (%zu skipped%s); ninegrid-cases(5) says which files are cases",
                     summary->skipped,
                     summary->skipped > 0 && !batch->verbose ? ": -v lists them" : "");
}

/* Whether a file in an archive could be a case, an answer or a table. */
static bool is_wanted_from_archive(const char *path, struct span head, const void *unused)
{
    (void)unused;
    const struct span name = span_of(path_name(path));
    if (head.len < ARCHIVE_HEAD || name_has_data_extension(name) || name_is_like_an_answer(name) ||
        catalog_is_yaml(path) || strcmp(name.data, LOCK_FILE) == 0)
        return true;
    /* In in/ or out/ a file of any name can be test data, unless it is binary. */
    const struct span whole = span_of(path);
    struct buf scratch = {0};
    const bool wanted =
        answer_is_recognised(head, decode_stated_encoding(), &scratch) ||
        (!memchr(head.data, '\0', head.len) && (name_has_word(whole, FOLDER_NAME, INPUT_SIDE) ||
                                                name_has_word(whole, FOLDER_NAME, ANSWER_SIDE)));
    buf_free(&scratch);
    return wanted;
}

/* Close OPENED even after a failure. */
static bool open_batch(const struct batch *batch, struct opened_batch *opened, struct diag *diag)
{
    struct archive_limits limits = {ARCHIVE_LIMITS_PER_RUN, .wanted = is_wanted_from_archive};
    *opened = (struct opened_batch){
        .arguments = xcalloc(batch->path_count, sizeof *opened->arguments),
        .matched = xcalloc(batch->excluded ? batch->excluded->count : 0, sizeof *opened->matched),
    };
    for (size_t i = 0; i < batch->path_count; i++) {
        struct argument *argument = &opened->arguments[i];
        if (!argument_open(argument, batch->paths[i], &limits, diag))
            return false;
        if (batch->outputs && argument->archive &&
            !outputs_refuse_overwrite(batch->outputs, disk_file(argument->archive->top),
                                      "an archive", diag))
            return false;
    }
    opened->base = settings_from_options(batch->overrides, diag);
    return opened->base != NULL;
}

static void close_batch(const struct batch *batch, struct opened_batch *opened)
{
    settings_release(opened->base);
    for (size_t i = 0; i < batch->path_count; i++)
        argument_close(&opened->arguments[i]);
    free(opened->arguments);
    free(opened->matched);
}

struct strings batch_matching_globs(const struct batch *batch)
{
    struct strings globs = {0};
    if (!batch->excluded)
        return globs;
    struct opened_batch opened;
    struct diag ignored;
    const bool searched =
        open_batch(batch, &opened, &ignored) &&
        try_globs((struct case_search){opened.arguments, batch->path_count, opened.base,
                                       batch->excluded, .matched = opened.matched},
                  &ignored);
    for (size_t i = 0; i < batch->excluded->count; i++)
        if (!searched || opened.matched[i])
            strings_add(&globs, batch->excluded->items[i]);
    close_batch(batch, &opened);
    return globs;
}

bool batch_run(const struct batch *batch, struct summary *summary, struct diag *diag)
{
    struct opened_batch opened;
    const bool ok = open_batch(batch, &opened, diag) &&
                    (!batch->outputs || protected_check(batch->outputs, opened.base, diag)) &&
                    grade_arguments(batch, &opened, summary, diag);
    close_batch(batch, &opened);
    return ok;
}
