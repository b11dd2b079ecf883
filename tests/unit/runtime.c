/* The thread runtime from outside: against libgomp and gcc's objects, under ThreadSanitizer, in
 * shared libraries, and with its environment variables. */
#include "tests/harness/harness.h"

#include <glob.h>
#include <sched.h>

static const char *const openmp_programs[] = {"cancellation", "loops",           "reductions",
                                              "regions",      "synchronization", "tasks"};

static const char *openmp_file(const char *name, const char *ending)
{
    return source_path(text_of("tests/programs/openmp/%s.%s", name, ending));
}

static Outcome run_with(const char *target, const char *first, const char *second)
{
    Command command = command_on_target(target, temporary_path("program"));
    vector_push(test_arena(), &command.environment, first);
    if (second)
        vector_push(test_arena(), &command.environment, second);
    return run_successfully(command);
}

static void expect_openmp_output(const char *target, const char *name)
{
    const char *expected = read_file(openmp_file(name, "expected"));
    Outcome few = run_with(target, "OMP_NUM_THREADS=2", "OMP_CANCELLATION=false");
    Outcome many = run_with(target, "OMP_NUM_THREADS=33", "OMP_CANCELLATION=true");
    cr_assert_str_eq(few.output, expected, "%s on %s:\n%s", name, target, few.output);
    cr_assert_str_eq(many.output, expected, "%s on %s:\n%s", name, target, many.output);
}

Test(runtime, our_objects_run_on_libgomp)
{
    for (int i = 0; i < TARGET_COUNT; i++) {
        for (size_t j = 0; j < COUNT_OF(openmp_programs); j++) {
            run_successfully(COMMAND(minicc_path(), text_of("--target=%s", target_names[i]),
                                     (i + j) % 2 ? "-O0" : "-O2", "-fopenmp=libgomp",
                                     openmp_file(openmp_programs[j], "c"), "-o", "program"));
            expect_openmp_output(target_names[i], openmp_programs[j]);
        }
    }
    cr_assert(strstr(run_successfully(COMMAND("readelf", "-d", "program")).output, "libgomp"));
}

Test(runtime, gccs_objects_run_on_ours)
{
    for (int i = 0; i < TARGET_COUNT; i++) {
        for (size_t j = 0; j < COUNT_OF(openmp_programs); j++) {
            const char *target = target_names[i], *name = openmp_programs[j];
            run_successfully(
                COMMAND(gcc_for(target), "-fopenmp", "-c", openmp_file(name, "c"), "-o", "gcc.o"));
            run_successfully(
                COMMAND(minicc_path(), text_of("--target=%s", target), "gcc.o", "-o", "program"));
            expect_openmp_output(target, name);
        }
    }
}

/* ThreadSanitizer checks the orderings that the source states, whatever this processor does. */
static void build_with_thread_sanitizer(const char *source, const char *output, bool is_runtime)
{
    Command command = COMMAND("gcc", "-O1", "-g", "-fsanitize=thread", "-D_GNU_SOURCE", "-I",
                              source_path("."), "-o", output);
    add_words(&command, is_runtime ? "-r" : "-fopenmp -c");
    glob_t files;
    cr_assert_eq(glob(source, 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++)
        add_word(&command, files.gl_pathv[i]);
    run_successfully(command);
    globfree(&files);
}

static char *run_under_thread_sanitizer(const char *source)
{
    build_with_thread_sanitizer(source, "test.o", false);
    run_successfully(COMMAND("gcc", "-fsanitize=thread", "test.o", "runtime.o", "-o", "program"));
    /* Its shadow memory does not fit beside every randomized layout. */
    return run_successfully(COMMAND("env", "OMP_NUM_THREADS=7", "OMP_CANCELLATION=true", "setarch",
                                    "-R", "./program"))
        .output;
}

Test(runtime, thread_sanitizer_finds_no_race)
{
    build_with_thread_sanitizer(source_path("runtime/*.c"), "runtime.o", true);
    for (size_t i = 0; i < COUNT_OF(openmp_programs); i++)
        cr_assert_str_eq(run_under_thread_sanitizer(openmp_file(openmp_programs[i], "c")),
                         read_file(openmp_file(openmp_programs[i], "expected")));
    cr_assert_str_eq(
        run_under_thread_sanitizer(source_path("tests/programs/parallel/inputs/entry_points.c")),
        "0 wrong\n");
}

static void build(const char *source)
{
    run_successfully(
        COMMAND(minicc_path(), write_temporary("program.mc", source), "-o", "program"));
}

static const char settings_program[] =
    "#include <omp.h>\n"
    "int main(void) {\n"
    "    omp_sched_t kind;\n"
    "    int chunk, threads = 0;\n"
    "    omp_get_schedule(&kind, &chunk);\n"
    "#pragma omp parallel reduction(+ : threads)\n"
    "#pragma omp parallel reduction(+ : threads)\n"
    "    threads++;\n"
    "    printf(\"%d threads, schedule %x %d\", threads, kind, chunk);\n"
    "}\n";

Test(runtime, reads_the_environment)
{
    static const char *const cases[][3] = {
        {"OMP_NUM_THREADS= 5 ", NULL, "5 threads, schedule 2 1"},
        {"OMP_NUM_THREADS=3,2", "OMP_SCHEDULE=Guided, 4", "6 threads, schedule 3 4"},
        {"OMP_NUM_THREADS=3", "OMP_NESTED=true", "9 threads, schedule 2 1"},
        {"OMP_NUM_THREADS=3,2", "OMP_MAX_ACTIVE_LEVELS=1", "3 threads, schedule 2 1"},
        {"OMP_NUM_THREADS=9", "OMP_THREAD_LIMIT=4", "4 threads, schedule 2 1"},
        {"OMP_NUM_THREADS=2", "OMP_SCHEDULE=monotonic:static", "2 threads, schedule 80000001 0"},
        {"OMP_NUM_THREADS=4", "OMP_WAIT_POLICY=passive", "4 threads, schedule 2 1"},
        {"OMP_NUM_THREADS=4", "OMP_STACKSIZE=1 m", "4 threads, schedule 2 1"},
    };
    build(settings_program);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Outcome outcome = run_with(target_names[0], cases[i][0], cases[i][1]);
        cr_assert_str_eq(outcome.output, cases[i][2]);
        cr_assert_str_empty(outcome.errors);
    }
}

