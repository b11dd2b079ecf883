/* Starting the preprocessor, and the last check on what it hands to the parser. */
#include "frontend/preprocess/internal.h"
#include "support/utf8.h"

static void add_folders(Preprocessor *preprocessor, const StringList *folders)
{
    for_each (folder, folders)
        vector_push(preprocessor->arena, &preprocessor->folders, *folder);
}

Preprocessor *preprocessor_create(Context *context, Arena *arena, const PreprocessOptions *options,
                                  const char *path)
{
    const LanguageOptions *language = options->language;
    Preprocessor *preprocessor = arena_new(arena, Preprocessor);
    *preprocessor = (Preprocessor){
        .context = context,
        .arena = arena,
        .options = options,
        .lexer = {.context = context,
                  .is_assembly = options->is_assembly,
                  .has_digit_separators =
                      !options->is_assembly &&
                      (!language->is_strict || language->standard >= STANDARD_C23)},
        .start_time = time(NULL),
        .defined = intern_string(&context->names, "defined"),
        .va_args = intern_string(&context->names, "__VA_ARGS__"),
        .va_opt = intern_string(&context->names, "__VA_OPT__"),
    };
    add_folders(preprocessor, &options->path.quoted);
    add_folders(preprocessor, &options->path.user);
    add_folders(preprocessor, &options->path.system);
    define_directives(preprocessor);
    define_builtin_macros(preprocessor);
    open_main_file(preprocessor, path);
    return preprocessor;
}

/* The ASCII character that a word processor or an input method has turned into `code_point`. */
static char plain_look_alike(uint32_t code_point)
{
    enum { FULLWIDTH_OFFSET = 0xff01 - '!' };
    switch (code_point) {
    case 0xd7: return '*';
    case 0xf7: return '/';
    case 0x2010 ... 0x2015:
    case 0x2212: return '-';
    case 0x2018 ... 0x201b: return '\'';
    case 0x201c ... 0x201f: return '"';
    case 0xff01 ... 0xff5e: return code_point - FULLWIDTH_OFFSET;
    default: return 0;
    }
}

static void report_stray(Preprocessor *preprocessor, Token token)
{
    Context *context = preprocessor->context;
    const char *text = token.name->text;
    uint32_t code_point;
    unsigned length = utf8_decode(text, &code_point);
    if (*text == '"' || *text == '\'')
        fatal_at(context, token.location, "missing terminating %c character", *text);
    if (length && plain_look_alike(code_point))
        error_at(context, token.location, "stray '%s' (U+%04X) in program; did you mean '%c'?",
                 text, code_point, plain_look_alike(code_point));
    else if (length > 1)
        error_at(context, token.location, "stray U+%04X in program", code_point);
    else if (code_point < ' ' || code_point > '~')
        error_at(context, token.location, "stray byte 0x%02x in program", code_point);
    else
        error_at(context, token.location, "stray '%s' in program", text);
}

static void report_wide_space(Preprocessor *preprocessor, Token after)
{
    if (!preprocessor->has_wide_space)
        warning_at(preprocessor->context, WARNING_OTHER, after.location,
                   "treating the non-ASCII space before this, and any later one, as a space");
    preprocessor->has_wide_space = true;
}

Token preprocess_next(Preprocessor *preprocessor)
{
    enum { BYTES_PER_TOKEN = 8 };
    for (;;) {
        Token token = next_expanded(preprocessor);
        /* A copy of a long literal costs us nothing, but the parser reads each one. */
        if (token.name && token.name->length >= BYTES_PER_TOKEN && preprocessor->frames.count)
            charge_expansion(preprocessor, token.name->length / BYTES_PER_TOKEN, token.location);
        if (token.flags & TOKEN_AFTER_WIDE_SPACE)
            report_wide_space(preprocessor, token);
        if (token.kind != TOKEN_STRAY)
            return preprocessor->previous = token;
        report_stray(preprocessor, token);
    }
}
