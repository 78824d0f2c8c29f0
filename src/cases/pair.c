#include "cases/pair.h"

#include "files/path.h"
#include "files/walk.h"

#include <stdlib.h>

/* Replaces the contents of OUT with the path of NAME in the folder of LISTING. */
static const char *path_in(const struct listing *listing, struct span name, struct buf *out)
{
    buf_clear(out);
    buf_add_string(out, listing->path);
    path_push(out, name.data);
    return out->data;
}

/* Sibling folders */

enum { STANDARD_NAMES = 3, MAX_SIBLINGS = UINT8_MAX };

/* Each input name prefers the answer name at the same position. */
static const char *const standard_names[][STANDARD_NAMES] = {
    [INPUT_SIDE] = {"in", "input", "test_in"},
    [ANSWER_SIDE] = {"out", "output", "test_out"},
};

/* The folders that pair with one folder, as test_outputs/ does with test_inputs/. */
struct siblings {
    const struct listing *parent;
    struct strings paths;   /* the best first */
    size_t standard;        /* how many, from the first, have a standard name */
    const char *usual_name; /* NULL unless the folder itself has a standard name */
    bool failed;            /* the folder above could not be listed */
    struct diag diag;
};

static bool add_sibling(const struct candidate *candidate, void *context)
{
    struct siblings *siblings = context;
    const struct entry *entry = listing_find(siblings->parent, candidate->name);
    /* A dead link is included so that listing it fails, and the missing answers are noticed. */
    if (!entry ||
        !(entry_is_folder(entry) || (!candidate->by_words && entry->type == ENTRY_BROKEN)) ||
        ignore_reason_for(candidate->name))
        return true;
    char *path = path_join(siblings->parent->path, listing_name(siblings->parent, entry).data);
    if (siblings->paths.count < MAX_SIBLINGS && !strings_have(&siblings->paths, path))
        strings_add(&siblings->paths, path);
    siblings->standard += !candidate->by_words;
    free(path);
    return true;
}

