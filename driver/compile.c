/* The way through the compiler: preprocess, translate, simplify the module, and then optimize,
 * emit and free one function at a time, so that the assembler can start on the first of them. */
#include "driver/compile.h"

#include "backend/backend.h"
#include "driver/option_handlers.h"
#include "driver/output.h"
#include "frontend/frontend.h"
#include "middle/ir/text.h"
#include "middle/pipeline.h"
#include "support/file.h"

#include <errno.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { FLUSH_SIZE = 32 << 10 };

typedef struct Compilation {
    Driver *driver;
    const InputFile *input;
    Sink *sink;
    Context context;
    LanguageOptions language;
    CodeOptions code;
    PreprocessOptions preprocess;
    Arena preprocessor_memory;
    Pipeline pipeline;
    Buffer text;         /* for the sink */
    Buffer dependencies; /* the make rule */
    double front_end_seconds, back_end_seconds;
} Compilation;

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

static double cpu_seconds(const Compilation *compilation)
{
    return compilation->code.time_report ? (double)clock() / CLOCKS_PER_SEC : 0;
}

static void flush(Compilation *compilation)
{
    Sink *sink = compilation->sink;
    if (!sink->error &&
        !write_descriptor(sink->descriptor, compilation->text.bytes, compilation->text.length))
        sink->error = errno;
    compilation->text.length = 0;
}

/* Settles the defaults that depend on the target, the level or the kind of file. */
static void settle_language(Compilation *compilation)
{
    const Options *options = &compilation->driver->options;
    LanguageOptions *language = &compilation->language;
    *language = options->language;
    language->is_mini_c = compilation->input->kind == INPUT_MINI_C;
    language->openmp |= language->is_mini_c;
    language->char_is_signed =
        is_on(options->signed_char, compilation->driver->target.layout.char_is_signed);
    language->strict_aliasing = is_on(options->strict_aliasing, options->code.level >= 2);
    language->math_errno = is_on(options->math_errno, !language->is_mini_c);
    language->is_optimizing = options->code.level > 0;
    compilation->code = options->code;
    compilation->code.math_errno = language->math_errno;
}

/* The macros that tell of options for code generation, and then those of -D and -U. */
static const char *command_line_macros(Compilation *compilation)
{
    static const char *const models[] = {
        [CODE_PIE] = "#define __PIC__ 2\n#define __pic__ 2\n#define __PIE__ 2\n#define __pie__ 2\n",
        [CODE_PIC] = "#define __PIC__ 2\n#define __pic__ 2\n",
        [CODE_FIXED] = "",
    };
    static const char *const protectors[] = {
        [PROTECT_NONE] = "",
        [PROTECT_CHARACTER_ARRAYS] = "#define __SSP__ 1\n",
        [PROTECT_STRONG] = "#define __SSP_STRONG__ 3\n",
        [PROTECT_ALL] = "#define __SSP_ALL__ 2\n",
    };
    Options *options = &compilation->driver->options;
    return arena_format(&compilation->context.arena, "%s%s%s%s%s", models[options->code.model],
                        protectors[options->code.stack_protector],
                        options->code.optimize_size ? "#define __OPTIMIZE_SIZE__ 1\n" : "",
                        options->is_reentrant || options->language.openmp ? "#define _REENTRANT 1\n"
                                                                          : "",
                        buffer_text(&options->macro_commands));
}

static Preprocessor *start_preprocessor(Compilation *compilation)
{
    const Driver *driver = compilation->driver;
    const LanguageOptions *language = &compilation->language;
    PreprocessOptions *options = &compilation->preprocess;
    *options = driver->options.preprocess;
    options->language = language;
    options->target = &driver->target;
    options->features = frontend_features();
    options->is_assembly = compilation->input->kind == INPUT_RAW_ASSEMBLY;
    options->is_preprocessed = compilation->input->kind == INPUT_PREPROCESSED;
    options->allow_missing_headers &= driver->options.goal == GOAL_DEPENDENCIES;
    options->has_trigraphs |= language->is_strict && language->standard < STANDARD_C23;
    if (options->is_preprocessed)
        options->forced_includes.count = 0;
    else
        options->command_line = command_line_macros(compilation);
    if (language->is_mini_c)
        options->prelude = arena_format(&compilation->context.arena, "%s/include/minicc-prelude.h",
                                        driver->installation.resources);
    return preprocessor_create(&compilation->context, &compilation->preprocessor_memory, options,
                               compilation->input->path);
}

