#include "batch/suite.h"

#include "base/message.h"
#include "batch/naming.h"
#include "files/listing.h"
#include "files/outfile.h"
#include "files/path.h"
#include "tables/catalog.h"

#include <inttypes.h>
#include <stdlib.h>

/* The files that make the folder grade the same anywhere. */
struct extras {
    struct buf settings; /* empty if none are needed */
    char *table_name;    /* NULL if the shipped default applies */
};

/* Also makes RULES what they will be when the folder is graded. */
static struct extras plan_extras(const struct suite *suite, const struct settings *settings,
                                 struct rules *rules)
{
    const struct solver *solver = suite->solver;
    const char *key = solver->table_type->key;
    struct extras extras = {0};
    rules->table_named |= !rules->table->shipped;
    if (rules->table_named) {
        extras.table_name = xasprintf("%s.yaml", key);
        buf_printf(&extras.settings, "%s: %s\n", key, extras.table_name);
    }
    if (rules->option_chosen)
        buf_printf(&extras.settings, "%s: %u\n", solver->option->key, rules->option);
    if (settings->rulebook.solver && settings->rulebook.solver != solver)
        buf_printf(&extras.settings, "solver: %s\n", solver->name);
    return extras;
}

/* Whether NAME would be taken for one of the cases to come, or for its answer. */
static bool is_in_the_way(const struct suite *suite, struct span name)
{
    const struct span stem = {name.data, strcspn(name.data, ".")};
    const struct span extension = span_skip(name, stem.len);
    uint64_t number = 0;
    return name.data[0] != '0' && span_to_number(stem, suite->count, &number) &&
           (span_equal_nocase(extension, ".in") || span_equal_nocase(extension, ".out") ||
            span_equal_nocase(extension, ".ans"));
}

static bool check_room(const struct suite *suite, const struct extras *extras)
{
    struct listing listing;
    bool ok = listing_read(&listing, suite->folder);
    if (!ok)
        say_about(suite->folder, "%m");
    bool shared = false;
    for (size_t i = 0; ok && i < listing.count; i++) {
        const struct span name = listing_name(&listing, &listing.entries[i]);
        shared |= name_may_be_a_case(name);
        ok = !is_in_the_way(suite, name) &&
             !(extras->settings.len > 0 && span_equal_nocase(name, SETTINGS_FILE)) &&
             !(extras->table_name && span_equal_nocase(name, extras->table_name));
        if (!ok)
            say_about(suite->folder, "already has a %s, and generate overwrites nothing",
                      name.data);
    }
    if (ok && shared && extras->settings.len > 0)
        say_about(suite->folder,
                  "warning: the new " SETTINGS_FILE " applies to what is here already");
    listing_free(&listing);
    return ok;
}

static bool create(const struct suite *suite, const char *name, const struct buf *bytes)
{
    char *path = path_join(suite->folder, name);
    struct diag diag;
    const bool ok = file_create(path, buf_span(bytes), &diag);
    if (!ok)
        say_diag(path, "cannot write it: ", &diag);
    free(path);
    return ok;
}

static bool write_case(const struct suite *suite, const struct rules *rules, uint64_t index)
{
    struct puzzle *puzzle = suite->solver->generate(rules, suite->seed, index);
    struct buf input = {0};
    struct buf answer = {0};
    suite->solver->print(puzzle, FORM_AS_SOLVED, &input);
    suite->solver->solve(puzzle, &answer);
    char *input_name = xasprintf("%" PRIu64 ".in", index + 1);
    char *answer_name = xasprintf("%" PRIu64 ".out", index + 1);
    /* A signal waits for the pair. */
    cleanup_lock();
    const bool ok = create(suite, input_name, &input) && create(suite, answer_name, &answer);
    cleanup_unlock();
    free(answer_name);
    free(input_name);
    buf_free(&answer);
    buf_free(&input);
    free(puzzle);
    return ok;
}

/* A folder that has its own settings, and gets no options that matter, keeps them as they are. */
static bool keeps_own_settings(const struct suite *suite, const struct rulebook *book)
{
    const struct solver *solver = suite->solver;
    char *path = path_join(suite->folder, SETTINGS_FILE);
    const bool has_own = path_exists(path);
    free(path);
    const struct solver_choices *chosen = &suite->choices->of[solver_index(solver)];
    return has_own && !chosen->table && !chosen->option.chosen &&
           (!book->solver || book->solver == solver);
}

static bool write_files(const struct suite *suite, const struct settings *settings)
{
    struct rules rules = *rules_for(&settings->rulebook, suite->solver);
    struct extras extras = {0};
    if (!keeps_own_settings(suite, &settings->rulebook))
        extras = plan_extras(suite, settings, &rules);
    const struct table *table = rules.table;
    bool ok = check_room(suite, &extras) &&
              (!extras.table_name || create(suite, extras.table_name, &table->source)) &&
              (extras.settings.len == 0 || create(suite, SETTINGS_FILE, &extras.settings));
    for (uint64_t index = 0; ok && index < suite->count; index++)
        ok = write_case(suite, &rules, index);
    buf_free(&extras.settings);
    free(extras.table_name);
    return ok;
}

bool suite_write(const struct suite *suite)
{
    struct diag diag;
    struct settings *base = settings_from_options(suite->choices, &diag);
    struct settings *settings = NULL;
    if (base && (folder_create(suite->folder, &diag) || diag_in(&diag, suite->folder)))
        settings = settings_at(base, suite->folder, &diag);
    if (!settings)
        say_failure(&diag);
    const bool ok = settings && write_files(suite, settings);
    settings_release(settings);
    settings_release(base);
    return ok;
}
