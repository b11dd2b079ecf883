/* -flto: what must be merged, and what must keep its meaning. */
#include "tests/harness/harness.h"

#include <stdio.h>
#include <unistd.h>

static const char *target_flag(int target)
{
    return text_of("--target=%s", target_names[target]);
}

static Command minicc_with(int target, const char *words)
{
    Command command = COMMAND(minicc_path(), target_flag(target), "--verify-each");
    add_words(&command, words);
    return command;
}

static void compile(int target, const char *name, const char *flags, const char *source)
{
    write_temporary(name, source);
    run_successfully(minicc_with(target, text_of("-c -O2 %s %s", flags, name)));
}

/* Links, checks what the program prints, and returns the link's messages. */
static const char *expect_program(int target, const char *inputs, const char *expected)
{
    Outcome link =
        run_successfully(minicc_with(target, text_of("-Rpass=lto -Rpass-missed=lto %s", inputs)));
    Outcome run =
        run_successfully(command_on_target(target_names[target], temporary_path("a.out")));
    cr_expect_str_eq(run.output, expected, "%s: printed %s", inputs, run.output);
    return link.errors;
}

static bool program_has_symbol(const char *name)
{
    return strstr(run_successfully(COMMAND("nm", "a.out")).output, text_of(" %s\n", name));
}

static void make_archive(const char *flags, const char *members)
{
    unlink(temporary_path("libparts.a"));
    Command command = COMMAND("ar", flags, "libparts.a");
    add_words(&command, members);
    run_successfully(command);
}

Test(lto, calls_are_inlined_across_files_and_archives)
{
    for (int target = 0; target < TARGET_COUNT; target++) {
        compile(target, "main.mc", "-flto -g",
                "int twice(int); int main(int n, char **v) { printf(\"%d\", twice(n)); }");
        compile(target, "a_member_with_a_long_name.c", "-flto",
                "int twice(int x) { return 2 * x; } int unused(void) { return 1; }");
        expect_program(target, "main.o a_member_with_a_long_name.o", "2");
        cr_expect(!program_has_symbol("twice") && !program_has_symbol("unused"));
        expect_program(target, "-fno-lto main.o a_member_with_a_long_name.o", "2");
        cr_expect(program_has_symbol("twice"));
        for (int is_thin = 0; is_thin <= 1; is_thin++) {
            make_archive(is_thin ? "rcT" : "rc", "a_member_with_a_long_name.o");
            expect_program(target, is_thin ? "main.o -L. -lparts" : "-static main.o libparts.a",
                           "2");
            cr_expect_not(program_has_symbol("twice"));
        }
        run_successfully(COMMAND(gcc_for(target_names[target]), "main.o", "libparts.a"));
    }
}

Test(lto, weak_common_and_static_symbols_resolve_as_in_a_linker)
{
    for (int target = 0; target < TARGET_COUNT; target++) {
        compile(target, "first.c", "",
                "__attribute__((weak)) int early(void) { return 1; } int late(void) { return 2; }");
        compile(target, "main.mc", "-flto -fcommon",
                "__attribute__((weak)) int early(void) { return 0; }\n"
                "__attribute__((weak)) int late(void) { return 0; }\n"
                "__attribute__((weak)) int merged(void) { return 0; }\n"
                "__attribute__((weak)) int absent(void);\n"
                "int shared[1], given, other(void); static int count = 5;\n"
                "int main(void) { int n = other(); printf(\"%d%d%d%d%d%d%d%d\", early(), late(),"
                " merged(), shared[0], count++, n, given, !absent); }");
        compile(target, "other.c", "-flto -fcommon",
                "int shared[100], given = 7; static int count = 6;\n"
                "static int three(void) { return 3; } int merged(void) "
                "__attribute__((alias(\"three\")));\n"
                "int other(void) { for (int i = 0; i < 100; i++) shared[i] = 4; return count++; }");
        expect_program(target, "first.o main.o other.o", "12345671");
    }
}

