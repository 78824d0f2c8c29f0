#include "cases/pair.h"

#include "files/path.h"
#include "files/walk.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/param.h>

/* Sibling folders */

enum { STANDARD_NAMES = 3, MAX_SIBLINGS = UINT8_MAX };

/* Each input name prefers the answer name at the same position. */
static const char *const standard_names[][STANDARD_NAMES] = {
    [INPUT_SIDE] = {"in", "input", "test_in"},
    [ANSWER_SIDE] = {"out", "output", "test_out"},
};

static bool list_parent(struct parent_dir *parent, const struct tree *tree, const char *path,
                        struct diag *diag)
{
    if (parent->tree == tree && strcmp(parent->listing.path, path) == 0)
        return true;
    listing_free(&parent->listing);
    parent->tree = tree_list(tree, path, &parent->listing, diag) ? tree : NULL;
    if (!parent->tree)
        diag_prefix(diag, "cannot look for its answers in %s: ", path_or_dot(path));
    return parent->tree != NULL;
}

struct sibling_search {
    struct siblings *siblings;
    const struct listing *parent;
    bool standard;
};

static void add_sibling(const struct candidate *candidate, void *context)
{
    const struct sibling_search *search = context;
    struct strings *paths = &search->siblings->paths;
    const struct entry *entry = listing_find(search->parent, candidate->name);
    /* A dead link is included so that listing it fails, and the missing answers are noticed. */
    if (!entry || !(entry_is_folder(entry) || (search->standard && entry->type == ENTRY_BROKEN)) ||
        ignore_reason_for(candidate->name))
        return;
    char *path = path_join(search->parent->path, listing_name(search->parent, entry).data);
    if (paths->count < MAX_SIBLINGS && !strings_have(paths, path))
        strings_add(paths, path);
    free(path);
}

static bool find_beside(struct siblings *siblings, struct parent_dir *parent,
                        struct listed_file folder, enum side wanted, struct diag *diag)
{
    const enum side own_side = wanted == INPUT_SIDE ? ANSWER_SIDE : INPUT_SIDE;
    const struct span name = span_of(path_name(folder.path));
    if ((folder.tree->top && strcmp(folder.path, folder.tree->top) == 0) ||
        !name_has_word(name, FOLDER_NAME, own_side))
        return true;
    char *above = path_folder(folder.path);
    const bool listed = list_parent(parent, folder.tree, above, diag);
    free(above);
    if (!listed)
        return false;
    size_t index = 0;
    while (index < STANDARD_NAMES && !span_equal_nocase(name, standard_names[own_side][index]))
        index++;
    struct sibling_search search = {siblings, &parent->listing, .standard = true};
    for (size_t i = 0; index < STANDARD_NAMES && i < STANDARD_NAMES; i++)
        add_sibling(&(struct candidate){.name = span_of(
                                            standard_names[wanted][(index + i) % STANDARD_NAMES])},
                    &search);
    siblings->standard = siblings->paths.count;
    search.standard = false;
    struct candidate_visitor visitor = {add_sibling, .context = &search};
    names_by_words(name, FOLDER_NAME, wanted, &visitor);
    buf_free(&visitor.scratch);
    if (index < STANDARD_NAMES && siblings->paths.count == 0)
        siblings->missing = path_join(parent->listing.path, standard_names[wanted][index]);
    return true;
}

/* Returns PATH rewritten to end in the folder's own name: `.` inside in/ becomes `./../in`. */
static char *with_own_name(const struct tree *tree, const char *path, struct diag *diag)
{
    char *given = xstrndup(path, span_trim_end(span_of(path), "/").len);
    const struct span name = span_of(path_name(given));
    if (name.len > strlen("..") || !span_only_has(name, "."))
        return given;
    free(given);
    char *real = tree_real_path(tree, path, diag);
    if (!real || tree->top)
        return real;
    char *above = path_join(path, "..");
    char *named = path_join(above, path_name(real));
    free(above);
    free(real);
    return named;
}

