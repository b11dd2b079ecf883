/* Types as C spells them. A type is printed in two halves, around the place of the absent name. */
#include "frontend/tree/declaration.h"
#include "support/buffer.h"

#include <ctype.h>

/* A type that needs more is cut short: typedefs can make one of exponential length. */
enum { MAX_SPELLING_LENGTH = 1000 };

typedef struct TypePrinter {
    Buffer text;
    bool uses_typedefs;
} TypePrinter;

static const char *const kind_spellings[] = {
    [CTYPE_ERROR] = "<error>",
    [CTYPE_VOID] = "void",
    [CTYPE_BOOL] = "_Bool",
    [CTYPE_CHAR] = "char",
    [CTYPE_SIGNED_CHAR] = "signed char",
    [CTYPE_UNSIGNED_CHAR] = "unsigned char",
    [CTYPE_SHORT] = "short",
    [CTYPE_UNSIGNED_SHORT] = "unsigned short",
    [CTYPE_INT] = "int",
    [CTYPE_UNSIGNED_INT] = "unsigned int",
    [CTYPE_LONG] = "long",
    [CTYPE_UNSIGNED_LONG] = "unsigned long",
    [CTYPE_LONG_LONG] = "long long",
    [CTYPE_UNSIGNED_LONG_LONG] = "unsigned long long",
    [CTYPE_INT128] = "__int128",
    [CTYPE_UNSIGNED_INT128] = "unsigned __int128",
    [CTYPE_ENUM] = "enum",
    [CTYPE_FLOAT] = "float",
    [CTYPE_DOUBLE] = "double",
    [CTYPE_LONG_DOUBLE] = "long double",
    [CTYPE_FLOAT128] = "_Float128",
    [CTYPE_COMPLEX] = "_Complex",
    [CTYPE_NULLPTR] = "nullptr_t",
    [CTYPE_STRUCT] = "struct",
    [CTYPE_UNION] = "union",
};

static void print_type(TypePrinter *printer, const CType *type);

/* Appends `word`, after a space if a word precedes it. */
static void print_word(TypePrinter *printer, const char *word)
{
    unsigned char last = printer->text.length ? printer->text.bytes[printer->text.length - 1] : ' ';
    if (isalnum(last) || last == '_' || last == '>' || !isascii(last))
        buffer_char(&printer->text, ' ');
    buffer_string(&printer->text, word);
}

static void print_qualifiers(TypePrinter *printer, unsigned qualifiers)
{
    static const char *const spellings[] = {"const", "volatile", "restrict", "_Atomic"};
    for (unsigned bit = 0; bit < COUNT_OF(spellings); bit++) {
        if (qualifiers >> bit & 1)
            print_word(printer, spellings[bit]);
    }
}

static bool prints_as_name(const TypePrinter *printer, const CType *type)
{
    bool is_anonymous = ctype_has_tag(type) && !type->tag->name;
    return type->typedef_name && (printer->uses_typedefs || is_anonymous);
}

static bool pointee_needs_parentheses(const TypePrinter *printer, const CType *pointee)
{
    return !prints_as_name(printer, pointee) &&
           (pointee->kind == CTYPE_ARRAY || pointee->kind == CTYPE_FUNCTION);
}

static void print_before_name(TypePrinter *printer, const CType *type)
{
    if (prints_as_name(printer, type)) {
        print_qualifiers(printer, type->qualifiers & ~type->typedef_name->type->qualifiers);
        print_word(printer, type->typedef_name->name->text);
    } else if (type->kind == CTYPE_POINTER) {
        print_before_name(printer, type->base);
        print_word(printer, pointee_needs_parentheses(printer, type->base) ? "(*" : "*");
        print_qualifiers(printer, type->qualifiers);
    } else if (type->kind == CTYPE_ARRAY || type->kind == CTYPE_FUNCTION) {
        print_before_name(printer, type->base);
    } else if (type->kind == CTYPE_VECTOR) {
        print_qualifiers(printer, type->qualifiers);
        print_word(printer, "");
        buffer_format(&printer->text, "__vector(%u) ", (unsigned)type->length);
        print_type(printer, type->base);
    } else {
        print_qualifiers(printer, type->qualifiers);
        print_word(printer, kind_spellings[type->kind]);
        if (type->kind == CTYPE_COMPLEX)
            print_type(printer, type->base);
        else if (ctype_has_tag(type))
            print_word(printer, type->tag->name ? type->tag->name->text : "<anonymous>");
    }
}

static void print_parameters(TypePrinter *printer, const CType *function)
{
    print_word(printer, "(");
    for (uint64_t i = 0; function->has_prototype && i < function->length; i++) {
        buffer_string(&printer->text, i ? ", " : "");
        if (printer->text.length > MAX_SPELLING_LENGTH) {
            buffer_string(&printer->text, "...");
            break;
        }
        print_type(printer, function->parameters[i]);
    }
    if (function->is_variadic)
        buffer_string(&printer->text, function->length ? ", ..." : "...");
    else if (function->has_prototype && !function->length)
        buffer_string(&printer->text, "void");
    buffer_char(&printer->text, ')');
}

static void print_after_name(TypePrinter *printer, const CType *type)
{
    for (; !prints_as_name(printer, type); type = type->base) {
        if (type->kind == CTYPE_POINTER)
            buffer_string(&printer->text,
                          pointee_needs_parentheses(printer, type->base) ? ")" : "");
        else if (type->kind == CTYPE_FUNCTION)
            print_parameters(printer, type);
        else if (type->kind != CTYPE_ARRAY)
            break;
        else if (type->has_length)
            buffer_format(&printer->text, "[%llu]", (unsigned long long)type->length);
        else
            buffer_string(&printer->text, type->is_variable_length ? "[*]" : "[]");
    }
}

static void print_type(TypePrinter *printer, const CType *type)
{
    print_before_name(printer, type);
    print_after_name(printer, type);
}

static const char *spell(Arena *arena, const CType *type, bool uses_typedefs)
{
    TypePrinter printer = {.uses_typedefs = uses_typedefs};
    print_type(&printer, type);
    const char *text = arena_string(arena, printer.text.bytes, printer.text.length);
    buffer_free(&printer.text);
    return text;
}

const char *ctype_spelling(Arena *arena, const CType *type)
{
    return spell(arena, type, true);
}

const char *ctype_plain_spelling(Arena *arena, const CType *type)
{
    return spell(arena, type, false);
}