Test(lto, what_the_outside_names_stays)
{
    for (int target = 0; target < TARGET_COUNT; target++) {
        compile(target, "foreign.c", "", "int inner(void); int foreign(void) { return inner(); }");
        compile(
            target, "main.mc", "-flto",
            "#include <dlfcn.h>\nint foreign(void), in_assembly, by_option;\n"
            "int inner(void) { return 4; } int exported(void) { return 2; }\n"
            "int main(void) { __asm__(\".pushsection .data\\n.quad in_assembly\\n.popsection\");\n"
            "printf(\"%d%d\", foreign(), dlsym(0, \"exported\") != 0); }");
        expect_program(target, "main.o foreign.o -rdynamic", "41");
        expect_program(target, "main.o foreign.o -u by_option", "40");
        cr_expect(program_has_symbol("by_option") && !program_has_symbol("exported"));
    }
}

Test(lto, whole_archives_and_wrappers)
{
    for (int target = 0; target < TARGET_COUNT; target++) {
        compile(
            target, "main.mc", "-flto",
            "int get(void), __real_get(void); int __wrap_get(void) { return __real_get() + 1; }\n"
            "int main(void) { printf(\"%d\", get()); }");
        compile(target, "get.c", "-flto", "int get(void) { return 1; }");
        compile(target, "a.mc", "-flto",
                "int a; __attribute__((constructor(101))) void one(void) { putchar('a'); }");
        compile(target, "b.mc", "",
                "int b; __attribute__((constructor(102))) void two(void) { putchar('b'); }");
        make_archive("rc", "a.o b.o");
        const char *messages = expect_program(
            target, "main.o get.o -Wl,--wrap=get,--whole-archive libparts.a -Wl,--no-whole-archive",
            "ab2");
        cr_expect(strstr(messages, "a.o is merged") && strstr(messages, "get.o is not merged"),
                  "%s", messages);
    }
}

Test(lto, members_that_share_a_name_are_linked_once)
{
    compile(0, "main.mc", "-flto", "int main(void) { putchar('m'); }");
    compile(0, "a.mc", "", "__attribute__((constructor)) void a(void) { putchar('a'); }");
    run_successfully(COMMAND("ar", "qc", "twins.a", "a.o"));
    compile(0, "a.mc", "", "__attribute__((constructor)) void b(void) { putchar('b'); }");
    run_successfully(COMMAND("ar", "qc", "twins.a", "a.o"));
    expect_program(0, "main.o -Wl,--whole-archive twins.a -Wl,--no-whole-archive", "abm");
}

Test(lto, a_member_matters_after_its_caller_is_gone)
{
    compile(0, "main.mc", "-flto",
            "int is_on, first(void), second(void), third(void); extern int __start_table[];\n"
            "__attribute__((weak)) int hook(void) { return 0; }\n"
            "int main(void) { if (is_on) return first() + second() + third();\n"
            "                 printf(\"%d%d\", *__start_table, hook()); }");
    compile(0, "a.c", "",
            "__attribute__((used, section(\"table\"))) static int entry = 1;\n"
            "int first(void) { return 0; }");
    compile(0, "b.c", "", "int second(void) { return 0; } int hook(void) { return 2; }");
    compile(0, "c.mc", "",
            "int third(void) { return 0; }\n"
            "__attribute__((constructor)) static void start(void) { putchar('c'); }");
    make_archive("rc", "a.o b.o c.o");
    expect_program(0, "main.o libparts.a", "c12");
    expect_program(0, "-static main.o libparts.a", "c12");
}

Test(lto, a_kept_member_is_not_replaced_from_an_earlier_archive)
{
    compile(0, "main.mc", "-flto",
            "int is_on, first(void); int main(void) { return is_on ? first() : 0; }");
    compile(0, "early.c", "", "int second(void) { return 0; }");
    run_successfully(COMMAND("ar", "rc", "early.a", "early.o"));
    compile(0, "a.c", "", "int second(void); int first(void) { return second(); }");
    compile(0, "b.mc", "",
            "int second(void) { return 0; }\n"
            "__attribute__((constructor)) static void start(void) { putchar('b'); }");
    make_archive("rc", "a.o b.o");
    expect_program(0, "main.o early.a libparts.a", "b");
}

Test(lto, constructors_of_earlier_objects_run_first)
{
    compile(0, "a.mc", "", "__attribute__((constructor)) void a(void) { putchar('a'); }");
    compile(0, "main.mc", "-flto",
            "__attribute__((constructor)) void b(void) { putchar('b'); } int main(void) {}");
    expect_program(0, "-Wl,-O1 a.o main.o", "ab");
    expect_program(0, "main.o a.o", "ba");
}

