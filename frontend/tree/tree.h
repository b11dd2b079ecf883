/* The typed tree: what semantic analysis makes of a program, and lowering reads.
 *
 * Everything implicit in the source is explicit here: loads, conversions, decay, the sizes of
 * variable-length arrays, and where each initializer and each jump goes. A function's tree is
 * freed once it has been handed on. Types, and declarations that have static storage, last as
 * long as the translation unit. */
#pragma once

#include "frontend/tree/statement.h"

typedef struct FunctionDefinition {
    Declaration *declaration;

    /* Its type says how the arguments arrive: `length` and `parameters` are always filled in. In
     * an old-style definition they are promoted, and need converting to the parameters' types. */
    const CType *type;
    Vector(Declaration *) parameters;
    Vector(Declaration *) locals;  /* every automatic variable, parameters included */
    Vector(Declaration *) statics; /* STORAGE_LOCAL_STATIC; their initializers go with the tree */
    Vector(Label *) labels;
    Statement *body; /* a block, whose scope also holds the parameters */

    /* Unlike longjmp, __builtin_longjmp keeps the latest value of every variable. */
    bool calls_builtin_setjmp;
} FunctionDefinition;

/* From the attribute `symver`. */
typedef struct SymbolVersion {
    const Declaration *entity;
    const Name *version; /* name@VERSION */
} SymbolVersion;

typedef struct TranslationUnit {
    /* Functions and variables with static storage, in order of first declaration. Those in some
     * function's `statics` have lost their initializer. */
    Vector(Declaration *) globals;
    Vector(const char *) assembly; /* `asm` at file scope */
    Vector(SymbolVersion) versions;
} TranslationUnit;
