/* Allocating the nodes of expressions. */
#include "frontend/sema/expression/node.h"

#include "frontend/tree/arithmetic.h"

/* Whatever walks the tree recurses this deep. */
enum { MAX_EXPRESSION_DEPTH = 60000 };

Expression *new_expression(Sema *sema, ExpressionKind kind, const CType *type, SourceRange range)
{
    Expression *expression = arena_reserve(sema->tree, sizeof *expression);
    *expression = (Expression){
        .kind = kind,
        .type = type,
        .location = range.first,
        .begin = range.first,
        .end = range.last,
    };
    return expression;
}

Expression *adopt(Sema *sema, Expression *parent, Expression *child)
{
    if (child->depth >= MAX_EXPRESSION_DEPTH)
        fatal_at(sema->context, child->end, "expression is nested more than %d levels deep",
                 MAX_EXPRESSION_DEPTH);
    parent->depth = MAX(parent->depth, child->depth + 1);
    parent->has_side_effects |= child->has_side_effects;
    return child;
}

Expression *unary_node(Sema *sema, ExpressionKind kind, const CType *type, Expression *operand)
{
    Expression *expression = new_expression(sema, kind, type, range_of(operand));
    expression->location = operand->location;
    expression->operand = adopt(sema, expression, operand);
    return expression;
}

Expression *binary_node(Sema *sema, ExpressionKind kind, const CType *type, Expression *left,
                        Expression *right)
{
    Expression *expression =
        new_expression(sema, kind, type, (SourceRange){left->begin, right->end});
    expression->left = adopt(sema, expression, left);
    expression->right = adopt(sema, expression, right);
    return expression;
}

Expression *integer_node(Sema *sema, const CType *type, Uint128 value, SourceRange range)
{
    Expression *expression = new_expression(sema, EXPRESSION_INTEGER, type, range);
    expression->integer = wrap_integer(type, value);
    return expression;
}

Expression *real_node(Sema *sema, const CType *type, Real value, SourceRange range)
{
    Expression *expression = new_expression(sema, EXPRESSION_REAL, type, range);
    expression->real = value;
    return expression;
}

Expression *name_node(Sema *sema, Declaration *declaration, SourceRange range)
{
    Expression *expression = new_expression(sema, EXPRESSION_NAME, declaration->type, range);
    expression->declaration = declaration;
    expression->is_lvalue = declaration->kind == DECLARATION_VARIABLE;
    declaration->is_referenced = true;
    declaration->is_evaluated |= !sema->unevaluated;
    return expression;
}

Expression *error_node(Sema *sema, SourceRange range)
{
    return new_expression(sema, EXPRESSION_ERROR, basic_type(sema, CTYPE_ERROR), range);
}

Expression *sequence(Sema *sema, Expression *first, Expression *second)
{
    if (!first)
        return second;
    Expression *comma = binary_node(sema, EXPRESSION_COMMA, second->type, first, second);
    comma->is_implicit = true;
    return comma;
}

Expression *spanning(Expression *expression, SourceRange range)
{
    expression->begin = range.first;
    expression->end = range.last;
    return expression;
}

Expression *reject(Sema *sema, const Expression *culprit, const char *format, ...)
{
    if (!is_erroneous(culprit)) {
        va_list arguments;
        va_start(arguments, format);
        highlight(sema->context, range_of(culprit));
        error_at_list(sema->context, culprit->location, format, arguments);
        va_end(arguments);
    }
    return error_node(sema, range_of(culprit));
}

void highlight_both(Sema *sema, const Expression *left, const Expression *right)
{
    highlight(sema->context, range_of(left));
    highlight(sema->context, range_of(right));
}

const Expression *without_implicit_conversions(const Expression *expression)
{
    while (expression->kind == EXPRESSION_CONVERT && expression->is_implicit)
        expression = expression->operand;
    return expression;
}

const Member *bit_field_of(const Expression *expression)
{
    for (;;) {
        if (expression->kind == EXPRESSION_COMMA)
            expression = expression->right;
        else if (expression->kind == EXPRESSION_STATEMENT && expression->result)
            expression = expression->result;
        else
            break;
    }
    if (expression->kind == EXPRESSION_LOAD)
        expression = expression->operand;
    else if (expression->kind == EXPRESSION_ASSIGN || expression->kind == EXPRESSION_UPDATE)
        expression = expression->left;
    return selected_bit_field(expression);
}

Expression *fold(Expression *expression)
{
    Uint128 value;
    if (evaluate_integer_strictly(expression, &value)) {
        expression->is_folded_comparison |= expression->kind == EXPRESSION_COMPARE;
        expression->kind = EXPRESSION_INTEGER;
        expression->integer = value;
        expression->depth = 0;
    }
    return expression;
}
