/* The switches around the passes, and the inliner's bound on depth. */
#include "support/buffer.h"
#include "tests/harness/harness.h"

static Outcome optimize(const char *source, const char *flag)
{
    const char *path = write_temporary("input.c", source);
    return run_successfully(COMMAND(minicc_path(), "-O2", "--emit-ir", flag, path));
}

static const char doubling[] = "int twice(int x) { return x * 2; }\n";

Test(pipeline, bisecting_stops_after_the_last_run)
{
    Outcome outcome = optimize(doubling, "--opt-bisect=1");
    cr_expect(strstr(outcome.errors, "run 1, the last, is promote on twice"), "%s", outcome.errors);
    cr_expect(!strstr(outcome.output, "slot") && strstr(outcome.output, "mul"));
    cr_expect(strstr(optimize(doubling, "--opt-bisect=2").output, "shl"));
}

Test(pipeline, prints_after_the_named_pass)
{
    const char *dump = optimize(doubling, "--print-after=fold").errors;
    cr_expect(starts_with(dump, "; after fold\nfunc @twice"), "%s", dump);
    cr_expect(!strstr(dump, "; after gvn"));
    cr_expect(strstr(optimize(doubling, "--print-after=all").errors, "; after gvn"));
}

/* Each level would otherwise repeat the origins of all those below it. */
Test(pipeline, inlines_a_long_chain_in_parts)
{
    enum { LENGTH = 100 };
    Buffer source = {0};
    buffer_string(&source, "int base; static int f0(int x) { return x + base; }\n");
    for (int level = 1; level <= LENGTH; level++)
        buffer_format(&source, "static int f%d(int x) { return f%d(x); }\n", level, level - 1);
    buffer_format(&source, "int top(int x) { return f%d(x); }\n", LENGTH);
    Outcome outcome = optimize(buffer_text(&source), "-Rpass-missed=inline");
    cr_expect(strstr(outcome.errors, "'f64' not inlined: too many calls are nested in it"));
    cr_expect(!strstr(outcome.output, "@f65"));
    buffer_free(&source);
}

/* Above some size, a function is rebuilt between passes, and every analysis with it. */
Test(pipeline, a_huge_function_computes_what_it_does_under_gcc)
{
    enum { STATEMENTS = 2500 };
    Buffer source = {0};
    buffer_string(&source, "int printf(const char *, ...); unsigned cells[16];\n"
                           "int main(int count, char **words) { unsigned a = count, b = 0;\n");
    for (int step = 0; step < STATEMENTS; step++) {
        buffer_format(&source, "a = a * 3 + cells[%d]; if (a & %d) b ^= a;\n", step % 13, step + 1);
        if (step % 50 == 0)
            buffer_string(&source, "for (int i = 0; i < count + 9; i++) cells[i] += b >> i;\n");
    }
    buffer_string(&source, "printf(\"%u %u\\n\", a, b); }\n");
    write_temporary("huge.c", buffer_text(&source));
    buffer_free(&source);

    run_successfully(COMMAND("gcc", "huge.c", "-o", "oracle"));
    const char *expected = run_successfully(COMMAND("./oracle")).output;
    for (int index = 0; index < TARGET_COUNT; index++) {
        const char *target = target_names[index];
        run_successfully(COMMAND(minicc_path(), text_of("--target=%s", target), "-O2", "-g",
                                 "--verify-each", "huge.c", "-o", "huge"));
        cr_expect_str_eq(run_successfully(command_on_target(target, "./huge")).output, expected);
    }
}
