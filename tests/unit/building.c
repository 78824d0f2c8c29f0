/* Reading source code. */
#include "unit.h"

#include "judge/languages/languages.h"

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
        const struct pch_include *include =
            language_pch_include(languages_for_name(&languages, "a.cpp"), span_of(rows[i][0]));
        assert_string_equal(include ? include->line : "", rows[i][1]);
    }
    languages_free(&languages);
}

RUN_TESTS(cmocka_unit_test(entry_points_are_found_in_code_alone),
          cmocka_unit_test(a_precompiled_include_comes_before_all_but_comments))
