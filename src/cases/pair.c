#include "cases/pair.h"

#include "files/path.h"
#include "files/walk.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>

static char *key_of(struct span name, enum name_kind kind)
{
    struct buf key = {0};
    name_add_key(name, kind, &key);
    return key.data;
}

/* LISTING must outlive INDEX. */
static void name_index_add(struct name_index *index, const struct listing *listing,
                           const struct entry *entry, size_t where)
{
    const struct span name = listing_name(listing, entry);
    index->names = array_grow(index->names, index->count, sizeof *index->names);
    index->names[index->count++] = (struct indexed_name){
        key_of(name, entry_is_folder(entry) ? FOLDER_NAME : FILE_NAME), name, where, entry};
}

static int by_key(const void *a, const void *b)
{
    return strcmp(((const struct indexed_name *)a)->key, ((const struct indexed_name *)b)->key);
}

static int by_key_dir_and_name(const void *a, const void *b)
{
    const struct indexed_name *first = a;
    const struct indexed_name *second = b;
    const int order = by_key(a, b);
    if (order != 0 || first->where == second->where)
        return order != 0 ? order : strcmp(first->name.data, second->name.data);
    return first->where < second->where ? -1 : 1;
}

static void name_index_sort(struct name_index *index)
{
    if (index->count > 0)
        qsort(index->names, index->count, sizeof *index->names, by_key_dir_and_name);
}

/* Returns the part of INDEX that has the key of NAME, sorted by folder and then by name. */
static struct name_index name_index_find(const struct name_index *index, struct span name,
                                         enum name_kind kind)
{
    if (index->count == 0)
        return *index;
    const struct indexed_name wanted = {.key = key_of(name, kind)};
    struct indexed_name *first =
        bsearch(&wanted, index->names, index->count, sizeof wanted, by_key);
    while (first && first > index->names && by_key(first - 1, &wanted) == 0)
        first--;
    size_t count = 0;
    while (first && first + count < index->names + index->count &&
           by_key(first + count, &wanted) == 0)
        count++;
    free(wanted.key);
    return (struct name_index){first, count};
}

static void name_index_free(struct name_index *index)
{
    for (size_t i = 0; i < index->count; i++)
        free(index->names[i].key);
    free(index->names);
    *index = (struct name_index){0};
}

enum { STANDARD_NAMES = 3 };

/* The standard folder names. Each input name prefers the answer name at the same position. */
static const char *const standard_names[][STANDARD_NAMES] = {
    [INPUT_SIDE] = {"in", "input", "test_in"},
    [ANSWER_SIDE] = {"out", "output", "test_out"},
};

/* Returns the position of NAME among the standard names of SIDE, or STANDARD_NAMES. */
static size_t standard_index(struct span name, enum side side)
{
    size_t standard_at = 0;
    while (standard_at < STANDARD_NAMES &&
           !span_equal_nocase(name, standard_names[side][standard_at]))
        standard_at++;
    return standard_at;
}

static enum side opposite(enum side side)
{
    return side == INPUT_SIDE ? ANSWER_SIDE : INPUT_SIDE;
}

void parent_dir_free(struct parent_dir *parent)
{
    listing_free(&parent->listing);
    name_index_free(&parent->index);
    parent->tree = NULL;
}

static bool list_parent(struct parent_dir *parent, const struct tree *tree, const char *path,
                        struct diag *diag)
{
    const struct listing *listing = &parent->listing;
    if (parent->tree == tree && strcmp(listing->path, path) == 0)
        return true;
    parent_dir_free(parent);
    if (!tree_list(tree, path, &parent->listing, diag)) {
        diag_prefix(diag, "cannot look for its answers in %s: ", path_or_dot(path));
        return false;
    }
    for (const struct entry *entry = listing->entries;
         entry != END_OF(listing->entries, listing->count); entry++)
        if (entry_is_folder(entry) && !ignore_reason_for(listing_name(listing, entry)))
            name_index_add(&parent->index, listing, entry, 0);
    name_index_sort(&parent->index);
    parent->tree = tree;
    return true;
}

