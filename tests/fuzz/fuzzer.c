/* libFuzzer's entry point. FUZZED names the reader under test, one of the fuzz_ functions here.
 * Any input may be rejected with errors; none may crash, hang or produce IR that fails to verify.
 */
#include "backend/backend.h"
#include "frontend/frontend.h"
#include "middle/ir/text.h"
#include "middle/pipeline.h"
#include "support/file.h"

#include <sys/mman.h>
#include <unistd.h>

typedef struct Trial {
    const char *bytes;
    size_t size;
    const char *path; /* of a file with the same bytes */
    Target target;
    Context context;
    Arena arena;
    Module *module;
    Buffer text;
} Trial;

static const LanguageOptions language = {
    .standard = STANDARD_C17, .openmp = true, .char_is_signed = true, .strict_aliasing = true};
static const CodeOptions code = {.verify_each = true};

static PreprocessOptions preprocess_options(const Trial *trial)
{
    return (PreprocessOptions){.language = &language,
                               .target = &trial->target,
                               .features = frontend_features(),
                               .omit_target_macros = true};
}

void fuzz_preprocessor(Trial *trial)
{
    PreprocessOptions options = preprocess_options(trial);
    options.is_assembly = trial->size % 8 == 0;
    PrintOptions printing = {.keep_comments = trial->size % 3 == 0,
                             .keep_definitions = trial->size % 5 == 0};
    print_preprocessed(preprocessor_create(&trial->context, &trial->arena, &options, trial->path),
                       &trial->text, printing);
}

void fuzz_parser(Trial *trial)
{
    PreprocessOptions options = preprocess_options(trial);
    LanguageOptions dialect = language;
    dialect.is_mini_c = trial->size % 2;
    dialect.standard = trial->size % 3 ? STANDARD_C17 : STANDARD_C23;
    Preprocessor *preprocessor =
        preprocessor_create(&trial->context, &trial->arena, &options, trial->path);
    if (translate_unit(&trial->context, &dialect, &trial->target, preprocessor, trial->module))
        verify_input(&(Pipeline){.module = trial->module});
}

void fuzz_ir(Trial *trial)
{
    Context *context = &trial->context;
    SourceText *text = source_text_create(&context->sources, trial->bytes, trial->size);
    const Name *path = intern_string(&context->names, trial->path);
    if (parse_module(trial->module, text->bytes,
                     source_add_file(&context->sources, path, text, NO_LOCATION, false)->start))
        print_module(&trial->text, trial->module);
}

static void run_trial(Trial *trial)
{
    jmp_buf fatal_exit;
    trial->context.diagnostics.fatal_exit = &fatal_exit;
    if (!setjmp(fatal_exit))
        FUZZED(trial);
}

/* An #include of a device or of a kernel file could block. */
static bool names_special_file(const char *bytes, size_t size)
{
    static const char *const folders[] = {"dev/", "proc/", "sys/"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (memmem(bytes, size, folders[i], strlen(folders[i])))
            return true;
    return false;
}

int LLVMFuzzerTestOneInput(const char *bytes, size_t size)
{
    if (names_special_file(bytes, size))
        return 0;
    int file = memfd_create("input", 0);
    require(write_descriptor(file, bytes, size));

    Buffer messages = {0};
    Trial trial = {
        bytes, size,
        .context.diagnostics = {.capture = &messages, .error_limit = DEFAULT_ERROR_LIMIT}};
    trial.path = arena_format(&trial.arena, "/dev/fd/%d", file);
    apply_warning_option(&trial.context.diagnostics, "all");
    apply_warning_option(&trial.context.diagnostics, "extra");
    find_target(&trial.target, target_triple(size / 2 % 2));
    trial.module = create_module(&trial.context, &trial.target, &code);
    run_trial(&trial);

    destroy_module(trial.module);
    buffer_free(&trial.text);
    buffer_free(&messages);
    arena_free(&trial.arena);
    context_free(&trial.context);
    close(file);
    return 0;
}
