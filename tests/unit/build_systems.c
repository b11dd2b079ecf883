/* Build systems take minicc as their C compiler. */
#include "tests/harness/harness.h"

static void write_project(void)
{
    write_temporary("answer.h", "int answer(void);\n");
    write_temporary("answer.c", "#include \"answer.h\"\nint answer(void) { return 42; }\n");
    write_temporary("main.c", "#include \"answer.h\"\n#include <stdio.h>\n"
                              "int main(void) { printf(\"%d\", answer()); }\n");
}

/* Runs a shell script with minicc as $CC, and expects the project's program to end it. */
static void expect_build(const char *script)
{
    write_project();
    Command command = COMMAND("sh", "-ec", script);
    vector_push(test_arena(), &command.environment, text_of("CC=%s", minicc_path()));
    Outcome outcome = run_successfully(command);
    cr_expect(ends_with(outcome.output, "\n42"), "%s", outcome.output);
}

Test(build_systems, autoconf_and_make)
{
    write_temporary("configure.ac",
                    "AC_INIT([main], [1])\nAC_PROG_CC\nAC_CHECK_FUNCS([puts absent])\n"
                    "AC_CONFIG_FILES([Makefile])\nAC_OUTPUT\n");
    write_temporary("Makefile.in",
                    "CC = @CC@\nCFLAGS = @CFLAGS@ @DEFS@ -MMD -MP\nmain: main.o answer.o\n");
    expect_build(
        "autoconf; ./configure; grep HAVE_PUTS Makefile; grep -L HAVE_ABSENT Makefile | grep .;"
        "make; grep answer.h main.d; ./main");
}

Test(build_systems, cmake)
{
    write_temporary("CMakeLists.txt",
                    "cmake_minimum_required(VERSION 3.21)\nproject(main C)\n"
                    "set(CMAKE_C_STANDARD 11)\nset(CMAKE_C_STANDARD_REQUIRED ON)\n"
                    "add_library(answer SHARED answer.c)\nadd_executable(main main.c)\n"
                    "target_compile_features(main PRIVATE c_std_17)\n"
                    "target_link_libraries(main answer)\n");
    expect_build("cmake --toolchain \"$(\"$CC\" -print-file-name=minicc.cmake)\" -B build;"
                 "cmake --build build; build/main");
}

Test(build_systems, meson)
{
    write_temporary(
        "meson.build",
        "project('main', 'c', default_options: ['c_std=c17', 'b_lto=true'])\n"
        "assert(not meson.get_compiler('c').has_argument('-fabsent'))\n"
        "executable('main', 'main.c', link_with: static_library('answer', 'answer.c'))\n");
    expect_build("meson setup build; ninja -C build; build/main");
}

Test(build_systems, ccache_notices_a_changed_header)
{
    expect_build("export CCACHE_DIR=$PWD/cache; echo '#define answer() 1' >answer.h;"
                 "ccache \"$CC\" -c main.c; ccache \"$CC\" -c main.c;"
                 "ccache --print-stats | grep 'cache_hit.1'; echo '#define answer() 42' >answer.h;"
                 "ccache \"$CC\" -c main.c; \"$CC\" main.o; ./a.out");
}
