/* The nodes of expressions.
 *
 * Throughout this folder, the check_ functions take operands as the parser has them, designators or
 * values, and never return NULL: after an error the result is an EXPRESSION_ERROR. The others build
 * what they are told to. */
#pragma once

#include "frontend/sema/syntax.h"

static inline SourceRange range_of(const Expression *expression)
{
    return (SourceRange){expression->begin, expression->end};
}

static inline bool is_erroneous(const Expression *expression)
{
    return expression->type->kind == CTYPE_ERROR;
}

Expression *new_expression(Sema *sema, ExpressionKind kind, const CType *type, SourceRange range);

/* Returns `child`, after accounting for its depth and side effects in `parent`. */
Expression *adopt(Sema *sema, Expression *parent, Expression *child);

/* Nodes with `operand`, or with `left` and `right`, that span their operands. */
Expression *unary_node(Sema *sema, ExpressionKind kind, const CType *type, Expression *operand);
Expression *binary_node(Sema *sema, ExpressionKind kind, const CType *type, Expression *left,
                        Expression *right);

/* `value` is wrapped to `type`. */
Expression *integer_node(Sema *sema, const CType *type, Uint128 value, SourceRange range);
Expression *real_node(Sema *sema, const CType *type, Real value, SourceRange range);
Expression *name_node(Sema *sema, Declaration *declaration, SourceRange range);
Expression *error_node(Sema *sema, SourceRange range);

/* Turns `expression` into an EXPRESSION_INTEGER if it is an integer constant. Returns it. */
Expression *fold(Expression *expression);

/* `first, second` for values; `first` may be NULL. */
Expression *sequence(Sema *sema, Expression *first, Expression *second);

/* Makes `expression` span `range`, and returns it. */
Expression *spanning(Expression *expression, SourceRange range);

/* Reports an error that underlines `culprit`, unless that is already erroneous. Returns an
 * EXPRESSION_ERROR. */
Expression *reject(Sema *sema, const Expression *culprit, const char *format, ...) PRINTF_LIKE(3);

/* Underlines two operands in the next message. */
void highlight_both(Sema *sema, const Expression *left, const Expression *right);

/* Without the conversions that the source does not spell. */
const Expression *without_implicit_conversions(const Expression *expression);

/* The bit-field that `expression` designates or loads, or NULL. */
const Member *bit_field_of(const Expression *expression);