bool siblings_find(struct siblings *siblings, struct parent_dir *parent, struct listed_file folder,
                   enum side wanted, struct diag *diag)
{
    *siblings = (struct siblings){0};
    char *named = with_own_name(folder.tree, folder.path, diag);
    const bool ok =
        named && find_beside(siblings, parent, (struct listed_file){folder.tree, named, false},
                             wanted, diag);
    free(named);
    return ok;
}

void siblings_free(struct siblings *siblings)
{
    strings_free(&siblings->paths);
    free(siblings->missing);
    *siblings = (struct siblings){0};
}

/*
 * Pairing
 *
 * The judges' own patterns, here and in standard folders, are sure. All other candidates rely on
 * common English words, so they are tried afterwards, and never take a file that is a case.
 *
 * In each of the two rounds every file chooses its answer without regard to the others. A file that
 * was chosen is then an answer and not a case. So the order of a listing makes no difference.
 */

/* One file's search for its answers. */
struct answer_search {
    struct paired_dir *folder;
    const struct entry *entry;
    bool sure; /* which round it is */
    void (*take)(struct answer_search *search, const struct candidate *candidate, size_t dir,
                 const struct entry *answer);
    struct candidate_visitor visitor;
    struct buf scratch;

    /* For TAKE. */
    uint64_t best;
    struct buf *paths;
};

static struct span name_of(const struct answer_search *search)
{
    return listing_name(search->folder->dirs[OWN_DIR].listing, search->entry);
}

static struct pair *own_pair(const struct answer_search *search)
{
    return pair_in(&search->folder->dirs[OWN_DIR], search->entry);
}

static void add_path(const struct listing *listing, struct span name, struct buf *out)
{
    buf_add_string(out, listing->path);
    buf_add_string(out, *listing->path && !span_ends_with(span_of(listing->path), "/") ? "/" : "");
    buf_add(out, name);
}

/* Beside 1.in and 1.out, a 1.txt is somebody's notes. */
static bool is_ruled_out(struct answer_search *search, const struct candidate *candidate)
{
    if (!candidate->is_weak)
        return false;
    buf_clear(&search->scratch);
    buf_printf(&search->scratch, "%.*s.in", (int)candidate->same_start, candidate->name.data);
    return listing_find(search->folder->dirs[OWN_DIR].listing, buf_span(&search->scratch)) != NULL;
}

static bool can_be_answer(struct answer_search *search, const struct candidate *candidate,
                          const struct answer_dir *dir, const struct entry *entry)
{
    const struct span name = listing_name(dir->listing, entry);
    const size_t end = name.len - candidate->same_end;
    /* With both a.in and A.in there, A.out is not the answer of a.in. */
    if (search->entry->has_case_variant &&
        (span_common_prefix(name, candidate->name) < candidate->same_start ||
         !span_equal(span_skip(name, end), span_skip(candidate->name, end))))
        return false;
    const struct pair *pair = pair_in(dir, entry);
    if (!search->sure && (entry_is_folder(entry) || (pair->answer && pair->is_sure) ||
                          span_ends_with_nocase(name, ".in")))
        return false;
    if (search->folder->excluded) {
        buf_clear(&search->scratch);
        add_path(dir->listing, name, &search->scratch);
        if (is_excluded(search->folder->excluded, search->scratch.data))
            return false;
    }
    return !is_ruled_out(search, candidate);
}

static void look_up(const struct candidate *candidate, void *context)
{
    struct answer_search *search = context;
    const struct paired_dir *folder = search->folder;
    for (size_t i = candidate->in_other_folder; i < folder->count; i++) {
        const bool sure = !candidate->by_words && i <= folder->siblings.standard;
        const struct entry *entry =
            sure == search->sure ? listing_find(folder->dirs[i].listing, candidate->name) : NULL;
        if (entry && can_be_answer(search, candidate, &folder->dirs[i], entry))
            search->take(search, candidate, i, entry);
    }
}

