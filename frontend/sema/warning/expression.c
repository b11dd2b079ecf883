/* Warnings about expressions. Where gcc has the same one, this gives it no more often. */
#include "frontend/sema/expression/designator.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/expression/operator.h"
#include "frontend/sema/warning/warning.h"
#include "frontend/tree/arithmetic.h"

static bool is_constant(const Expression *expression)
{
    return expression->kind == EXPRESSION_INTEGER && ctype_is_integer(expression->type);
}

void warn_about_right_operand(Sema *sema, const Expression *binary, const Expression *right)
{
    Operator operation = binary->operation;
    if (!is_constant(right) || sema->unevaluated || !ctype_is_integer(binary->type))
        return;
    Context *context = sema->context;
    unsigned width = 8 * ctype_size(binary->type);
    if ((operation == OPERATOR_DIVIDE || operation == OPERATOR_REMAINDER) && !right->integer)
        warning_at(context, WARNING_DIV_BY_ZERO, binary->location, "division by zero");
    else if (is_shift(operation) && is_negative_constant(right))
        warning_at(context, WARNING_SHIFT_COUNT_NEGATIVE, binary->location,
                   "the shift count is negative");
    else if (is_shift(operation) && right->integer >= width)
        warning_at(context, WARNING_SHIFT_COUNT_OVERFLOW, binary->location,
                   "the shift count is not below %u, the width of %s", width,
                   quoted_type(sema, binary->type));
}

static void warn_about_overflow(Sema *sema, const Expression *binary)
{
    const CType *type = binary->type;
    const Expression *left = binary->left, *right = binary->right;
    if (!is_sum_or_product(binary->operation) || !is_constant(left) || !is_constant(right) ||
        !ctype_is_signed(type) || ctype_size(type) > sizeof(int64_t) || sema->unevaluated)
        return;
    Uint128 exact = binary->operation == OPERATOR_ADD        ? left->integer + right->integer
                    : binary->operation == OPERATOR_SUBTRACT ? left->integer - right->integer
                                                             : left->integer * right->integer;
    if (wrap_integer(type, exact) != exact)
        warning_at(sema->context, WARNING_OVERFLOW, binary->location,
                   "the result overflows %s and becomes %lld", quoted_type(sema, type),
                   (long long)wrap_integer(type, exact));
}

/* ---- Precedence ---- */

static bool is_bare(const Expression *operand, ExpressionKind kind)
{
    return operand->kind == kind && !operand->is_parenthesized;
}

/* Whether readers commonly misjudge how `inner` binds inside `outer`. */
static bool has_surprising_precedence(Operator outer, Operator inner)
{
    if (outer == OPERATOR_AND || outer == OPERATOR_OR || outer == OPERATOR_XOR)
        return is_comparison_operator(inner) || is_additive(inner) ||
               (inner != outer && (inner == OPERATOR_AND || inner == OPERATOR_XOR));
    return is_shift(outer) ? is_additive(inner)
                           : is_comparison_operator(outer) && is_comparison_operator(inner);
}

static void warn_about_precedence(Sema *sema, const Expression *binary, const Expression *operand)
{
    bool is_operation = operand->kind == EXPRESSION_ARITHMETIC ||
                        operand->kind == EXPRESSION_COMPARE || operand->is_folded_comparison;
    if (!is_operation || operand->is_parenthesized ||
        !has_surprising_precedence(binary->operation, operand->operation))
        return;
    const char *outer = operator_spelling(binary->operation);
    const char *inner = operator_spelling(operand->operation);
    highlight(sema->context, range_of(operand));
    if (is_comparison_operator(binary->operation))
        warning_at(sema->context, WARNING_PARENTHESES, binary->location,
                   "'%s' compares the result of '%s', which is 0 or 1; join comparisons with '&&'",
                   outer, inner);
    else
        warning_at(sema->context, WARNING_PARENTHESES, binary->location,
                   "'%s' is evaluated before '%s'; add parentheses to show which is meant", inner,
                   outer);
}

void warn_about_logical_operands(Sema *sema, const Expression *binary)
{
    const Expression *inner =
        is_bare(binary->left, EXPRESSION_LOGICAL_AND) ? binary->left : binary->right;
    if (binary->kind != EXPRESSION_LOGICAL_OR || !is_bare(inner, EXPRESSION_LOGICAL_AND))
        return;
    highlight(sema->context, range_of(inner));
    warning_at(sema->context, WARNING_PARENTHESES, inner->location,
               "'&&' is evaluated before '||'; add parentheses to show which is meant");
}

/* ---- Comparisons ---- */

static bool is_truth_value(const Expression *value)
{
    ExpressionKind kind = value->kind;
    return kind == EXPRESSION_COMPARE || kind == EXPRESSION_NOT || kind == EXPRESSION_LOGICAL_AND ||
           kind == EXPRESSION_LOGICAL_OR || value->type->kind == CTYPE_BOOL;
}

