/* Assignment, compound assignment, `++` and `--` (C17 6.5.16, 6.5.2.4). */
#include "frontend/sema/expression/assignment.h"

#include "frontend/sema/expression/convert.h"
#include "frontend/sema/expression/designator.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/expression/operator.h"
#include "frontend/sema/scope.h"
#include "frontend/sema/type/derive.h"
#include "frontend/sema/warning/warning.h"

Expression *assignment_node(Sema *sema, Expression *target, Expression *value)
{
    Expression *result =
        binary_node(sema, EXPRESSION_ASSIGN, unqualified_type(sema, target->type), target, value);
    result->has_side_effects = true;
    return result;
}

Expression *save_value(Sema *sema, Expression *value, Expression **copy)
{
    Declaration *temporary = new_temporary(sema, value->type, value->location);
    temporary->is_assigned = true;
    *copy = value_of(sema, name_node(sema, temporary, range_of(value)));
    Expression *result = assignment_node(sema, name_node(sema, temporary, range_of(value)), value);
    result->is_implicit = true;
    return result;
}

Expression *check_assignment(Sema *sema, Expression *target, Expression *value, Location location)
{
    if (!check_modifiable(sema, target))
        return error_node(sema, (SourceRange){target->begin, value->end});
    value = check_conversion(sema, value, target->type, (Purpose){.kind = FOR_ASSIGNMENT});
    Expression *result = assignment_node(sema, target, value);
    result->location = location;
    return result;
}

Expression *check_update(Sema *sema, Operator operation, Expression *target, Expression *value,
                         Location location)
{
    SourceRange range = {target->begin, value->end};
    value = value_of(sema, value);
    if (!check_modifiable(sema, target) || is_erroneous(value))
        return error_node(sema, range);

    /* The plain operation gives the types; only its right operand is kept. */
    const CType *type = unqualified_type(sema, target->type);
    Expression *old = unary_node(sema, EXPRESSION_LOAD, type, target);
    Expression *binary = type_binary(sema, operation, old, value, location);
    if (is_erroneous(binary))
        return binary;
    if ((binary->type->kind == CTYPE_POINTER) != (type->kind == CTYPE_POINTER) ||
        (binary->type->kind == CTYPE_VECTOR) != (type->kind == CTYPE_VECTOR))
        return reject(sema, binary, "the result of '%s=' has type %s, which does not fit %s",
                      operator_spelling(operation), quoted_type(sema, binary->type),
                      quoted_type(sema, type));
    warn_about_right_operand(sema, binary, value);
    Expression *right = binary->right;
    Expression *result = binary_node(sema, EXPRESSION_UPDATE, type, target, right);
    result->operation = operation;
    result->computation_type = binary->type;
    result->location = location;
    result->has_side_effects = true;
    return result;
}

static Expression *check_step(Sema *sema, Token step, Expression *target, SourceRange range)
{
    const CType *type = target->type;
    bool is_increment = step.kind == TOKEN_PLUS_PLUS;
    if (!ctype_is_arithmetic(type) && type->kind != CTYPE_POINTER && type->kind != CTYPE_VECTOR)
        return reject(sema, target, "cannot %s a value of type %s",
                      is_increment ? "increment" : "decrement", quoted_type(sema, type));
    Expression *one = integer_node(sema, basic_type(sema, CTYPE_INT), 1, range);
    Operator operation = is_increment ? OPERATOR_ADD : OPERATOR_SUBTRACT;
    return spanning(check_update(sema, operation, target, one, step.location), range);
}

Expression *check_prefix_step(Sema *sema, Token step, Expression *target)
{
    return check_step(sema, step, target, (SourceRange){step.location, target->end});
}

Expression *check_postfix_step(Sema *sema, Expression *target, Token step)
{
    Expression *update =
        check_step(sema, step, target, (SourceRange){target->begin, step.location});
    update->is_postfix = true;
    return update;
}