Test(lto, constructors_and_aliases_keep_their_code)
{
    compile(0, "main.mc", "-flto",
            "__attribute__((constructor)) static void one(void) { putchar('1'); }\n"
            "__attribute__((constructor)) void two(void) { putchar('2'); }\n"
            "int hook(void) { return 0; } int original(void);\n"
            "int main(void) { printf(\"%d\", original()); }");
    compile(0, "later.mc", "-flto",
            "__attribute__((constructor)) void three(void) { putchar('3'); }");
    compile(0, "weak.c", "-flto",
            "__attribute__((weak)) int hook(void) { return 4; }\n"
            "int original(void) __attribute__((alias(\"hook\")));");
    expect_program(0, "main.o later.o weak.o", "1234");
}

Test(lto, a_shared_library_keeps_its_exports)
{
    for (int target = 0; target < TARGET_COUNT; target++) {
        compile(target, "api.c", "-flto -fPIC",
                "int helper(void); int api(void) { return helper(); }");
        compile(target, "helper.c", "-flto -fPIC -fvisibility=hidden",
                "int helper(void) { return 9; }");
        run_successfully(minicc_with(target, "-shared api.o helper.o -o libapi.so"));
        cr_expect_null(strstr(run_successfully(COMMAND("nm", "libapi.so")).output, " helper\n"));
        compile(target, "main.mc", "-flto",
                "int api(void); int main(void) { printf(\"%d\", api()); }");
        expect_program(target, "main.o libapi.so -Wl,-rpath,$ORIGIN", "9");
    }
}

Test(lto, each_file_keeps_its_flags)
{
    compile(0, "wraps.c", "-flto -fwrapv", "int grows(int x) { return x + 1 > x; }");
    compile(0, "vector.c", "-flto -march=x86-64-v3", "int rare(int x) { return ~x & 5; }");
    compile(
        0, "main.mc", "-flto",
        "int grows(int); int main(int n, char **v) { printf(\"%d\", grows(INT_MAX - 1 + n)); }");
    cr_expect(strstr(expect_program(0, "main.o wraps.o vector.o", "0"), "vector.o is not merged"));
}

Test(lto, protections_apply_to_the_merged_program)
{
    compile(0, "main.c", "-flto -fcf-protection", "int main(void) { return 0; }");
    cr_expect(strstr(expect_program(0, "main.o", ""), "main.o is merged"));
    cr_expect(strstr(run_successfully(COMMAND("objdump", "--disassemble=main", "a.out")).output,
                     "endbr64"));
}

Test(lto, objects_that_only_the_linker_is_told_of)
{
    compile(0, "main.mc", "-flto", "int get(void); int main(void) { printf(\"%d\", get()); }");
    compile(0, "get.c", "-fsanitize=cfi-icall", "int get(void) { return 1; }");
    write_temporary("objects", "main.o");
    const char *messages = expect_program(0, "-Wl,@objects get.o -Wl,--fatal-warnings", "1");
    cr_expect(strstr(messages, "main.o is not merged") && strstr(messages, "get.o is merged"));
}

Test(lto, combined_objects_link_as_machine_code)
{
    compile(0, "main.mc", "-flto", "int get(void); int main(void) { printf(\"%d\", get()); }");
    for (int has_ir = 0; has_ir <= 1; has_ir++) {
        compile(0, "get.c", has_ir ? "-flto" : "", "int get(void) { return 1; }");
        run_successfully(minicc_with(0, "-r main.o get.o -o both.o"));
        expect_program(0, "-flto both.o", "1");
    }
}

/* Users keep objects, so these files must never be written again. They have no working machine
 * code: the program can only come from their IR. */
Test(lto, the_ir_of_the_first_release_still_links)
{
    const char *expected = read_file(source_path("tests/unit/inputs/released.expected"));
    for (int target = 0; target < TARGET_COUNT; target++) {
        const char *path = text_of("tests/unit/inputs/released-%s.s", target_names[target]);
        compile(target, "released.s", "", read_file(source_path(path)));
        expect_program(target, "released.o", expected);
    }
}