/* Calls TAKE for each file that could be the answer of ENTRY in this round. */
static void search_answers(struct answer_search *search, const struct entry *entry, bool sure)
{
    search->entry = entry;
    search->sure = sure;
    search->best = UINT64_MAX;
    search->visitor.visit = look_up;
    search->visitor.context = search;
    names_by_pattern(name_of(search), &search->visitor);
    if (!sure)
        names_by_words(name_of(search), FILE_NAME, ANSWER_SIDE, &search->visitor);
}

static void search_free(struct answer_search *search)
{
    buf_free(&search->visitor.scratch);
    buf_free(&search->scratch);
}

static void take_best(struct answer_search *search, const struct candidate *candidate, size_t dir,
                      const struct entry *answer)
{
    const uint64_t order = (uint64_t)candidate->rank << 32 | dir;
    if (order >= search->best)
        return;
    search->best = order;
    struct pair *pair = own_pair(search);
    pair->answer = (uint32_t)listing_number(search->folder->dirs[dir].listing, answer) + 1;
    pair->answer_dir = (uint8_t)dir;
    pair->form = (uint16_t)candidate->form;
    pair->is_sure = search->sure;
    pair->doubtful = !search->sure && (candidate->by_words || candidate->in_other_folder) &&
                     !name_is_test_data(name_of(search));
}

static void take_spare(struct answer_search *search, const struct candidate *candidate, size_t dir,
                       const struct entry *answer)
{
    (void)candidate;
    const struct answer_dir *at = &search->folder->dirs[dir];
    struct pair *spare = pair_in(at, answer);
    if (spare->is_answer || spare->answer)
        return;
    spare->is_spare_answer = own_pair(search)->has_spare_answers = true;
    buf_clear(&search->scratch);
    add_path(at->listing, listing_name(at->listing, answer), &search->scratch);
    const struct span path = {search->scratch.data, search->scratch.len + 1};
    /* A pattern and a word can give the same name. */
    if (search->paths &&
        !memmem(buf_string(search->paths), search->paths->len, path.data, path.len))
        buf_add(search->paths, path);
}

static struct pair *answer_of(const struct paired_dir *folder, const struct pair *pair)
{
    return &folder->dirs[pair->answer_dir].pairs[pair->answer - 1];
}

static void pair_round(struct paired_dir *folder, bool sure)
{
    const struct listing *own = folder->dirs[OWN_DIR].listing;
    struct pair *const pairs = folder->dirs[OWN_DIR].pairs;
    struct answer_search search = {folder, .take = take_best};
    for (size_t i = 0; i < own->count; i++) {
        const struct span name = listing_name(own, &own->entries[i]);
        if (!pairs[i].answer && !pairs[i].is_answer && !entry_is_folder(&own->entries[i]) &&
            !ignore_reason_for(name) && !name_is_readme(name))
            search_answers(&search, &own->entries[i], sure);
        if (pairs[i].answer)
            answer_of(folder, &pairs[i])->is_wanted = true;
    }
    for (struct pair *pair = pairs; pair < pairs + own->count; pair++) {
        pair->answer = pair->is_wanted ? 0 : pair->answer;
        if (pair->answer) {
            answer_of(folder, pair)->is_answer = true;
            answer_of(folder, pair)->doubtful = pair->doubtful;
        }
    }
    search_free(&search);
}

static bool has_unpaired_files(const struct paired_dir *folder)
{
    for (const struct answer_dir *dir = folder->dirs; dir < folder->dirs + folder->count; dir++)
        for (size_t i = 0; i < dir->listing->count; i++)
            if (!dir->pairs[i].answer && !dir->pairs[i].is_answer &&
                !entry_is_folder(&dir->listing->entries[i]))
                return true;
    return false;
}

static void find_spares(struct answer_search *search, const struct entry *entry)
{
    search_answers(search, entry, true);
    search_answers(search, entry, false);
}

