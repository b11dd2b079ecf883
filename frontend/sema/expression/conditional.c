/* The operators that may skip an operand: `&&`, `||` and `?:` (C17 6.5.13 to 6.5.15). */
#include "frontend/sema/expression/conditional.h"

#include "frontend/sema/expression/assignment.h"
#include "frontend/sema/expression/convert.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/type/derive.h"
#include "frontend/sema/warning/warning.h"
#include "frontend/tree/constant.h"

Guard *begin_guard(Sema *sema, ExpressionKind kind, Expression *condition, Location location)
{
    Guard *guard = arena_reserve(&sema->temporary, sizeof *guard);
    condition = check_condition(sema, condition);
    bool skips_if_true = kind == EXPRESSION_LOGICAL_OR;
    bool skips = is_constant_with_truth(condition, skips_if_true);
    *guard = (Guard){.kind = kind, .condition = condition, .location = location, .skips = skips};
    sema->unevaluated += skips;
    return guard;
}

Guard *invert_guard(Sema *sema, Guard *guard, Expression *first_result)
{
    guard->first_result = first_result ? value_of(sema, first_result) : NULL;
    sema->unevaluated -= guard->skips;
    guard->skips = guard->condition->kind == EXPRESSION_INTEGER && !guard->skips;
    sema->unevaluated += guard->skips;
    return guard;
}

Expression *check_logical(Sema *sema, const Guard *guard, Expression *right)
{
    Expression *left = guard->condition;
    right = check_condition(sema, right);
    sema->unevaluated -= guard->skips;
    if (is_erroneous(left) || is_erroneous(right))
        return error_node(sema, (SourceRange){left->begin, right->end});
    Expression *result = binary_node(sema, guard->kind, basic_type(sema, CTYPE_INT), left, right);
    result->location = guard->location;
    warn_about_logical_operands(sema, result);
    return left->kind == EXPRESSION_INTEGER && right->kind == EXPRESSION_INTEGER ? fold(result)
                                                                                 : result;
}

static void warn_about_mismatch(Sema *sema, const Expression *left, const Expression *right,
                                Location location)
{
    highlight_both(sema, left, right);
    warning_at(sema->context, WARNING_OTHER, location,
               "the results of '?:' do not match (%s and %s)", quoted_type(sema, left->type),
               quoted_type(sema, right->type));
}

static const CType *common_pointer_type(Sema *sema, const Expression *left, const Expression *right,
                                        Location location)
{
    const CType *first = left->type->base, *second = right->type->base;
    if (first == second)
        return left->type;
    const CType *pointee = basic_type(sema, CTYPE_VOID);
    if (unqualified_types_are_compatible(first, second))
        pointee =
            composite_type(sema, unqualified_type(sema, first), unqualified_type(sema, second));
    else if (first->kind != CTYPE_VOID && second->kind != CTYPE_VOID)
        warn_about_mismatch(sema, left, right, location);
    unsigned qualifiers = first->qualifiers | second->qualifiers;
    if (pointee->kind == CTYPE_VOID)
        qualifiers &= ~QUALIFIER_ATOMIC;
    return pointer_type(sema, qualified_type(sema, pointee, qualifiers));
}

/* NULL if there is none. */
static const CType *result_type(Sema *sema, const Expression *left, const Expression *right,
                                Location location)
{
    const CType *first = left->type, *second = right->type;
    if (ctype_is_arithmetic(first) && ctype_is_arithmetic(second))
        return common_arithmetic_type(sema, first, second);
    if (first->kind == CTYPE_VOID || second->kind == CTYPE_VOID)
        return basic_type(sema, CTYPE_VOID);
    if (first->kind == CTYPE_POINTER && is_null_pointer_constant(right))
        return first;
    if (second->kind == CTYPE_POINTER && is_null_pointer_constant(left))
        return second;
    if (first->kind == CTYPE_POINTER && second->kind == CTYPE_POINTER)
        return common_pointer_type(sema, left, right, location);
    if ((first->kind == CTYPE_POINTER && ctype_is_integer(second)) ||
        (second->kind == CTYPE_POINTER && ctype_is_integer(first))) {
        warn_about_mismatch(sema, left, right, location);
        return first->kind == CTYPE_POINTER ? first : second;
    }
    return unqualified_types_are_compatible(first, second) ? first : NULL;
}

/* The condition of `value ?: other`. Sets `*kept` to the value, which is not computed again. */
static Expression *test_and_keep(Sema *sema, Expression *value, Expression **kept)
{
    enum { DEEPEST_EVALUATED = 100 }; /* each link of a chain would evaluate all before it */
    bool truth;
    if (value->has_side_effects || value->depth > DEEPEST_EVALUATED ||
        !evaluate_condition(value, &truth))
        return save_value(sema, promote(sema, value), kept);
    *kept = value;
    return integer_node(sema, basic_type(sema, CTYPE_INT), truth, range_of(value));
}

Expression *check_conditional(Sema *sema, const Guard *guard, Expression *right)
{
    Expression *condition = guard->condition, *left = guard->first_result;
    Location location = guard->location;
    SourceRange range = {condition->begin, right->end};
    if (!guard->first_result)
        condition = test_and_keep(sema, condition, &left);
    left = promote(sema, left);
    right = promote(sema, right);
    sema->unevaluated -= guard->skips;
    if (is_erroneous(condition) || is_erroneous(left) || is_erroneous(right))
        return error_node(sema, range);
    const CType *type = result_type(sema, left, right, location);
    if (!type) {
        highlight_both(sema, left, right);
        error_at(sema->context, location, "the results of '?:' have incompatible types (%s and %s)",
                 quoted_type(sema, left->type), quoted_type(sema, right->type));
        return error_node(sema, range);
    }
    Expression *result = binary_node(sema, EXPRESSION_CONDITIONAL, type,
                                     convert_to(sema, left, type), convert_to(sema, right, type));
    result->condition = adopt(sema, result, condition);
    result->location = location;
    bool is_constant = condition->kind == EXPRESSION_INTEGER && left->kind == EXPRESSION_INTEGER &&
                       right->kind == EXPRESSION_INTEGER;
    return spanning(is_constant ? fold(result) : result, range);
}
