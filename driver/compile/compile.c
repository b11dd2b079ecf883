/* One job: its options, its stages, and what it writes if they succeed. */
#include "driver/compile/compilation.h"

#include "driver/explain/explain.h"
#include "driver/lto/whole_program.h"
#include "driver/output.h"
#include "support/file.h"

#include <errno.h>

static const char *with_ending(Arena *arena, const char *path, const char *ending)
{
    const char *dot = strrchr(base_name(path), '.');
    return arena_format(arena, "%.*s%s", (int)(dot ? (size_t)(dot - path) : strlen(path)), path,
                        ending);
}

const char *default_output_name(Arena *arena, const char *path, const char *ending)
{
    return with_ending(arena, base_name(path), ending);
}

void flush_text(Compilation *compilation)
{
    Job *job = compilation->job;
    Buffer *text = &compilation->text;
    if (!job->write_error && !write_descriptor(job->descriptor, text->bytes, text->length))
        job->write_error = errno;
    text->length = 0;
}

/* Settles the defaults that depend on the target, the level or the kind of file. */
static void settle_language(Compilation *compilation)
{
    const Options *options = &compilation->driver->options;
    LanguageOptions *language = &compilation->language;
    *language = options->language;
    language->is_mini_c = compilation->job->input->kind == INPUT_MINI_C;
    language->openmp |= language->is_mini_c;
    language->gnu89_inline |= language->standard == STANDARD_C89;
    language->char_is_signed =
        is_on(options->signed_char, compilation->driver->target.layout.char_is_signed);
    language->strict_aliasing = is_on(options->strict_aliasing, options->code.level >= 2);
    bool is_fast = is_on(options->fast_math, options->is_level_fast);
    language->fast_math = is_fast && !options->limits_fast_math;
    language->contract_floats = is_on(options->contract_floats, is_fast);
    language->math_errno = is_on(options->math_errno, !is_fast && !language->is_mini_c);
    language->is_optimizing = options->code.level > 0;
    language->check_indirect_calls = options->code.check_indirect_calls;
    compilation->code = options->code;
    compilation->code.math_errno = language->math_errno;
    if (compilation->job->program)
        compilation->code = compilation->job->program->code;
}

static void write_dependencies(Compilation *compilation)
{
    const Options *options = &compilation->driver->options;
    Arena *arena = &compilation->context.arena;
    const char *path = options->dependency_file;
    if (!path && options->goal == GOAL_DEPENDENCIES) {
        SWAP(compilation->text, compilation->dependencies);
        return;
    }
    if (!path)
        path = with_ending(
            arena, options->output ? options->output : base_name(compilation->job->input->path),
            ".d");
    write_whole_file(compilation->driver, path, compilation->dependencies.bytes,
                     compilation->dependencies.length);
}

/* A fatal error in the input ends only this compilation. */
static void run_stages(Compilation *compilation)
{
    const Job *job = compilation->job;
    jmp_buf fatal_exit;
    compilation->context.diagnostics.fatal_exit = &fatal_exit;
    if (setjmp(fatal_exit))
        return;
    if (job->is_explanation)
        explain(compilation);
    else if (job->goal >= GOAL_PREPROCESSED || job->input->kind == INPUT_RAW_ASSEMBLY)
        preprocess_to_text(compilation);
    else
        translate(compilation);
}

static void free_compilation(Compilation *compilation)
{
    if (compilation->pipeline.module)
        destroy_module(compilation->pipeline.module);
    if (compilation->job->program)
        free_whole_program(compilation->job->program);
    arena_free(&compilation->preprocessor_memory);
    buffer_free(&compilation->text);
    buffer_free(&compilation->dependencies);
    context_free(&compilation->context);
}

bool compile(Driver *driver, Job *job)
{
    Compilation compilation = {driver, job, .context.diagnostics = driver->options.diagnostics};
    driver->compilation = &compilation.context;
    driver->input_path = job->input->path;
    settle_language(&compilation);
    run_stages(&compilation);
    driver->compilation = NULL;
    driver->input_path = NULL;

    bool succeeded = !has_errors(&compilation.context);
    if (succeeded && compilation.dependencies.length)
        write_dependencies(&compilation);
    if (succeeded)
        flush_text(&compilation);
    free_compilation(&compilation);
    return succeeded;
}
