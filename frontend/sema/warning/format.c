/* The formats of printf and scanf (C17 7.21.6), with glibc's additions. As in gcc, an integer
 * may differ from its conversion in sign, but not in rank. */

#include "frontend/sema/expression/node.h"
#include "frontend/sema/type/derive.h"
#include "frontend/sema/warning/warning.h"
#include "support/text.h"

#include <ctype.h>

typedef struct FormatCheck {
    Sema *sema;
    bool is_scanning;
    const Expression *string;
    const char *cursor;
    const char *start; /* of the current conversion */
    Expression *const *argument, *const *arguments_end;
} FormatCheck;

/* CTYPE_ERROR: the length does not go with such conversions. */
static const struct Length {
    const char *letters;
    CTypeKind integer, printed_floating, scanned_floating;
} lengths[] = {
    {"hh", CTYPE_SIGNED_CHAR, CTYPE_ERROR, CTYPE_ERROR},
    {"h", CTYPE_SHORT, CTYPE_ERROR, CTYPE_ERROR},
    {"ll", CTYPE_LONG_LONG, CTYPE_ERROR, CTYPE_ERROR},
    {"l", CTYPE_LONG, CTYPE_DOUBLE, CTYPE_DOUBLE},
    {"L", CTYPE_LONG_LONG, CTYPE_LONG_DOUBLE, CTYPE_LONG_DOUBLE},
    {"q", CTYPE_LONG_LONG, CTYPE_ERROR, CTYPE_ERROR},
    {"j", CTYPE_LONG, CTYPE_ERROR, CTYPE_ERROR},
    {"z", CTYPE_LONG, CTYPE_ERROR, CTYPE_ERROR},
    {"Z", CTYPE_LONG, CTYPE_ERROR, CTYPE_ERROR},
    {"t", CTYPE_LONG, CTYPE_ERROR, CTYPE_ERROR},
    {"", CTYPE_INT, CTYPE_DOUBLE, CTYPE_FLOAT},
};

static bool is_one_of(char letter, const char *letters)
{
    return letter && strchr(letters, letter);
}

static const char *current_conversion(const FormatCheck *check)
{
    size_t length = check->cursor - check->start;
    return arena_string(&check->sema->temporary, check->start,
                        length - (check->cursor[-1] == '\n'));
}

/* Returns false, to end the check. */
static bool warn_about_conversion(const FormatCheck *check, const char *problem)
{
    highlight(check->sema->context, range_of(check->string));
    warning_at(check->sema->context, WARNING_FORMAT, check->string->begin, "'%s' in the format %s",
               current_conversion(check), problem);
    return false;
}

static bool suits(const CType *given, const CType *wanted)
{
    if (wanted->kind != CTYPE_POINTER)
        return kind_without_sign(given) == kind_without_sign(wanted);
    if (given->kind == CTYPE_NULLPTR || given->kind == CTYPE_POINTER)
        return wanted->base->kind == CTYPE_VOID ||
               (given->base && suits(given->base, wanted->base));
    return false;
}

/* The conversion that suits `type`, or NULL. */
static const char *conversion_for(const CType *type, bool is_scanning)
{
    static const char *const conversions[] = {
        [CTYPE_CHAR] = "%c",
        [CTYPE_SIGNED_CHAR] = "%hhd",
        [CTYPE_UNSIGNED_CHAR] = "%hhu",
        [CTYPE_SHORT] = "%hd",
        [CTYPE_UNSIGNED_SHORT] = "%hu",
        [CTYPE_INT] = "%d",
        [CTYPE_UNSIGNED_INT] = "%u",
        [CTYPE_LONG] = "%ld",
        [CTYPE_UNSIGNED_LONG] = "%lu",
        [CTYPE_LONG_LONG] = "%lld",
        [CTYPE_UNSIGNED_LONG_LONG] = "%llu",
        [CTYPE_FLOAT] = "%f",
        [CTYPE_DOUBLE] = "%f",
        [CTYPE_LONG_DOUBLE] = "%Lf",
        [CTYPE_POINTER] = "%p",
    };
    if (type->kind == CTYPE_POINTER && type->base->kind == CTYPE_CHAR)
        return "%s";
    if (is_scanning && (type->kind != CTYPE_POINTER || !ctype_is_real(type->base)))
        return NULL;
    type = is_scanning ? type->base : type;
    if (type->typedef_name && strcmp(type->typedef_name->name->text, "size_t") == 0)
        return "%zu";
    CTypeKind kind = ctype_underlying(type)->kind;
    if (is_scanning && kind == CTYPE_DOUBLE)
        return "%lf";
    return kind < COUNT_OF(conversions) ? conversions[kind] : NULL;
}

