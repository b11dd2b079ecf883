/* The keywords, and the dialects that have them. */
#include "frontend/parse/parser.h"
#include "frontend/sema/scope.h"
#include "support/text.h"

const Keyword keywords[] = {
    {0}, /* so that zero means no keyword */
#define KEYWORD(spelling, symbol, number, dialect) {spelling, SYMBOL_##symbol, number, dialect},
#define RESERVED(word, symbol, number) \
    KEYWORD("__" word, symbol, number, ALWAYS) KEYWORD("__" word "__", symbol, number, ALWAYS)
#include "frontend/parse/keywords.def"
#undef RESERVED
#undef KEYWORD
};

static bool is_in_dialect(KeywordDialect dialect, const LanguageOptions *options)
{
    switch (dialect) {
    case SINCE_C99_OR_GNU: return options->standard >= STANDARD_C99 || !options->is_strict;
    case SINCE_C99: return options->standard >= STANDARD_C99;
    case SINCE_C23_OR_GNU: return options->standard >= STANDARD_C23 || !options->is_strict;
    case SINCE_C23:
        return options->standard >= STANDARD_C23 || !options->is_strict || options->is_mini_c;
    case IN_GNU: return !options->is_strict;
    case IN_MINI_C: return options->is_mini_c;
    default: return true;
    }
}

void enter_keywords(Sema *sema)
{
    for (size_t i = 1; i < COUNT_OF(keywords); i++) {
        if (is_in_dialect(keywords[i].dialect, sema->options))
            meanings_of(sema, intern_string(&sema->context->names, keywords[i].spelling))->keyword =
                i;
    }
}

bool is_builtin_keyword(const char *name)
{
    for (size_t i = 1; i < COUNT_OF(keywords); i++) {
        if (strcmp(keywords[i].spelling, name) == 0)
            return starts_with(name, "__builtin_");
    }
    return false;
}
