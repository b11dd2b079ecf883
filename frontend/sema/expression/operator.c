/* The unary, arithmetic, comparison and comma operators (C17 6.5.3 to 6.5.17). */
#include "frontend/sema/expression/operator.h"

#include "frontend/sema/expression/convert.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/type/derive.h"
#include "frontend/sema/warning/constraint.h"
#include "frontend/sema/warning/warning.h"

const char *operator_spelling(Operator operation)
{
    static const char *const spellings[] = {"+",  "-",  "*",  "/",  "%", "&",  "|", "^",
                                            "<<", ">>", "==", "!=", "<", "<=", ">", ">="};
    return spellings[operation];
}

static bool is_constant_node(const Expression *expression)
{
    return expression->kind == EXPRESSION_INTEGER;
}

static bool accepts_operand(UnaryOperator operation, const CType *type)
{
    if (operation == UNARY_COMPLEMENT)
        return ctype_is_integer(ctype_part(type)) || type->kind == CTYPE_COMPLEX;
    return ctype_is_arithmetic(ctype_part(type));
}

Expression *check_unary(Sema *sema, UnaryOperator operation, Expression *operand, Location location)
{
    static const ExpressionKind kinds[] = {EXPRESSION_CONVERT, EXPRESSION_NEGATE,
                                           EXPRESSION_COMPLEMENT, EXPRESSION_NOT};
    operand = operation == UNARY_NOT ? check_condition(sema, operand) : promote(sema, operand);
    if (is_erroneous(operand) ||
        (operation != UNARY_NOT && !accepts_operand(operation, operand->type)))
        return reject(sema, operand, "invalid operand to unary '%c' (%s)", "+-~!"[operation],
                      quoted_type(sema, operand->type));
    if (operation == UNARY_MINUS && operand->kind == EXPRESSION_REAL)
        return real_node(sema, operand->type, real_negate(operand->real),
                         (SourceRange){location, operand->end});
    const CType *type = operation == UNARY_NOT ? basic_type(sema, CTYPE_INT) : operand->type;
    Expression *result = unary_node(sema, kinds[operation], type, operand);
    result->location = result->begin = location;
    return is_constant_node(operand) ? fold(result) : wrap_to_precision(sema, result);
}

/* ---- Binary operators. Each of these returns NULL if the operands do not suit it. ---- */

static bool needs_integers(Operator operation)
{
    return operation >= OPERATOR_REMAINDER && operation <= OPERATOR_SHIFT_RIGHT;
}

static Expression *comparison_node(Sema *sema, const CType *type, Expression *left,
                                   Expression *right)
{
    return binary_node(sema, EXPRESSION_COMPARE, basic_type(sema, CTYPE_INT),
                       convert_to(sema, left, type), convert_to(sema, right, type));
}

/* A real operand of a complex operation stays real (C17 6.3.1.8p1). */
static Expression *convert_operand(Sema *sema, Expression *operand, const CType *type)
{
    bool stays_real = type->kind == CTYPE_COMPLEX && operand->type->kind != CTYPE_COMPLEX;
    return convert_to(sema, operand, stays_real ? type->base : type);
}

static Expression *type_arithmetic(Sema *sema, Operator operation, Expression *left,
                                   Expression *right)
{
    if (needs_integers(operation) &&
        !(ctype_is_integer(left->type) && ctype_is_integer(right->type)))
        return NULL;
    left = promote(sema, left);
    right = promote(sema, right);
    const CType *type = is_shift(operation) || left->type == right->type
                            ? left->type
                            : common_arithmetic_type(sema, left->type, right->type);
    if (!is_comparison_operator(operation))
        return binary_node(sema, EXPRESSION_ARITHMETIC, type, convert_operand(sema, left, type),
                           convert_operand(sema, right, type));
    if (type->kind == CTYPE_COMPLEX && !is_equality(operation))
        return NULL;
    return comparison_node(sema, type, left, right);
}

static Expression *vector_operand(Sema *sema, Expression *operand, const CType *vector)
{
    const CType *type = operand->type;
    if (type->kind == CTYPE_VECTOR) {
        bool has_same_shape = type->size == vector->size && type->length == vector->length &&
                              ctype_is_integer(type->base) == ctype_is_integer(vector->base);
        return has_same_shape ? convert_to(sema, operand, vector) : NULL;
    }
    if (!ctype_is_real(type) || (ctype_is_floating(type) && ctype_is_integer(vector->base)))
        return NULL;
    return unary_node(sema, EXPRESSION_SPLAT, vector, convert_to(sema, operand, vector->base));
}

static Expression *type_vector_operation(Sema *sema, Operator operation, Expression *left,
                                         Expression *right)
{
    const CType *type = left->type->kind == CTYPE_VECTOR ? left->type : right->type;
    if (!is_shift(operation) && right->type->kind == CTYPE_VECTOR && ctype_is_signed(type->base))
        type = right->type; /* an unsigned operand makes the operation unsigned */
    if (!is_shift(operation) && ctype_is_real(left->type) != ctype_is_real(right->type))
        warn_about_vector_conversion(sema, ctype_is_real(left->type) ? left : right, type);
    left = vector_operand(sema, left, type);
    right = vector_operand(sema, right, type);
    if (!left || !right || (needs_integers(operation) && !ctype_is_integer(type->base)))
        return NULL;
    if (!is_comparison_operator(operation))
        return binary_node(sema, EXPRESSION_ARITHMETIC, type, left, right);
    const CType *lane = integer_type_of_size(sema, ctype_size(type->base), true);
    return binary_node(sema, EXPRESSION_COMPARE, c_vector_type(sema, lane, type->length), left,
                       right);
}

