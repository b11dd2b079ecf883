/* Lowered type tests against plain set membership, on both targets.
 *
 * Any system of sets can be written in C. Each function has one parameter for each set: `unsigned`
 * if it is a member, else `enum out`. The type of set i has `enum in` at place i and `unsigned`
 * elsewhere. An enumeration is compatible with `unsigned`, but not with another enumeration. */
#include "middle/cfi/type_code.h"
#include "support/buffer.h"
#include "tests/harness/harness.h"
#include "tests/unit/interpreter.h"

#include <signal.h>

enum { MOST_SETS = 12, MOST_FUNCTIONS = 160 };

typedef struct Sets {
    unsigned count, function_count;
    bool has[MOST_SETS][MOST_FUNCTIONS];
} Sets;

/* Calls each type at the address of each function, at addresses around those, and at others. Prints
 * the calls that pass but should not, or the reverse. */
static const char driver[] =
    "static sigjmp_buf trapped;\n"
    "static void on_trap(int signal) { siglongjmp(trapped, signal); }\n"
    "static int passes(int set, char *address) {\n"
    "    if (sigsetjmp(trapped, 1)) return 0;\n"
    "    call(set, address);\n"
    "    return 1;\n"
    "}\n"
    "static void probe(int set, char *address) {\n"
    "    int expected = 0;\n"
    "    for (int i = 0; i < FUNCTIONS; i++) expected |= functions[i] == address && has[set][i] == "
    "'1';\n"
    "    if (passes(set, address) != expected) printf(\"set %d at %p\\n\", set, address);\n"
    "}\n"
    "int main(void) {\n"
    "    signal(SIGILL, on_trap), signal(SIGTRAP, on_trap);\n"
    "    static const long offsets[] = {0, 1, 2, -4, 4, -8, 8, 1L << 32, 1UL << 63};\n"
    "    for (int set = 0; set < SETS; set++) {\n"
    "        probe(set, 0), probe(set, (char *)has), probe(set, (char *)main);\n"
    "        for (int i = 0; i < FUNCTIONS; i++)\n"
    "            for (int k = 0; k < 9; k++) probe(set, (char *)((long)functions[i] + "
    "offsets[k]));\n"
    "    }\n"
    "}\n";

static void print_functions(Buffer *out, const Sets *sets)
{
    for (unsigned i = 0; i < sets->function_count; i++) {
        buffer_format(out, "static unsigned f%u(", i);
        for (unsigned set = 0; set < sets->count; set++)
            buffer_format(out, "%s%s p%u", set ? ", " : "",
                          sets->has[set][i] ? "unsigned" : "enum out", set);
        buffer_format(out, ") { return %u; }\n", i);
    }
    buffer_string(out, "static void *volatile functions[] = {");
    for (unsigned i = 0; i < sets->function_count; i++)
        buffer_format(out, "f%u, ", i);
    buffer_string(out, "};\nstatic const char *has[] = {\"");
    for (unsigned set = 0; set < sets->count; set++) {
        for (unsigned i = 0; i < sets->function_count; i++)
            buffer_char(out, '0' + sets->has[set][i]);
        buffer_string(out, "\", \"");
    }
    buffer_string(out, "\"};\n");
}

static void print_calls(Buffer *out, const Sets *sets)
{
    buffer_string(out, "static void call(int set, void *address) {\n");
    for (unsigned set = 0; set < sets->count; set++) {
        buffer_format(out, "    if (set == %u) ((unsigned (*)(", set);
        for (unsigned i = 0; i < sets->count; i++)
            buffer_format(out, "%s%s", i ? ", " : "", i == set ? "enum in" : "unsigned");
        buffer_string(out, "))address)(");
        for (unsigned i = 0; i < sets->count; i++)
            buffer_string(out, i ? ", 0" : "0");
        buffer_string(out, ");\n");
    }
    buffer_string(out, "}\n");
}

/* Returns the remarks of the last compilation. */
static const char *check_sets(const Sets *sets, const char *level)
{
    Buffer text = {0};
    buffer_format(&text,
                  "#include <setjmp.h>\n#include <signal.h>\n#include <stdio.h>\n"
                  "enum in { IN };\nenum out { OUT };\nenum { SETS = %u, FUNCTIONS = %u };\n",
                  sets->count, sets->function_count);
    print_functions(&text, sets);
    print_calls(&text, sets);
    buffer_string(&text, driver);
    const char *source = write_temporary("sets.c", buffer_text(&text)), *remarks = NULL;
    buffer_free(&text);
    for (unsigned i = 0; i < TARGET_COUNT; i++) {
        remarks = run_successfully(COMMAND(minicc_path(), text_of("--target=%s", target_names[i]),
                                           level, "--verify-each", "-fsanitize=cfi-icall",
                                           "-Rpass=cfi", source, "-o", "sets"))
                      .errors;
        cr_assert_str_empty(run_successfully(command_on_target(target_names[i], "./sets")).output);
    }
    return remarks;
}

static void expect_remark(const char *remarks, const char *text)
{
    cr_assert(strstr(remarks, text), "no '%s' in:\n%s", text, remarks);
}

static Sets random_sets(uint64_t seed, unsigned count, unsigned function_count)
{
    Sets sets = {.count = count, .function_count = function_count};
    for (unsigned set = 0; set < count; set++) {
        uint64_t eighths = 1 + next_random(&seed) % 7;
        for (unsigned i = 0; i < function_count; i++)
            sets.has[set][i] = next_random(&seed) % 8 < eighths;
    }
    return sets;
}

