/* From the command line to its outputs: which inputs go through the compiler, the assembler and
 * the linker, and under which names. */
#include "driver/driver.h"

#include "driver/compile/compile.h"
#include "driver/installation.h"
#include "driver/link.h"
#include "driver/lto/whole_program.h"
#include "driver/options/queries.h"
#include "driver/output.h"
#include "driver/process.h"
#include "driver/signals.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_standard_input(const InputFile *input)
{
    return !strcmp(input->path, "-");
}

/* Whether the input has anything to do before the goal, other than being linked. */
static bool is_translated(const InputFile *input, Goal goal)
{
    if (input->kind == INPUT_HEADER)
        return goal >= GOAL_SYNTAX;
    if (goal >= GOAL_PREPROCESSED)
        return input->kind < INPUT_ASSEMBLY && input->kind != INPUT_IR;
    return input->kind < (goal <= GOAL_OBJECT ? INPUT_LINKER_FILE : INPUT_ASSEMBLY);
}

static bool is_named_as_cplusplus(const char *path)
{
    return ends_with(path, ".C") || ends_with(path, ".cc") || ends_with(path, ".cpp") ||
           ends_with(path, ".cxx");
}

static void check_input(Driver *driver, InputFile *input)
{
    Context *context = &driver->context;
    Goal goal = driver->options.goal;
    /* A rule that links `$^` often lists headers too. */
    bool links_more = goal == GOAL_EXECUTABLE && driver->options.inputs.count > 1;
    if (is_standard_input(input) && input->kind == INPUT_LINKER_FILE) {
        input->kind = INPUT_C;
        if (goal < GOAL_PREPROCESSED)
            error_at(context, NO_LOCATION, "-E or -x is needed when the input is standard input");
    } else if (!is_standard_input(input) && access(input->path, R_OK) != 0) {
        error_at(context, NO_LOCATION, "%s: %s", input->path, strerror(errno));
    } else if (input->kind == INPUT_LINKER_FILE && is_named_as_cplusplus(input->path)) {
        error_at(context, NO_LOCATION, "%s: C++ is not supported; if this is C, put -x c before it",
                 input->path);
    } else if (input->kind == INPUT_HEADER && goal < GOAL_SYNTAX && !links_more) {
        error_at(context, NO_LOCATION, "%s: precompiled headers are not supported", input->path);
    } else if (goal != GOAL_EXECUTABLE && !is_translated(input, goal)) {
        warning_at(context, WARNING_OTHER, NO_LOCATION,
                   "%s: input file unused, as the work stops before it is needed", input->path);
    }
}

static void check_inputs(Driver *driver)
{
    Options *options = &driver->options;
    uint32_t files = 0, translated = 0;
    for_each (input, &options->inputs) {
        if (input->kind > INPUT_LINKER_FILE)
            continue;
        check_input(driver, input);
        files++;
        translated += is_translated(input, options->goal);
    }
    if (!(options->goal == GOAL_EXECUTABLE ? options->inputs.count : files))
        error_at(&driver->context, NO_LOCATION, "no input files");
    if (options->output && options->goal != GOAL_EXECUTABLE && options->goal != GOAL_SYNTAX &&
        translated > 1)
        error_at(&driver->context, NO_LOCATION, "-o with -c, -S or -E takes only one input file");
    if (options->run && (options->goal != GOAL_EXECUTABLE || options->link.is_shared))
        error_at(&driver->context, NO_LOCATION, "--run needs an executable to be linked");
    if (options->output && options->goal <= GOAL_OBJECT && !strcmp(options->output, "-"))
        error_at(&driver->context, NO_LOCATION,
                 "cannot write an object or a program to standard output");
}

static bool write_job(Driver *driver, Job job, const char *path)
{
    if (driver->options.is_dry_run)
        return true;
    Output output = open_output(driver, path, ANY_NAME);
    job.descriptor = output.descriptor;
    bool succeeded = compile(driver, &job);
    if (job.write_error && job.write_error != EPIPE)
        error_at(&driver->context, NO_LOCATION, "cannot write '%s': %s", path,
                 strerror(job.write_error));
    return close_output(driver, &output, succeeded && !job.write_error);
}

