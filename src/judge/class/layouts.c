#include "judge/class/layouts.h"

#include "files/path.h"
#include "judge/class/gradescope.h"
#include "judge/class/names.h"

#include <stdio.h>
#include <stdlib.h>

/*
 * Canvas puts every file in one folder:
 *
 *     betastudent_LATE_1002_9003_Main-2.java    user 1002's Main.java, uploaded for the third time
 *     deltastudent_1004_text.html               what user 1004 typed into the page
 *     LATE_anon_x7Kq2_9005_main.c               marked anonymously
 */

static bool is_number(struct span text)
{
    return span_is_digits(text) && text.data[0] != '0';
}

/* Reads "ID_ATTACHMENT_FILE" or "ID_text.html". A later upload has a higher attachment number. */
static bool read_canvas_numbers(struct span rest, struct parsed_name *parsed)
{
    struct span attachment;
    span_split(&rest, '_', &parsed->id);
    parsed->file = rest;
    parsed->attempt = 0;
    if (span_equal_nocase(rest, "text.html") || span_equal_nocase(rest, "link.html"))
        return true;
    if (!span_split(&parsed->file, '_', &attachment))
        return false;
    if (!is_number(attachment))
        return false;
    if (!span_to_number(attachment, UINT64_MAX, &parsed->attempt))
        return false;
    if (parsed->file.len == 0)
        return false;
    return parsed->id.len > 2 || attachment.len > 2;
}

static bool parse_canvas(const struct entry_name *entry, struct parsed_name *parsed)
{
    if (entry->is_folder)
        return false;
    parsed->late = span_starts_with_nocase(span_of(entry->name), "LATE_");
    const struct span anonymous = span_of(entry->name + (parsed->late ? strlen("LATE_") : 0));
    if (span_starts_with_nocase(anonymous, "anon_") &&
        read_canvas_numbers(span_skip(anonymous, strlen("anon_")), parsed)) {
        parsed->author = span_between(anonymous.data, span_end(parsed->id));
        return true;
    }
    /* A name may have underscores and digits of its own, so each underscore is tried in turn. */
    for (const char *gap = entry->name; (gap = strchr(gap, '_')); gap++) {
        parsed->late = span_starts_with_nocase(span_of(gap), "_LATE_");
        if (read_canvas_numbers(span_of(gap + strlen(parsed->late ? "_LATE_" : "_")), parsed) &&
            is_number(parsed->id)) {
            parsed->author = gap > entry->name ? span_between(entry->name, gap) : parsed->id;
            return stem_names_an_author(parsed->author);
        }
    }
    return false;
}

/* The number goes before the first dot, as in add-1.v2.h. */
char *canvas_original_name(struct span file)
{
    enum { MAX_DIGITS = 2 };
    const char *dot = memchr(file.data, '.', file.len);
    const struct span stem = span_between(file.data, dot ? dot : span_end(file));
    const struct span bare = span_trim_end(stem, "0123456789");
    const bool again = bare.len > 1 && bare.len < stem.len && stem.len - bare.len <= MAX_DIGITS &&
                       span_ends_with(bare, "-");
    return xasprintf("%.*s%.*s", (int)(again ? bare.len - 1 : stem.len), file.data,
                     (int)(file.len - stem.len), span_end(stem));
}

/*
 * Moodle: "Full Name_ID_assignsubmission_KIND" is a folder, or else "_FILE" follows it. The team of
 * students who are in no group has no id, and its name, "Default group", may be translated.
 */
static bool parse_moodle(const struct entry_name *entry, struct parsed_name *parsed)
{
    static const char marker[] = "_assignsubmission_";
    const char *end = strstr(entry->name, marker);
    if (!end || end == entry->name)
        return false;
    parsed->author = span_between(entry->name, end);
    const char *gap = memrchr(entry->name, '_', parsed->author.len);
    if (gap && span_is_digits(span_between(gap + 1, end))) {
        parsed->id = span_between(gap + 1, end);
        parsed->author = gap > entry->name ? span_between(entry->name, gap) : parsed->id;
    }
    const char *file = strchr(end + strlen(marker), '_');
    if (entry->is_folder)
        parsed->file = span_of("");
    else if (file && file[1])
        parsed->file = span_of(file + 1);
    else
        parsed->file = span_of(end + 1);
    return true;
}

/*
 * Blackboard puts every attempt in one folder, each with a receipt:
 *
 *     HW 3_j_doe_attempt_2026-12-01-10-00-00_main.c
 *     HW 3_j_doe_attempt_2026-12-01-10-00-00.txt       starts "Name: Jo Doe (j_doe)"
 */

