/*
 * Pairing works on listings alone, and opens no file. For one folder it has three steps:
 *
 * 1. Find the folders that can hold its answers: itself, and then its siblings, such as the out/
 *    beside an in/. If the folder is such a sibling, its files are first marked as the answers of
 *    the cases next door, so that they are not taken for cases.
 *
 * 2. Let each file choose its answer among the candidates for its name (names.h), in two rounds.
 *    The first allows only the judges' own patterns, which are sure. The second allows common
 *    English words too, and never takes a file that the first made a case. Files choose in the
 *    order of their names, so the order of a disk or an archive changes nothing. A file that is
 *    chosen is an answer, and loses any answer that it chose itself.
 *
 * 3. Mark the spare answers: files that a case would have chosen if it had no better one.
 *
 * The result is a struct pair for each entry. grade/classify.c explains what becomes of it.
 */
#include "cases/pair.h"

#include "files/path.h"
#include "files/walk.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>

enum { STANDARD_NAMES = 3, MAX_SIBLINGS = UINT8_MAX, DIGIT_HASHES = 4093 };

/* Replaces the contents of OUT with the path of NAME in the folder of LISTING. */
static const char *path_in(const struct listing *listing, struct span name, struct buf *out)
{
    buf_clear(out);
    buf_add_string(out, listing->path);
    path_push(out, name.data);
    return out->data;
}

/* Sibling folders */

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

static enum side other_side(enum side side)
{
    return side == INPUT_SIDE ? ANSWER_SIDE : INPUT_SIDE;
}