static bool may_be_negative(const Expression *value, unsigned budget)
{
    if (!ctype_is_signed(value->type) || is_truth_value(value) || budget == 0)
        return false;
    const Expression *left = value->left, *right = value->right;
    switch (value->kind) {
    case EXPRESSION_INTEGER: return is_negative_constant(value);
    case EXPRESSION_CONVERT:
        return ctype_size(value->operand->type) >= ctype_size(value->type) ||
               may_be_negative(value->operand, budget - 1);
    case EXPRESSION_ASSIGN:
    case EXPRESSION_COMMA: return may_be_negative(right, budget - 1);
    case EXPRESSION_CONDITIONAL:
        return may_be_negative(left, budget - 1) || may_be_negative(right, budget - 1);
    case EXPRESSION_ARITHMETIC:
        if (value->operation == OPERATOR_AND)
            return may_be_negative(left, budget - 1) && may_be_negative(right, budget - 1);
        if (is_shift(value->operation) || value->operation == OPERATOR_REMAINDER)
            return may_be_negative(left, budget - 1);
        return value->operation == OPERATOR_SUBTRACT || may_be_negative(left, budget - 1) ||
               may_be_negative(right, budget - 1);
    case EXPRESSION_BUILTIN: return false;
    default: return true;
    }
}

static void warn_about_signs(Sema *sema, const Expression *comparison, const Expression *left,
                             const Expression *right)
{
    enum { DEPTH_EXAMINED = 8 };
    const CType *type = comparison->left->type;
    if (!ctype_is_integer(type) || ctype_is_signed(type) || sema->unevaluated)
        return;
    Operator operation = comparison->operation;
    Location location = comparison->location;
    if ((operation == OPERATOR_LESS || operation == OPERATOR_GREATER_EQUAL) && is_constant(right) &&
        !right->integer && !is_constant(left) && !ctype_is_signed(left->type) &&
        left->type->kind != CTYPE_ENUM && !location_is_in_macro(location) &&
        !location_is_in_macro(right->begin))
        warning_at(sema->context, WARNING_TYPE_LIMITS, location,
                   "this is always %s, since %s is never negative",
                   operation == OPERATOR_LESS ? "false" : "true", quoted_type(sema, left->type));

    const Expression *with_sign = ctype_is_signed(left->type) ? left : right;
    const Expression *other = with_sign == left ? right : left;
    bool is_harmless = is_equality(operation) &&
                       (is_constant(other) ? !(other->integer >> (8 * ctype_size(type) - 1))
                                           : other->type->kind == CTYPE_ENUM);
    if (is_harmless || !may_be_negative(with_sign, DEPTH_EXAMINED) ||
        !warning_is_enabled(sema->context, WARNING_SIGN_COMPARE, location))
        return;
    highlight_both(sema, left, right);
    warning_at(sema->context, WARNING_SIGN_COMPARE, location,
               "comparison of integers with different signs (%s and %s)",
               quoted_type(sema, left->type), quoted_type(sema, right->type));
}

static bool is_string_literal(const Expression *value)
{
    return value->kind == EXPRESSION_ADDRESS && value->operand->kind == EXPRESSION_STRING;
}

static void warn_about_comparison(Sema *sema, const Expression *comparison, const Expression *left,
                                  const Expression *right)
{
    const Expression *string = is_string_literal(left) ? left : right;
    if (is_string_literal(string) && (string == left ? right : left)->kind != EXPRESSION_INTEGER) {
        highlight(sema->context, range_of(string));
        warning_at(sema->context, WARNING_ADDRESS, comparison->location,
                   "this compares the address of a string literal, not its text; use strcmp");
    }
    if (is_bare(left, EXPRESSION_NOT) && left->operand->kind != EXPRESSION_NOT &&
        !is_truth_value(left->operand) && !is_truth_value(right) &&
        !(is_constant(right) && right->integer <= 1)) {
        highlight(sema->context, range_of(left));
        warning_at(sema->context, WARNING_LOGICAL_NOT_PARENTHESES, left->location,
                   "'!' applies only to the left side of this comparison");
    }
    warn_about_signs(sema, comparison, left, right);
}

void warn_about_operation(Sema *sema, const Expression *binary, const Expression *left,
                          const Expression *right)
{
    warn_about_precedence(sema, binary, left);
    warn_about_precedence(sema, binary, right);
    if (binary->kind == EXPRESSION_COMPARE) {
        warn_about_comparison(sema, binary, left, right);
    } else if (binary->kind == EXPRESSION_ARITHMETIC) {
        warn_about_right_operand(sema, binary, right);
        warn_about_overflow(sema, binary);
    }
}