/* For the goals whose output is text. */
static bool make_text(Driver *driver, const InputFile *input)
{
    const Options *options = &driver->options;
    const char *path = options->goal == GOAL_SYNTAX ? NULL : options->output;
    if (!path && options->goal == GOAL_ASSEMBLY)
        path = default_output_name(arena_of(driver), input->path, ".s");
    return write_job(driver, (Job){input, .goal = options->goal}, path ? path : "-");
}

static bool make_explanation(Driver *driver)
{
    const InputFile *subject = NULL;
    unsigned count = 0;
    for_each (input, &driver->options.inputs) {
        if (input->kind <= INPUT_IR && !is_standard_input(input)) {
            subject = input;
            count++;
        }
    }
    if (count != 1)
        fatal_at(&driver->context, NO_LOCATION, "--explain takes exactly one source file");
    return write_job(driver, (Job){subject, GOAL_ASSEMBLY, .is_explanation = true},
                     driver->options.explanation);
}

/* The assembler starts first and reads from a pipe, so that it works while we compile. */
static bool assemble(Driver *driver, Job job, const char *object_path)
{
    const Options *options = &driver->options;
    const InputFile *input = job.input;
    Command command = {driver, "the assembler", .package = binutils_package(driver)};
    add_arguments(&command, tool_command(driver, "as"), "-o", object_path);
    if (input->kind >= INPUT_RAW_ASSEMBLY && options->code.debug_info)
        add_arguments(&command, "--gdwarf-5");
    for_each (folder, &options->preprocess.path.user)
        add_arguments(&command, "-I", *folder);
    for_each (option, &options->assembler_options)
        add_arguments(&command, *option);
    if (input->kind == INPUT_ASSEMBLY) {
        add_arguments(&command, is_standard_input(input)
                                    ? NULL
                                    : as_file_argument(arena_of(driver), input->path));
        start_command(&command, NULL);
        return finish_command(&command);
    }

    job.goal = GOAL_ASSEMBLY;
    start_command(&command, &job.descriptor);
    if (options->is_dry_run)
        return true;
    bool succeeded = compile(driver, &job);
    if (!succeeded)
        stop_child(driver, SIGKILL);
    close(job.descriptor);
    succeeded &= finish_command(&command);
    if (succeeded && job.write_error)
        error_at(&driver->context, NO_LOCATION, "the assembler stopped reading: %s",
                 strerror(job.write_error));
    return succeeded && !job.write_error;
}

static bool make_object(Driver *driver, const InputFile *input)
{
    const char *path = driver->options.output;
    if (!path)
        path = default_output_name(arena_of(driver), input->path, ".o");
    Output output = open_output(driver, path, ANY_NAME);
    return close_output(driver, &output,
                        assemble(driver, (Job){.input = input}, output.working_path));
}

static bool link_objects(Driver *driver, InputList objects, const char *path)
{
    WholeProgram program;
    if (plan_whole_program(&program, driver, &objects)) {
        const char *merged = create_temporary_file(driver, "whole-program.o");
        if (!assemble(driver, (Job){&(InputFile){INPUT_IR, "whole-program"}, .program = &program},
                      merged))
            return false;
        objects = final_link_inputs(&program, merged);
    }
    return !has_errors(&driver->context) && run_linker(driver, &objects, path);
}

static bool build_program(Driver *driver, const char *path)
{
    InputList objects = {0};
    bool succeeded = true;
    for_each (input, &driver->options.inputs) {
        InputFile object = *input;
        if (input->kind == INPUT_HEADER)
            continue;
        if (is_translated(input, GOAL_EXECUTABLE)) {
            const char *name = default_output_name(arena_of(driver), input->path, ".o");
            object = (InputFile){INPUT_LINKER_FILE, create_temporary_file(driver, name)};
            succeeded &= assemble(driver, (Job){.input = input}, object.path);
        }
        vector_push(arena_of(driver), &objects, object);
    }
    return succeeded && link_objects(driver, objects, path);
}

/* The file that the linker is told to write a make rule to, or NULL. */
static const char *linker_rule_path(const Options *options)
{
    const char *path = NULL, *previous = "";
    for_each (input, &options->inputs) {
        const char *text = input->path;
        if (!strcmp(previous, "--dependency-file") || skip_prefix(&text, "--dependency-file="))
            path = text;
        previous = input->path;
    }
    return path;
}