static const char *advice(const FormatCheck *check, const CType *given, const CType *wanted)
{
    bool wants_pointer = wanted->kind == CTYPE_POINTER, is_pointer = given->kind == CTYPE_POINTER;
    if (check->cursor[-1] == '*')
        return "; cast it";
    if (check->is_scanning && !is_pointer)
        return "; pass the variable's address, with '&'";
    if (is_pointer && wants_pointer && given->base->kind == CTYPE_ARRAY &&
        suits(given->base->base, wanted->base))
        return "; remove the '&'";
    if (is_pointer && !wants_pointer && suits(given->base, wanted))
        return "; pass the value, not its address";
    const char *conversion = conversion_for(given, check->is_scanning);
    return conversion ? arena_format(&check->sema->temporary, "; use '%s'", conversion) : "";
}

/* False if there is none left. */
static bool take_argument(FormatCheck *check, const CType *wanted)
{
    Sema *sema = check->sema;
    if (check->argument == check->arguments_end)
        return warn_about_conversion(check, "has no argument left for it");
    const Expression *argument = *check->argument++;
    bool is_untyped = argument->type->kind == CTYPE_POINTER &&
                      argument->type->base->kind == CTYPE_VOID && wanted->kind == CTYPE_POINTER &&
                      check->is_scanning;
    const Expression *written = without_implicit_conversions(argument);
    if (is_erroneous(argument) || is_untyped || suits(argument->type, wanted) ||
        suits(written->type, wanted))
        return true;
    highlight(sema->context, range_of(argument));
    warning_at(sema->context, WARNING_FORMAT, argument->begin,
               "'%s' needs %s, but the argument has type %s%s", current_conversion(check),
               quoted_type(sema, wanted), quoted_type(sema, written->type),
               advice(check, written->type, wanted));
    return true;
}

/* A width or precision. */
static bool read_amount(FormatCheck *check)
{
    if (*check->cursor == '*' && !check->is_scanning) {
        check->cursor++;
        return take_argument(check, basic_type(check->sema, CTYPE_INT));
    }
    while (isdigit((unsigned char)*check->cursor))
        check->cursor++;
    return true;
}

static const struct Length *read_length(FormatCheck *check)
{
    const struct Length *length = lengths;
    while (strncmp(check->cursor, length->letters, strlen(length->letters)) != 0)
        length++;
    check->cursor += strlen(length->letters);
    return length;
}

/* What the argument must be, or for scanf point to. CTYPE_ERROR if the conversion is invalid. */
static const CType *converted_type(const FormatCheck *check, char letter,
                                   const struct Length *length)
{
    Sema *sema = check->sema;
    bool is_wide = length->integer == CTYPE_LONG || letter == 'S' || letter == 'C';
    const CType *character = is_wide ? sema->types.wide_character : basic_type(sema, CTYPE_CHAR);
    const CType *integer = basic_type(sema, length->integer + is_one_of(letter, "ouxXbB"));
    if (is_one_of(letter, "diouxXbB"))
        return check->is_scanning ? integer : promoted_type(sema, integer);
    if (is_one_of(letter, "aAeEfFgG"))
        return basic_type(sema,
                          check->is_scanning ? length->scanned_floating : length->printed_floating);
    if (letter == 'p')
        return sema->types.void_pointer;
    if (check->is_scanning)
        return is_one_of(letter, "cCsS[") ? character
               : letter == 'n'            ? integer
                                          : basic_type(sema, CTYPE_ERROR);
    if (is_one_of(letter, "sSn"))
        return pointer_type(sema, letter == 'n' ? integer : character);
    return basic_type(sema, is_one_of(letter, "cC") ? CTYPE_INT : CTYPE_ERROR);
}

