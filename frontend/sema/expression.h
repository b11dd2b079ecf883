/* Checking and building expressions (C17 6.5).
 *
 * The check_ functions take operands as the parser has them, designators or values, and never
 * return NULL: after an error the result is an EXPRESSION_ERROR. The others build what they are
 * told to. */
#pragma once

#include "frontend/lex/token.h"
#include "frontend/sema/syntax.h"

/* ---- Nodes (node.c) ---- */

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

/* ---- Conversions (convert.c) ---- */

/* Loads a designator, or lets an array or function decay (C17 6.3.2.1). */
Expression *value_of(Sema *sema, Expression *expression);

/* The value, converted to the unqualified `type` without any check. Constants are folded. */
Expression *convert_to(Sema *sema, Expression *expression, const CType *type);

/* Reduces a value whose type has a `precision` to that many bits. Signed ones cannot overflow. */
Expression *wrap_to_precision(Sema *sema, Expression *value);

/* The value after the integer promotions, and after the default argument promotions. */
Expression *promote(Sema *sema, Expression *expression);
Expression *promote_argument(Sema *sema, Expression *expression);

/* What a value is converted for, as if by assignment. It words the messages. */
typedef struct Purpose {
    enum { FOR_ASSIGNMENT, FOR_INITIALIZER, FOR_ARGUMENT, FOR_RETURN } kind;
    uint32_t position;           /* of an argument, from 1 */
    const Declaration *function; /* that takes the argument, or NULL */
} Purpose;

/* C17 6.5.16.1. */
Expression *check_conversion(Sema *sema, Expression *expression, const CType *type,
                             Purpose purpose);
Expression *check_cast(Sema *sema, const TypeName *type, Expression *operand, SourceRange range);

/* A value of scalar type. */
Expression *check_condition(Sema *sema, Expression *expression);

/* The value of an expression whose result is not used. */
Expression *check_discarded(Sema *sema, Expression *expression);

/* An EXPRESSION_INTEGER, or an error that calls the expression `what`. */
Expression *check_integer_constant(Sema *sema, Expression *expression, const char *what);

bool is_null_pointer_constant(const Expression *value);

/* ---- Constants and literals (literal.c) ---- */

Expression *check_number(Sema *sema, Token token);
Expression *check_character(Sema *sema, Token token);
Expression *check_string(Sema *sema, const TokenList *pieces);

/* An array of char that holds `text` and its terminating zero. */
Expression *string_node(Sema *sema, const char *text, SourceRange range);

/* The text of a plain string literal, in the permanent arena. */
const char *check_plain_string(Sema *sema, const TokenList *pieces);

/* ---- Names and the parts of objects (designator.c) ---- */

/* `is_called`: a parenthesis follows, so an unknown name may declare a function. */
Expression *check_name(Sema *sema, const Name *name, Location location, bool is_called);
Expression *check_function_name(Sema *sema, Location location); /* __func__ */
Expression *check_dereference(Sema *sema, Expression *pointer, Location location);
Expression *check_address(Sema *sema, Expression *designator, Location location);
Expression *check_subscript(Sema *sema, Expression *base, Expression *index, Location closing);
Expression *check_member(Sema *sema, Expression *record, bool is_arrow, Location operator_location,
                         const Name *name, Location location);
Expression *check_complex_part(Sema *sema, Expression *operand, unsigned index, Location location);

/* Whether `target` can be assigned; if not, says why. */
bool check_modifiable(Sema *sema, Expression *target);

/* The variable, function or compound literal that `designator` is, or is a part of, or NULL. */
Declaration *designated_variable(const Expression *designator);

/* Notes that the address is taken. The second also reports it if the program may not do that. */
void take_address(const Expression *designator);
void check_addressable(Sema *sema, const Expression *designator);

/* ---- Operators (operator.c, assignment.c, conditional.c) ---- */

typedef enum UnaryOperator { UNARY_PLUS, UNARY_MINUS, UNARY_COMPLEMENT, UNARY_NOT } UnaryOperator;

const char *operator_spelling(Operator operation);

Expression *check_unary(Sema *sema, UnaryOperator operation, Expression *operand,
                        Location location);
Expression *check_binary(Sema *sema, Operator operation, Expression *left, Expression *right,
                         Location location);

/* The same for values that are not erroneous, without folding or warnings. */
Expression *type_binary(Sema *sema, Operator operation, Expression *left, Expression *right,
                        Location location);

Expression *check_comma(Sema *sema, Expression *left, Expression *right, Location location);

/* The start of `a && b`, `a || b` or `a ? b : c`. While the parser reads an operand that a constant
 * condition rules out, it counts as unevaluated. */
typedef struct Guard {
    Expression *condition;
    Expression *first_result; /* `b` of a conditional; NULL in GNU C's `a ?: c` */
    Location location;
    bool skips;
} Guard;

/* The next operand is evaluated if the truth of `condition` is `needed`. */
Guard *begin_guard(Sema *sema, Expression *condition, bool needed, Location location);

/* At the colon of a conditional. */
Guard *invert_guard(Sema *sema, Guard *guard, Expression *first_result);

/* `kind` is EXPRESSION_LOGICAL_AND or EXPRESSION_LOGICAL_OR. */
Expression *check_logical(Sema *sema, ExpressionKind kind, const Guard *guard, Expression *right);
Expression *check_conditional(Sema *sema, const Guard *guard, Expression *right);
Expression *check_assignment(Sema *sema, Expression *target, Expression *value, Location location);
Expression *check_update(Sema *sema, Operator operation, Expression *target, Expression *value,
                         Location location);
Expression *check_increment(Sema *sema, Operator operation, Expression *target, bool is_postfix,
                            Location location);

/* Without any check. */
Expression *assignment_node(Sema *sema, Expression *target, Expression *value);

/* Returns an assignment of `value` to a new temporary, and sets `*copy` to a load of that. */
Expression *save_value(Sema *sema, Expression *value, Expression **copy);

/* ---- Calls (call.c) ---- */

/* `closing` is the location of the parenthesis. */
Expression *check_call(Sema *sema, Expression *callee, ExpressionList *arguments, Location closing);

/* The same, whether or not the callee is built in. */
Expression *check_ordinary_call(Sema *sema, Expression *callee, ExpressionList *arguments,
                                Location closing);

/* ---- Operators that take or inspect types (query.c) ---- */

/* The size of a complete type in bytes, as a size_t: a constant unless its length varies. */
Expression *size_node(Sema *sema, const CType *type, SourceRange range);

Expression *check_sizeof_type(Sema *sema, const TypeName *type, SourceRange range);
Expression *check_sizeof(Sema *sema, Expression *operand, SourceRange range);
Expression *check_alignof_type(Sema *sema, const TypeName *type, SourceRange range);
Expression *check_alignof(Sema *sema, Expression *operand, SourceRange range);
TypeName *check_typeof(Sema *sema, Expression *operand);
Expression *check_generic(Sema *sema, Expression *controlling, const AssociationList *associations,
                          SourceRange range);
Expression *check_offsetof(Sema *sema, const TypeName *type, const Designator *path,
                           SourceRange range);
Expression *check_va_arg(Sema *sema, Expression *list, const TypeName *type, SourceRange range);
Expression *check_types_compatible(Sema *sema, const TypeName *first, const TypeName *second,
                                   SourceRange range);
Expression *check_choice(Sema *sema, Expression *condition, Expression *first, Expression *second);

/* The address of the va_list object that `list` names, even if it is a parameter that has
 * decayed. */
Expression *check_va_list(Sema *sema, Expression *list);
