#include "suite/problem.h"

#include "tables/catalog.h"
#include "tables/write.h"

#include <stdlib.h>
#include <sys/param.h>

enum { TEMPLATE_MAX_MIB = 1, MAX_SIGNED_MIB = 64 };

/* Each file that depends on the rules ends with this, in a comment. */
#define SIGNATURE "Written by ninegrid export. To change the rules, export the package again."

struct package_file {
    const char *path;
    const char *signature;
};

static const struct package_file statements[STATEMENT_FORMATS] = {
    [STATEMENT_LATEX] = {"problem_statement/problem.en.tex", "% " SIGNATURE "\n"},
    [STATEMENT_HTML] = {"problem_statement/problem.html", "<!-- " SIGNATURE " -->\n"},
    [STATEMENT_MARKDOWN] = {"problem_statement/problem.md", "[//]: # (" SIGNATURE ")\n"},
};

static const struct package_file programs[TEMPLATE_KINDS] = {
    [TEMPLATE_VALIDATOR] = {"input_validators/validate.c", "\n/* " SIGNATURE " */\n"},
    [TEMPLATE_SOLUTION] = {"submissions/accepted/solution.c", "\n/* " SIGNATURE " */\n"},
};

/* Templates */

/* Sets TEXT to the file FOUND, as UTF-8. */
static bool read_text(const struct catalog_entry *found, struct buf *text, struct diag *diag)
{
    struct file_reader reader = {0};
    const bool is_read = tree_read((struct listed_file){found->tree, found->path, false},
                                   TEMPLATE_MAX_MIB, &reader, diag);
    const bool is_decoded = is_read && decode(buf_span(&reader.bytes), NULL, text).name;
    file_reader_free(&reader);
    if (!is_read)
        return false;
    if (!is_decoded || strlen(buf_string(text)) < text->len)
        return diag_fail(diag, NOWHERE, "the template is not UTF-8 text; save it as UTF-8");
    if (span_only_has(buf_span(text), " \t\r\n"))
        return diag_fail(diag, (struct position){1, 1}, "the template is empty");
    return true;
}

static bool read_template(struct problem_templates *templates, enum template_kind kind,
                          const char *name, struct listed_file place, const struct sink *sink,
                          struct diag *diag)
{
    struct catalog_entry found;
    if (!catalog_find_file(name, place, &found))
        return diag_fail(diag, NOWHERE, "the template %s is missing from " TABLES_DIR, name);
    templates->paths[kind] = found.path;
    if (found.origin != ORIGIN_SHIPPED)
        sink_notice(sink, found.path, "using this template");
    return read_text(&found, &templates->texts[kind], diag) || diag_in(diag, found.path);
}

bool problem_read_templates(struct problem_templates *templates, const struct solver *solver,
                            struct listed_file place, const struct sink *sink, struct diag *diag)
{
    static const char *const names[TEMPLATE_KINDS] = {"statement.md", "validate.c.template",
                                                      "solution.c.template"};
    bool ok = true;
    for (enum template_kind kind = 0; ok && solver->code_facts && kind < TEMPLATE_KINDS; kind++) {
        char *name = xasprintf("problems/%s/%s", solver->name, names[kind]);
        ok = read_template(templates, kind, name, place, sink, diag);
        free(name);
    }
    return ok;
}

void problem_free_templates(struct problem_templates *templates)
{
    for (enum template_kind kind = 0; kind < TEMPLATE_KINDS; kind++) {
        free(templates->paths[kind]);
        buf_free(&templates->texts[kind]);
    }
}

/* Writing a package */

/* Whole seconds, rounded up, leave a JVM the time to start. */
static unsigned seconds_for(const struct solver *solver)
{
    enum { MS_PER_SECOND = 1000 };
    return MAX(1, (solver->time_limit_ms + MS_PER_SECOND - 1) / MS_PER_SECOND);
}

/* DOMjudge's Java runner reserves 128 MiB, so a statement's 64 would fail every Java program. */
static unsigned mib_for(const struct solver *solver)
{
    enum { MIN_MEMORY_MIB = 256 };
    return MAX(solver->memory_limit_mib, MIN_MEMORY_MIB);
}

static bool write_signed(const struct problem *problem, const struct package_file *file,
                         struct buf *text, struct diag *diag)
{
    buf_add_string(text, file->signature);
    return problem->write(file->path, buf_span(text), problem->context, diag);
}

static struct facts statement_facts_of(const struct puzzle *sample)
{
    const struct solver *solver = sample->solver;
    struct facts facts = {0};
    struct buf seconds = {0};
    buf_add_count(&seconds, seconds_for(solver), "second");
    facts_add(&facts, "time-limit", "%s", seconds.data);
    facts_add(&facts, "memory-limit", "%u MiB", mib_for(solver));
    solver->statement_facts(sample, &facts);
    buf_free(&seconds);
    return facts;
}

