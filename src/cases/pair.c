#include "cases/pair.h"

#include "files/path.h"
#include "files/walk.h"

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

static void add_sibling(struct siblings *siblings, struct span name, bool is_standard)
{
    const struct entry *entry = listing_find(siblings->parent, name);
    /* A dead link is included so that listing it fails, and the missing answers are noticed. */
    if (!entry || !(entry_is_folder(entry) || (is_standard && entry->type == ENTRY_BROKEN)) ||
        ignore_reason_for(name))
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
            add_sibling(&siblings, span_of(standard_names[wanted][i % STANDARD_NAMES]), true);
    }
    struct candidate candidate = {.source = name};
    while (!siblings.failed && candidate_next_by_words(&candidate, FOLDER_NAME, wanted))
        add_sibling(&siblings, buf_span(&candidate.name), false);
    buf_free(&candidate.name);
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
 * In each of the two rounds the files choose their answers in the order of their names, and not in
 * that of the disk or archive. A file that is chosen is then an answer and not a case.
 */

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
    return (struct answer_search){folder, entry,
                                  .dirs = only_sure ? 1 + folder->standard : folder->count,
                                  .ranks = only_sure ? PATTERN_RANKS : UINT_MAX};
}

/* Whether the candidate can name an answer in the folder DIR. Only a sure one can end in .in. */
static bool candidate_counts(struct paired_dir *folder, size_t dir)
{
    const struct candidate *candidate = &folder->candidate;
    if ((candidate->kind == BY_WORDS || dir > folder->standard) &&
        span_ends_with_nocase(buf_span(&candidate->name), ".in"))
        return false;
    if (candidate->kind != BY_EXTENSION)
        return candidate->kind != BY_FOLDER || dir != OWN_DIR;
    buf_clear(&folder->scratch);
    buf_add(&folder->scratch, (struct span){candidate->source.data, candidate->same_start});
    buf_add_string(&folder->scratch, ".in");
    return !listing_find(&folder->dirs[OWN_DIR].listing, buf_span(&folder->scratch));
}

static bool can_be_answer(const struct answer_search *search)
{
    struct paired_dir *folder = search->folder;
    const struct candidate *candidate = &folder->candidate;
    const struct answer_dir *dir = &folder->dirs[search->dir];
    const struct span name = listing_name(&dir->listing, search->answer);
    const size_t end = name.len - candidate->same_end;
    /* With both a.in and A.in there, A.out is not the answer of a.in. */
    if (search->entry->has_case_variant &&
        (span_common_prefix(name, candidate->source) < candidate->same_start ||
         !span_ends_with(candidate->source, name.data + end)))
        return false;
    const struct pair *pair = pair_in(dir, search->answer);
    if (!search->is_sure && (entry_is_folder(search->answer) || (pair->answer && pair->is_sure)))
        return false;
    return !is_excluded(&folder->excluded, path_in(&dir->listing, name, &folder->scratch));
}

static bool next_answer(struct answer_search *search)
{
    struct paired_dir *folder = search->folder;
    struct candidate *candidate = &folder->candidate;
    for (; search->dir < search->dirs; search->dir++, candidate_start(candidate, candidate->source))
        while (candidate_next(candidate, search->ranks)) {
            const struct listing *listing = &folder->dirs[search->dir].listing;
            search->is_sure = candidate->kind != BY_WORDS && search->dir <= folder->standard;
            if (candidate_counts(folder, search->dir) &&
                (search->answer = listing_find(listing, buf_span(&candidate->name))) &&
                can_be_answer(search))
                return true;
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
        pair->answer_dir = (uint8_t)search.dir;
        pair->form = (uint16_t)candidate->form;
        pair->is_sure = search.is_sure;
        pair->doubtful = !search.is_sure && !name_is_test_data(candidate->source) &&
                         (candidate->kind == BY_WORDS || candidate->kind == BY_FOLDER);
    }
}

static struct pair *answer_of(const struct paired_dir *folder, const struct pair *pair)
{
    return &folder->dirs[pair->answer_dir].pairs[pair->answer - 1];
}

static void pair_round(struct paired_dir *folder, bool only_sure)
{
    const struct listing *own = &folder->dirs[OWN_DIR].listing;
    struct pair *const pairs = folder->dirs[OWN_DIR].pairs;
    for (size_t i = 0; i < own->count; i++) {
        const struct span name = listing_name(own, &own->entries[i]);
        if (!pairs[i].is_wanted && !entry_is_folder(&own->entries[i]) && !ignore_reason_for(name) &&
            !name_is_readme(name))
            folder_pair(folder, &own->entries[i], only_sure);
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
        spare->is_spare_answer = pair_in(&folder->dirs[OWN_DIR], entry)->has_spare_answers = true;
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

/* If one of the folders is OPEN, which may be NULL, the answers are marked there. */
static bool list_answer_dirs(struct paired_dir *folder, const struct listing *own,
                             const struct answer_dir *open, struct diag *diag)
{
    add_dir(folder, *own, NULL);
    struct siblings siblings = find_siblings(folder->tree, own->path, ANSWER_SIDE, folder->parent);
    folder->standard = siblings.standard;
    bool ok = !siblings.failed;
    if (!ok)
        *diag = siblings.diag;
    for (size_t i = 0; ok && i < siblings.paths.count; i++) {
        const char *const path = siblings.paths.items[i];
        const bool is_open = open && tree_same_file(folder->tree, path, open->listing.path);
        struct listing listing;
        ok = is_open || tree_list(folder->tree, path, &listing, diag);
        if (!ok)
            diag_prefix(diag, "its answers in %s: ", path);
        add_dir(folder, is_open ? open->listing : listing, is_open ? open->pairs : NULL);
    }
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

/* A new answer gets the name whose form most of the folder's pairs have, or else the usual one. */
void folder_name_new_answer(struct paired_dir *folder, const struct entry *entry, struct buf *path)
{
    const struct answer_dir *own = &folder->dirs[OWN_DIR];
    if (!folder->uses) {
        folder->uses = xcalloc(folder->count, sizeof *folder->uses);
        for (const struct pair *pair = own->pairs; pair < own->pairs + own->listing.count; pair++)
            folder->uses[pair->answer_dir][pair->form] += pair->answer && !pair->doubtful;
    }
    /* A folder that only has a similar name, such as check-out/, is not used unless it is empty. */
    const bool beside =
        folder->count > 1 && (folder->standard > 0 || folder->dirs[1].listing.count == 0);
    struct candidate *candidate = &folder->candidate;
    uint32_t best = 0;
    for (candidate_start(candidate, listing_name(&own->listing, entry));
         candidate_next(candidate, UINT_MAX);)
        for (size_t i = 0; i < folder->count; i++) {
            const uint32_t uses = folder->uses[i][candidate->form];
            const uint32_t score =
                uses > 0 ? 1 + uses : candidate->is_usual && i == (beside ? 1 : OWN_DIR);
            if (score > best && candidate_counts(folder, i)) {
                best = score;
                path_in(&folder->dirs[i].listing, buf_span(&candidate->name), path);
            }
        }
}
