/* What is left of parallel constructs after expansion, beside ordinary statements. Nothing jumps
 * into the body of a STATEMENT_PRIMITIVE. */
#pragma once

#include "frontend/sema/syntax.h"
#include "middle/ir/function.h"

typedef Vector(Declaration *) DeclarationList;

typedef enum PrimitiveKind {
    /* The body is a `region` with `arguments`. It finds the region's inputs in `variables`, and the
     * region's result is stored in `result`. Variables of the statement's scope and those around it
     * are shared if their address is taken; otherwise the body gets copies, and only reads them. */
    PRIMITIVE_REGION,

    /* For the body, the one variable lies at the address that the one argument gives. */
    PRIMITIVE_PLACEMENT,

    /* The same, in as many new bytes of stack as the argument says. */
    PRIMITIVE_ALLOCATION,

    /* The body is a loop that has `loop_hints`. */
    PRIMITIVE_HINTS,

    /* The first argument of these is an address, and `result` gets the value that was there. */
    PRIMITIVE_ATOMIC_LOAD,
    PRIMITIVE_ATOMIC_EXCHANGE, /* stores the second argument; needs no `result` */
    PRIMITIVE_ATOMIC_ADD,      /* adds the second argument */
    PRIMITIVE_ATOMIC_UPDATE,   /* stores what the body makes of `result`, which may take retries */
    PRIMITIVE_FENCE,
} PrimitiveKind;

struct Primitive {
    PrimitiveKind kind;
    ParallelRegion region;
    Ordering ordering;
    uint8_t loop_hints; /* LoopHint */
    ExpressionList arguments;
    DeclarationList variables;
    Declaration *result; /* or NULL */
};