/* Also sets TITLE, and adds the statement to IDENTITY. */
static bool write_statements(const struct problem *problem, struct buf *title,
                             struct digester *identity, struct diag *diag)
{
    const struct problem_templates *templates = problem->templates;
    struct facts facts = statement_facts_of(problem->first_sample);
    const struct statement_content content = {&facts, problem->table, problem->samples,
                                              problem->sample_count};
    struct buf text = {0};
    bool ok = true;
    for (enum statement_format format = 0; ok && format < STATEMENT_FORMATS; format++) {
        buf_clear(&text);
        ok = typeset(buf_span(&templates->texts[TEMPLATE_STATEMENT]), &content, format, title,
                     &text, diag);
        if (!ok)
            diag_set_file(diag, templates->paths[TEMPLATE_STATEMENT]);
        digest_add(identity, buf_span(&text));
        ok = ok && write_signed(problem, &statements[format], &text, diag);
    }
    buf_free(&text);
    facts_free(&facts);
    return ok;
}

static bool write_program(const struct problem *problem, enum template_kind kind, struct diag *diag)
{
    const struct problem_templates *templates = problem->templates;
    struct facts facts = {0};
    struct buf text = {0};
    problem->first_sample->solver->code_facts(problem->first_sample, &facts);
    const bool ok = template_fill(buf_span(&templates->texts[kind]), &facts, &text, diag)
                        ? write_signed(problem, &programs[kind], &text, diag)
                        : diag_in(diag, templates->paths[kind]);
    buf_free(&text);
    facts_free(&facts);
    return ok;
}

/* The uuid comes from the contents, so that the same input always gives the same package. */
static void add_uuid(struct digest digest, struct buf *out)
{
    enum { UUID_BYTES = 16, VERSION_8 = 0x80, RFC_VARIANT = 0x80 };
    digest.bytes[6] = (digest.bytes[6] & 0x0F) | VERSION_8;
    digest.bytes[8] = (digest.bytes[8] & 0x3F) | RFC_VARIANT;
    for (size_t i = 0; i < UUID_BYTES; i++) {
        const bool starts_group = i == 4 || i == 6 || i == 8 || i == 10;
        buf_printf(out, "%s%02x", starts_group ? "-" : "", digest.bytes[i]);
    }
}

/* Some judges reject a key that they do not know, so this has only those that all accept. */
static bool write_metadata(const struct problem *problem, struct span title, struct digest identity,
                           struct diag *diag)
{
    const struct solver *solver = problem->first_sample->solver;
    struct buf text = {0};
    buf_add_string(&text, "name: ");
    yaml_add_quoted(title, &text);
    buf_add_string(&text, "\nuuid: ");
    add_uuid(identity, &text);
    buf_printf(&text, "\nlimits:\n  memory: %u\nvalidator_flags: case_sensitive\n",
               mib_for(solver));
    bool ok = problem->write("problem.yaml", buf_span(&text), problem->context, diag);
    buf_clear(&text);
    buf_printf(&text, "%u\n", seconds_for(solver));
    ok = ok && problem->write(".timelimit", buf_span(&text), problem->context, diag);
    buf_free(&text);
    return ok;
}

bool problem_write(const struct problem *problem, struct diag *diag)
{
    const struct solver *solver = problem->first_sample->solver;
    struct digester identity = digest_start();
    digest_add(&identity, digest_span(&problem->data));
    struct buf title = {0};
    buf_add_string(&title, solver->name);
    bool ok = true;
    if (solver->code_facts)
        ok = write_statements(problem, &title, &identity, diag) &&
             write_program(problem, TEMPLATE_VALIDATOR, diag) &&
             write_program(problem, TEMPLATE_SOLUTION, diag);
    ok = ok && write_metadata(problem, buf_span(&title), digest_finish(&identity), diag);
    buf_free(&title);
    return ok;
}

bool problem_name_is_valid(struct span name)
{
    return name.len > 0 && span_only_has(name, "abcdefghijklmnopqrstuvwxyz0123456789");
}

/* Recognising a package */

static bool is_signed(struct span package, const struct package_file *file)
{
    char *path = xasprintf("%.*s/%s", (int)package.len, package.data, file->path);
    struct file_reader reader = {0};
    struct diag ignored;
    const bool has_signature = tree_read(disk_file(path), MAX_SIGNED_MIB, &reader, &ignored) &&
                               strstr(buf_string(&reader.bytes), SIGNATURE);
    file_reader_free(&reader);
    free(path);
    return has_signature;
}

static bool has_signed_file(struct span package)
{
    for (enum statement_format format = 0; format < STATEMENT_FORMATS; format++)
        if (is_signed(package, &statements[format]))
            return true;
    return is_signed(package, &programs[TEMPLATE_VALIDATOR]) ||
           is_signed(package, &programs[TEMPLATE_SOLUTION]);
}

char *problem_containing(const char *folder)
{
    for (struct span rest = span_of(folder), name; span_split(&rest, '/', &name);) {
        if (!span_equal(name, span_of("data")))
            continue;
        const struct span package = span_between(folder, name.data - 1);
        if (has_signed_file(package))
            return xstrndup(package.data, package.len);
    }
    return NULL;
}