Test(cfi, random_sets)
{
    static const unsigned function_counts[] = {1, 2, 3, 5, 9, 30, 60, 100};
    for (unsigned i = 0; i < COUNT_OF(function_counts); i++) {
        Sets sets = random_sets(i + 1, 3 + i % 4, function_counts[i]);
        check_sets(&sets, i % 2 ? "-O2" : "-O0");
    }
}

Test(cfi, more_byte_array_sets_than_lanes)
{
    Sets sets = random_sets(99, MOST_SETS, MOST_FUNCTIONS);
    unsigned count = 0;
    for (const char *rest = check_sets(&sets, "-O2"); (rest = strstr(rest, "the byte array"));
         rest++)
        count++;
    cr_assert_geq(count, 9);
}

/* Sets 0 and 1 take the lower and the upper functions, and are laid out first. Set 2 then spans
 * both, with function 1 as its one hole. */
Test(cfi, sizes_around_the_masks)
{
    static const unsigned sizes[] = {32, 33, 64, 65};
    for (unsigned k = 0; k < COUNT_OF(sizes); k++) {
        Sets sets = {.count = 3, .function_count = sizes[k]};
        for (unsigned i = 0; i < sizes[k]; i++) {
            sets.has[i >= sizes[k] / 2][i] = true;
            sets.has[2][i] = i != 1;
        }
        const char *remarks = check_sets(&sets, "-O2");
        expect_remark(remarks, text_of("a full range over %u slots", sizes[k] / 2));
        expect_remark(remarks,
                      text_of("%s over %u slots",
                              sizes[k] > 64 ? "the byte array" : "an inline mask", sizes[k]));
    }
}

Test(cfi, empty_single_and_strided_sets)
{
    Sets sets = {5, 4, {{0}, {0, 1}, {1, 1}, {0, 0, 1, 1}, {0, 1, 0, 1}}};
    const char *remarks = check_sets(&sets, "-O2");
    expect_remark(remarks, "has no functions");
    expect_remark(remarks, "has 1 function, checked by address");
}

Test(cfi, compatibility)
{
    static const struct {
        const char *call, *function;
        bool is_allowed;
    } cases[] = {
        {"func(int)int", "func(int)int", true},
        {"func(int)int", "func(int)int128", false},
        {"func(long)int", "func(long-long)int", false},
        {"func(int)int", "func(int,int)int", false},
        {"func(int)int", "func(int,...)int", false},
        {"func(?)int", "func()int", true},
        {"func(?)int", "func(*func(char,float)void,double)int", true},
        {"func(?)int", "func(int,float)int", false},
        {"func(?)int", "func(enum:small:unsigned-char)int", false},
        {"func(?)int", "func(int,...)int", false},
        {"func(?)int", "func(int)long", false},
        {"func(long)int", "func(?)int", true},
        {"func(*func(?)int,int)void", "func(*func(long)int,int)void", true},
        {"func(enum:a:unsigned)void", "func(unsigned)void", true},
        {"func(enum:a:unsigned)void", "func(int)void", false},
        {"func(enum:a:unsigned)void", "func(enum:b:unsigned)void", false},
        {"func(*[]int)void", "func(*[3]int)void", true},
        {"func(*[4]int)void", "func(*[3]int)void", false},
        {"func(*char)void", "func(*const char)void", false},
        {"func(*struct a)void", "func(*struct b)void", false},
        {"~func(*struct a,int)*void", "func(*func(int,int)void,int)*const char", true},
        {"~func(*char)void", "func(long)void", false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_eq(is_callable_as(cases[i].call, cases[i].function), cases[i].is_allowed,
                     "%s as %s", cases[i].function, cases[i].call);
}

Test(cfi, failure_is_reported)
{
    const char *source =
        write_temporary("wrong.c", "static int twice(int x) { return 2 * x; }\n"
                                   "void *volatile pointer = twice;\n"
                                   "int main(void) { return ((int (*)(long))pointer)(0); }\n");
    for (unsigned i = 0; i < TARGET_COUNT; i++) {
        run_successfully(COMMAND(minicc_path(), text_of("--target=%s", target_names[i]), "-O2",
                                 "-fsanitize=cfi-icall", "-fno-sanitize-trap=cfi-icall", source,
                                 "-o", "wrong"));
        Outcome outcome = run_command(command_on_target(target_names[i], "./wrong"));
        cr_assert_eq(outcome.status, 128 + SIGABRT);
        expect_remark(outcome.errors, "wrong.c:3:");
        expect_remark(outcome.errors, "'int (long)'");
    }
}

/* In a program that is not position-independent, a library function's address is in the PLT. */
Test(cfi, exports_of_a_shared_library)
{
    write_temporary("library.c", "int one(void) { return 1; }\n"
                                 "int two(void) { return 2; }\n"
                                 "int call(int (*function)(void)) { return function(); }\n");
    write_temporary("main.c", "int one(void), two(void), call(int (*)(void));\n"
                              "int main(void) { return call(one) + call(two) - 3; }\n");
    for (unsigned i = 0; i < TARGET_COUNT; i++) {
        run_successfully(COMMAND(minicc_path(), text_of("--target=%s", target_names[i]), "-O2",
                                 "-fsanitize=cfi-icall", "-fPIC", "-shared", "library.c", "-o",
                                 "library.so"));
        run_successfully(COMMAND(gcc_for(target_names[i]), "-fno-pie", "-no-pie", "main.c",
                                 "./library.so", "-o", "main"));
        run_successfully(command_on_target(target_names[i], "./main"));
    }
}