static void pair_all(struct paired_dir *folder)
{
    pair_round(folder, true);
    /* In most folders every file has its place by now. */
    if (!has_unpaired_files(folder))
        return;
    pair_round(folder, false);
    const struct answer_dir *own = &folder->dirs[OWN_DIR];
    struct answer_search search = {folder, .take = take_spare};
    for (size_t i = 0; i < own->listing->count; i++)
        if (own->pairs[i].answer && !own->pairs[i].doubtful)
            find_spares(&search, &own->listing->entries[i]);
    search_free(&search);
}

void folder_pair_named(struct paired_dir *folder, const struct entry *entry)
{
    struct answer_search search = {folder, .take = take_best};
    if (!folder_pair(folder, entry)->answer)
        search_answers(&search, entry, true);
    search_free(&search);
}

void folder_add_spare_answers(struct paired_dir *folder, const struct entry *entry,
                              struct buf *paths)
{
    struct answer_search search = {folder, .take = take_spare, .paths = paths};
    if (folder_pair(folder, entry)->has_spare_answers)
        find_spares(&search, entry);
    search_free(&search);
}

struct listed_file folder_answer(const struct paired_dir *folder, const struct entry *entry,
                                 struct buf *path)
{
    const struct pair *pair = folder_pair(folder, entry);
    assert(pair->answer > 0);
    const struct listing *listing = folder->dirs[pair->answer_dir].listing;
    const struct entry *answer = &listing->entries[pair->answer - 1];
    buf_clear(path);
    add_path(listing, listing_name(listing, answer), path);
    return (struct listed_file){folder->tree, path->data, answer->type == ENTRY_FILE};
}

/* Opening a folder */

static void add_dir(struct paired_dir *folder, const struct listing *listing)
{
    folder->dirs[folder->count++] =
        (struct answer_dir){listing, .pairs = xcalloc(listing->count, sizeof(struct pair))};
}

static bool list_answer_dirs(struct paired_dir *folder, const struct listing *listing,
                             struct parent_dir *parent, struct diag *diag)
{
    if (!siblings_find(&folder->siblings, parent,
                       (struct listed_file){folder->tree, listing->path, false}, ANSWER_SIDE, diag))
        return false;
    const struct strings *paths = &folder->siblings.paths;
    folder->sibling_listings = xcalloc(paths->count, sizeof *folder->sibling_listings);
    folder->dirs = xcalloc(1 + paths->count, sizeof *folder->dirs);
    add_dir(folder, listing);
    for (size_t i = 0; i < paths->count; i++) {
        const bool listed =
            tree_list(folder->tree, paths->items[i], &folder->sibling_listings[i], diag);
        add_dir(folder, &folder->sibling_listings[i]);
        if (!listed) {
            diag_prefix(diag, "its answers in %s: ", paths->items[i]);
            return false;
        }
    }
    return true;
}

/* Marks the files in FOLDER that are answers to the cases in the sibling at PATH. */
static void mark_answers_of(struct paired_dir *folder, const char *path, struct parent_dir *parent)
{
    const struct answer_dir *own = &folder->dirs[OWN_DIR];
    struct listing listing;
    struct paired_dir cases = {folder->tree, .excluded = folder->excluded};
    struct diag ignored;
    /* If the sibling cannot be listed, it gets an error row of its own, and nothing is marked. */
    if (tree_list(folder->tree, path, &listing, &ignored) &&
        list_answer_dirs(&cases, &listing, parent, &ignored))
        pair_all(&cases);
    for (size_t i = OWN_DIR + 1; i < cases.count; i++) {
        const struct answer_dir *dir = &cases.dirs[i];
        const bool is_own = tree_same_file(folder->tree, dir->listing->path, own->listing->path);
        for (size_t j = 0; is_own && j < dir->listing->count; j++) {
            const struct entry *entry = listing_find_exact(
                own->listing, listing_name(dir->listing, &dir->listing->entries[j]));
            if (entry) {
                pair_in(own, entry)->is_answer |= dir->pairs[j].is_answer;
                pair_in(own, entry)->doubtful |= dir->pairs[j].doubtful;
                pair_in(own, entry)->is_spare_answer |= dir->pairs[j].is_spare_answer;
            }
        }
    }
    folder_close(&cases);
    listing_free(&listing);
}

