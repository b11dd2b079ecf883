/* Macros whose value is computed: __LINE__, __DATE__, __has_include and their kin. */
#include "frontend/preprocess/internal.h"
#include "support/text.h"

#include <stdlib.h>

static bool give_number(Preprocessor *preprocessor, Token *token, int64_t value)
{
    *token = number_token(preprocessor, value, token->location);
    return true;
}

static bool give_string(Preprocessor *preprocessor, Token *token, const char *contents)
{
    *token = string_token(preprocessor, contents, token->location);
    charge_expansion(preprocessor, token->name->length, token->location);
    return true;
}

static SourcePosition position_of(Preprocessor *preprocessor, const Token *token)
{
    return source_position(&preprocessor->context->sources, token->location);
}

static bool expand_line(Preprocessor *preprocessor, Token *token)
{
    return give_number(preprocessor, token, position_of(preprocessor, token).line);
}

static bool give_path(Preprocessor *preprocessor, Token *token, const Name *path)
{
    const StringList *maps = &preprocessor->options->macro_prefix_maps;
    return give_string(preprocessor, token, remap_path(preprocessor->arena, maps, path->text));
}

static bool expand_file(Preprocessor *preprocessor, Token *token)
{
    return give_path(preprocessor, token, position_of(preprocessor, token).path);
}

static bool expand_file_name(Preprocessor *preprocessor, Token *token)
{
    return give_string(preprocessor, token, base_name(position_of(preprocessor, token).path->text));
}

static bool expand_base_file(Preprocessor *preprocessor, Token *token)
{
    return give_path(preprocessor, token, preprocessor->main_file.path);
}

static bool expand_include_level(Preprocessor *preprocessor, Token *token)
{
    return give_number(preprocessor, token, preprocessor->inputs.count - 1);
}

static bool expand_counter(Preprocessor *preprocessor, Token *token)
{
    return give_number(preprocessor, token, preprocessor->counter++);
}

/* SOURCE_DATE_EPOCH, the convention of reproducible builds, replaces the clock. */
static bool give_time(Preprocessor *preprocessor, Token *token, const char *format, time_t moment)
{
    const char *epoch = getenv("SOURCE_DATE_EPOCH");
    if (epoch)
        moment = strtoll(epoch, NULL, 10);
    struct tm parts = {0};
    (epoch ? gmtime_r : localtime_r)(&moment, &parts);
    char text[64];
    strftime(text, sizeof text, format, &parts);
    return give_string(preprocessor, token, text);
}

static bool expand_date(Preprocessor *preprocessor, Token *token)
{
    return give_time(preprocessor, token, "%b %e %Y", preprocessor->start_time);
}

static bool expand_time(Preprocessor *preprocessor, Token *token)
{
    return give_time(preprocessor, token, "%T", preprocessor->start_time);
}

static bool expand_timestamp(Preprocessor *preprocessor, Token *token)
{
    const Header *header = current_input(preprocessor)->header;
    return give_time(preprocessor, token, "%a %b %e %T %Y", header ? header->modified : 0);
}

static bool expand_has_include(Preprocessor *preprocessor, Token *token)
{
    if (!expect_token(preprocessor, TOKEN_LEFT_PAREN, *token))
        return give_number(preprocessor, token, 0);
    Token name = read_header_name(preprocessor);
    bool exists = name.kind == TOKEN_HEADER_NAME &&
                  expect_token(preprocessor, TOKEN_RIGHT_PAREN, name) &&
                  find_header(preprocessor, name, is_word(*token, "__has_include_next")).header;
    return give_number(preprocessor, token, exists);
}

/* Reads `(name)` or `(vendor::name)`, and returns the empty string after an error. */
static const char *read_feature(Preprocessor *preprocessor, Token query, const char **vendor)
{
    *vendor = NULL;
    if (!expect_token(preprocessor, TOKEN_LEFT_PAREN, query))
        return "";
    for (;;) {
        Token name = next_expanded(preprocessor);
        Token after = name.kind == TOKEN_IDENTIFIER ? next_expanded(preprocessor) : (Token){0};
        if (after.kind == TOKEN_RIGHT_PAREN)
            return name.name->text;
        if (*vendor || after.kind != TOKEN_COLON ||
            next_expanded(preprocessor).kind != TOKEN_COLON) {
            error_at(preprocessor->context, name.location, "'%s' takes a name in parentheses",
                     query.name->text);
            return "";
        }
        *vendor = name.name->text;
    }
}

static bool expand_has_builtin(Preprocessor *preprocessor, Token *token)
{
    const char *vendor, *name = read_feature(preprocessor, *token, &vendor);
    return give_number(preprocessor, token, preprocessor->options->features.has_builtin(name));
}

static bool expand_has_attribute(Preprocessor *preprocessor, Token *token)
{
    const FeatureQueries *features = &preprocessor->options->features;
    const char *vendor, *name = read_feature(preprocessor, *token, &vendor);
    if (!vendor && is_word(*token, "__has_c_attribute"))
        return give_number(preprocessor, token, features->c_attribute_version(name));
    bool is_gnu = !vendor || !strcmp(vendor, "gnu") || !strcmp(vendor, "__gnu__");
    return give_number(preprocessor, token, is_gnu && features->has_attribute(name));
}

void define_builtin_macros(Preprocessor *preprocessor)
{
    static const struct {
        const char *name;
        BuiltinMacro *expand;
    } builtins[] = {
        {"__LINE__", expand_line},
        {"__FILE__", expand_file},
        {"__FILE_NAME__", expand_file_name},
        {"__BASE_FILE__", expand_base_file},
        {"__INCLUDE_LEVEL__", expand_include_level},
        {"__COUNTER__", expand_counter},
        {"__DATE__", expand_date},
        {"__TIME__", expand_time},
        {"__TIMESTAMP__", expand_timestamp},
        {"__has_include", expand_has_include},
        {"__has_include_next", expand_has_include},
        {"__has_embed", expand_has_embed},
        {"__has_builtin", expand_has_builtin},
        {"__has_attribute", expand_has_attribute},
        {"__has_c_attribute", expand_has_attribute},
        {"_Pragma", expand_pragma_operator},
    };
    for (size_t i = 0; i < COUNT_OF(builtins); i++) {
        Macro *macro = arena_new(preprocessor->arena, Macro);
        macro->name = intern_string(&preprocessor->context->names, builtins[i].name);
        macro->builtin = builtins[i].expand;
        set_macro(preprocessor, macro->name, macro);
    }
}
