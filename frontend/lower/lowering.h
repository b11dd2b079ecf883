/* What the files of the lowering share.
 *
 * Every variable gets a slot, and the middle end promotes what it can. Code that cannot be reached
 * is lowered like any other, and its blocks are deleted when the function is complete. */
#pragma once

#include "frontend/lower/lower.h"
#include "middle/ir/builder.h"
#include "support/context.h"

/* Of memory from alloca, and of arrays on the stack that are at least as large. */
enum { STACK_ALIGNMENT = 16 };

typedef struct Global {
    Symbol *symbol; /* null until it is needed */
    bool has_data;
} Global;

struct UnitLowering {
    Module *module;
    const LanguageOptions *options;
    Vector(Global) globals;               /* by Declaration.index */
    Vector(const Aggregate *) aggregates; /* by Tag.index */
    Map signatures;                       /* by the address of a function type */
    Map strings;                          /* by a hash of the contents */
    Map described_types;                  /* under -g */
    Vector(const Tag *) described_tags;
};

typedef struct Local {
    Value slot;        /* of a variable-length array, it holds the array's address */
    Value saved_stack; /* a slot with the stack pointer from before such an array */
    Value placement;   /* the last address that it was rebound to, for the debugger */
} Local;

typedef struct LoweredLabel {
    Block *block;
    Symbol *symbol; /* if its address is taken */
    bool is_placed; /* not so in an operand that is never evaluated */
} LoweredLabel;

typedef Vector(const Declaration *) VariableList;

/* Where a jump leads, as what stays in scope there. */
typedef struct Nesting {
    const struct OpenScope *scope;       /* the innermost, or null for none */
    uint32_t cleanup_count, array_count; /* of the lists in Lowering */
} Nesting;

/* A scope that is being lowered. */
typedef struct OpenScope {
    struct OpenScope *outer;
    Nesting outside;
    const struct DebugScope *description;
    ValueList marked_slots; /* those with lifetime marks */
    uint32_t depth;         /* 1 for the outermost */

    /* Labels and cases so far lead into it from this depth. If that is less than its own, they
     * bypass the marks. */
    uint32_t entry_depth;
} OpenScope;

/* The state of one function. */
typedef struct Lowering {
    UnitLowering *unit;
    const FunctionDefinition *definition;
    LanguageOptions options; /* with the function's `optimize` attribute applied */
    Function *fn;
    Arena *arena;    /* lasts until the function is lowered */
    Builder builder; /* between statements, its block is null if control cannot arrive */
    BlockList started_blocks;
    Local *locals;        /* by Declaration.index */
    LoweredLabel *labels; /* by Label.index */
    bool has_met_label;   /* so a declaration may be reached twice in one lifetime */
    Map rebound;          /* see rebind_variable */
    OpenScope *scope;
    Map targets;           /* JumpTargets, by their statement */
    uint32_t jump_work;    /* scopes and marks that jumps have passed, which is limited */
    VariableList cleanups; /* the variables in scope that have one, outermost first */
    VariableList arrays;   /* the same for the variable-length arrays that will be freed */
    Value computed_target; /* the phi before the function's indirect jump, once there is one */
    struct DebugFunction *description; /* under -g */
} Lowering;

/* A bit-field, and the bytes around it that may be rewritten along with it. */
typedef struct BitField {
    uint8_t offset, width;       /* in bits; zero width: no bit-field */
    uint8_t position;            /* the low bits of its byte offset in the record */
    int8_t room_begin, room_end; /* in bytes from its address */
} BitField;

/* An object in memory. */
typedef struct LValue {
    Value address;
    const CType *type; /* with qualifiers */
    Access access;
    bool is_punned; /* within a union or a may_alias type */
    BitField bits;
} LValue;

/* The value of an expression. A void one is all zero. */
typedef struct RValue {
    Value value; /* a scalar or vector, a real part, or the address of a struct or union */
    Value imaginary;
    uint32_t alignment; /* of such an address */
} RValue;

static inline RValue scalar_value(Value value)
{
    return (RValue){.value = value};
}

/* Shorthands for the builder. */

static inline Value emit(Lowering *lowering, Opcode opcode, Value left, Value right)
{
    return build_binary(&lowering->builder, opcode, left, right);
}

static inline Value emit_with(Lowering *lowering, Opcode opcode, Value left, int64_t right)
{
    return build_with_constant(&lowering->builder, opcode, left, right);
}

static inline Value long_constant(Lowering *lowering, int64_t value)
{
    return integer_constant(lowering->fn, TYPE_I64, value);
}

static inline Value zero_like(Lowering *lowering, Value value)
{
    return integer_constant(lowering->fn, type_of(lowering->fn, value), 0);
}

/* Tells the debugger which scope `location` is in. */
void describe_location(Lowering *lowering, Location location);

/* Gives the instructions that follow this place in the source. */
static inline void set_location(Lowering *lowering, Location location)
{
    lowering->builder.origin.location = location;
    if (lowering->description)
        describe_location(lowering, location);
}
