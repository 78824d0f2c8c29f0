/*
 * A template is a small part of Markdown. It is a sequence of blocks:
 *
 *     # Title          first, and only once
 *     ## Heading
 *     - An item        of a list; like a paragraph, it runs to an empty line or the next block
 *     A paragraph      with `code` and {{placeholders}}
 *     {{table}}        alone on its line, as is {{samples}}
 *
 * Every other character is text. The markup is recognised before any placeholder is filled in, and
 * all text is escaped on its way out, so nothing from a table can become markup in any format.
 */
#include "suite/typeset.h"

#include "report/markup.h"
#include "text/utf8.h"

enum block_kind {
    BLOCK_TITLE,
    BLOCK_HEADING,
    BLOCK_ITEM,
    BLOCK_PARAGRAPH,
    BLOCK_TABLE,
    BLOCK_SAMPLES
};

/* What goes before and after something. */
struct tags {
    const char *open;
    const char *close;
};

struct markup_language {
    void (*add_text)(struct span text, struct buf *out);
    void (*add_code)(struct span text, struct buf *out);
    void (*add_table)(const struct node *rows, struct buf *out);
    void (*add_sample)(const struct sample *sample, size_t number, struct buf *out); /* optional */
    struct tags blocks[BLOCK_PARAGRAPH + 1];
    struct tags list;
    struct tags code;
};

/* Adds TEXT on one line, with \xNN for whatever cannot be shown. */
static void add_plain_text(struct span text, struct buf *out)
{
    for (bool is_first = true; text.len > 0; is_first = false) {
        const bool ends_line = memchr(text.data, '\n', text.len) != NULL;
        struct span line;
        span_split(&text, '\n', &line);
        if (!is_first)
            line = span_trim_start(line, " \t");
        utf8_add_escaped(out, ends_line ? span_trim_end(line, " \t\r") : line, NEWLINES_ESCAPED);
        buf_add_string(out, ends_line ? " " : "");
    }
}

/* LaTeX */

static void add_latex_text(struct span text, struct buf *out)
{
    static const char *const commands[UINT8_MAX + 1] = {
        ['\\'] = "\\textbackslash{}",
        ['~'] = "\\textasciitilde{}",
        ['^'] = "\\textasciicircum{}",
        ['<'] = "\\textless{}",
        ['>'] = "\\textgreater{}",
        ['|'] = "\\textbar{}",
        /* Kattis's HTML converter drops \textasciigrave, and its text font curls a ". */
        ['`'] = "\\texttt{`}",
        ['"'] = "\\texttt{\"}",
        ['['] = "{[}",
        [']'] = "{]}",
    };
    for (size_t i = 0; i < text.len; i++) {
        const char c = text.data[i];
        /* TeX joins these pairs into a dash or a quotation mark, and LuaTeX does so across {}. */
        if (i > 0 && c == text.data[i - 1] && strchr("-',<>", c))
            buf_add_string(out, "\\mbox{}");
        if (commands[(uint8_t)c])
            buf_add_string(out, commands[(uint8_t)c]);
        else
            buf_printf(out, "%s%c", strchr("#$%&_{}", c) ? "\\" : "", c);
    }
}

static void add_latex_table(const struct node *rows, struct buf *out)
{
    buf_add_string(out, "\\begin{center}\n\\begin{tabular}{");
    buf_repeat(out, "r", rows->items[0].count);
    buf_add_string(out, "}\n");
    for (size_t y = 0; y < rows->count; y++) {
        for (size_t x = 0; x < rows->items[y].count; x++) {
            buf_add_string(out, x > 0 ? " & " : "");
            add_latex_text(span_of(rows->items[y].items[x].text), out);
        }
        buf_add_string(out, y == 0 ? " \\\\\n\\hline\n" : " \\\\\n");
    }
    buf_add_string(out, "\\end{tabular}\n\\end{center}\n\n");
}

/* HTML */

static void add_html_text(struct span text, struct buf *out)
{
    markup(out, "%.*s", SPAN_ARGUMENTS(text));
}

static void add_html_table(const struct node *rows, struct buf *out)
{
    markup(out, "<table>\n");
    for (size_t y = 0; y < rows->count; y++) {
        const char *const tag = y == 0 ? "th" : "td";
        markup(out, "<tr>");
        for (size_t x = 0; x < rows->items[y].count; x++)
            markup(out, "<%s>%s</%s>", tag, rows->items[y].items[x].text, tag);
        markup(out, "</tr>\n");
    }
    markup(out, "</table>\n");
}

static void add_html_sample(const struct sample *sample, size_t number, struct buf *out)
{
    markup(out, "<h2>Sample Input %zu</h2>\n<pre>", number);
    markup_lines(out, span_of(sample->input));
    markup(out, "</pre>\n<h2>Sample Output %zu</h2>\n<pre>", number);
    markup_lines(out, span_of(sample->answer));
    markup(out, "</pre>\n");
}