/* Keeps the make rule, if one is wanted, and frees the preprocessor. */
static void finish_preprocessor(Compilation *compilation, const Preprocessor *preprocessor)
{
    Options *options = &compilation->driver->options;
    if (options->dependencies && compilation->input->kind != INPUT_PREPROCESSED) {
        Buffer target = {0};
        print_make_word(&target, options->output && options->goal < GOAL_PREPROCESSED
                                     ? options->output
                                     : default_output_name(&compilation->context.arena,
                                                           compilation->input->path, ".o"));
        DependencyOptions rule = {
            buffer_text(options->dependency_targets.length ? &options->dependency_targets
                                                           : &target),
            options->dependencies == DEPENDENCIES_ALL, options->phony_dependencies};
        print_dependencies(preprocessor, &compilation->dependencies, &rule);
        buffer_free(&target);
    }
    arena_free(&compilation->preprocessor_memory);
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
            arena, options->output ? options->output : base_name(compilation->input->path), ".d");
    write_whole_file(compilation->driver, path, &compilation->dependencies);
}

static void preprocess_to_text(Compilation *compilation, Goal goal)
{
    const Options *options = &compilation->driver->options;
    Preprocessor *preprocessor = start_preprocessor(compilation);
    if (options->print_macros && options->goal == GOAL_PREPROCESSED)
        print_macros(preprocessor, &compilation->text);
    else
        print_preprocessed(preprocessor, &compilation->text, !options->omit_line_markers);
    if (goal == GOAL_DEPENDENCIES || goal == GOAL_SYNTAX)
        compilation->text.length = 0;
    finish_preprocessor(compilation, preprocessor);
}

static void read_ir(Compilation *compilation, Module *module)
{
    Context *context = &compilation->context;
    const char *path = compilation->input->path;
    Buffer *contents = &compilation->text;
    if (!(strcmp(path, "-") ? load_file(path, contents) : load_descriptor(STDIN_FILENO, contents)))
        fatal_at(context, NO_LOCATION, "cannot read '%s': %s", path, strerror(errno));
    SourceText *text = source_text_create(&context->sources, contents->bytes, contents->length);
    contents->length = 0;
    const SourceFile *file = source_add_file(
        &context->sources, intern_string(&context->names, path), text, NO_LOCATION, false);
    parse_module(module, text->bytes, file->start);
}

static void run_front_end(Compilation *compilation, Module *module)
{
    double start = cpu_seconds(compilation);
    compilation->context.current_pass = "front end";
    if (compilation->input->kind == INPUT_IR) {
        read_ir(compilation, module);
    } else {
        Preprocessor *preprocessor = start_preprocessor(compilation);
        translate_unit(&compilation->context, &compilation->language, module->target, preprocessor,
                       module);
        finish_preprocessor(compilation, preprocessor);
    }
    compilation->front_end_seconds = cpu_seconds(compilation) - start;
}

static void run_named_passes(Compilation *compilation, const char *list)
{
    StringList names = split_at_commas(&compilation->context.arena, list);
    for_each (name, &names)
        if (require_pass(&compilation->context, *name) && !has_errors(&compilation->context))
            run_pass(&compilation->pipeline, find_pass(*name));
}

static bool is_emitted(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_FUNCTION && symbol->body &&
           symbol->linkage != LINKAGE_INLINE_ONLY;
}

static void print_ir(Compilation *compilation, Module *module)
{
    for (uint32_t i = 0; i < module->symbols.count && !compilation->driver->options.passes; i++)
        if (is_emitted(module->symbols.items[i]))
            finish_function(&compilation->pipeline, module->symbols.items[i]->body);
    print_module(&compilation->text, module);
}