static bool list_parent(struct parent_dir *parent, const struct tree *tree, const char *folder,
                        struct diag *diag)
{
    char *path = path_folder(folder);
    if (parent->tree != tree || strcmp(parent->listing.path, path) != 0) {
        listing_free(&parent->listing);
        parent->tree = tree_list(tree, path, &parent->listing, diag) ? tree : NULL;
    }
    if (!parent->tree)
        diag_prefix(diag, "cannot look for its answers in %s: ", path_or_dot(path));
    free(path);
    return parent->tree != NULL;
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

/* Finds the folders on the WANTED side that pair with the one at PATH. Free their paths. */
static struct siblings find_siblings(const struct tree *tree, const char *path, enum side wanted,
                                     struct parent_dir *parent)
{
    struct siblings siblings = {.parent = &parent->listing};
    const enum side own_side = wanted == INPUT_SIDE ? ANSWER_SIDE : INPUT_SIDE;
    char *named = with_own_name(tree, path, &siblings.diag);
    const bool is_top = !named || (tree->top && strcmp(named, tree->top) == 0);
    const struct span name = span_of(is_top ? "" : path_name(named));
    const bool may_pair = name_has_word(name, FOLDER_NAME, own_side);
    siblings.failed = !named || (may_pair && !list_parent(parent, tree, named, &siblings.diag));
    for (size_t own = 0; !siblings.failed && own < STANDARD_NAMES; own++) {
        if (!span_equal_nocase(name, standard_names[own_side][own]))
            continue;
        siblings.usual_name = standard_names[wanted][own];
        for (size_t i = own; i < own + STANDARD_NAMES; i++)
            add_sibling(
                &(struct candidate){.name = span_of(standard_names[wanted][i % STANDARD_NAMES])},
                &siblings);
    }
    if (!siblings.failed)
        names_by_words(name, FOLDER_NAME, wanted, add_sibling, &siblings);
    free(named);
    return siblings;
}

struct strings folder_answer_users(struct listed_file folder, struct parent_dir *parent)
{
    struct strings users = {0};
    struct strings answers = find_siblings(folder.tree, folder.path, ANSWER_SIDE, parent).paths;
    for (size_t i = 0; i < answers.count; i++) {
        struct strings cases =
            find_siblings(folder.tree, answers.items[i], INPUT_SIDE, parent).paths;
        for (size_t j = 0; j < cases.count; j++)
            if (!strings_have(&users, cases.items[j]))
                strings_add(&users, cases.items[j]);
        strings_free(&cases);
    }
    strings_free(&answers);
    return users;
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
    bool sure;         /* which round it is */
    bool for_spares;   /* the file has its best answer already */
    uint64_t best;     /* the score of the best candidate so far; higher is better */
    struct buf *paths; /* where to add what is found; may be NULL */
};

static struct span name_of(const struct answer_search *search)
{
    return listing_name(&search->folder->dirs[OWN_DIR].listing, search->entry);
}

/* Beside 1.in and 1.out, a 1.txt is somebody's notes. */
static bool is_ruled_out(struct paired_dir *folder, const struct candidate *candidate)
{
    if (!candidate->is_weak)
        return false;
    buf_clear(&folder->scratch);
    buf_printf(&folder->scratch, "%.*s.in", (int)candidate->same_start, candidate->name.data);
    return listing_find(&folder->dirs[OWN_DIR].listing, buf_span(&folder->scratch)) != NULL;
}

static bool can_be_answer(const struct answer_search *search, const struct candidate *candidate,
                          const struct answer_dir *dir, const struct entry *entry)
{
    struct paired_dir *folder = search->folder;
    const struct span name = listing_name(&dir->listing, entry);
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
    return !is_ruled_out(folder, candidate) &&
           !is_excluded(&folder->excluded, path_in(&dir->listing, name, &folder->scratch));
}

static void take_spare(const struct answer_search *search, const struct answer_dir *dir,
                       const struct entry *answer)
{
    struct pair *spare = pair_in(dir, answer);
    if (spare->is_answer || spare->answer)
        return;
    spare->is_spare_answer = pair_in(search->folder->dirs, search->entry)->has_spare_answers = true;
    struct buf *path = &search->folder->scratch;
    path_in(&dir->listing, listing_name(&dir->listing, answer), path);
    buf_add_char(path, '\0');
    /* A pattern and a word can give the same name. */
    if (search->paths && !memmem(search->paths->data, search->paths->len, path->data, path->len))
        buf_add(search->paths, buf_span(path));
}

static bool look_up(const struct candidate *candidate, void *context)
{
    struct answer_search *search = context;
    const struct paired_dir *folder = search->folder;
    const uint64_t top_score = UINT64_MAX - ((uint64_t)candidate->rank << 32);
    for (size_t i = candidate->in_other_folder; i < folder->count; i++) {
        const struct answer_dir *dir = &folder->dirs[i];
        const bool sure = !candidate->by_words && i <= folder->standard;
        const struct entry *answer =
            sure == search->sure ? listing_find(&dir->listing, candidate->name) : NULL;
        const uint64_t score = top_score - i;
        if (!answer || score <= search->best || !can_be_answer(search, candidate, dir, answer))
            continue;
        if (search->for_spares) {
            take_spare(search, dir, answer);
            continue;
        }
        search->best = score;
        struct pair *pair = pair_in(&folder->dirs[OWN_DIR], search->entry);
        pair->answer = (uint32_t)listing_number(&dir->listing, answer) + 1;
        pair->answer_dir = (uint8_t)i;
        pair->form = (uint16_t)candidate->form;
        pair->is_sure = sure;
        pair->doubtful = !sure && (candidate->by_words || candidate->in_other_folder) &&
                         !name_is_test_data(name_of(search));
    }
    return search->best < top_score;
}

static void visit_candidates(struct answer_search search, candidate_visitor *visit)
{
    names_by_pattern(name_of(&search), visit, &search);
    if (!search.sure)
        names_by_words(name_of(&search), FILE_NAME, ANSWER_SIDE, visit, &search);
}

static struct pair *answer_of(const struct paired_dir *folder, const struct pair *pair)
{
    return &folder->dirs[pair->answer_dir].pairs[pair->answer - 1];
}

static void pair_round(struct paired_dir *folder, bool sure)
{
    const struct listing *own = &folder->dirs[OWN_DIR].listing;
    struct pair *const pairs = folder->dirs[OWN_DIR].pairs;
    for (size_t i = 0; i < own->count; i++) {
        const struct span name = listing_name(own, &own->entries[i]);
        if (!pairs[i].answer && !pairs[i].is_answer && !entry_is_folder(&own->entries[i]) &&
            !ignore_reason_for(name) && !name_is_readme(name))
            visit_candidates((struct answer_search){folder, &own->entries[i], .sure = sure},
                             look_up);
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
}

static bool has_unpaired_files(const struct paired_dir *folder)
{
    for (const struct answer_dir *dir = folder->dirs; dir < folder->dirs + folder->count; dir++)
        for (size_t i = 0; i < dir->listing.count; i++)
            if (!dir->pairs[i].answer && !dir->pairs[i].is_answer &&
                !entry_is_folder(&dir->listing.entries[i]))
                return true;
    return false;
}

static void find_spares(struct paired_dir *folder, const struct entry *entry, struct buf *paths)
{
    struct answer_search search = {folder, entry, .sure = true, .for_spares = true, .paths = paths};
    visit_candidates(search, look_up);
    search.sure = false;
    visit_candidates(search, look_up);
}

static void pair_all(struct paired_dir *folder)
{
    pair_round(folder, true);
    /* In most folders every file has its place by now. */
    if (!has_unpaired_files(folder))
        return;
    pair_round(folder, false);
    const struct answer_dir *own = &folder->dirs[OWN_DIR];
    for (size_t i = 0; i < own->listing.count; i++)
        if (own->pairs[i].answer && !own->pairs[i].doubtful)
            find_spares(folder, &own->listing.entries[i], NULL);
}

void folder_pair_named(struct paired_dir *folder, const struct entry *entry)
{
    if (!pair_in(&folder->dirs[OWN_DIR], entry)->answer)
        visit_candidates((struct answer_search){folder, entry, .sure = true}, look_up);
}

bool folder_add_answers(struct paired_dir *folder, const struct entry *entry, struct buf *paths)
{
    const struct pair *pair = pair_in(&folder->dirs[OWN_DIR], entry);
    const struct listing *listing = &folder->dirs[pair->answer_dir].listing;
    const struct entry *answer = &listing->entries[pair->answer - 1];
    path_in(listing, listing_name(listing, answer), paths);
    buf_add_char(paths, '\0');
    if (pair->has_spare_answers)
        find_spares(folder, entry, paths);
    return answer->type == ENTRY_FILE;
}

/* Opening a folder */

static void add_dir(struct paired_dir *folder, struct listing listing)
{
    folder->dirs = array_grow(folder->dirs, folder->count, sizeof *folder->dirs);
    folder->dirs[folder->count++] =
        (struct answer_dir){listing, .pairs = xcalloc(listing.count, sizeof(struct pair))};
}

static bool list_answer_dirs(struct paired_dir *folder, const struct listing *own,
                             struct diag *diag)
{
    add_dir(folder, *own);
    struct siblings siblings = find_siblings(folder->tree, own->path, ANSWER_SIDE, folder->parent);
    folder->standard = siblings.standard;
    bool ok = !siblings.failed;
    if (!ok)
        *diag = siblings.diag;
    for (size_t i = 0; ok && i < siblings.paths.count; i++) {
        struct listing listing;
        ok = tree_list(folder->tree, siblings.paths.items[i], &listing, diag);
        if (!ok)
            diag_prefix(diag, "its answers in %s: ", siblings.paths.items[i]);
        add_dir(folder, listing);
    }
    /* An in/ with no out/ is given an empty one, which is where new answers go. */
    if (siblings.paths.count == 0 && siblings.usual_name)
        add_dir(folder,
                (struct listing){.path = path_join(siblings.parent->path, siblings.usual_name)});
    strings_free(&siblings.paths);
    return ok;
}

/* Marks the files in FOLDER that are answers to the cases in the sibling at PATH. */
static void mark_answers_of(struct paired_dir *folder, const char *path)
{
    const struct answer_dir *own = &folder->dirs[OWN_DIR];
    struct listing listing;
    struct paired_dir cases = {folder->tree, folder->excluded, .parent = folder->parent};
    struct diag ignored;
    /* If the sibling cannot be listed, it gets an error row of its own, and nothing is marked. */
    if (tree_list(folder->tree, path, &listing, &ignored) &&
        list_answer_dirs(&cases, &listing, &ignored))
        pair_all(&cases);
    for (size_t i = OWN_DIR + 1; i < cases.count; i++) {
        const struct answer_dir *dir = &cases.dirs[i];
        const bool is_own = tree_same_file(folder->tree, dir->listing.path, own->listing.path);
        for (size_t j = 0; is_own && j < dir->listing.count; j++) {
            const struct entry *entry = listing_find_exact(
                &own->listing, listing_name(&dir->listing, &dir->listing.entries[j]));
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

bool folder_open(struct paired_dir *folder, const struct listing *listing, struct diag *diag)
{
    if (!list_answer_dirs(folder, listing, diag))
        return false;
    struct siblings cases = find_siblings(folder->tree, listing->path, INPUT_SIDE, folder->parent);
    for (size_t i = 0; i < cases.paths.count; i++)
        mark_answers_of(folder, cases.paths.items[i]);
    folder->holds_answers = cases.standard > 0;
    strings_free(&cases.paths);
    pair_all(folder);
    return true;
}

void folder_close(struct paired_dir *folder)
{
    for (size_t i = 0; i < folder->count; i++) {
        free(folder->dirs[i].pairs);
        free(folder->dirs[i].uses);
        if (i != OWN_DIR)
            listing_free(&folder->dirs[i].listing);
    }
    free(folder->dirs);
    buf_free(&folder->scratch);
}

/* A new answer gets the name whose form most of the folder's pairs have, or else the usual one. */

static bool consider_name(const struct candidate *candidate, void *context)
{
    struct answer_search *search = context;
    struct paired_dir *folder = search->folder;
    /* A folder that only has a similar name, such as check-out/, is not used unless it is empty. */
    const bool beside =
        folder->count > 1 && (folder->standard > 0 || folder->dirs[1].listing.count == 0);
    for (size_t i = candidate->in_other_folder; i < folder->count; i++) {
        const uint64_t uses = folder->dirs[i].uses[candidate->form];
        const uint64_t score =
            uses > 0 ? 1 + uses : candidate->is_usual && i == (beside ? 1 : OWN_DIR);
        if (score > search->best && !is_ruled_out(folder, candidate)) {
            search->best = score;
            path_in(&folder->dirs[i].listing, candidate->name, search->paths);
        }
    }
    return true;
}

void folder_name_new_answer(struct paired_dir *folder, const struct entry *entry, struct buf *path)
{
    const struct answer_dir *own = &folder->dirs[OWN_DIR];
    if (!own->uses) {
        for (size_t i = 0; i < folder->count; i++)
            folder->dirs[i].uses = xcalloc(NAME_FORMS, sizeof *own->uses);
        for (const struct pair *pair = own->pairs; pair < own->pairs + own->listing.count; pair++)
            folder->dirs[pair->answer_dir].uses[pair->form] += pair->answer && !pair->doubtful;
    }
    visit_candidates((struct answer_search){folder, entry, .paths = path}, consider_name);
}
