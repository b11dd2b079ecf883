/* The command line: kinds of inputs and outputs, and what build systems rely on. */
#include "tests/harness/harness.h"

#include <unistd.h>

#define MINICC(...) COMMAND(minicc_path(), __VA_ARGS__)
#define expect_text(text, part) cr_expect(strstr(text, part), "no '%s' in:\n%s", part, text)

static const char hello[] = "#include <stdio.h>\nint main(void) { puts(\"hello\"); }\n";

static void expect_refusal(Command command, const char *message)
{
    Outcome outcome = run_command(command);
    cr_expect_eq(outcome.status, 1, "status %d for '%s'", outcome.status, message);
    expect_text(outcome.errors, message);
    cr_expect_not(file_exists(temporary_path("a.out")));
}

static void expect_output(const char *target, const char *program, const char *expected)
{
    Outcome outcome = run_successfully(command_on_target(target, temporary_path(program)));
    cr_expect_str_eq(outcome.output, expected);
}

Test(driver, mistakes_get_a_message)
{
    write_temporary("hello.c", hello);
    write_temporary("undefined.c", "int absent(void); int main(void) { return absent(); }");
    expect_refusal(MINICC("absent.c"), "absent.c: No such file or directory");
    expect_refusal(MINICC("-O2"), "no input files");
    expect_refusal(MINICC("hello.c", "-fopnmp"), "did you mean '-fopenmp'?");
    expect_refusal(MINICC("hello.c", "--traget=aarch64"), "did you mean '--target=aarch64'?");
    expect_refusal(MINICC("hello.c", "-o"), "missing FILE after '-o'");
    expect_refusal(MINICC("hello.c", "-std=c++17"), "unsupported value in '-std=c++17'");
    expect_refusal(MINICC("hello.c", "-fsanitize=address"),
                   "'-fsanitize=address' is not supported");
    expect_refusal(MINICC("hello.c", "--target=sparc"), "unknown target 'sparc'");
    expect_refusal(MINICC("hello.c", "undefined.c", "-c", "-o", "a.out"), "only one input");
    expect_refusal(MINICC("undefined.c"), "absent");
    expect_refusal(MINICC("hello.c", "-o", "./hello.c"), "would overwrite the input");
    expect_refusal(MINICC("-include", "hello.c", "undefined.c", "-E", "-o", "hello.c"),
                   "would overwrite an included file");
    cr_expect_str_eq(read_file(temporary_path("hello.c")), hello);
}

Test(driver, missing_tools_name_their_package)
{
    write_temporary("hello.c", hello);
    Command command = MINICC("--target=aarch64", "hello.c");
    vector_push(test_arena(), &command.environment, "PATH=/nonexistent");
    expect_refusal(command, "install the package binutils");
    write_temporary("empty.s", "");
    expect_refusal(MINICC("--sysroot=/nonexistent", "empty.s"), "install the package libc6-dev");
}

Test(driver, every_kind_of_input_links)
{
    write_temporary("main.mc", "int a(void), b(void), c(void); extern int d, e;\n"
                               "int main(void) { printf(\"%d\\n\", a() + b() + c() + d + e); }");
    write_temporary("a file.c", "int a(void) { return ONE; }");
    write_temporary("b.i",
                    "# 1 \"b.c\"\n#define b c\nint linux = 2; int b(void) { return linux; }");
    write_temporary("d.s", ".data\n.globl d\nd: .long 8\n");
    write_temporary("e.S", ".data\n.globl e\ne: .long 16 * ONE\n");
    write_temporary("arguments", "\xef\xbb\xbf'a file.c' \"-DONE=1\"\r\n@more");
    write_temporary("more", "b.i unused.h");
    write_temporary("unused.h", "");
    for (int i = 0; i < TARGET_COUNT; i++) {
        const char *target = text_of("--target=%s", target_names[i]);
        Command piped = MINICC(target, "-c", "-xc", "-", "-o", "c.o");
        piped.input = "int c(void) { return 4; }";
        run_successfully(piped);
        unlink(temporary_path("libc4.a"));
        run_successfully(COMMAND("ar", "rc", "libc4.a", "c.o"));
        run_successfully(MINICC(target, "main.mc", "@arguments", "d.s", "e.S", "-L.", "-lc4",
                                "-Wa,--noexecstack"));
        expect_output(target_names[i], "a.out", "31\n");
    }
}

