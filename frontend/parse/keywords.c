/* The keywords, and the dialects that have them. */
#include "frontend/parse/parser.h"
#include "frontend/sema/scope.h"
#include "support/text.h"

/* GNU C's spellings of a keyword, which every dialect has. */
#define RESERVED(word, symbol, number)                   \
    {"__" word, symbol, number, IN_EVERY_DIALECT},       \
    {                                                    \
        "__" word "__", symbol, number, IN_EVERY_DIALECT \
    }
#define KEYWORD(word, symbol, number)          \
    {                                          \
        word, symbol, number, IN_EVERY_DIALECT \
    }

const Keyword keywords[] = {
    {0}, /* so that zero means no keyword */

    KEYWORD("auto", SYMBOL_STORAGE_CLASS, CLASS_AUTO),
    KEYWORD("extern", SYMBOL_STORAGE_CLASS, CLASS_EXTERN),
    KEYWORD("register", SYMBOL_STORAGE_CLASS, CLASS_REGISTER),
    KEYWORD("static", SYMBOL_STORAGE_CLASS, CLASS_STATIC),
    KEYWORD("typedef", SYMBOL_STORAGE_CLASS, CLASS_TYPEDEF),

    {"constexpr", SYMBOL_MODIFIER, MODIFIER_CONSTEXPR, SINCE_C23},
    {"inline", SYMBOL_MODIFIER, MODIFIER_INLINE, SINCE_C99_OR_GNU},
    {"thread_local", SYMBOL_MODIFIER, MODIFIER_THREAD_LOCAL, SINCE_C23},
    KEYWORD("_Noreturn", SYMBOL_MODIFIER, MODIFIER_NORETURN),
    KEYWORD("_Thread_local", SYMBOL_MODIFIER, MODIFIER_THREAD_LOCAL),
    KEYWORD("__thread", SYMBOL_MODIFIER, MODIFIER_THREAD_LOCAL),
    RESERVED("inline", SYMBOL_MODIFIER, MODIFIER_INLINE),

    {"restrict", SYMBOL_QUALIFIER, QUALIFIER_RESTRICT, SINCE_C99},
    KEYWORD("const", SYMBOL_QUALIFIER, QUALIFIER_CONST),
    KEYWORD("volatile", SYMBOL_QUALIFIER, QUALIFIER_VOLATILE),
    KEYWORD("_Atomic", SYMBOL_ATOMIC, QUALIFIER_ATOMIC),
    RESERVED("const", SYMBOL_QUALIFIER, QUALIFIER_CONST),
    RESERVED("restrict", SYMBOL_QUALIFIER, QUALIFIER_RESTRICT),
    RESERVED("volatile", SYMBOL_QUALIFIER, QUALIFIER_VOLATILE),

    {"bool", SYMBOL_TYPE_WORD, WORD_BOOL, SINCE_C23},
    KEYWORD("char", SYMBOL_TYPE_WORD, WORD_CHAR),
    KEYWORD("double", SYMBOL_TYPE_WORD, WORD_DOUBLE),
    KEYWORD("float", SYMBOL_TYPE_WORD, WORD_FLOAT),
    KEYWORD("int", SYMBOL_TYPE_WORD, WORD_INT),
    KEYWORD("long", SYMBOL_TYPE_WORD, WORD_LONG),
    KEYWORD("short", SYMBOL_TYPE_WORD, WORD_SHORT),
    KEYWORD("signed", SYMBOL_TYPE_WORD, WORD_SIGNED),
    KEYWORD("unsigned", SYMBOL_TYPE_WORD, WORD_UNSIGNED),
    KEYWORD("void", SYMBOL_TYPE_WORD, WORD_VOID),
    KEYWORD("_Bool", SYMBOL_TYPE_WORD, WORD_BOOL),
    KEYWORD("_Complex", SYMBOL_TYPE_WORD, WORD_COMPLEX),
    KEYWORD("__auto_type", SYMBOL_TYPE_WORD, WORD_AUTO_TYPE),
    RESERVED("complex", SYMBOL_TYPE_WORD, WORD_COMPLEX),
    RESERVED("int128", SYMBOL_TYPE_WORD, WORD_INT128),
    RESERVED("signed", SYMBOL_TYPE_WORD, WORD_SIGNED),

    KEYWORD("enum", SYMBOL_ENUM, CTYPE_ENUM),
    KEYWORD("struct", SYMBOL_RECORD, CTYPE_STRUCT),
    KEYWORD("union", SYMBOL_RECORD, CTYPE_UNION),
    {"typeof", SYMBOL_TYPEOF, false, SINCE_C23_OR_GNU},
    {"typeof_unqual", SYMBOL_TYPEOF, true, SINCE_C23},
    RESERVED("typeof", SYMBOL_TYPEOF, false),
    RESERVED("typeof_unqual", SYMBOL_TYPEOF, true),

    {"alignas", SYMBOL_ALIGNAS, 0, SINCE_C23},
    {"asm", SYMBOL_ASM, 0, IN_GNU},
    {"static_assert", SYMBOL_STATIC_ASSERT, 0, SINCE_C23},
    KEYWORD("_Alignas", SYMBOL_ALIGNAS, 0),
    KEYWORD("_Static_assert", SYMBOL_STATIC_ASSERT, 0),
    KEYWORD("__extension__", SYMBOL_EXTENSION, 0),
    KEYWORD("__label__", SYMBOL_LOCAL_LABEL, 0),
    RESERVED("asm", SYMBOL_ASM, 0),
    RESERVED("attribute", SYMBOL_ATTRIBUTE, 0),

    {"parallel", SYMBOL_PARALLEL, 0, IN_MINI_C},
    KEYWORD("break", SYMBOL_BREAK, 0),
    KEYWORD("case", SYMBOL_CASE, 0),
    KEYWORD("continue", SYMBOL_CONTINUE, 0),
    KEYWORD("default", SYMBOL_DEFAULT, 0),
    KEYWORD("do", SYMBOL_DO, 0),
    KEYWORD("else", SYMBOL_ELSE, 0),
    KEYWORD("for", SYMBOL_FOR, 0),
    KEYWORD("goto", SYMBOL_GOTO, 0),
    KEYWORD("if", SYMBOL_IF, 0),
    KEYWORD("return", SYMBOL_RETURN, 0),
    KEYWORD("switch", SYMBOL_SWITCH, 0),
    KEYWORD("while", SYMBOL_WHILE, 0),

    {"alignof", SYMBOL_ALIGNOF, 0, SINCE_C23},
    KEYWORD("sizeof", SYMBOL_SIZEOF, 0),
    KEYWORD("_Alignof", SYMBOL_ALIGNOF, 0),
    KEYWORD("_Generic", SYMBOL_GENERIC, 0),
    KEYWORD("__func__", SYMBOL_FUNCTION_NAME, 0),
    KEYWORD("__FUNCTION__", SYMBOL_FUNCTION_NAME, 0),
    KEYWORD("__PRETTY_FUNCTION__", SYMBOL_FUNCTION_NAME, 0),
    KEYWORD("__builtin_choose_expr", SYMBOL_CHOOSE_EXPR, 0),
    KEYWORD("__builtin_convertvector", SYMBOL_CONVERT_VECTOR, 0),
    KEYWORD("__builtin_offsetof", SYMBOL_OFFSETOF, 0),
    KEYWORD("__builtin_types_compatible_p", SYMBOL_TYPES_COMPATIBLE, 0),
    KEYWORD("__builtin_va_arg", SYMBOL_VA_ARG, 0),
    RESERVED("alignof", SYMBOL_ALIGNOF, 0),
    RESERVED("imag", SYMBOL_COMPLEX_PART, 1),
    RESERVED("real", SYMBOL_COMPLEX_PART, 0),

    {"_BitInt", SYMBOL_TYPE_WORD, WORD_INT, UNSUPPORTED},
    {"_Decimal32", SYMBOL_TYPE_WORD, WORD_DOUBLE, UNSUPPORTED},
    {"_Decimal64", SYMBOL_TYPE_WORD, WORD_DOUBLE, UNSUPPORTED},
    {"_Decimal128", SYMBOL_TYPE_WORD, WORD_DOUBLE, UNSUPPORTED},
    {"_Imaginary", SYMBOL_TYPE_WORD, WORD_COMPLEX, UNSUPPORTED},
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