static void add(struct siblings *siblings, const struct listing *listing, const struct entry *entry,
                bool standard)
{
    siblings->items = array_grow(siblings->items, siblings->count, sizeof *siblings->items);
    siblings->items[siblings->count++] =
        (struct sibling){path_join(listing->path, listing_name(listing, entry).data), standard};
}

static void add_standard(struct siblings *siblings, const struct listing *listing,
                         size_t standard_at, enum side wanted)
{
    for (size_t i = 0; i < STANDARD_NAMES; i++) {
        const struct entry *entry = listing_find(
            listing, span_of(standard_names[wanted][(standard_at + i) % STANDARD_NAMES]));
        /* A dead link is included so that listing it fails, and the missing answers are noticed. */
        if (entry && (entry_is_folder(entry) || entry->type == ENTRY_BROKEN))
            add(siblings, listing, entry, true);
    }
}

static uint64_t rank_of_folder(struct span name, const struct indexed_name *candidate,
                               enum side wanted)
{
    return wanted == ANSWER_SIDE ? names_match(name, candidate->name, FOLDER_NAME).rank
                                 : names_match(candidate->name, name, FOLDER_NAME).rank;
}

static void add_similar(struct siblings *siblings, const struct parent_dir *parent,
                        struct span name, enum side wanted)
{
    const bool standard = standard_index(name, opposite(wanted)) < STANDARD_NAMES;
    const struct name_index found = name_index_find(&parent->index, name, FOLDER_NAME);
    for (uint64_t rank = 0, next; rank != UINT64_MAX; rank = next) {
        next = UINT64_MAX;
        for (size_t i = 0; i < found.count; i++) {
            const struct indexed_name *candidate = &found.names[i];
            const uint64_t own = rank_of_folder(name, candidate, wanted);
            if (own == rank &&
                !(standard && standard_index(candidate->name, wanted) < STANDARD_NAMES))
                add(siblings, &parent->listing, candidate->entry, false);
            next = own > rank && own < next ? own : next;
        }
    }
}

