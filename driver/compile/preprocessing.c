/* Setting the preprocessor up from the command line, and the outputs that need nothing else. */
#include "driver/compile/compilation.h"
#include "frontend/frontend.h"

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

Preprocessor *start_preprocessor(Compilation *compilation)
{
    const Driver *driver = compilation->driver;
    const LanguageOptions *language = &compilation->language;
    PreprocessOptions *options = &compilation->preprocess;
    *options = driver->options.preprocess;
    options->language = language;
    options->target = &driver->target;
    options->features = frontend_features();
    options->is_assembly = compilation->job->input->kind == INPUT_RAW_ASSEMBLY;
    options->is_preprocessed = compilation->job->input->kind == INPUT_PREPROCESSED;
    options->allow_missing_headers &= driver->options.goal == GOAL_DEPENDENCIES;
    if (options->is_preprocessed) {
        options->forced_includes.count = 0;
    } else {
        options->command_line = command_line_macros(compilation);
        options->has_trigraphs |= language->is_strict && language->standard < STANDARD_C23;
    }
    if (language->is_mini_c)
        options->prelude = arena_format(&compilation->context.arena, "%s/include/minicc-prelude.h",
                                        driver->installation.resources);
    return preprocessor_create(&compilation->context, &compilation->preprocessor_memory, options,
                               compilation->job->input->path);
}

static void check_is_unread(Compilation *compilation, Preprocessor *preprocessor,
                            const char *output)
{
    if (output && has_read_file(preprocessor, output))
        error_at(&compilation->context, NO_LOCATION,
                 "the output '%s' would overwrite an included file", output);
}

void finish_preprocessor(Compilation *compilation, Preprocessor *preprocessor)
{
    Options *options = &compilation->driver->options;
    check_is_unread(compilation, preprocessor, options->output);
    check_is_unread(compilation, preprocessor, options->dependency_file);
    check_is_unread(compilation, preprocessor, options->explanation);
    if (options->dependencies && compilation->job->input->kind != INPUT_PREPROCESSED) {
        Buffer target = {0};
        print_make_word(&target, options->output && options->goal < GOAL_PREPROCESSED
                                     ? options->output
                                     : default_output_name(&compilation->context.arena,
                                                           compilation->job->input->path, ".o"));
        DependencyOptions rule = {
            buffer_text(options->dependency_targets.length ? &options->dependency_targets
                                                           : &target),
            options->dependencies == DEPENDENCIES_ALL, options->phony_dependencies};
        print_dependencies(preprocessor, &compilation->dependencies, &rule);
        buffer_free(&target);
    }
    arena_free(&compilation->preprocessor_memory);
}

void preprocess_to_text(Compilation *compilation)
{
    Goal goal = compilation->job->goal;
    const Options *options = &compilation->driver->options;
    Preprocessor *preprocessor = start_preprocessor(compilation);
    bool lists_macros = options->print_macros && goal == GOAL_PREPROCESSED;
    if (lists_macros || goal == GOAL_DEPENDENCIES || goal == GOAL_SYNTAX)
        skip_preprocessed(preprocessor);
    else
        print_preprocessed(preprocessor, &compilation->text,
                           options->goal == GOAL_PREPROCESSED ? options->printing
                                                              : (PrintOptions){0});
    if (lists_macros)
        print_macros(preprocessor, &compilation->text);
    finish_preprocessor(compilation, preprocessor);
}