/* The linker makes the working path the target of its rule. Takes the temporary folder out. */
static void correct_linker_rule(Driver *driver, const Output *output)
{
    const char *path = linker_rule_path(&driver->options);
    if (!path || !output->temporary)
        return;
    Bytes rule = map_file(path);
    const char *folder = base_name(output->temporary->older->path);
    const char *found = rule.start ? memmem(rule.start, rule.size, folder, strlen(folder)) : NULL;
    if (!found)
        return;
    const char *rest = found + strlen(folder) + strlen("/");
    const char *text = arena_format(arena_of(driver), "%.*s%.*s", (int)(found - rule.start),
                                    rule.start, (int)(rule.start + rule.size - rest), rest);
    write_whole_file(driver, path, text, strlen(text));
}

/* Under an option like -Wl,--version the linker succeeds without writing anything. */
static bool make_program(Driver *driver, const char *path)
{
    Output output = open_output(driver, path, OWN_NAME);
    bool succeeded = build_program(driver, output.working_path);
    correct_linker_rule(driver, &output);
    struct stat status;
    close_output(driver, &output,
                 succeeded && stat(output.working_path, &status) == 0 && status.st_size > 0);
    return succeeded;
}

static int run_program(Driver *driver)
{
    const Options *options = &driver->options;
    const char *path = options->output ? options->output : create_temporary_file(driver, "program");
    if (!(options->output ? make_program : build_program)(driver, path))
        return EXIT_FAILURE;

    Command command = {driver, "the program", .package = NULL};
    if (driver->installation.is_cross) {
        const char *emulator =
            arena_format(arena_of(driver), "qemu-%s", driver->target.toolchain.architecture);
        command.package = "qemu-user";
        add_arguments(&command, emulator, "-L", cross_root(driver));
    }
    add_arguments(&command, *path == '/' ? path : arena_format(arena_of(driver), "./%s", path));
    for_each (argument, &options->run_arguments)
        add_arguments(&command, *argument);
    start_command(&command, NULL);
    return wait_for_command(&command);
}

static int make_outputs(Driver *driver)
{
    const Options *options = &driver->options;
    if (options->explanation && !make_explanation(driver))
        return EXIT_FAILURE;
    if (options->run)
        return run_program(driver);
    if (options->explanation && options->goal == GOAL_EXECUTABLE && !options->output)
        return EXIT_SUCCESS;
    if (options->goal == GOAL_EXECUTABLE)
        return make_program(driver, options->output ? options->output : "a.out") ? EXIT_SUCCESS
                                                                                 : EXIT_FAILURE;
    bool succeeded = true;
    for_each (input, &options->inputs)
        if (is_translated(input, options->goal))
            succeeded &= (options->goal == GOAL_OBJECT ? make_object : make_text)(driver, input);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

static void print_answer(Driver *driver, void (*answer)(Driver *, Buffer *), FILE *stream)
{
    Buffer text = {0};
    answer(driver, &text);
    if (fputs(buffer_text(&text), stream) < 0 || fflush(stream) != 0)
        error_at(&driver->context, NO_LOCATION, "cannot print: %s", strerror(errno));
    buffer_free(&text);
}

static int obey_command_line(Driver *driver)
{
    Context *context = &driver->context;
    Options *options = &driver->options;
    jmp_buf fatal_exit;
    context->diagnostics.fatal_exit = &fatal_exit;
    if (setjmp(fatal_exit))
        return EXIT_FAILURE;

    parse_options(options, context, driver->argument_count, driver->arguments);
    choose_target(driver);
    if (has_errors(context))
        return EXIT_FAILURE;
    complete_include_path(driver);
    bool is_talkative = options->is_verbose || options->is_dry_run;
    if (is_talkative)
        print_answer(driver, describe_configuration, stderr);
    if (options->query)
        print_answer(driver, answer_query, stdout);
    if (options->query || (is_talkative && !options->inputs.count))
        return has_errors(context) ? EXIT_FAILURE : EXIT_SUCCESS;
    check_inputs(driver);
    return has_errors(context) ? EXIT_FAILURE : make_outputs(driver);
}

int run_driver(Driver *driver)
{
    int status = run_guarded(driver, obey_command_line);
    driver->temporaries = NULL;
    free_options(&driver->options);
    context_free(&driver->context);
    return status;
}