static bool find_beside(struct siblings *siblings, struct parent_dir *parent,
                        struct listed_file folder, enum side wanted, struct diag *diag)
{
    const struct span name = span_of(path_name(folder.path));
    const bool is_top = folder.tree->top && strcmp(folder.path, folder.tree->top) == 0;
    if (is_top || !name_has_word(name, FOLDER_NAME, opposite(wanted)))
        return true;
    char *above = path_folder(folder.path);
    const bool ok = list_parent(parent, folder.tree, above, diag);
    const size_t standard_at = standard_index(name, opposite(wanted));
    if (ok && standard_at < STANDARD_NAMES)
        add_standard(siblings, &parent->listing, standard_at, wanted);
    if (ok)
        add_similar(siblings, parent, name, wanted);
    if (standard_at < STANDARD_NAMES && siblings->count == 0)
        siblings->missing = path_join(above, standard_names[wanted][standard_at]);
    free(above);
    return ok;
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

bool siblings_find(struct siblings *siblings, struct parent_dir *parent, const struct tree *tree,
                   const char *path, enum side wanted, struct diag *diag)
{
    *siblings = (struct siblings){0};
    char *named = with_own_name(tree, path, diag);
    const bool ok = named && find_beside(siblings, parent, (struct listed_file){tree, named, false},
                                         wanted, diag);
    free(named);
    return ok;
}

void siblings_free(struct siblings *siblings)
{
    for (size_t i = 0; i < siblings->count; i++)
        free(siblings->items[i].path);
    free(siblings->items);
    free(siblings->missing);
    *siblings = (struct siblings){0};
}

/*
 * Pairing has three rounds, and a case keeps the first answer that it gets:
 *
 *     1. the patterns, here and in a standard sibling folder    1.in, 1.ans      in/a, out/a
 *     2. the patterns, in any other sibling folder              inputs/a, outputs/a
 *     3. replacing words, in any of those folders               grid.in.1, grid.out.1
 *
 * The later rounds rely on common English words, so they never take a file that is itself a case.
 */

/* Whether a file called NAME can have an answer by NAMING. Sets STEM to the part they share. */
static bool pairing_allows(const struct pairing *pairing, const struct naming *naming,
                           struct span name, struct span *stem, struct buf *scratch)
{
    if (!naming_fits(naming, name, stem))
        return false;
    if (naming->kind != BY_EXTENSION)
        return true;
    /* Beside 1.in and 1.out, a 1.txt is somebody's notes. */
    buf_clear(scratch);
    naming_add_answer(naming, *stem, ".in", scratch);
    return !listing_find(pairing->dirs[OWN_DIR].listing, buf_span(scratch));
}

/* A case whose answer is being looked for. */
struct answer_search {
    struct pairing *pairing;
    const struct entry *entry;
    struct span name;
    struct pair *pair;
};

static struct answer_search search_for(struct pairing *pairing, const struct entry *entry)
{
    const struct answer_dir *own = &pairing->dirs[OWN_DIR];
    return (struct answer_search){pairing, entry, listing_name(own->listing, entry),
                                  pair_in(own, entry)};
}

/* Records ANSWER for the case. Returns whether it is the first one, which is the one used. */
static bool record_answer(const struct answer_search *search, size_t where,
                          const struct entry *answer, bool sure)
{
    assert(where < MAX_ANSWER_DIRS);
    const struct answer_dir *at = &search->pairing->dirs[where];
    struct pair *other = pair_in(at, answer);
    if (search->pair->answer) {
        other->is_spare_answer = true;
        return false;
    }

    search->pair->answer = (uint32_t)listing_number(at->listing, answer) + 1;
    search->pair->answer_dir = (uint16_t)where;
    other->is_answer = true;
    other->doubtful = search->pair->doubtful = !sure && !name_is_test_data(search->name);
    return true;
}

static bool may_be_taken(const struct answer_dir *where, const struct entry *entry)
{
    return !entry_is_folder(entry) && !pair_in(where, entry)->answer &&
           !span_ends_with_nocase(listing_name(where->listing, entry), ".in");
}

static void try_answer_dir(const struct answer_search *search, size_t naming_index,
                           struct span stem, size_t where, struct buf *scratch)
{
    const struct naming *naming = &namings[naming_index];
    struct answer_dir *at = &search->pairing->dirs[where];
    for (size_t mark = 0; naming->answer_marks[mark]; mark++) {
        buf_clear(scratch);
        naming_add_answer(naming, stem, naming->answer_marks[mark], scratch);
        const struct entry *answer = listing_find(at->listing, buf_span(scratch));
        if (!answer || (!at->standard && !may_be_taken(at, answer)))
            continue;
        /* With both a.in and A.in there, A.out is not the answer of a.in. */
        if (search->entry->has_case_variant && naming->kind != BY_PREFIX &&
            span_common_prefix(listing_name(at->listing, answer), stem) < stem.len)
            continue;
        at->naming_counts[naming_index][mark] +=
            record_answer(search, where, answer, at->standard || naming->kind != BY_FOLDER);
    }
}

static void try_patterns(const struct answer_search *search, bool standard, struct buf *scratch)
{
    const struct pairing *pairing = search->pairing;
    struct span stem;
    for (size_t naming_index = 0; naming_index < NAMINGS && !search->pair->answer; naming_index++) {
        if (!pairing_allows(pairing, &namings[naming_index], search->name, &stem, scratch))
            continue;
        for (size_t where = namings[naming_index].kind == BY_FOLDER; where < pairing->count;
             where++)
            if (pairing->dirs[where].standard == standard)
                try_answer_dir(search, naming_index, stem, where, scratch);
    }
}

static uint64_t rank_of_file(const struct answer_search *search,
                             const struct indexed_name *candidate)
{
    const struct word_match match = names_match(search->name, candidate->name, FILE_NAME);
    if (match.rank == UINT64_MAX || (search->entry->has_case_variant && !match.same_letters) ||
        !may_be_taken(&search->pairing->dirs[candidate->where], candidate->entry))
        return UINT64_MAX;
    return 2 * match.rank + !match.same_letters;
}

static void try_word_changes(const struct answer_search *search, const struct name_index *index)
{
    const struct name_index found = name_index_find(index, search->name, FILE_NAME);
    const struct indexed_name *best = NULL;
    for (size_t i = 0; i < found.count; i++)
        if (rank_of_file(search, &found.names[i]) <
            (best ? rank_of_file(search, best) : UINT64_MAX))
            best = &found.names[i];
    if (!best)
        return;
    record_answer(search, best->where, best->entry, false);
    if (!search->pair->doubtful)
        count_word_changes(&search->pairing->dirs[best->where].word_counts, search->name,
                           best->name);
}

static struct name_index index_answers(const struct pairing *pairing)
{
    struct name_index index = {0};
    for (size_t where = 0; where < pairing->count; where++) {
        const struct listing *listing = pairing->dirs[where].listing;
        for (size_t i = 0; i < listing->count; i++)
            if (name_has_word(listing_name(listing, &listing->entries[i]), FILE_NAME, ANSWER_SIDE))
                name_index_add(&index, listing, &listing->entries[i], where);
    }
    name_index_sort(&index);
    return index;
}

static bool needs_answer(const struct answer_search *search)
{
    return !search->pair->answer && !search->pair->is_answer && !entry_is_folder(search->entry) &&
           !ignore_reason_for(search->name) && !name_is_readme(search->name);
}

static void round_of_patterns(struct pairing *pairing, bool standard)
{
    const struct listing *own = pairing->dirs[OWN_DIR].listing;
    struct buf scratch = {0};
    for (size_t i = 0; i < own->count; i++) {
        const struct answer_search search = search_for(pairing, &own->entries[i]);
        if (needs_answer(&search))
            try_patterns(&search, standard, &scratch);
    }
    buf_free(&scratch);
}

static void round_of_word_changes(struct pairing *pairing)
{
    const struct listing *own = pairing->dirs[OWN_DIR].listing;
    struct name_index index = {0};
    bool indexed = false;
    for (size_t i = 0; i < own->count; i++) {
        const struct answer_search search = search_for(pairing, &own->entries[i]);
        if (!needs_answer(&search) || !name_has_word(search.name, FILE_NAME, INPUT_SIDE))
            continue;
        /* Most folders have no such file, so the index is built only when one is found. */
        if (!indexed)
            index = index_answers(pairing);
        indexed = true;
        try_word_changes(&search, &index);
    }
    name_index_free(&index);
}

/* Pairs every file except ignored files and READMEs. */
static void pairing_pair_all(struct pairing *pairing)
{
    round_of_patterns(pairing, true);
    if (!pairing->dirs[pairing->count - 1].standard)
        round_of_patterns(pairing, false);
    round_of_word_changes(pairing);
}

void pairing_pair(struct pairing *pairing, const struct entry *entry)
{
    const struct answer_search search = search_for(pairing, entry);
    struct buf scratch = {0};
    try_patterns(&search, true, &scratch);
    buf_free(&scratch);
}

static struct answer_dir answer_dir_for(const struct listing *listing, bool standard)
{
    return (struct answer_dir){.listing = listing,
                               .pairs = xcalloc(listing->count, sizeof(struct pair)),
                               .standard = standard};
}

static bool add_answer_folders(struct paired_dir *folder, struct diag *diag)
{
    struct pairing *pairing = &folder->pairing;
    for (size_t i = 0; i < folder->siblings.count && pairing->count < MAX_ANSWER_DIRS; i++) {
        const struct sibling *sibling = &folder->siblings.items[i];
        const bool listed =
            tree_list(folder->tree, sibling->path, &folder->sibling_listings[i], diag);
        pairing->dirs[pairing->count++] =
            answer_dir_for(&folder->sibling_listings[i], sibling->standard);

        if (!listed) {
            diag_prefix(diag, "its answers in %s: ", sibling->path);
            return false;
        }
    }
    return true;
}

static bool list_answer_dirs(struct paired_dir *folder, const struct tree *tree,
                             const struct listing *listing, struct parent_dir *parent,
                             struct diag *diag)
{
    *folder = (struct paired_dir){.tree = tree};
    if (!siblings_find(&folder->siblings, parent, tree, listing->path, ANSWER_SIDE, diag))
        return false;
    folder->sibling_listings = xcalloc(folder->siblings.count, sizeof(struct listing));
    folder->pairing.dirs = xcalloc(1 + folder->siblings.count, sizeof(struct answer_dir));
    folder->pairing.dirs[folder->pairing.count++] = answer_dir_for(listing, true);
    return add_answer_folders(folder, diag);
}

/* Copies which files are answers. FROM and TO are two listings of the same folder. */
static void copy_marks(const struct answer_dir *from, const struct answer_dir *to)
{
    for (size_t i = 0; i < from->listing->count; i++) {
        const struct pair *pair = &from->pairs[i];
        const struct entry *entry = listing_find_exact(
            to->listing, listing_name(from->listing, &from->listing->entries[i]));
        if (entry && pair->is_answer)
            *pair_in(to, entry) = *pair;
        else if (entry)
            pair_in(to, entry)->is_spare_answer |= pair->is_spare_answer;
    }
}

/* Marks the files in FOLDER that are answers to the cases in SIBLING. */
static void mark_answers_of(struct paired_dir *folder, const struct sibling *sibling,
                            struct parent_dir *parent)
{
    const struct answer_dir *own = &folder->pairing.dirs[OWN_DIR];
    struct listing listing;
    struct paired_dir cases = {0};
    struct diag ignored;
    /* If SIBLING cannot be listed, it gets an error row of its own, and nothing is marked here. */
    if (tree_list(folder->tree, sibling->path, &listing, &ignored) &&
        list_answer_dirs(&cases, folder->tree, &listing, parent, &ignored))
        pairing_pair_all(&cases.pairing);
    for (size_t i = OWN_DIR + 1; i < cases.pairing.count; i++) {
        const struct answer_dir *where = &cases.pairing.dirs[i];
        if (tree_same_file(folder->tree, where->listing->path, own->listing->path))
            copy_marks(where, own);
    }
    folder->holds_answers |= sibling->standard;
    folder_close(&cases);
    listing_free(&listing);
}

/* Returns the folders whose cases can have their answers in the folder at PATH. */
static struct siblings case_folders(const struct paired_dir *folder, struct parent_dir *parent,
                                    const char *path)
{
    struct siblings siblings;
    struct diag ignored;
    siblings_find(&siblings, parent, folder->tree, path, INPUT_SIDE, &ignored);
    return siblings;
}

bool folder_open(struct paired_dir *folder, const struct tree *tree, const struct listing *listing,
                 struct parent_dir *parent, struct diag *diag)
{
    if (!list_answer_dirs(folder, tree, listing, parent, diag))
        return false;
    struct siblings cases = case_folders(folder, parent, listing->path);
    for (size_t i = 0; i < cases.count; i++)
        mark_answers_of(folder, &cases.items[i], parent);
    siblings_free(&cases);
    pairing_pair_all(&folder->pairing);
    for (size_t i = 0; i < folder->siblings.count; i++) {
        struct siblings users = case_folders(folder, parent, folder->siblings.items[i].path);
        folder->shares_a_folder |= users.count > 1;
        siblings_free(&users);
    }
    return true;
}

void folder_close(struct paired_dir *folder)
{
    for (size_t where = 0; where < folder->pairing.count; where++) {
        free(folder->pairing.dirs[where].pairs);
        if (where != OWN_DIR)
            listing_free(&folder->sibling_listings[where - 1]);
    }
    free(folder->pairing.dirs);
    free(folder->sibling_listings);
    siblings_free(&folder->siblings);
    *folder = (struct paired_dir){0};
}

struct listed_file folder_answer(const struct paired_dir *folder, const struct entry *entry,
                                 struct buf *path)
{
    const struct pair *pair = folder_pair(folder, entry);
    assert(pair->answer > 0);
    const struct listing *listing = folder->pairing.dirs[pair->answer_dir].listing;
    const struct entry *answer = &listing->entries[pair->answer - 1];
    buf_clear(path);
    buf_add_string(path, listing->path);
    path_push(path, listing_name(listing, answer).data);
    return (struct listed_file){folder->tree, path->data, answer->type == ENTRY_FILE};
}

/* A possible name for a new answer file. The naming that most of the folder's pairs use wins. */

struct new_answer_name {
    bool exists;
    const struct naming *naming; /* NULL if the name is made by replacing words */
    struct span stem;
    size_t where;
    size_t mark;
    uint32_t uses;
};

/*
 * A folder that only has a similar name, such as check-out/, is not used unless it is empty or
 * already holds an answer.
 */
static size_t default_answer_dir(const struct paired_dir *folder)
{
    const struct siblings *siblings = &folder->siblings;
    const bool beside = siblings->count == 0
                            ? siblings->missing != NULL
                            : siblings->items[0].standard || folder->sibling_listings[0].count == 0;
    return beside ? OWN_DIR + 1 : OWN_DIR;
}

static void consider(struct new_answer_name *best, struct new_answer_name other)
{
    if (!best->exists || other.uses > best->uses)
        *best = other;
}

static void consider_patterns(const struct paired_dir *folder, struct span name,
                              struct new_answer_name *best)
{
    const struct pairing *pairing = &folder->pairing;
    struct buf scratch = {0};
    for (size_t naming_index = 0; naming_index < NAMINGS; naming_index++) {
        const struct naming *naming = &namings[naming_index];
        struct span stem;
        if (!pairing_allows(pairing, naming, name, &stem, &scratch))
            continue;
        if (naming->kind != BY_FOLDER || default_answer_dir(folder) != OWN_DIR)
            consider(best, (struct new_answer_name){true, naming, stem, default_answer_dir(folder),
                                                    naming->usual, 0});
        for (size_t where = 0; where < pairing->count; where++) {
            const uint32_t *naming_counts = pairing->dirs[where].naming_counts[naming_index];
            for (size_t mark = 0; mark < MAX_ANSWER_NAMES; mark++)
                if (naming_counts[mark] > 0)
                    consider(best, (struct new_answer_name){true, naming, stem, where, mark,
                                                            naming_counts[mark]});
        }
    }
    buf_free(&scratch);
}

static void consider_word_changes(const struct paired_dir *folder, struct new_answer_name *best)
{
    consider(best, (struct new_answer_name){.exists = true, .where = default_answer_dir(folder)});
    for (size_t where = 0; where < folder->pairing.count; where++)
        consider(best,
                 (struct new_answer_name){.exists = true,
                                          .where = where,
                                          .uses = folder->pairing.dirs[where].word_counts.pairs});
}

/* Follows the letter case of the case's name, so that CASE1.IN gets CASE1.OUT. */
static void add_by_pattern(const struct new_answer_name *choice, struct span name, struct buf *out)
{
    const char *case_mark = choice->naming->kind == BY_PREFIX ? name.data : span_end(choice->stem);
    bool capitals = *choice->naming->mark != '\0';
    for (size_t i = 0; choice->naming->mark[i]; i++)
        capitals &= !islower((unsigned char)case_mark[i]);
    char *mark = xstrdup(choice->naming->answer_marks[choice->mark]);
    for (char *c = mark; capitals && *c; c++)
        *c = (char)toupper((unsigned char)*c);
    naming_add_answer(choice->naming, choice->stem, mark, out);
    free(mark);
}

void folder_name_new_answer(const struct paired_dir *folder, struct span name, struct buf *out)
{
    struct new_answer_name best = {0};
    consider_patterns(folder, name, &best);
    if (name_has_word(name, FILE_NAME, INPUT_SIDE))
        consider_word_changes(folder, &best);
    if (!best.exists)
        return;
    const struct answer_dir *where =
        best.where < folder->pairing.count ? &folder->pairing.dirs[best.where] : NULL;
    buf_add_string(out, where ? where->listing->path : folder->siblings.missing);
    path_push(out, "");
    if (best.naming)
        add_by_pattern(&best, name, out);
    else
        name_add_answer(where ? &where->word_counts : &(struct word_counts){0}, name, out);
}