static void add_html_head(const char *title, struct buf *out)
{
    markup(out,
           "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
           "<meta name=\"viewport\" content=\"width=device-width\">\n<title>%s</title>\n<style>\n"
           "body { font: 1rem/1.5 sans-serif; max-width: 45rem; margin: auto; padding: 1rem; }\n"
           "p { overflow-wrap: anywhere; }\n"
           "pre { border: 1px solid #999; padding: 0.5rem; overflow-x: auto; }\n"
           "table { border-collapse: collapse; }\n"
           "th, td { border: 1px solid #999; padding: 0 1rem; text-align: right; }\n"
           "</style>\n",
           title);
}

/* Markdown */

static void add_markdown_text(struct span text, struct buf *out)
{
    for (size_t i = 0; i < text.len; i++)
        buf_printf(out, "%s%c", strchr("\\`*_[]<>|&$~#", text.data[i]) ? "\\" : "", text.data[i]);
}

/* Nothing can be escaped between backquotes, so a backquote from a value becomes an apostrophe. */
static void add_markdown_code(struct span text, struct buf *out)
{
    for (size_t i = 0; i < text.len; i++)
        buf_add_char(out, (char)(text.data[i] == '`' ? '\'' : text.data[i]));
}

static void add_markdown_table(const struct node *rows, struct buf *out)
{
    for (size_t y = 0; y < rows->count; y++) {
        for (size_t x = 0; x < rows->items[y].count; x++) {
            buf_add_string(out, "| ");
            add_markdown_text(span_of(rows->items[y].items[x].text), out);
            buf_add_char(out, ' ');
        }
        buf_add_string(out, "|\n");
        if (y == 0) {
            buf_repeat(out, "| --: ", rows->items[y].count);
            buf_add_string(out, "|\n");
        }
    }
    buf_add_char(out, '\n');
}

static void add_markdown_sample(const struct sample *sample, size_t number, struct buf *out)
{
    buf_printf(out, "## Sample Input %zu\n\n```\n%s```\n\n", number, sample->input);
    buf_printf(out, "## Sample Output %zu\n\n```\n%s```\n\n", number, sample->answer);
}

static const struct markup_language languages[STATEMENT_FORMATS] = {
    /* The judge's tools add the preamble and the samples. */
    [STATEMENT_LATEX] =
        {
            .add_text = add_latex_text,
            .add_code = add_latex_text,
            .add_table = add_latex_table,
            .blocks = {{"\\problemname{", "}\n\n"},
                       {"\\section*{", "}\n\n"},
                       {"\\item ", "\n"},
                       {"", "\n\n"}},
            .list = {"\\begin{itemize}\n", "\\end{itemize}\n\n"},
            .code = {"\\texttt{", "}"},
        },
    [STATEMENT_HTML] =
        {
            .add_text = add_html_text,
            .add_code = add_html_text,
            .add_table = add_html_table,
            .add_sample = add_html_sample,
            .blocks =
                {{"<h1>", "</h1>\n"}, {"<h2>", "</h2>\n"}, {"<li>", "</li>\n"}, {"<p>", "</p>\n"}},
            .list = {"<ul>\n", "</ul>\n"},
            .code = {"<code>", "</code>"},
        },
    [STATEMENT_MARKDOWN] =
        {
            .add_text = add_markdown_text,
            .add_code = add_markdown_code,
            .add_table = add_markdown_table,
            .add_sample = add_markdown_sample,
            .blocks = {{"# ", "\n\n"}, {"## ", "\n\n"}, {"- ", "\n"}, {"", "\n\n"}},
            .list = {"", "\n"},
            .code = {"`", "`"},
        },
};

static const struct markup_language plain_text = {
    .add_text = add_plain_text,
    .add_code = add_plain_text,
    .code = {"", ""},
};

/* Reading the template */

struct text_block {
    enum block_kind kind;
    struct span text;
};

static struct text_block block_starting(struct span line)
{
    static const char *const marks[] = {
        [BLOCK_TITLE] = "# ", [BLOCK_HEADING] = "## ", [BLOCK_ITEM] = "- "};
    line = span_trim_end(line, " \t\r");
    for (enum block_kind kind = BLOCK_TITLE; kind <= BLOCK_ITEM; kind++)
        if (span_starts_with(line, marks[kind]))
            return (struct text_block){kind, span_skip(line, strlen(marks[kind]))};
    line = span_trim_start(line, " \t");
    if (span_equal(line, span_of("{{table}}")))
        return (struct text_block){BLOCK_TABLE, line};
    if (span_equal(line, span_of("{{samples}}")))
        return (struct text_block){BLOCK_SAMPLES, line};
    return (struct text_block){BLOCK_PARAGRAPH, line};
}

/* False if REST has no more. */
static bool take_block(struct span *rest, struct text_block *block)
{
    struct span line;
    do {
        if (!span_split(rest, '\n', &line))
            return false;
        *block = block_starting(line);
    } while (block->text.len == 0);
    if (block->kind != BLOCK_ITEM && block->kind != BLOCK_PARAGRAPH)
        return true;
    for (struct span ahead = *rest; span_split(&ahead, '\n', &line); *rest = ahead) {
        const struct text_block next = block_starting(line);
        if (next.kind != BLOCK_PARAGRAPH || next.text.len == 0)
            break;
        block->text = span_between(block->text.data, span_end(next.text));
    }
    return true;
}