void warn_about_condition(Sema *sema, const Expression *condition)
{
    Context *context = sema->context;
    if (is_bare(condition, EXPRESSION_ASSIGN) && !condition->is_implicit) {
        highlight(context, range_of(condition));
        suggest(context, "==");
        warning_at(context, WARNING_PARENTHESES, condition->location,
                   "an assignment is used as a condition; did you mean '=='?");
        note_at(context, condition->begin, "if it is meant, put parentheses around it");
    }
    if (condition->kind != EXPRESSION_ADDRESS || condition->operand->kind != EXPRESSION_NAME ||
        location_is_in_macro(condition->begin) || condition->is_parenthesized)
        return;
    const Declaration *named = condition->operand->declaration;
    if (named->name && !(named->attributes & (ATTRIBUTE_WEAK | ATTRIBUTE_WEAKREF)))
        warning_at(context, WARNING_ADDRESS, condition->location,
                   "the address of '%s' is always true%s", named->name->text,
                   named->kind == DECLARATION_FUNCTION ? "; call it with '()'" : "");
}

/* ---- Conversions and others ---- */

void warn_about_lost_value(Sema *sema, const Expression *value, const CType *type)
{
    unsigned width = 8 * ctype_size(type);
    if (!is_constant(value) || !ctype_is_integer(type) ||
        ctype_underlying(type)->kind == CTYPE_BOOL || width >= 8 * ctype_size(value->type) ||
        sema->unevaluated)
        return;
    /* A value that fits either the signed or the unsigned type keeps its bits. */
    Int128 number = value->integer;
    if (number >> width == 0 || number >> (width - 1) == -1)
        return;
    highlight(sema->context, range_of(value));
    warning_at(sema->context, WARNING_OVERFLOW, value->begin,
               "conversion to %s changes the value from %lld to %lld", quoted_type(sema, type),
               (long long)number, (long long)wrap_integer(type, number));
}

void warn_about_cast(Sema *sema, const Expression *value, const CType *type)
{
    const CType *from = value->type;
    if (ctype_size(from) == ctype_size(type))
        return;
    if (from->kind == CTYPE_POINTER && type->kind > CTYPE_BOOL && type->kind < CTYPE_ENUM)
        warning_at(sema->context, WARNING_POINTER_TO_INT_CAST, value->begin,
                   "cast from a pointer to %s, which has another size", quoted_type(sema, type));
    else if (type->kind == CTYPE_POINTER && from->kind > CTYPE_BOOL && from->kind < CTYPE_ENUM &&
             !is_constant(value))
        warning_at(sema->context, WARNING_INT_TO_POINTER_CAST, value->begin,
                   "cast to a pointer from %s, which has another size", quoted_type(sema, from));
}

/* Programs allocate more than the declared length for an array that ends a struct. */
static bool may_be_extended(const Expression *array)
{
    if (array->kind != EXPRESSION_MEMBER)
        return array->kind != EXPRESSION_NAME && !designated_variable(array) &&
               array->type->length <= 1;
    const Tag *record = array->operand->type->tag;
    bool is_last =
        record->type->kind == CTYPE_UNION || array->member == &vector_last(&record->members);
    return is_last && (array->type->length <= 1 || !designated_variable(array));
}

void warn_about_subscript(Sema *sema, const Expression *access)
{
    const Expression *sum = access->operand;
    if (sum->kind != EXPRESSION_POINTER_OFFSET || !sum->is_implicit || !is_constant(sum->right) ||
        sum->left->kind != EXPRESSION_ADDRESS || !sum->left->is_implicit)
        return;
    const Expression *array = sum->left->operand, *index = sum->right;
    if (!array->type->has_length || !array->type->length || index->integer < array->type->length ||
        may_be_extended(array) || location_is_in_macro(access->end))
        return;
    highlight(sema->context, range_of(access));
    warning_at(sema->context, WARNING_ARRAY_BOUNDS, index->begin,
               "index %lld is outside the array, whose indices are 0 to %llu",
               (long long)index->integer, (unsigned long long)array->type->length - 1);
    if (array->kind == EXPRESSION_NAME)
        note_declaration(sema, array->declaration);
}

void warn_about_sizeof(Sema *sema, const Expression *operand)
{
    if (operand->kind != EXPRESSION_NAME || !operand->declaration->was_array)
        return;
    const Declaration *parameter = operand->declaration;
    warning_at(sema->context, WARNING_SIZEOF_ARRAY_ARGUMENT, operand->location,
               "'%s' is a parameter, so 'sizeof' gives the size of the pointer %s, not of an array",
               parameter->name->text, quoted_type(sema, parameter->type));
    note_declaration(sema, parameter);
}

void warn_about_deprecated(Sema *sema, const Declaration *declaration, Location location)
{
    const char *reason = declaration->arguments->deprecation;
    warning_at(sema->context, WARNING_DEPRECATED_DECLARATIONS, location, "'%s' is deprecated%s%s",
               declaration->name->text, reason ? ": " : "", reason ? reason : "");
    note_at(sema->context, declaration->location, "it is declared here");
}
