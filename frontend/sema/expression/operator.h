/* The unary, arithmetic, comparison and comma operators. */
#pragma once

#include "frontend/sema/syntax.h"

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