/* After the `%`. False if the rest cannot be checked. */
static bool check_conversion_specification(FormatCheck *check)
{
    bool is_suppressed = check->is_scanning && *check->cursor == '*';
    check->cursor += strspn(check->cursor, check->is_scanning ? "*'I" : "-+ #0'I");
    if (!read_amount(check))
        return false;
    if (!check->is_scanning && skip_prefix(&check->cursor, ".") && !read_amount(check))
        return false;
    bool allocates = check->is_scanning && *check->cursor == 'm';
    check->cursor += allocates;
    const struct Length *length = read_length(check);
    char letter = *check->cursor;
    if (!letter)
        return warn_about_conversion(check, "is incomplete; write '%%' for a percent sign");
    check->cursor++;
    if (letter == '%' || (letter == 'm' && !check->is_scanning))
        return true;
    if (letter == '[' && check->is_scanning) {
        check->cursor += *check->cursor == '^';
        const char *end = *check->cursor ? strchr(check->cursor + 1, ']') : NULL;
        if (!end)
            return warn_about_conversion(check, "has no closing ']'");
        check->cursor = end + 1;
    }
    const CType *type = converted_type(check, letter, length);
    if (type->kind == CTYPE_ERROR)
        return warn_about_conversion(check, "is not a valid conversion");
    for (int levels = check->is_scanning + allocates; levels > 0; levels--)
        type = pointer_type(check->sema, type);
    return is_suppressed || take_argument(check, type);
}

/* Arguments chosen by number, as in `%2$s`, are not checked. */
static bool has_numbered_arguments(const char *format)
{
    for (const char *dollar = strchr(format, '$'); dollar; dollar = strchr(dollar + 1, '$')) {
        if (dollar > format && isdigit((unsigned char)dollar[-1]))
            return true;
    }
    return false;
}

void warn_about_format(Sema *sema, const Declaration *function, const Expression *call)
{
    const AttributeArguments *format = function->arguments;
    uint32_t count = call->call.count;
    if (!format->format_style || format->format_position - 1u >= count ||
        format->first_formatted_position - 1u > count ||
        !warning_is_enabled(sema->context, WARNING_FORMAT, call->location))
        return;
    const Expression *address =
        without_implicit_conversions(call->call.arguments[format->format_position - 1]);
    const Expression *string = address->kind == EXPRESSION_ADDRESS ? address->operand : address;
    if (string->kind != EXPRESSION_STRING || string->type->base->kind != CTYPE_CHAR ||
        has_numbered_arguments(string->string.bytes))
        return;
    FormatCheck check = {
        .sema = sema,
        .is_scanning = format->format_style == FORMAT_SCANF,
        .string = string,
        .cursor = string->string.bytes,
        .argument = call->call.arguments + format->first_formatted_position - 1,
        .arguments_end = call->call.arguments + count,
    };
    while ((check.start = strchr(check.cursor, '%'))) {
        check.cursor = check.start + 1;
        if (!check_conversion_specification(&check))
            return;
    }
    if (check.argument < check.arguments_end) {
        highlight(sema->context, range_of(*check.argument));
        warning_at(sema->context, WARNING_FORMAT_EXTRA_ARGS, (*check.argument)->begin,
                   "the format has no conversion for this argument");
    }
}
