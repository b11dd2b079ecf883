/* What options mean together, as the predefined macros and the IR show it. */
#include "middle/pass.h"
#include "tests/harness/harness.h"

static Outcome run_with(const char *flags, const char *source)
{
    Command command = COMMAND(minicc_path(), "-xc", "-");
    add_words(&command, flags);
    command.input = source;
    return run_command(command);
}

typedef struct Effect {
    const char *flags, *text;
    bool is_present;
} Effect;

static void expect_effects(const char *goal, const char *source, const Effect *effects,
                           size_t count)
{
    for (const Effect *effect = effects; effect < effects + count; effect++) {
        Outcome outcome = run_with(text_of("%s %s", goal, effect->flags), source);
        cr_expect(!outcome.status && !!strstr(outcome.output, effect->text) == effect->is_present,
                  "'%s' under %s: %s", effect->text, effect->flags, outcome.errors);
    }
}

Test(options, macros_tell_of_them)
{
    static const Effect effects[] = {
        {"-Ofast", "__FAST_MATH__", true},
        {"-Ofast -O2", "__FAST_MATH__", false},
        {"-fno-fast-math -Ofast", "__FAST_MATH__", false},
        {"-ffast-math -O2", "__NO_MATH_ERRNO__", true},
        {"-ffast-math -fno-finite-math-only", "__FAST_MATH__", false},
        {"-fsigned-zeros -ffast-math", "__FAST_MATH__", true},
        {"-Os", "__OPTIMIZE_SIZE__", true},
        {"-Og", "__OPTIMIZE__", true},
        {"-ansi", "__STDC_VERSION__", false},
        {"-ffreestanding", "__STDC_HOSTED__ 0", true},
        {"-fcf-protection", "__CET__ 3", true},
        {"-fcf-protection -fcf-protection=return", "__CET__ 2", true},
        {"-fcf-protection -fcf-protection=none", "__CET__", false},
        {"--target=aarch64 -mbranch-protection=standard", "__ARM_FEATURE_BTI_DEFAULT 1", true},
        {"--target=aarch64 -mbranch-protection=bti", "__ARM_FEATURE_PAC_DEFAULT", false},
        {"-fexceptions", "__EXCEPTIONS", false},
        {"-DNAME -UNAME", "#define NAME", false},
        {"-Wp,-DA=1,-DB=2", "#define B 2", true},
        {"-Wp,-DNAME -UNAME", "#define NAME", true},
        {"-Xpreprocessor -D -Xpreprocessor NAME", "#define NAME", true},
        {"-Xpreprocessor -DA=1,2", "#define A 1,2", true},
        {"-undef", "__linux__", false},
    };
    expect_effects("-E -dM", "", effects, COUNT_OF(effects));
}

Test(options, permissions_reach_the_ir)
{
    static const Effect effects[] = {
        {"-ffast-math", "contract", true},
        {"-ffp-contract=off -ffast-math", "contract", false},
        {"-ffp-contract=fast", "contract", true},
        {"-fstrict-overflow", "nsw", true},
        {"-fno-strict-overflow", "nsw", false},
    };
    expect_effects("--emit-ir", "double f(double x, int n) { return x * x + (n + 1); }", effects,
                   COUNT_OF(effects));
}

/* No row of the option table may swallow a pass's name. */
Test(options, every_optional_pass_can_be_turned_off)
{
    for (const Pass *pass = pass_table + 1; pass < pass_table + PASS_COUNT; pass++) {
        Outcome outcome = run_with(text_of("-O3 -flto -S -o - -fno-%s", pass->name), "");
        if (pass->is_optional)
            cr_expect(strstr(outcome.output, text_of("\\000%s\\000", pass->name)), "%s",
                      pass->name);
        else
            cr_expect(strstr(outcome.errors, "cannot be turned off"), "%s", pass->name);
    }
    cr_expect(strstr(run_with("-fno-inlime", "").errors, "did you mean '-fno-inline'?"));
}

Test(options, the_flags_of_distributions_build_a_program)
{
    static const char common[] =
        "-g -O2 -flto=auto -ffat-lto-objects -ffile-prefix-map=/build=. -pipe -Wall -Wformat "
        "-Werror=format-security -Wdate-time -Wp,-U_FORTIFY_SOURCE,-D_FORTIFY_SOURCE=3 "
        "-fexceptions "
        "-grecord-gcc-switches -fstack-protector-strong -fstack-clash-protection "
        "-fasynchronous-unwind-tables -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer "
        "-Wl,-z,relro -Wl,-z,now -Wl,--as-needed -Wl,--build-id=sha1 --run";
    static const char *const particular[] = {
        "--target=x86_64 -m64 -march=x86-64 -mtune=generic -fcf-protection",
        "--target=aarch64 -mbranch-protection=standard"};
    static const char source[] =
        "#include <pthread.h>\n#include <stdio.h>\n#include <string.h>\n"
        "static void say(void *text) { puts(text); }\n"
        "int main(int count, char **words) { char text[8]; strcpy(text, count > 1 ? *words : "
        "\"ok\");"
        "pthread_cleanup_push(say, text); pthread_exit(0); pthread_cleanup_pop(0); }";
    for (size_t i = 0; i < COUNT_OF(particular); i++) {
        Outcome outcome = run_with(text_of("%s %s", common, particular[i]), source);
        cr_expect_str_eq(outcome.output, "ok\n", "%s", outcome.errors);
    }
}

Test(options, the_clock_can_be_set)
{
    Command command = COMMAND(minicc_path(), "-E", "-P", "-");
    command.input = "__DATE__ __TIME__ __TIMESTAMP__";
    vector_push(test_arena(), &command.environment, "SOURCE_DATE_EPOCH=90061");
    cr_expect_str_eq(run_successfully(command).output,
                     "\"Jan  2 1970\" \"01:01:01\" \"Fri Jan  2 01:01:01 1970\"\n");
}

Test(options, looking_inside)
{
    static const char source[] = "int f(int x) { return x; }";
    cr_expect(strstr(run_with("-O2 -S -o - -ftime-report", source).errors, "front end"));
    cr_expect(strstr(run_with("-O2 -S -o - --print-after=promote", source).errors, "@f"));
    cr_expect(strstr(run_with("-S --print-after=absent", source).errors, "no pass 'absent'"));
    cr_expect(strstr(run_with("-O2 --emit-ir --opt-bisect=0", source).output, "load"));
    cr_expect(strstr(run_with("-S -Rpass=(", source).errors, "no regular expression"));
}