static void emit_and_free(Compilation *compilation, Emitter *emitter, Symbol *symbol)
{
    double start = cpu_seconds(compilation);
    compilation->context.current_pass = "back end";
    compilation->context.current_function = symbol->name->text;
    emit_function(emitter, symbol->body);
    destroy_function(symbol->body);
    compilation->context.current_function = NULL;
    compilation->back_end_seconds += cpu_seconds(compilation) - start;
    if (compilation->text.length >= FLUSH_SIZE && !has_errors(&compilation->context))
        flush(compilation);
}

static void print_assembly(Compilation *compilation, Module *module)
{
    Emitter *emitter = begin_assembly(module, &compilation->text, compilation->input->path);
    for (uint32_t i = 0; i < module->symbols.count && !compilation->sink->error; i++) {
        Symbol *symbol = module->symbols.items[i];
        if (!is_emitted(symbol))
            continue;
        finish_function(&compilation->pipeline, symbol->body);
        if (!has_errors(&compilation->context))
            emit_and_free(compilation, emitter, symbol);
    }
    end_assembly(emitter);
}

static void print_time(const char *phase, double seconds, double total)
{
    if (seconds > 0)
        fprintf(stderr, "  %-24s %9.1f ms %5.1f%%\n", phase, 1000 * seconds, 100 * seconds / total);
}

static void report_times(const Compilation *compilation, double total)
{
    fprintf(stderr, "CPU time for %s, without the assembler:\n", compilation->input->path);
    print_time("front end", compilation->front_end_seconds, total);
    for (PassId pass = NO_PASS + 1; pass < PASS_COUNT; pass++)
        print_time(pass_table[pass].name, compilation->pipeline.seconds[pass], total);
    print_time("back end", compilation->back_end_seconds, total);
    print_time("total", total, total);
}

static void translate(Compilation *compilation, Goal goal)
{
    Context *context = &compilation->context;
    const char *passes = compilation->driver->options.passes;
    double start = cpu_seconds(compilation);
    Module *module = create_module(context, &compilation->driver->target, &compilation->code);
    compilation->pipeline.module = module;
    run_front_end(compilation, module);
    if (has_errors(context) || goal == GOAL_SYNTAX)
        return;

    verify_input(&compilation->pipeline);
    if (passes)
        run_named_passes(compilation, passes);
    else
        simplify_module(&compilation->pipeline);
    if (!has_errors(context))
        (goal == GOAL_IR ? print_ir : print_assembly)(compilation, module);
    if (compilation->code.time_report)
        report_times(compilation, cpu_seconds(compilation) - start);
}

/* A fatal error in the input ends only this compilation. */
static void run_stages(Compilation *compilation, Goal goal)
{
    jmp_buf fatal_exit;
    compilation->context.diagnostics.fatal_exit = &fatal_exit;
    if (setjmp(fatal_exit))
        return;
    if (goal >= GOAL_PREPROCESSED || compilation->input->kind == INPUT_RAW_ASSEMBLY)
        preprocess_to_text(compilation, goal);
    else
        translate(compilation, goal);
}

bool compile(Driver *driver, const InputFile *input, Goal goal, Sink *sink)
{
    Compilation compilation = {driver, input, sink,
                               .context.diagnostics = driver->options.diagnostics};
    driver->compilation = &compilation.context;
    driver->input_path = input->path;
    settle_language(&compilation);
    run_stages(&compilation, goal);
    driver->compilation = NULL;

    bool succeeded = !has_errors(&compilation.context);
    if (succeeded && compilation.dependencies.length)
        write_dependencies(&compilation);
    if (succeeded)
        flush(&compilation);

    if (compilation.pipeline.module)
        destroy_module(compilation.pipeline.module);
    arena_free(&compilation.preprocessor_memory);
    buffer_free(&compilation.text);
    buffer_free(&compilation.dependencies);
    context_free(&compilation.context);
    driver->input_path = NULL;
    return succeeded;
}
