/* The evaluation of constant expressions, as the target would compute them.
 *
 * Like gcc, it accepts more than C17 6.6 requires: whatever it can compute without side effects,
 * reads of initialized `const` objects included. Operations on integer constants are folded as
 * the tree is built, so an integer constant expression is nearly always an EXPRESSION_INTEGER. */
#pragma once

#include "frontend/tree/tree.h"

typedef enum ConstantValueKind {
    CONSTANT_INTEGER,          /* integer; also null and absolute pointers */
    CONSTANT_REAL,             /* real */
    CONSTANT_ADDRESS,          /* base + integer, in bytes; of pointer size whatever its type */
    CONSTANT_LABEL_DIFFERENCE, /* base - subtracted + integer */
} ConstantValueKind;

typedef struct ConstantValue {
    ConstantValueKind kind;
    Uint128 integer; /* extended as in an EXPRESSION_INTEGER */
    Real real;

    /* An EXPRESSION_NAME or EXPRESSION_COMPOUND_LITERAL with static storage, an
     * EXPRESSION_STRING or an EXPRESSION_LABEL_ADDRESS. */
    const Expression *base;
    const Expression *subtracted; /* an EXPRESSION_LABEL_ADDRESS */
} ConstantValue;

/* Whether the value is known now, and not only to the linker. */
static inline bool is_number(const ConstantValue *value)
{
    return value->kind == CONSTANT_INTEGER || value->kind == CONSTANT_REAL;
}

/* False if `expression`, a value, is not a constant of real or pointer type. */
bool evaluate_constant(const Expression *expression, ConstantValue *result);

/* The same for one part of a value of complex or vector type. */
bool evaluate_constant_element(const Expression *expression, unsigned index, ConstantValue *result);

/* False unless the value is a CONSTANT_INTEGER. */
bool evaluate_integer(const Expression *expression, Uint128 *result);

/* The same where C needs an integer constant expression, in which a `const` object is no constant.
 * A __builtin_constant_p that is still open gives 0. */
bool evaluate_required_integer(const Expression *expression, Uint128 *result);

/* The same where nothing needs one, so that such a question stays open for the optimizer. */
bool evaluate_integer_strictly(const Expression *expression, Uint128 *result);

/* False unless `condition` is known to be true, or known to be false. */
bool evaluate_condition(const Expression *condition, bool *result);

/* The text that `pointer` points at, if that is a terminated part of a string literal; or NULL. */
const char *constant_text(const Expression *pointer);

/* The initializer of the constant object that `designator` is a part of, or NULL. Sets `*offset` to
 * where that part starts. */
const Initializer *find_constant_contents(const Expression *designator, uint64_t *offset);
