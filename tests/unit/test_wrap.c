/* Where the full screen breaks its lines. */
#include <stdio.h>

#include "common/base/memory.h"
#include "common/base/system.h"
#include "common/text/wrap.h"
#include "tests/support/check.h"

TEST(a_line_breaks_where_a_reader_expects)
{
    static const struct {
        const char *text;
        int width;
        const char *first_line;
    } cases[] = {
        {"all of it", 9, "all of it"},
        {"one\ntwo", 9, "one"},
        {"one two three", 7, "one two"},
        {"one two three", 12, "one two"},
        {"unbreakable", 6, "unbrea"},
        {"Ada Zoë", 6, "Ada"},
        {"Try 9 9 (i9) now", 6, "Try"},
        {"Try 9 9 (i9) now", 10, "Try"},
        {"电脑更想下", 7, "电脑更"},
        {"电脑更想下 9 9 (i9)。", 13, "电脑更想下"},
        {"下在 1 1 (a1)，看来", 14, "下在"},
        {"下在 1 1 (a1)，看来", 15, "下在 1 1 (a1)，"},
        {"电脑赢了：连成", 8, "电脑赢"},
        {"电脑（五级）", 6, "电脑"},
        {"：root 下在", 4, "："},
    };
    system_use_utf8();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text = cases[i].text;
        const int size = (int)(wrap_break(text, cases[i].width) - text);
        char line[64];
        (void)snprintf(line, sizeof line, "%.*s", size, text);
        assert_string_equal(line, cases[i].first_line);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_line_breaks_where_a_reader_expects)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
