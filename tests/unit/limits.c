/* The front end's limits: deep or huge input is compiled, or refused with a located error. */
#include "tests/harness/harness.h"

#include "support/buffer.h"

/* The source `start`, `opening` `count` times, `middle`, `closing` as often, and `end`. In
 * `opening`, `%1$d` is the repetition's number and `%2$d` the one after it. */
typedef struct Nest {
    const char *start, *opening, *middle, *closing, *end;
    int count;
} Nest;

static Outcome compile(Nest nest)
{
    Buffer source = {0};
    buffer_string(&source, nest.start);
    for (int i = 0; i < nest.count; i++)
        buffer_format(&source, nest.opening, i, i + 1);
    buffer_string(&source, nest.middle);
    for (int i = 0; i < nest.count; i++)
        buffer_string(&source, nest.closing);
    buffer_string(&source, nest.end);
    write_temporary("nest.c", buffer_text(&source));
    buffer_free(&source);
    return run_command(
        COMMAND(minicc_path(), "-Wall", "-fsyntax-only", "-fno-diagnostics-show-caret", "nest.c"));
}

static void expect_refusal(Nest nest, const char *message)
{
    Outcome outcome = compile(nest);
    cr_expect(outcome.status == 1 && starts_with(outcome.errors, "nest.c:1:") &&
                  strstr(outcome.errors, message),
              "repeating '%s' gave status %d and: %s", nest.opening, outcome.status,
              outcome.errors);
}

Test(limits, deep_code_compiles)
{
    static const Nest nests[] = {
        {"int f(int x) { return ", "(", "x", ")", "; }", 50000},
        {"int f(int x) { return ", "x + ", "x", "", "; }", 50000},
        {"int f(int x) { return ", "x ? 1 : ", "x", "", "; }", 20000},
        {"void f(int x) ", "{", "x++;", "}", "", 50000},
        {"int f(int x) { ", "if (x == %1$d) x++; else ", "x--;", "", "return x; }", 20000},
        {"int x = ", "1 + ", "1", "", ";", 200000},
        {"int ", "*", "p", "", ";", 1000},
        {"struct { int a, b; } t[] = {[0 ... 50000] = {1, 2}, ", "[%1$d] = {3}, ", "", "", "};",
         50000},
    };
    for (size_t i = 0; i < COUNT_OF(nests); i++) {
        Outcome outcome = compile(nests[i]);
        cr_expect(outcome.status == 0, "repeating '%s' gave: %s", nests[i].opening, outcome.errors);
    }
}

Test(limits, nesting)
{
    expect_refusal((Nest){"int x = ", "(", "", "", "", 1000000}, "nested too deeply");
    expect_refusal((Nest){"void f(void) ", "{", "", "", "", 1000000}, "nested too deeply");
    expect_refusal((Nest){"int f(int x) { return ", "x + ", "x", "", "; }", 100000},
                   "more than 60000 levels");
}

Test(limits, types)
{
    expect_refusal((Nest){"int ", "*", "p", "", ";", 1001}, "more than 1000 levels");
    expect_refusal((Nest){"", "struct {", "int x;", "} a;", "", 2000}, "more than 1000 levels");
    expect_refusal(
        (Nest){"typedef int T0; ", "typedef void (*T%2$d)(T%1$d, T%1$d); ", "", "", "", 60},
        "more than 500000 parts");
}

Test(limits, objects)
{
    expect_refusal((Nest){"char a", "[2]", "", "", ";", 63}, "too large");
    expect_refusal((Nest){"char a[] = {[0 ... 1", "0", "", "", "] = 1};", 9},
                   "more than 16777216 values");
}
