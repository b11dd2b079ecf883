/* What the two files that fold built-in functions share. */
#pragma once

#include "frontend/sema/expression/node.h"

/* The part of fold_builtin for floating point. Returns any other call as it is. */
Expression *fold_math(Sema *sema, Expression *call);

static inline Expression *integer_result(Sema *sema, const Expression *call, Uint128 value)
{
    return integer_node(sema, call->type, value, range_of(call));
}

static inline Expression *as_library_call(Expression *call)
{
    call->kind = EXPRESSION_CALL;
    call->builtin = BUILTIN_NONE;
    call->has_side_effects = true;
    return call;
}