static const char blackboard_marker[] = "_attempt_";
static const char time_shape[] = "0000-00-00-00-00-00";

/* Returns the time of the attempt in NAME, and all that follows it; or NULL. */
static const char *find_time(const char *name)
{
    const char *found = strstr(name, blackboard_marker);
    if (!found || !memchr(name, '_', (size_t)(found - name)))
        return NULL;
    const char *time = found + strlen(blackboard_marker);
    for (size_t i = 0; time_shape[i]; i++)
        if (time_shape[i] == '0' ? !is_digit(time[i]) : time[i] != time_shape[i])
            return NULL;
    return time;
}

/* Returns ASSIGNMENT_USER. */
static struct span subject_of(const char *name)
{
    return span_between(name, strstr(name, blackboard_marker));
}

size_t blackboard_shared_prefix(const char *name, struct span *shared)
{
    if (find_time(name))
        *shared = shared->data
                      ? (struct span){shared->data, span_common_prefix(*shared, subject_of(name))}
                      : subject_of(name);
    while (shared->len > 0 && shared->data[shared->len - 1] != '_')
        shared->len--;
    return shared->len;
}

static bool parse_blackboard(const struct entry_name *entry, struct parsed_name *parsed)
{
    const char *time = find_time(entry->name);
    if (!time)
        return false;
    const struct span subject = subject_of(entry->name);
    const char *last_gap = memrchr(subject.data, '_', subject.len);
    const char *file = time + strlen(time_shape);
    parsed->author = parsed->id =
        span_between(entry->shared_prefix > 0 ? entry->name + entry->shared_prefix : last_gap + 1,
                     span_end(subject));
    parsed->assignment = span_between(entry->name, parsed->id.data);
    parsed->file = span_of(file[0] == '_' && file[1] ? file + 1 : time);
    parsed->is_receipt = strcmp(file, ".txt") == 0;
    for (const char *c = time; c < file; c++)
        parsed->attempt =
            is_digit(*c) ? 10 * parsed->attempt + (uint64_t)(*c - '0') : parsed->attempt;
    return true;
}

char *blackboard_receipt_name(const char *name)
{
    return xasprintf("%.*s.txt", (int)(find_time(name) + strlen(time_shape) - name), name);
}

/* Reads "Name: Full Name (USER)", where the label may be translated. */
void blackboard_read_receipt(const char *name, struct span receipt, struct parsed_name *parsed)
{
    const struct span line = span_take_line(&receipt);
    const struct span subject = subject_of(name);
    const char *colon = memchr(line.data, ':', line.len);
    const char *open = memrchr(line.data, '(', line.len);
    if (!colon || !open || open < colon || !span_ends_with(line, ")"))
        return;
    const struct span user = span_between(open + 1, span_end(line) - 1);
    if (user.len == 0 || user.len >= subject.len ||
        subject.data[subject.len - user.len - 1] != '_' ||
        !span_equal(user, span_skip(subject, subject.len - user.len)))
        return;
    const struct span author =
        span_trim_end(span_trim_start(span_between(colon + 1, open), " "), " ");
    parsed->id = user;
    parsed->author = author.len > 0 ? author : user;
    parsed->assignment = (struct span){name, subject.len - user.len};
}

/*
 * Brightspace has a folder for each attempt. The time 101 is one minute past one.
 *
 *     502-77 - Beta Student - Sep 24, 2026 101 PM
 *     502-77 - Beta Student - 24 September, 2026 101 PM     outside the US
 */

static bool take_number(struct span *rest, char separator, uint64_t max, uint64_t *number)
{
    struct span digits;
    return span_split(rest, separator, &digits) &&
           span_to_number(span_trim_end(digits, ","), max, number);
}

static bool take_month(struct span *rest, uint64_t *month)
{
    static const char *const months[] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                         "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    struct span word;
    if (!span_split(rest, ' ', &word))
        return false;
    for (*month = 0; *month < COUNT_OF(months); ++*month)
        if (span_starts_with_nocase(word, months[*month]))
            return true;
    return false;
}

static bool take_day_and_month(struct span *rest, uint64_t *day, uint64_t *month)
{
    if (rest->len > 0 && is_digit(rest->data[0]))
        return take_number(rest, ' ', 31, day) && take_month(rest, month);
    return take_month(rest, month) && take_number(rest, ' ', 31, day);
}