Test(driver, every_kind_of_output_runs)
{
    static const char *const modes[] = {"-static", "-static-pie", "-no-pie", "-fuse-ld=gold", "-s"};
    write_temporary("hello.c", hello);
    write_temporary("library.c", "int count; int next(void) { return ++count; }");
    write_temporary("user.mc", "extern int count; int next(void);\n"
                               "int main(void) { count = 41; printf(\"%d\\n\", next()); }");
    for (int i = 0; i < TARGET_COUNT; i++) {
        const char *target = text_of("--target=%s", target_names[i]);
        for (size_t mode = 0; mode < COUNT_OF(modes); mode++) {
            run_successfully(MINICC(target, modes[mode], "hello.c"));
            expect_output(target_names[i], "a.out", "hello\n");
        }
        run_successfully(MINICC(target, "-shared", "-fPIC", "library.c", "-o", "libcount.so"));
        run_successfully(MINICC(target, "user.mc", "libcount.so", "-Wl,-rpath,$ORIGIN"));
        expect_output(target_names[i], "a.out", "42\n");
    }
}

Test(driver, run_passes_arguments_and_status)
{
    write_temporary("echo.mc",
                    "int main(int count, char **words) { puts(words[1]); return count; }");
    for (int i = 0; i < TARGET_COUNT; i++) {
        const char *target = text_of("--target=%s", target_names[i]);
        Outcome outcome = run_command(MINICC(target, "--run", "echo.mc", "--", "-o x", "@y"));
        cr_expect_eq(outcome.status, 3);
        cr_expect_str_eq(outcome.output, "-o x\n");
    }
}

Test(driver, the_program_name_picks_the_target)
{
    const char *name = temporary_path("aarch64-linux-gnu-minicc");
    cr_assert_eq(symlink(minicc_path(), name), 0);
    cr_expect_str_eq(run_successfully(COMMAND(name, "-dumpmachine")).output, "aarch64-linux-gnu\n");
}

Test(driver, dependency_files_follow_the_output)
{
    write_temporary("my $header.h", "");
    write_temporary("unit.c", "#include \"my $header.h\"\n#include <stddef.h>\nint x;");
    run_successfully(MINICC("-c", "-MMD", "unit.c", "-o", "other.o"));
    cr_expect_str_eq(read_file(temporary_path("other.d")), "other.o: unit.c my\\ $$header.h\n");
    run_successfully(MINICC("-c", "-Wp,-MD,rule", "unit.c"));
    expect_text(read_file(temporary_path("rule")), "stddef.h");
    cr_expect(file_exists(temporary_path("unit.o")));
}

Test(driver, the_linkers_rule_names_the_output)
{
    write_temporary("unit.c", "int main(void) {}");
    run_successfully(MINICC("unit.c", "-o", "program", "-Wl,--dependency-file=rule"));
    const char *rule = read_file(temporary_path("rule"));
    cr_expect(strncmp(rule, "program:", strlen("program:")) == 0, "%s", rule);
}

Test(driver, a_dry_run_makes_nothing)
{
    write_temporary("hello.c", hello);
    Outcome outcome = run_successfully(MINICC("-###", "hello.c", "-Xlinker", "two words"));
    expect_text(outcome.errors, " 'two words' ");
    cr_expect_not(file_exists(temporary_path("a.out")));
}

Test(driver, questions_are_answered)
{
    expect_text(run_successfully(MINICC("--version")).output, "options of GCC and of clang");
    expect_text(run_successfully(MINICC("--help")).output, "-f[no-]wrapv");
    expect_text(run_successfully(MINICC("--help=man")).output, ".B \\-shared\n");
    expect_text(run_successfully(MINICC("--list-passes")).output, "inline");
    expect_text(run_successfully(MINICC("-print-file-name=crti.o")).output, "/crti.o\n");
    expect_text(run_successfully(MINICC("-Wl,--version")).output, "GNU ld");
    cr_expect_not(file_exists(temporary_path("a.out")));
}

Test(driver, completion_knows_options_and_passes)
{
    write_temporary("completion", run_successfully(MINICC("--help=completion")).output);
    const char *script = ". ./completion; COMP_LINE='minicc -Rpass=prom'; COMP_POINT=99;"
                         "_minicc; echo \"${COMPREPLY[@]}\"";
    cr_expect_str_eq(run_successfully(COMMAND("bash", "-c", script)).output, "promote\n");
}

Test(driver, windows_files_compile)
{
    write_temporary("windows.mc", "\xef\xbb\xbf#define LINE \\\r\n __LINE__\r\n"
                                  "int main(void) { printf(\"%d\\n\", LINE); } // no newline");
    cr_expect_str_eq(run_successfully(MINICC("--run", "windows.mc")).output, "3\n");
}

Test(driver, colour_is_for_those_who_ask)
{
    write_temporary("bad.c", "#error stop");
    expect_text(run_command(MINICC("-fdiagnostics-color", "bad.c")).errors, "\033[1;31merror");
    cr_expect_null(strchr(run_command(MINICC("bad.c")).errors, '\033'));
}