static bool check_pointee_size(Sema *sema, const Expression *pointer)
{
    const CType *pointee = pointer->type->base;
    if (ctype_is_complete(pointee) || pointee->kind == CTYPE_VOID)
        return true;
    reject(sema, pointer, "arithmetic on a pointer to the incomplete type %s",
           quoted_type(sema, pointee));
    return false;
}

static Expression *type_pointer_arithmetic(Sema *sema, Operator operation, Expression *left,
                                           Expression *right)
{
    if (operation == OPERATOR_ADD && right->type->kind == CTYPE_POINTER)
        SWAP(left, right);
    if (left->type->kind != CTYPE_POINTER)
        return NULL;
    bool is_difference = operation == OPERATOR_SUBTRACT && right->type->kind == CTYPE_POINTER &&
                         unqualified_types_are_compatible(left->type->base, right->type->base);
    if (!is_difference && !ctype_is_integer(right->type))
        return NULL;
    if (!check_pointee_size(sema, left))
        return error_node(sema, range_of(left));
    if (!is_difference)
        return binary_node(sema, EXPRESSION_POINTER_OFFSET, left->type, left,
                           convert_to(sema, right, sema->types.ptrdiff));
    if (!ctype_size(left->type->base) && !left->type->base->is_variable_length)
        return reject(sema, left, "cannot subtract pointers to %s, which has size zero",
                      quoted_type(sema, left->type->base));
    return binary_node(sema, EXPRESSION_POINTER_DIFFERENCE, sema->types.ptrdiff, left, right);
}

static Expression *type_pointer_comparison(Sema *sema, Operator operation, Expression *left,
                                           Expression *right, Location location)
{
    Expression *pointer = left->type->kind == CTYPE_POINTER ? left : right;
    Expression *other = pointer == left ? right : left;
    const char *problem = NULL;
    if (pointer->type->kind != CTYPE_POINTER) {
        bool are_null = is_null_pointer_constant(left) && is_null_pointer_constant(right);
        return are_null && is_equality(operation)
                   ? comparison_node(sema, sema->types.void_pointer, left, right)
                   : NULL;
    }
    if (other->type->kind == CTYPE_POINTER) {
        const CType *first = left->type->base, *second = right->type->base;
        if (first->kind != CTYPE_VOID && second->kind != CTYPE_VOID &&
            !unqualified_types_are_compatible(first, second))
            problem = "comparison of distinct pointer types";
    } else if (!is_null_pointer_constant(other)) {
        if (!ctype_is_integer(other->type))
            return NULL;
        problem = "comparison between a pointer and an integer";
    }
    if (problem) {
        highlight_both(sema, left, right);
        warning_at(sema->context, WARNING_OTHER, location, "%s (%s and %s)", problem,
                   quoted_type(sema, left->type), quoted_type(sema, right->type));
    }
    return comparison_node(sema, pointer->type, left, right);
}

static const char *advice_for_operands(Operator operation, const CType *left, const CType *right)
{
    if (operation == OPERATOR_REMAINDER && ctype_is_real(left) && ctype_is_real(right))
        return "; use fmod for floating-point numbers";
    if (operation == OPERATOR_XOR && ctype_is_real(left) && ctype_is_real(right))
        return "; '^' is exclusive or, and pow raises to a power";
    if (is_equality(operation) && ctype_is_record(left))
        return "; compare the members one by one";
    if (operation == OPERATOR_ADD && left->kind == CTYPE_POINTER && right->kind == CTYPE_POINTER &&
        left->base->kind == CTYPE_CHAR)
        return "; join strings with strcat or snprintf";
    return "";
}

Expression *type_binary(Sema *sema, Operator operation, Expression *left, Expression *right,
                        Location location)
{
    SourceRange range = {left->begin, right->end};
    Expression *result = NULL;
    if (ctype_is_arithmetic(left->type) && ctype_is_arithmetic(right->type))
        result = type_arithmetic(sema, operation, left, right);
    else if (left->type->kind == CTYPE_VECTOR || right->type->kind == CTYPE_VECTOR)
        result = type_vector_operation(sema, operation, left, right);
    else if (is_additive(operation))
        result = type_pointer_arithmetic(sema, operation, left, right);
    else if (is_comparison_operator(operation))
        result = type_pointer_comparison(sema, operation, left, right, location);
    if (!result) {
        highlight_both(sema, left, right);
        error_at(sema->context, location, "invalid operands to '%s' (%s and %s)%s",
                 operator_spelling(operation), quoted_type(sema, left->type),
                 quoted_type(sema, right->type),
                 advice_for_operands(operation, left->type, right->type));
        return error_node(sema, range);
    }
    result->operation = operation;
    result->location = location;
    return spanning(result, range);
}

Expression *check_binary(Sema *sema, Operator operation, Expression *left, Expression *right,
                         Location location)
{
    left = value_of(sema, left);
    right = value_of(sema, right);
    if (is_erroneous(left) || is_erroneous(right))
        return error_node(sema, (SourceRange){left->begin, right->end});
    Expression *result = type_binary(sema, operation, left, right, location);
    if (is_erroneous(result))
        return result;
    warn_about_operation(sema, result, left, right);
    return is_constant_node(left) && is_constant_node(right) && ctype_is_integer(result->type)
               ? fold(result)
               : wrap_to_precision(sema, result);
}

Expression *check_comma(Sema *sema, Expression *left, Expression *right, Location location)
{
    left = check_discarded(sema, left);
    right = value_of(sema, right);
    Expression *result = binary_node(sema, EXPRESSION_COMMA, right->type, left, right);
    result->location = location;
    return result;
}
