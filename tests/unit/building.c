/* Reading source code, and the order in which workers take their steps. */
#include "unit.h"

#include "judge/languages/languages.h"
#include "judge/run.h"

static struct languages shipped(void)
{
    struct languages languages;
    struct diag diag;
    assert_true(languages_load(SOURCE_DIR "/tables/languages.yaml", &languages, &diag));
    return languages;
}

TEST(entry_points_are_found_in_code_alone)
{
    static const struct {
        const char *name;
        const char *source;
        bool has_entry;
    } rows[] = {
        {"a.c", "main(){}", true},
        {"a.c", "int\nmain /* here */\n(void)", true},
        {"a.c", "// it's\rint main()", true},
        {"a.c", "#error don't\nint main()", true},
        {"a.cpp", "int n = 1'000; int main() { return 'a'; }", true},
        {"a.c", "char *s = \"/*\\\"\"; int main()", true},
        {"a.c", "int domain(void), main_loop(), Main();", false},
        {"a.c", "// int main()\n/* int main() */ char *s = \"main(\";", false},
        {"a.c", "/* int main()", false},
        {"a.java", "static void main(String[] a)", true},
        {"a.java", "String s = \"\"\"\nvoid main(\n\"\"\";", false},
        {"a.py", "x = 7 // 2; print(x)", true},
        {"a.py", "# print\n'''\nprint\n'''\nPAYS = [1]", false},
        {"a.py", "", false},
    };
    struct languages languages = shipped();
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (language_has_entry(languages_for_name(&languages, rows[i].name),
                               span_of(rows[i].source)) != rows[i].has_entry)
            fail_msg("wrong for: %s", rows[i].source);
    languages_free(&languages);
}

TEST(a_precompiled_include_comes_before_all_but_comments)
{
    static const char *const rows[][2] = {
        {"#include <iostream>", "#include <iostream>"},
        {"\r\n// a\r\n/* b */ # include<bits/stdc++.h>\r\n", "#include <bits/stdc++.h>"},
        {"#define NDEBUG\n#include <iostream>", ""},
        {"#pragma GCC optimize(3)\n#include <iostream>", ""},
        {"#include <cstdio>\n#include <iostream>", ""},
        {"#include <iostream.h>", ""},
        {"#include \"iostream\"", ""},
        {"// #include <iostream>", ""},
        {"// C:\\\n#include <iostream>", ""},
        {"// a\r#define X\n#include <iostream>", ""},
    };
    struct languages languages = shipped();
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const struct pch_include *opening =
            language_pch_include(languages_for_name(&languages, "a.cpp"), span_of(rows[i][0]));
        assert_string_equal(opening ? opening->line : "", rows[i][1]);
    }
    languages_free(&languages);
}

/* Finishes a worker's STEP, if it has one, and checks its next. */
static void assert_next(struct agenda *agenda, struct run_step *step, const char *wanted)
{
    if (step->kind != STEP_NONE)
        agenda_finish(agenda, step, false);
    struct buf found = {0};
    if (!agenda_take(agenda, step))
        buf_add_string(&found, "none");
    else if (step->kind == STEP_PREPARE)
        buf_printf(&found, "prepare %zu", step->opening);
    else if (step->kind == STEP_RUN)
        buf_printf(&found, "run %zu.%zu", step->program, step->run);
    else
        buf_printf(&found, "build %zu%s", step->program,
                   step->opening == NO_OPENING ? "" : " prepared");
    assert_buf_equal(&found, wanted);
}

TEST(no_worker_waits_while_there_is_a_step_to_take)
{
    struct agenda *agenda = agenda_new(1);
    agenda_add_program(agenda, 0, 1);
    agenda_add_program(agenda, NO_OPENING, 1);
    agenda_add_program(agenda, 0, 3);
    struct run_step slow = {0};
    struct run_step quick = {0};
    assert_next(agenda, &slow, "prepare 0");
    assert_next(agenda, &quick, "build 1");
    assert_next(agenda, &quick, "run 1.0");
    assert_next(agenda, &quick, "build 0");
    assert_true(agenda_await(agenda, 1));
    assert_next(agenda, &slow, "build 2 prepared");
    assert_next(agenda, &slow, "run 2.0");
    assert_next(agenda, &quick, "run 0.0");
    assert_next(agenda, &quick, "run 2.1");
    assert_next(agenda, &quick, "run 2.2");
    assert_next(agenda, &quick, "none");
    assert_false(agenda_await(agenda, 2));
    assert_next(agenda, &slow, "none");
    assert_true(agenda_await(agenda, 2));
    assert_int_equal(agenda_percent_done(agenda), 100);
    agenda_free(agenda);
}

TEST(a_rejected_program_has_no_runs)
{
    struct agenda *agenda = agenda_new(0);
    agenda_add_program(agenda, NO_OPENING, 5);
    struct run_step step = {0};
    assert_next(agenda, &step, "build 0");
    assert_true(agenda_finish(agenda, &step, true));
    assert_false(agenda_take(agenda, &step));
    agenda_free(agenda);
}

RUN_TESTS(cmocka_unit_test(entry_points_are_found_in_code_alone),
          cmocka_unit_test(a_precompiled_include_comes_before_all_but_comments),
          cmocka_unit_test(no_worker_waits_while_there_is_a_step_to_take),
          cmocka_unit_test(a_rejected_program_has_no_runs))