Test(driver, the_explanation_keeps_source_as_text)
{
    write_temporary("page.c", "/* </script> */ static int one(void) { return 1; }\n"
                              "int main(void) { return one(); }\n");
    run_successfully(MINICC("-O2", "--explain=page.html", "page.c"));
    const char *page = read_file(temporary_path("page.html"));
    expect_text(page, "/* \\u003c/script> */");
    expect_text(page, "inlined into 'main'");
    expect_text(page, "\"pass\":\"front end\"");
    expect_text(page, "ret\",2]");
    cr_expect_not(file_exists(temporary_path("a.out")));
}

Test(driver, an_installed_tree_can_be_moved)
{
    const char *build =
        text_of("%.*s", (int)(base_name(minicc_path()) - minicc_path()), minicc_path());
    run_successfully(COMMAND("meson", "install", "-C", build, "--no-rebuild", "--destdir",
                             temporary_path("stage")));
    run_successfully(COMMAND("sh", "-ec", "bin=$(find stage -name bin); mv \"${bin%/bin}\"/* ."));
    write_temporary(
        "sum.mc",
        "int main(void) { long sum = 0; parallel for (int i = 0; i < 100000; i++) sum += i;"
        "printf(\"%ld\", sum); }");
    for (int i = 0; i < TARGET_COUNT; i++) {
        const char *compiler = temporary_path(text_of("bin/%s-linux-gnu-minicc", target_names[i]));
        cr_expect_str_eq(run_successfully(COMMAND(compiler, "--run", "sum.mc")).output,
                         "4999950000");
        expect_text(run_successfully(COMMAND(compiler, "-print-file-name=include")).output,
                    temporary_path("lib/minicc"));
    }
    cr_expect(file_exists(temporary_path("share/man/man1/minicc.1")));
}

Test(driver, a_lone_carriage_return_ends_a_line)
{
    const char *source = write_temporary("old.c", "// comment\r#define A \\\r 7\rA __LINE__\r");
    Outcome outcome = run_successfully(COMMAND(minicc_path(), "-E", "-P", source));
    cr_assert(strstr(outcome.output, "7 4"), "%s", outcome.output);
}

/* The linker records the names of its output, and of an object that names no source file. */
Test(driver, two_links_give_the_same_bytes)
{
    write_temporary("api.c", "int api(void) { return 1; }");
    write_temporary("data.s", ".data\nlocal: .long 1\n");
    write_temporary("versions", "V1 { api; };");
    Command link = MINICC("-g", "-shared", "-fPIC", "-flto", "api.c", "data.s", "-Wa,--noexecstack",
                          "-Wl,--version-script=versions", "-o", "libapi.so");
    run_successfully(link);
    run_successfully(COMMAND("mv", "libapi.so", "first"));
    run_successfully(link);
    run_successfully(COMMAND("cmp", "libapi.so", "first"));
}

Test(driver, odd_file_names_stay_text)
{
    const char *name = "a \"quoted\"\n.error 'name' $(of) \\ #mine.c";
    write_temporary(name, "#include <stdio.h>\nint main(void) { fputs(__FILE__, stdout); }");
    for (int i = 0; i < TARGET_COUNT; i++) {
        run_successfully(MINICC(text_of("--target=%s", target_names[i]), "-g", "-flto", "-MMD",
                                "-MF", "rule", name));
        expect_output(target_names[i], "a.out", name);
    }
    run_successfully(MINICC("-E", name, "-o", "text.i"));
    cr_expect_str_eq(run_successfully(MINICC("--run", "text.i")).output, name);
    expect_text(read_file(temporary_path("rule")),
                " a\\ \"quoted\"?.error\\ 'name'\\ $$(of)\\ \\\\\\ \\#mine.c\n");
}

Test(driver, header_in_a_subfolder_is_sought_in_every_folder_that_has_one)
{
    run_successfully(COMMAND("mkdir", "-p", "bare", "near/parts", "far/parts"));
    write_temporary("near/parts/one.h", "near_one\n");
    write_temporary("far/parts/one.h", "far_one\n");
    write_temporary("far/parts/two.h", "far_two\n");
    write_temporary("user.c", "#include <parts/two.h>\n#include <parts/one.h>\n"
                              "#if __has_include(<none/one.h>)\nwrong\n#endif\n");
    Outcome outcome =
        run_successfully(COMMAND(minicc_path(), "-E", "-P", "-Ibare", "-Inear", "-Ifar", "user.c"));
    cr_assert_str_eq(outcome.output, "far_two\nnear_one\n");
}
