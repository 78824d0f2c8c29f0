#include "report/record.h"

#include "base/style.h"

static void join_lines(struct span lines, struct buf *out)
{
    for (struct span line; span_split(&lines, '\n', &line);) {
        buf_add(out, line);
        if (lines.len > 0)
            buf_add_char(out, ' ');
    }
}

/* What the NUMBER of FIELD is to be divided by. */
static uint64_t field_scale(const struct field *field)
{
    uint64_t scale = 1;
    for (int i = 0; i < field->places; i++)
        scale *= 10;
    return scale;
}

struct span field_spell(const struct field *field, struct buf *scratch)
{
    if (field->type == FIELD_TEXT)
        return field->text;
    buf_clear(scratch);
    if (field->type == FIELD_LINES)
        join_lines(field->text, scratch);
    else if (field->type == FIELD_NUMBER && field->places == 0)
        buf_add_number(scratch, field->number);
    else if (field->type == FIELD_NUMBER)
        style_add_decimal(scratch, field->number, field_scale(field), field->places);
    return buf_span(scratch);
}