Test(runtime, warns_of_a_bad_value_and_takes_the_default)
{
    static const char *const settings[] = {
        "OMP_NUM_THREADS=0",
        "OMP_NUM_THREADS=-2",
        "OMP_NUM_THREADS=4x",
        "OMP_NUM_THREADS=",
        "OMP_NUM_THREADS=99999999999",
        "OMP_SCHEDULE=static,0",
        "OMP_SCHEDULE=fast",
        "OMP_DYNAMIC=1",
        "OMP_STACKSIZE=3T",
    };
    build(settings_program);
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        /* The default is the one CPU of the affinity mask. */
        Outcome outcome =
            run_successfully(COMMAND("env", "-u", "OMP_NUM_THREADS", settings[i], "taskset", "-c",
                                     text_of("%d", sched_getcpu()), "./program"));
        cr_assert_str_eq(outcome.output, "1 threads, schedule 2 1", "%s", settings[i]);
        cr_assert(strstr(outcome.errors, "warning: ignoring OMP_"), "%s", settings[i]);
    }
}

Test(runtime, goes_on_when_threads_cannot_be_created)
{
    build(settings_program);
    Outcome outcome = run_with(target_names[0], "OMP_NUM_THREADS=4", "OMP_STACKSIZE=2000000G");
    cr_assert_str_eq(outcome.output, "1 threads, schedule 2 1");
    cr_assert(strstr(outcome.errors, "warning: running on 1 of 4 threads"));
}

Test(runtime, one_pool_serves_a_program_and_its_libraries)
{
    const char *library =
        write_temporary("library.mc", "#include <omp.h>\n"
                                      "int NAME(void) {\n"
                                      "    int threads = 0;\n"
                                      "#pragma omp parallel reduction(+ : threads)\n"
                                      "    threads++;\n"
                                      "    return 10 * threads + omp_get_thread_num();\n"
                                      "}\n");
    const char *program = write_temporary(
        "program.mc",
        "#include <dlfcn.h>\n"
        "#include <omp.h>\n"
        "int linked(void);\n"
        "int main(void) {\n"
        "    int (*opened)(void) = dlsym(dlopen(\"./opened.so\", RTLD_NOW), \"opened\");\n"
        "    omp_set_num_threads(5);\n"
        "    printf(\"%d %d \", linked(), opened());\n"
        "#pragma omp parallel\n"
        "#pragma omp masked filter(3)\n"
        "    printf(\"%d %d\", linked(), opened());\n"
        "}\n");
    run_successfully(
        COMMAND(minicc_path(), "-shared", "-fPIC", "-DNAME=linked", library, "-o", "linked.so"));
    run_successfully(
        COMMAND(minicc_path(), "-shared", "-fPIC", "-DNAME=opened", library, "-o", "opened.so"));
    run_successfully(COMMAND(minicc_path(), program, "./linked.so", "-o", "program"));
    cr_assert_str_eq(run_with(target_names[0], "OMP_NUM_THREADS=2", NULL).output, "50 50 13 13");
}

Test(runtime, is_linked_only_where_it_is_used_and_hides_its_names)
{
    build("int main(void) { return 0; }\n");
    cr_assert_not(strstr(run_successfully(COMMAND("nm", "program")).output, "GOMP_"));
    build("int environment = 3, now = 4;\n"
          "int main(void) { parallel for (int i = 0; i < 9; i++) now += environment; return now != "
          "31; }\n");
    run_successfully(COMMAND("./program"));
}
