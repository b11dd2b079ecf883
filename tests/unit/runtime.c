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

static const char *release_file(const char *name)
{
    return source_path(text_of("tests/unit/inputs/release/%s", name));
}

/* Down to the bits of a floating sum, which depend on how the runtime cuts the loop. */
Test(runtime, objects_of_the_first_release_still_run)
{
    for (int i = 0; i < TARGET_COUNT; i++) {
        const char *target = target_names[i];
        run_successfully(COMMAND(minicc_path(), text_of("--target=%s", target),
                                 release_file(text_of("loops-%s.s", target)), "-o", "program"));
        cr_assert_str_eq(run_with(target, "OMP_NUM_THREADS=3", NULL).output,
                         read_file(release_file("loops.expected")));
        const char *symbols = run_successfully(COMMAND("nm", "-g", "program")).output;
        char *names = read_file(release_file("entry_points.txt"));
        for (const char *name; *(name = strsep(&names, "\n"));)
            cr_expect(strstr(symbols, text_of(" T %s\n", name)), "%s on %s", name, target);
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

static void write_mock(const char *root, const char *path, const char *text)
{
    run_successfully(
        COMMAND("install", "-D", write_temporary("mock", text), text_of("%s/%s", root, path)));
}

Test(runtime, keeps_to_the_quotas_of_control_groups)
{
    enum { MOST_FILES = 3 };
    static const struct {
        const char *cpus, *groups, *files[MOST_FILES][2];
    } cases[] = {
        {"64", "0::/\n", {{"cpu.max", "max 100000\n"}}},
        {"3", "0::/\n", {{"cpu.max", "250000 100000\n"}}},
        {"1", "0::/a", {{"a/cpu.max", "1000 100000"}}},
        {"2", "0::/a/b c:d\n", {{"a/b c:d/cpu.max", "800 100\n"}, {"a/cpu.max", "200 100\n"}}},
        {"64", "0::/a\n", {{"b/cpu.max", "200 100\n"}, {"a/cpu.max", "99999999999999 100\n"}}},
        {"64", "0::/a/b\n", {{"a/b/cpu.max", ""}, {"a/cpu.max", "5 0\n"}, {"cpu.max", "5\n"}}},
        {"4",
         "9:memory:/x\n4:cpuacct,cpu:/not/mounted\n0::/\n",
         {{"cpu/cpu.cfs_quota_us", "200000\n"}, {"cpu/cpu.cfs_period_us", "50000\n"}}},
        {"64",
         "4:cpu:/\n",
         {{"cpu/cpu.cfs_quota_us", "-1\n"}, {"cpu/cpu.cfs_period_us", "100000\n"}}},
        {"64",
         "3:cpuset:/\nnonsense\n\n",
         {{"cpu/cpu.cfs_quota_us", "100\n"}, {"cpu/cpu.cfs_period_us", "100\n"}}},
    };
    run_successfully(COMMAND(minicc_path(), "-D_GNU_SOURCE", "-I", source_path("."),
                             source_path("runtime/cpus.c"),
                             source_path("tests/unit/inputs/quota.c"), "-o", "quota"));
    cr_assert_str_eq(run_successfully(COMMAND("./quota", "absent")).output, "64");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *root = text_of("root%zu", i);
        write_mock(root, "proc/self/cgroup", cases[i].groups);
        for (size_t j = 0; j < MOST_FILES && cases[i].files[j][0]; j++)
            write_mock(root, text_of("sys/fs/cgroup/%s", cases[i].files[j][0]),
                       cases[i].files[j][1]);
        cr_expect_str_eq(run_successfully(COMMAND("./quota", root)).output, cases[i].cpus,
                         "case %zu", i);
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