/* Reads the time at the start of REST as a number that sorts, and removes it. */
static bool take_brightspace_time(struct span *rest, uint64_t *time)
{
    uint64_t day = 0;
    uint64_t month = 0;
    uint64_t year = 0;
    uint64_t clock = 0;
    if (!take_day_and_month(rest, &day, &month))
        return false;
    if (!take_number(rest, ' ', 9999, &year) || !take_number(rest, ' ', 1259, &clock))
        return false;
    const bool afternoon = span_starts_with_nocase(*rest, "PM");
    if (!afternoon && !span_starts_with_nocase(*rest, "AM"))
        return false;
    *rest = span_skip(*rest, strlen("PM"));
    *time = ((year * 100 + month) * 100 + day) * 10000 + clock % 1200 + (afternoon ? 1200 : 0);
    return true;
}

static bool parse_brightspace(const struct entry_name *entry, struct parsed_name *parsed)
{
    static const char separator[] = " - ";
    const char *const first = strstr(entry->name, separator);
    if (!first)
        return false;
    parsed->assignment = span_between(entry->name, first);
    if (!span_split(&parsed->assignment, '-', &parsed->id) || !span_is_digits(parsed->id) ||
        !span_is_digits(parsed->assignment))
        return false;
    /* The name can have the separator in it, so each one is tried in turn. */
    for (const char *gap = first; (gap = strstr(gap + strlen(separator), separator));) {
        struct span rest = span_of(gap + strlen(separator));
        if (take_brightspace_time(&rest, &parsed->attempt)) {
            parsed->author = span_between(first + strlen(separator), gap);
            parsed->file = entry->is_folder ? span_of("") : span_trim_start(rest, " -");
            return true;
        }
    }
    return false;
}

/* Gradescope's folders say only which attempt they are. See gradescope.h for the authors. */
static bool parse_gradescope(const struct entry_name *entry, struct parsed_name *parsed)
{
    parsed->author = entry->stem;
    return entry->is_folder && span_starts_with(entry->stem, "submission_") &&
           span_to_number(span_skip(entry->stem, strlen("submission_")), UINT64_MAX,
                          &parsed->attempt);
}

/* GitHub Classroom: SLUG-submissions/ holds a clone called SLUG-LOGIN for each student. */
static bool parse_github(const struct entry_name *entry, struct parsed_name *parsed)
{
    if (!entry->is_folder || !span_ends_with_nocase(entry->folder_name, "-submissions"))
        return false;
    const size_t prefix = entry->folder_name.len - strlen("submissions");
    if (span_common_prefix(entry->stem, entry->folder_name) < prefix || entry->stem.len == prefix)
        return false;
    parsed->author = parsed->id = span_skip(entry->stem, prefix);
    parsed->alias = entry->stem;
    return true;
}

/* NUMBER-NAME, as students name the files that one of them collects by hand. */
static bool parse_numbered(const struct entry_name *entry, struct parsed_name *parsed)
{
    parsed->author = entry->stem;
    parsed->id = name_id(entry->stem);
    parsed->file = span_of(entry->name);
    return parsed->id.len > 0;
}

const struct class_layout layouts[LAYOUTS] = {
    [LAYOUT_MOODLE] = {"moodle", "a Moodle download", parse_moodle, .id_header = "Identifier"},
    [LAYOUT_BLACKBOARD] = {"blackboard", "a Blackboard download", parse_blackboard,
                           .id_header = "Username"},
    [LAYOUT_BRIGHTSPACE] = {"brightspace", "a Brightspace download", parse_brightspace,
                            .has_private_ids = true},
    [LAYOUT_GRADESCOPE] = {"gradescope", "a Gradescope export", parse_gradescope, "SID",
                           .alias_header = "Email"},
    [LAYOUT_GITHUB] = {"github", "a GitHub Classroom download", parse_github, "github_username",
                       .alias_header = "student_repository_name"},
    [LAYOUT_CANVAS] = {"canvas", "a Canvas download", parse_canvas, .id_header = "ID"},
    [LAYOUT_NUMBERED] = {"numbered", "a folder of numbered names", .parse = parse_numbered},
    [LAYOUT_PLAIN] = {.option = "plain"},
    [LAYOUT_AUTHOR] = {.option = "author"},
};

bool layouts_need(const char *path)
{
    const struct span name = span_of(path_name(path));
    return span_equal_nocase(name, GRADESCOPE_METADATA) ||
           (span_ends_with_nocase(name, ".txt") && span_contains_nocase(name, blackboard_marker));
}