static void add_sibling(struct siblings *siblings, struct span name, bool is_standard)
{
    const struct entry *entry = listing_find(siblings->parent, name);
    if (!entry || ignore_reason_for(name))
        return;
    /* A dead link is included so that listing it fails, and the missing answers are noticed. */
    const bool is_dead_link = is_standard && entry->type == ENTRY_BROKEN;
    if (!entry_is_folder(entry) && !is_dead_link)
        return;
    char *path = path_join(siblings->parent->path, listing_name(siblings->parent, entry).data);
    if (siblings->paths.count < MAX_SIBLINGS && !strings_have(&siblings->paths, path))
        strings_add(&siblings->paths, path);
    siblings->standard += is_standard;
    free(path);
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

/* Adds the siblings on the WANTED side of the folder called NAME, the best first. */
static void add_siblings(struct siblings *siblings, struct span name, enum side wanted)
{
    for (size_t own = 0; own < STANDARD_NAMES; own++) {
        if (!span_equal_nocase(name, standard_names[other_side(wanted)][own]))
            continue;
        siblings->usual_name = standard_names[wanted][own];
        for (size_t i = own; i < own + STANDARD_NAMES; i++)
            add_sibling(siblings, span_of(standard_names[wanted][i % STANDARD_NAMES]), true);
    }
    struct candidate candidate = {.source = name};
    while (candidate_next_by_words(&candidate, FOLDER_NAME, wanted))
        add_sibling(siblings, buf_span(&candidate.name), false);
    buf_free(&candidate.name);
}

/* Finds the folders on the WANTED side that pair with the one at PATH. Free their paths. */
static struct siblings find_siblings(const struct tree *tree, const char *path, enum side wanted,
                                     struct parent_dir *parent)
{
    struct siblings siblings = {.parent = &parent->listing};
    char *named = with_own_name(tree, path, &siblings.diag);
    if (!named) {
        siblings.failed = true;
        return siblings;
    }
    const bool is_top_of_archive = tree->top && strcmp(named, tree->top) == 0;
    const struct span name = span_of(path_name(named));
    if (!is_top_of_archive && name_has_word(name, FOLDER_NAME, other_side(wanted))) {
        siblings.failed = !list_parent(parent, tree, named, &siblings.diag);
        if (!siblings.failed)
            add_siblings(&siblings, name, wanted);
    }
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

/* Pairing */

/* One file's search for its answers, a folder at a time. The name is the folder's candidate. */
struct answer_search {
    struct paired_dir *folder;
    const struct entry *entry;
    size_t dirs; /* how many folders, and how many ranks of candidates, are tried */
    unsigned ranks;
    size_t dir;
    const struct entry *answer;
    bool is_sure;
};

static struct answer_search start_search(struct paired_dir *folder, const struct entry *entry,
                                         bool only_sure)
{
    candidate_start(&folder->candidate, listing_name(&folder->dirs[OWN_DIR].listing, entry));
    if (only_sure)
        return (struct answer_search){folder, entry, .dirs = 1 + folder->standard,
                                      .ranks = PATTERN_RANKS};
    return (struct answer_search){folder, entry, .dirs = folder->count, .ranks = UINT_MAX};
}

/* Whether the candidate, in the folder DIR, follows one of the judges' own patterns. */
static bool is_sure(const struct paired_dir *folder, size_t dir)
{
    return folder->candidate.kind != BY_WORDS && dir <= folder->standard;
}

/* Whether the candidate can name an answer in the folder DIR. Only a sure one can end in .in. */
static bool candidate_counts(struct paired_dir *folder, size_t dir)
{
    const struct candidate *candidate = &folder->candidate;
    if (!is_sure(folder, dir) && span_ends_with_nocase(buf_span(&candidate->name), ".in"))
        return false;
    /* The case's own name counts only in another folder. */
    if (candidate->kind == BY_FOLDER)
        return dir != OWN_DIR;
    if (candidate->kind != BY_EXTENSION)
        return true;
    /* Beside X.in, X.txt is only notes, and X.out is not its answer. */
    buf_clear(&folder->scratch);
    buf_add(&folder->scratch, (struct span){candidate->source.data, candidate->same_start});
    buf_add_string(&folder->scratch, ".in");
    return !listing_find(&folder->dirs[OWN_DIR].listing, buf_span(&folder->scratch));
}

/* Whether NAME has the letter case of the candidate's source, in the parts that come from it. */
static bool keeps_letter_case(const struct candidate *candidate, struct span name)
{
    return span_common_prefix(name, candidate->source) >= candidate->same_start &&
           span_ends_with(candidate->source, span_end(name) - candidate->same_end);
}

static bool can_be_answer(const struct answer_search *search)
{
    struct paired_dir *folder = search->folder;
    const struct answer_dir *dir = &folder->dirs[search->dir];
    const struct span name = listing_name(&dir->listing, search->answer);
    /* With both a.in and A.in there, A.out is not the answer of a.in. */
    if (search->entry->has_case_variant && !keeps_letter_case(&folder->candidate, name))
        return false;
    const struct pair *pair = pair_in(dir, search->answer);
    const bool is_sure_case = pair->answer && pair->is_sure;
    if (!search->is_sure && (is_sure_case || entry_is_folder(search->answer)))
        return false;
    return !is_excluded(&folder->excluded, path_in(&dir->listing, name, &folder->scratch));
}

/* Moves to the next candidate that can be an answer in the current folder. */
static bool next_answer_here(struct answer_search *search)
{
    struct paired_dir *folder = search->folder;
    const struct listing *listing = &folder->dirs[search->dir].listing;
    while (candidate_next(&folder->candidate, search->ranks)) {
        if (!candidate_counts(folder, search->dir))
            continue;
        search->is_sure = is_sure(folder, search->dir);
        search->answer = listing_find(listing, buf_span(&folder->candidate.name));
        if (search->answer && can_be_answer(search))
            return true;
    }
    return false;
}

static bool next_answer(struct answer_search *search)
{
    struct candidate *candidate = &search->folder->candidate;
    for (; search->dir < search->dirs; search->dir++) {
        if (next_answer_here(search))
            return true;
        candidate_start(candidate, candidate->source);
    }
    return false;
}

void folder_pair(struct paired_dir *folder, const struct entry *entry, bool only_sure)
{
    const struct candidate *candidate = &folder->candidate;
    struct pair *pair = pair_in(&folder->dirs[OWN_DIR], entry);
    if (pair->answer)
        return;
    /* After each answer, only a better rank is looked for, so the last one is the best. */
    for (struct answer_search search = start_search(folder, entry, only_sure); next_answer(&search);
         search.ranks = candidate->rank) {
        pair->answer =
            (uint32_t)listing_number(&folder->dirs[search.dir].listing, search.answer) + 1;
        assert(search.dir <= UINT8_MAX && candidate->form < NAME_FORMS);
        pair->answer_dir = (uint8_t)search.dir;
        pair->form = (uint16_t)candidate->form;
        pair->is_sure = search.is_sure;
        pair->doubtful = !search.is_sure && !name_is_test_data(candidate->source) &&
                         (candidate->kind == BY_WORDS || candidate->kind == BY_FOLDER);
    }
}

static struct pair *answer_of(const struct paired_dir *folder, const struct pair *pair)
{
    assert(pair->answer > 0);
    return &folder->dirs[pair->answer_dir].pairs[pair->answer - 1];
}

static bool may_choose_an_answer(const struct listing *listing, const struct entry *entry)
{
    const struct span name = listing_name(listing, entry);
    return !entry_is_folder(entry) && !ignore_reason_for(name) && !name_is_readme(name);
}

static void pair_round(struct paired_dir *folder, bool only_sure)
{
    const struct listing *own = &folder->dirs[OWN_DIR].listing;
    struct pair *const pairs = folder->dirs[OWN_DIR].pairs;
    for (size_t i = 0; i < own->count; i++) {
        if (!pairs[i].is_wanted && may_choose_an_answer(own, &own->entries[i]))
            folder_pair(folder, &own->entries[i], only_sure);
        if (pairs[i].answer)
            answer_of(folder, &pairs[i])->is_wanted = true;
    }
    /* A file may have chosen an answer before a later file chose it. */
    for (struct pair *pair = pairs; pair < pairs + own->count; pair++) {
        if (pair->is_wanted)
            pair->answer = 0;
        if (!pair->answer)
            continue;
        answer_of(folder, pair)->is_answer = true;
        answer_of(folder, pair)->doubtful = pair->doubtful;
    }
}

/* A case and its answers have the same digits in their names, and so the same hash of them. */
static size_t hash_digits(const struct answer_dir *dir, size_t index)
{
    size_t hash = 0;
    for (const char *c = listing_name(&dir->listing, &dir->listing.entries[index]).data; *c; c++)
        hash = is_digit(*c) ? 11 * hash + (size_t)*c : hash;
    return hash % DIGIT_HASHES;
}

/* Marks the other answers of the case ENTRY, and adds their paths to PATHS unless it is NULL. */
static void find_spares(struct paired_dir *folder, const struct entry *entry, struct buf *paths)
{
    for (struct answer_search search = start_search(folder, entry, false); next_answer(&search);) {
        const struct answer_dir *dir = &folder->dirs[search.dir];
        struct pair *spare = pair_in(dir, search.answer);
        if (spare->is_answer || spare->answer)
            continue;
        spare->is_spare_answer = true;
        pair_in(&folder->dirs[OWN_DIR], entry)->has_spare_answers = true;
        struct buf *path = &folder->scratch;
        path_in(&dir->listing, listing_name(&dir->listing, search.answer), path);
        /* A pattern and a word can give the same name. */
        if (paths && !memmem(paths->data, paths->len, path->data, path->len + 1))
            buf_add(paths, (struct span){path->data, path->len + 1});
    }
}

static void pair_all(struct paired_dir *folder)
{
    pair_round(folder, true);
    pair_round(folder, false);
    /* Only a file that is left over can be a spare answer, so few cases need to look for one. */
    bool is_left_over[DIGIT_HASHES] = {0};
    for (const struct answer_dir *dir = folder->dirs; dir < folder->dirs + folder->count; dir++)
        for (size_t i = 0; i < dir->listing.count; i++)
            if (!dir->pairs[i].answer && !dir->pairs[i].is_answer)
                is_left_over[hash_digits(dir, i)] = true;
    const struct answer_dir *own = &folder->dirs[OWN_DIR];
    for (size_t i = 0; i < own->listing.count; i++)
        if (own->pairs[i].answer && !own->pairs[i].doubtful && is_left_over[hash_digits(own, i)])
            find_spares(folder, &own->listing.entries[i], NULL);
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

static void add_dir(struct paired_dir *folder, struct listing listing, struct pair *borrowed)
{
    folder->dirs = array_grow(folder->dirs, folder->count, sizeof *folder->dirs);
    folder->dirs[folder->count++] = (struct answer_dir){
        listing, borrowed ? borrowed : xcalloc(listing.count, sizeof *borrowed), borrowed != NULL};
}

/* If the folder at PATH is OPEN, which may be NULL, the answers are marked there. */
static bool add_answer_dir(struct paired_dir *folder, const char *path,
                           const struct answer_dir *open, struct diag *diag)
{
    if (open && tree_same_file(folder->tree, path, open->listing.path)) {
        add_dir(folder, open->listing, open->pairs);
        return true;
    }
    struct listing listing;
    const bool ok = tree_list(folder->tree, path, &listing, diag);
    if (!ok)
        diag_prefix(diag, "its answers in %s: ", path);
    add_dir(folder, listing, NULL);
    return ok;
}

static bool list_answer_dirs(struct paired_dir *folder, const struct listing *own,
                             const struct answer_dir *open, struct diag *diag)
{
    add_dir(folder, *own, NULL);
    struct siblings siblings = find_siblings(folder->tree, own->path, ANSWER_SIDE, folder->parent);
    folder->standard = siblings.standard;
    bool ok = !siblings.failed;
    if (!ok)
        *diag = siblings.diag;
    for (size_t i = 0; ok && i < siblings.paths.count; i++)
        ok = add_answer_dir(folder, siblings.paths.items[i], open, diag);
    /* An in/ with no out/ is given an empty one, which is where new answers go. */
    if (siblings.paths.count == 0 && siblings.usual_name)
        add_dir(folder,
                (struct listing){.path = path_join(siblings.parent->path, siblings.usual_name)},
                NULL);
    strings_free(&siblings.paths);
    return ok;
}

/* Marks the files in FOLDER that are answers to the cases in the sibling at PATH. */
static void mark_answers_of(struct paired_dir *folder, const char *path)
{
    struct listing listing;
    struct paired_dir cases = {folder->tree, folder->excluded, .parent = folder->parent};
    struct diag ignored;
    /* If the sibling cannot be listed, it gets an error row of its own, and nothing is marked. */
    if (tree_list(folder->tree, path, &listing, &ignored) &&
        list_answer_dirs(&cases, &listing, &folder->dirs[OWN_DIR], &ignored))
        pair_all(&cases);
    folder_close(&cases);
    listing_free(&listing);
}

bool folder_open(struct paired_dir *folder, const struct listing *listing, struct diag *diag)
{
    if (!list_answer_dirs(folder, listing, NULL, diag))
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
        if (!folder->dirs[i].is_borrowed)
            free(folder->dirs[i].pairs);
        if (!folder->dirs[i].is_borrowed && i != OWN_DIR)
            listing_free(&folder->dirs[i].listing);
    }
    free(folder->dirs);
    free(folder->uses);
    buf_free(&folder->candidate.name);
    buf_free(&folder->scratch);
}

/* Naming a new answer */

static void count_forms(struct paired_dir *folder)
{
    const struct answer_dir *own = &folder->dirs[OWN_DIR];
    folder->uses = xcalloc(folder->count, sizeof *folder->uses);
    for (const struct pair *pair = own->pairs; pair < own->pairs + own->listing.count; pair++)
        if (pair->answer && !pair->doubtful)
            folder->uses[pair->answer_dir][pair->form]++;
}

/* Returns the folder for a new answer, if no pair shows where it belongs. */
static size_t usual_answer_dir(const struct paired_dir *folder)
{
    enum { BEST_SIBLING = OWN_DIR + 1 };
    if (folder->count <= BEST_SIBLING)
        return OWN_DIR;
    /* A folder that only has a similar name, such as check-out/, is not used unless it is empty. */
    const bool is_empty = folder->dirs[BEST_SIBLING].listing.count == 0;
    return folder->standard > 0 || is_empty ? BEST_SIBLING : OWN_DIR;
}

/* The form that most of the folder's pairs have is best, and the usual form is next. */
static uint32_t score_candidate(const struct paired_dir *folder, size_t dir)
{
    const uint32_t uses = folder->uses[dir][folder->candidate.form];
    if (uses > 0)
        return 1 + uses;
    return folder->candidate.is_usual && dir == usual_answer_dir(folder);
}

void folder_name_new_answer(struct paired_dir *folder, const struct entry *entry, struct buf *path)
{
    if (!folder->uses)
        count_forms(folder);
    struct candidate *candidate = &folder->candidate;
    uint32_t best = 0;
    candidate_start(candidate, listing_name(&folder->dirs[OWN_DIR].listing, entry));
    while (candidate_next(candidate, UINT_MAX)) {
        for (size_t dir = 0; dir < folder->count; dir++) {
            const uint32_t score = score_candidate(folder, dir);
            if (score <= best || !candidate_counts(folder, dir))
                continue;
            best = score;
            path_in(&folder->dirs[dir].listing, buf_span(&candidate->name), path);
        }
    }
}