/* Returns the folders whose cases can have their answers in the folder at PATH. */
static struct siblings case_folders(const struct paired_dir *folder, struct parent_dir *parent,
                                    const char *path)
{
    struct siblings siblings;
    struct diag ignored;
    siblings_find(&siblings, parent, (struct listed_file){folder->tree, path, false}, INPUT_SIDE,
                  &ignored);
    return siblings;
}

bool folder_open(struct paired_dir *folder, const struct listing *listing,
                 struct parent_dir *parent, struct diag *diag)
{
    if (!list_answer_dirs(folder, listing, parent, diag))
        return false;
    struct siblings cases = case_folders(folder, parent, listing->path);
    for (size_t i = 0; i < cases.paths.count; i++)
        mark_answers_of(folder, cases.paths.items[i], parent);
    folder->holds_answers = cases.standard > 0;
    siblings_free(&cases);
    pair_all(folder);
    for (size_t i = 0; i < folder->siblings.paths.count; i++) {
        struct siblings users = case_folders(folder, parent, folder->siblings.paths.items[i]);
        folder->shares_a_folder |= users.paths.count > 1;
        siblings_free(&users);
    }
    return true;
}

void folder_close(struct paired_dir *folder)
{
    for (size_t i = 0; i < folder->count; i++) {
        free(folder->dirs[i].pairs);
        free(folder->dirs[i].uses);
        if (i != OWN_DIR)
            listing_free(&folder->sibling_listings[i - 1]);
    }
    free(folder->dirs);
    free(folder->sibling_listings);
    siblings_free(&folder->siblings);
    *folder = (struct paired_dir){0};
}

/*
 * Naming a new answer: the candidate whose form most of the folder's pairs have, or the usual one
 */

/* A folder that only has a similar name, such as check-out/, is not used unless it is empty. */
static size_t usual_answer_dir(const struct paired_dir *folder)
{
    const struct siblings *siblings = &folder->siblings;
    const bool beside = siblings->paths.count == 0
                            ? siblings->missing != NULL
                            : siblings->standard > 0 || folder->sibling_listings[0].count == 0;
    return beside ? OWN_DIR + 1 : OWN_DIR;
}

static void consider_name(const struct candidate *candidate, void *context)
{
    struct answer_search *search = context;
    const struct paired_dir *folder = search->folder;
    const size_t usual_dir = usual_answer_dir(folder);
    for (size_t i = candidate->in_other_folder; i < MAX(folder->count, usual_dir + 1); i++) {
        const uint64_t uses = i < folder->count ? folder->dirs[i].uses[candidate->form] : 0;
        const uint64_t score = uses > 0 ? 1 + uses : candidate->is_usual && i == usual_dir;
        if (score > search->best && !is_ruled_out(search, candidate)) {
            search->best = score;
            buf_clear(search->paths);
            buf_add_string(search->paths, i < folder->count ? folder->dirs[i].listing->path
                                                            : folder->siblings.missing);
            path_push(search->paths, candidate->name.data);
        }
    }
}

static void count_forms(struct paired_dir *folder)
{
    for (size_t i = 0; i < folder->count; i++)
        folder->dirs[i].uses = xcalloc(NAME_FORMS, sizeof *folder->dirs[i].uses);
    const struct answer_dir *own = &folder->dirs[OWN_DIR];
    for (const struct pair *pair = own->pairs; pair < own->pairs + own->listing->count; pair++)
        folder->dirs[pair->answer_dir].uses[pair->form] += pair->answer && !pair->doubtful;
}

void folder_name_new_answer(struct paired_dir *folder, const struct entry *entry, struct buf *path)
{
    if (!folder->dirs[OWN_DIR].uses)
        count_forms(folder);
    struct answer_search search = {folder, entry, .visitor = {consider_name, .context = &search},
                                   .paths = path};
    names_by_pattern(name_of(&search), &search.visitor);
    names_by_words(name_of(&search), FILE_NAME, ANSWER_SIDE, &search.visitor);
    search_free(&search);
}