/* Overwrites the first `old` in the file with `replacement`. */
static void patch_file(const char *name, const char *old, const char *replacement)
{
    char bytes[1 << 16];
    FILE *file = fopen(temporary_path(name), "r+");
    const char *place = memmem(bytes, fread(bytes, 1, sizeof bytes, file), old, strlen(old));
    cr_assert(place && fseek(file, place - bytes, SEEK_SET) == 0);
    fputs(replacement, file);
    fclose(file);
}

Test(lto, unknown_versions_fall_back_and_damage_is_an_error)
{
    const char *source = "int main(void) { puts(\"ran\"); }";
    compile(0, "main.mc", "-flto", source);
    patch_file("main.o", "minicc-ir ", "minicc-ir 0");
    cr_expect(strstr(expect_program(0, "main.o", "ran\n"),
                     "warning: main.o: its IR is from another version"));

    compile(0, "main.mc", "-flto", source);
    patch_file("main.o", "call", "tall");
    Outcome outcome = run_command(minicc_with(0, "main.o -o damaged"));
    cr_expect(outcome.status == 1 && strstr(outcome.errors, "main.o: its IR is damaged"));
    cr_expect_not(file_exists(temporary_path("damaged")));
}

Test(lto, fast_math_in_one_file_leaves_errno_to_the_others)
{
    compile(0, "fast.c", "-flto -ffast-math",
            "#include <math.h>\n"
            "double fast(double x) { return log(x); }");
    compile(0, "main.c", "-flto",
            "#include <errno.h>\n"
            "#include <math.h>\n"
            "#include <stdio.h>\n"
            "volatile double number = -1;\n"
            "int main(void) {\n"
            "    errno = 0;\n"
            "    number = log(number);\n"
            "    printf(\"%d\", errno == EDOM);\n"
            "}");
    expect_program(0, "fast.o main.o -lm", "1");
}

Test(lto, an_inline_definition_serves_only_its_own_file)
{
    compile(0, "external.c", "", "int which(void) { return 2; }");
    compile(0, "inline.c", "-flto",
            "inline int which(void) { return 1; } int (*pointer)(void) = which;");
    compile(0, "main.mc", "-flto", "int which(void); int main(void) { printf(\"%d\", which()); }");
    expect_program(0, "inline.o main.o external.o", "2");
    expect_program(0, "main.o inline.o external.o", "2");
}

Test(lto, a_function_keeps_its_checked_type_whoever_defines_it)
{
    compile(0, "foreign.c", "", "int hook(void) { return 2; }");
    compile(0, "unchecked.c", "-flto", "int plain(void) { return 3; }");
    compile(0, "main.mc", "-fsanitize=cfi-icall",
            "__attribute__((weak)) int hook(void) { return 1; } int plain(void);\n"
            "int (*volatile first)(void) = hook, (*volatile second)(void) = plain;\n"
            "int main(void) { printf(\"%d%d\", first(), second()); }");
    expect_program(0, "-fsanitize=cfi-icall foreign.o main.o unchecked.o", "23");
}

Test(lto, loose_floats_from_another_file_keep_their_bits_on_any_threads)
{
    for (int target = 0; target < TARGET_COUNT; target++) {
        compile(target, "dot.c", "-flto -ffast-math",
                "float dot(int n, const float *row, const float *x) {\n"
                "    float sum = 0;\n"
                "    for (int k = 0; k < n; k++) sum += row[k] * x[k];\n"
                "    return sum;\n"
                "}");
        compile(target, "main.mc", "-flto",
                "#include <omp.h>\n"
                "float dot(int, const float *, const float *);\n"
                "float cells[1001 * 203], x[1001], out[6][203];\n"
                "int main(int count, char **words) {\n"
                "    for (int i = 0; i < 1001 * 203; i++) cells[i] = x[i / 203] = i % 101 / 7.f;\n"
                "    for (int threads = 1; threads < 6; threads++) {\n"
                "        omp_set_num_threads(threads);\n"
                "        parallel for (int i = 0; i < 203; i++)\n"
                "            out[threads][i] = dot(1000 + count, cells + i * 1001, x);\n"
                "        printf(\"%d\", !memcmp(out[1], out[threads], sizeof *out));\n"
                "    }\n"
                "}");
        expect_program(target, "-O2 main.o dot.o", "11111");
    }
}
