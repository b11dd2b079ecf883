/* The text form of the IR: what is printed reads back, and mistakes get a located message. */
#include "tests/harness/harness.h"

static Outcome reprint(const char *text)
{
    write_temporary("input.ir", text);
    return run_command(COMMAND(minicc_path(), "--passes=", "--emit-ir", "input.ir"));
}

/* Reading names the values, so the text is settled from the second printing on. */
Test(ir_text, reads_back)
{
    const char *source = write_temporary(
        "all.c", "__asm__(\".globl marker\");\n"
                 "struct Bits { int low : 3; _Complex float pair; } __attribute__((aligned(32)));\n"
                 "typedef long Lane __attribute__((vector_size(8)));\n"
                 "int named __asm__(\"odd$name\") __attribute__((section(\".mine\"))) = 1;\n"
                 "extern int other __attribute__((alias(\"odd$name\")));\n"
                 "int *after = &named + 1;\n"
                 "_Complex double take(struct Bits bits, Lane lane, ...);\n"
                 "int setjmp(void *);\n"
                 "__attribute__((constructor(200))) void start(void) { setjmp(after); }\n"
                 "long double run(struct Bits bits, Lane lane, int choice) {\n"
                 "    static int distance[] = {&&second - &&first};\n"
                 "    register long in __asm__(\"r8\") = distance[0];\n"
                 "    __asm__(\"\" : \"=&r\"(choice), \"+m\"(named) : \"r\"(in) : \"cc\");\n"
                 "    switch (choice) { case 1 ... 4: goto *(&&first + in); }\n"
                 "first: take(bits, lane, bits);\n"
                 "second:\n"
                 "#pragma omp parallel\n"
                 "    __atomic_fetch_add(&named, 1, __ATOMIC_ACQUIRE);\n"
                 "    return 1.5L;\n"
                 "}\n");
    Outcome first = run_successfully(
        COMMAND(minicc_path(), "--target=x86_64", "-fopenmp", "--passes=", "--emit-ir", source));
    Outcome second = reprint(first.output);
    cr_assert_eq(second.status, 0, "%s", second.errors);
    cr_assert_str_eq(reprint(second.output).output, second.output);
    static const char *const pieces[] = {
        "asm \".globl marker\"",
        "@\"odd$name\"",
        " section \".mine\"",
        " alias @",
        " minus @",
        " priorities 200 0",
        " calls_returns_twice",
        " member_align 4",
        " complex",
        " gaps",
        " bits",
        " one_lane",
        " unnamed",
        " early",
        " variable \"r8\"",
        " clobber \"cc\"",
        " if 1 to 4",
        " as parallel",
        " acquire",
        "f80 0x3fffc000000000000000",
    };
    for (size_t index = 0; index < COUNT_OF(pieces); index++)
        cr_expect(strstr(second.output, pieces[index]), "'%s' is lost", pieces[index]);
}

typedef struct Mistake {
    const char *text, *message;
} Mistake;

static void expect_refusal(const char *text, const char *message)
{
    Outcome outcome = reprint(text);
    cr_expect(outcome.status == 1 && starts_with(outcome.errors, "input.ir:") &&
                  strstr(outcome.errors, message),
              "%s\ngave status %d and: %s", text, outcome.status, outcome.errors);
}

Test(ir_text, refuses_bad_declarations)
{
    static const Mistake mistakes[] = {
        {"thing @x", "expected 'func'"},
        {"data @x defined\ndata @x defined", "defined twice"},
        {"data @x size 1 bytes \"ab\"", "more bytes than"},
        {"data @x size 1 bytes \"a", "does not end"},
        {"data @x size -1", "out of range"},
        {"data @x size", "expected a number"},
        {"data @x align 3", "power of two"},
        {"data @x size 1 more", "end of the line"},
        {"func @f(%x: word) {", "expected a type"},
    };
    for (size_t index = 0; index < COUNT_OF(mistakes); index++)
        expect_refusal(mistakes[index].text, mistakes[index].message);
}

Test(ir_text, refuses_bad_bodies)
{
    static const Mistake mistakes[] = {
        {"%x = add %x, 1\nret", "defined twice"},
        {"store %p, %y\nret", "never defined"},
        {"jump nowhere", "empty or never defined"},
        {"%y = frobnicate %x\nret", "expected an instruction"},
        {"store %p, 1\nret", "constant with its type"},
        {"%y = load i32 %p alias thing\nret", "alias class"},
        {"jump next\nnext:\n%y = phi i32 [next: 1]\nret", "for no edge"},
        /* The verifier's. */
        {"%y = add %x, 1", "no terminator"},
        {"ret\nret", "terminator is not last"},
        {"jump entry", "entry has a predecessor"},
        {"%c = eq %x, 0\nbranch %c, next\nnext:\nret", "number of successors"},
        {"indirect_jump %p, next\nnext:\nret", "has no label"},
        {"%y = add i32 %x\nret", "number of operands"},
        {"%y = add i32 %x, %p\nret", "types are wrong"},
        {"%y = sext i8 %x\nret", "types are wrong"},
        {"ret %x", "types are wrong"},
        {"%y = add i32 %z, 1\n%z = add %x, 1\nret", "does not dominate"},
        {"%y = result i32 %x index 0\nret", "does not follow"},
        {"jump next\nnext:\n%y = add %x, 1\n%z = phi i32 [entry: 1]\nret", "phi follows"},
    };
    for (size_t index = 0; index < COUNT_OF(mistakes); index++)
        expect_refusal(
            text_of("func @f(%%x: i32, %%p: ptr) {\nentry:\n%s\n}\n", mistakes[index].text),
            mistakes[index].message);
}