/* Writing the statement */

struct typesetter {
    struct span template;
    const struct statement_content *content;
    const struct markup_language *language;
    struct buf *out;
    struct diag *diag;
};

static struct position position_of(const struct typesetter *typesetter, struct span text)
{
    return position_in(typesetter->template, (size_t)(text.data - typesetter->template.data));
}

static void add_escaped(const struct typesetter *typesetter, struct span text, bool is_code)
{
    struct buf plain = {0};
    add_plain_text(text, &plain);
    if (is_code)
        typesetter->language->add_code(buf_span(&plain), typesetter->out);
    else
        typesetter->language->add_text(buf_span(&plain), typesetter->out);
    buf_free(&plain);
}

static bool add_filled(const struct typesetter *typesetter, struct span text, bool is_code)
{
    while (text.len > 0) {
        struct template_piece piece;
        if (!template_take(&text, typesetter->template, typesetter->content->facts, &piece,
                           typesetter->diag))
            return false;
        add_escaped(typesetter, piece.text, is_code);
    }
    return true;
}

/* Adds TEXT, in which backquotes alternate between prose and code. */
static bool add_inline(const struct typesetter *typesetter, struct span text)
{
    if (span_count(text, '`') % 2 != 0)
        return diag_fail(typesetter->diag, position_of(typesetter, text),
                         "this text has a ` that is not closed");
    const struct tags code = typesetter->language->code;
    bool is_code = false;
    for (struct span part; span_split(&text, '`', &part); is_code = !is_code) {
        buf_add_string(typesetter->out, is_code ? code.open : "");
        if (!add_filled(typesetter, part, is_code))
            return false;
        buf_add_string(typesetter->out, is_code ? code.close : "");
    }
    return true;
}

/* The description of a shipped table is for a setter who is choosing one, not for a contestant. */
static void add_table(const struct typesetter *typesetter)
{
    const struct table *table = typesetter->content->table;
    const struct tags paragraph = typesetter->language->blocks[BLOCK_PARAGRAPH];
    if (*table->description && !table->shipped) {
        buf_printf(typesetter->out, "%sTable: ", paragraph.open);
        add_escaped(typesetter, span_of(table->description), false);
        buf_add_string(typesetter->out, paragraph.close);
    }
    struct node rows = {.kind = NODE_LIST};
    table->type->tabulate(table->values, &rows);
    typesetter->language->add_table(&rows, typesetter->out);
    node_free(&rows);
}

static bool add_block(const struct typesetter *typesetter, struct text_block block)
{
    const struct markup_language *language = typesetter->language;
    const struct statement_content *content = typesetter->content;
    if (block.kind == BLOCK_TABLE) {
        add_table(typesetter);
        return true;
    }
    if (block.kind == BLOCK_SAMPLES) {
        for (size_t i = 0; language->add_sample && i < content->sample_count; i++)
            language->add_sample(&content->samples[i], i + 1, typesetter->out);
        return true;
    }
    buf_add_string(typesetter->out, language->blocks[block.kind].open);
    const bool ok = add_inline(typesetter, block.text);
    buf_add_string(typesetter->out, language->blocks[block.kind].close);
    return ok;
}

/* Adds the blocks in REST, which follows the title. */
static bool add_body(const struct typesetter *typesetter, struct span rest)
{
    const struct tags list = typesetter->language->list;
    bool in_list = false;
    bool has_samples = false;
    for (struct text_block block; take_block(&rest, &block);) {
        if (block.kind == BLOCK_TITLE)
            return diag_fail(typesetter->diag, position_of(typesetter, block.text),
                             "found a second title; start a heading with ##");
        const bool is_item = block.kind == BLOCK_ITEM;
        if (is_item != in_list)
            buf_add_string(typesetter->out, is_item ? list.open : list.close);
        in_list = is_item;
        has_samples |= block.kind == BLOCK_SAMPLES;
        if (!add_block(typesetter, block))
            return false;
    }
    buf_add_string(typesetter->out, in_list ? list.close : "");
    return has_samples || diag_fail(typesetter->diag, position_of(typesetter, rest),
                                    "expected {{samples}} on a line of its own, but it is missing");
}

bool typeset(struct span template, const struct statement_content *content,
             enum statement_format format, struct buf *title, struct buf *out, struct diag *diag)
{
    struct span rest = template;
    struct text_block first;
    if (!take_block(&rest, &first) || first.kind != BLOCK_TITLE)
        return diag_fail(diag, (struct position){1, 1},
                         "expected the statement to start with a title, such as '# My Problem'");
    buf_clear(title);
    if (!add_inline(&(struct typesetter){template, content, &plain_text, title, diag}, first.text))
        return false;
    if (format == STATEMENT_HTML)
        add_html_head(buf_string(title), out);
    const struct typesetter typesetter = {template, content, &languages[format], out, diag};
    return add_block(&typesetter, first) && add_body(&typesetter, rest);
}
