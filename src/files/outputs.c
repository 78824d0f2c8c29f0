#include "files/outputs.h"

#include <errno.h>
#include <stdlib.h>

/* Enough for any table, and for the start of any case. */
enum { HEAD = MIB };

bool output_failed(const struct output *output, struct diag *diag)
{
    diag_prefix(diag, "cannot write the report: ");
    return diag_in(diag, output->name);
}

static bool refuse(const struct output *output, const char *what, struct diag *diag)
{
    return diag_fail_in(diag, output->name, "the report would replace %s; name another file", what);
}

static bool has_its_own_place(const struct outputs *outputs, const struct output *last,
                              struct diag *diag)
{
    for (const struct output *other = outputs->first; other != last; other = other->next)
        if (outfile_collides(&other->file, &last->file))
            return diag_fail_in(diag, last->name,
                                "another report goes there too; give each a place of its own%s",
                                last->file.target ? "" : ", with -o for the CSV");
    return true;
}

struct output *outputs_open(struct outputs *outputs, const char *path, const char *signature,
                            struct diag *diag)
{
    struct output **end = &outputs->first;
    while (*end)
        end = &(*end)->next;
    struct output *output = *end = xcalloc(1, sizeof *output);
    output->name = xstrdup(path ? path : "standard output");
    output->signature = signature ? xstrdup(signature) : NULL;
    const bool opened = outfile_open(&output->file, path, diag) || output_failed(output, diag);
    return opened && has_its_own_place(outputs, output, diag) ? output : NULL;
}

static bool check(const struct output *output, protected_test *test, const void *context,
                  struct buf *head, struct diag *diag)
{
    const char *target = output->file.target;
    if (!file_peek(target, HEAD, head))
        return errno == ENOENT ||
               diag_fail_in(diag, output->name, "cannot see what the report would replace: %m");
    if (head->len == 0 || has_signature(buf_span(head), output->signature))
        return true;
    const char *what = test(target, buf_span(head), context);
    return !what || refuse(output, what, diag);
}

bool outputs_check(const struct outputs *outputs, protected_test *test, const void *context,
                   struct diag *diag)
{
    struct buf head = {0};
    bool ok = true;
    for (const struct output *output = outputs->first; ok && output; output = output->next)
        ok = !output->file.target || check(output, test, context, &head, diag);
    buf_free(&head);
    return ok;
}

bool outputs_refuse_overwrite(const struct outputs *outputs, struct listed_file input,
                              const char *what, struct diag *diag)
{
    if (input.tree != &disk)
        return true;
    for (const struct output *output = outputs->first; output; output = output->next)
        if (outfile_would_overwrite(&output->file, input))
            return refuse(output, what, diag);
    return true;
}

bool outputs_commit(struct outputs *outputs, struct diag *diag)
{
    for (struct output *output = outputs->first; output; output = output->next)
        if (!outfile_flush(&output->file, diag))
            return output_failed(output, diag);
    bool ok = true;
    /* A signal waits for the whole set. */
    cleanup_lock();
    for (struct output *output = outputs->first; ok && output; output = output->next)
        ok = outfile_commit(&output->file, diag) || output_failed(output, diag);
    cleanup_unlock();
    return ok;
}

void outputs_close(struct outputs *outputs)
{
    for (struct output *output; (output = outputs->first);) {
        outputs->first = output->next;
        outfile_close(&output->file);
        free(output->name);
        free(output->signature);
        free(output);
    }
}
