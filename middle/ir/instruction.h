/* An instruction and the value that it defines are one thing, named by a 32-bit index. */
#pragma once

#include "middle/ir/module.h"
#include "middle/ir/opcode.h"
#include "middle/ir/region.h"

typedef struct Block Block;

/* An index into the function's instructions. Side tables are arrays of `fn->value_count`. */
typedef uint32_t Value;

/* An index into the function's uses: one operand of one instruction. */
typedef uint32_t Use;

enum { NO_VALUE = 0, NO_USE = 0 };

#define INSTRUCTION_FLAGS(X)                                                                      \
    X(NO_SIGNED_WRAP, "nsw")      /* add, sub, mul, shl: signed overflow is poison */             \
    X(NO_UNSIGNED_WRAP, "nuw")    /* the same for unsigned overflow */                            \
    X(EXACT, "exact")             /* division, right shift: a remainder is poison */              \
    X(IN_BOUNDS, "inbounds")      /* gep: base and result lie in one object, or at its end */     \
    X(REASSOCIATE, "reassociate") /* floats: may be regrouped */                                  \
    X(CONTRACT, "contract")       /* floats: may be fused */                                      \
    X(FINITE, "finite")           /* floats: NaN, infinity and the sign of zero do not matter */  \
    X(VOLATILE, "volatile")       /* load, store, copy, fill, asm; a slot that stays in memory */ \
    X(DISTINCT, "distinct") /* parameter, load: the pointer is as good as `restrict` for the */   \
                            /* whole of this activation */                                        \
    X(LIKELY, "likely")     /* branch: the condition nearly always holds */                       \
    X(UNLIKELY, "unlikely")                                                                       \
    X(STATEMENT, "statement") /* jump: needs code of its own, for a breakpoint */                 \
    X(TAIL, "tail") /* call: its results are returned at once, and it needs none of our frame */

enum {
#define X(name, text) FLAG_BIT_##name,
    INSTRUCTION_FLAGS(X)
#undef X
        FLAG_COUNT
};

typedef enum InstructionFlag {
#define X(name, text) FLAG_##name = 1 << FLAG_BIT_##name,
    INSTRUCTION_FLAGS(X)
#undef X
        FLAGS_NO_WRAP = FLAG_NO_SIGNED_WRAP | FLAG_NO_UNSIGNED_WRAP,
} InstructionFlag;

/* The classes of C types that cannot name the same memory (C17 6.5p7). */
typedef enum __attribute__((packed)) AliasClass {
    ALIAS_ANY,         /* characters, members of unions, may_alias, -fno-strict-aliasing */
    ALIAS_BYTE_MEMBER, /* a character or _Bool that is a member of a struct */
    ALIAS_SHORT,
    ALIAS_INT,
    ALIAS_LONG, /* and long long */
    ALIAS_INT128,
    ALIAS_POINTER,
    ALIAS_FLOAT,
    ALIAS_DOUBLE,
    ALIAS_LONG_DOUBLE,
} AliasClass;

typedef enum __attribute__((packed)) Ordering {
    ORDER_RELAXED,
    ORDER_ACQUIRE,
    ORDER_RELEASE,
    ORDER_ACQUIRE_RELEASE,
    ORDER_SEQUENTIAL,
} Ordering;

/* What is known of a memory access. Two do not overlap if their classes differ and neither is
 * ALIAS_ANY, or if their members differ and neither is zero. */
typedef struct Access {
    uint32_t alignment; /* in bytes; for a copy, of both addresses */
    uint32_t member;    /* one more than the member's offset in its innermost struct, or zero */
    AliasClass alias_class;
    Ordering ordering;
    uint16_t padding; /* named, so that initializers clear it */
} Access;

/* The values from `low` to `high`, sign-extended from the operand's width, with low <= high as
 * signed numbers. Case i leads to successor i + 1. Cases are disjoint and in no order. */
typedef struct SwitchCase {
    int64_t low, high;
} SwitchCase;

typedef struct AssemblyOperand {
    const char *constraint; /* without `=`, `+` and `&`; a tied input has its output's number */
    Type type;
    bool is_early_clobber;
    bool is_memory;       /* the instruction's operand is the address */
    const char *variable; /* the register named by `register T x asm("...")`, or null */
    int32_t operand;      /* index among the instruction's operands; -1 for a register output */
} AssemblyOperand;

/* Inline assembly. `%N` in the text means operands[N], and outputs come first. A register output
 * is read by `result N`. A `+` operand is an output and a tied input at the end. */
typedef struct InlineAssembly {
    const char *text;
    const AssemblyOperand *operands;
    uint32_t operand_count, output_count;
    const char *const *clobbers;
    uint32_t clobber_count;
} InlineAssembly;

/* What an instruction says besides its operands. Unused bytes are zero, so that payloads compare
 * by their bits. A payload never holds a Value or a Block, and what it points to is immutable and
 * lives in the module's arena. */
typedef union Payload {
    struct {
        uint64_t low, high;
    } bits; /* zero-extended */
    Symbol *symbol;
    uint32_t index;
    struct {
        uint64_t size; /* unused by alloca */
        uint64_t alignment;
    } slot;
    const uint8_t *lanes; /* for each lane of the result, one of the two operands' joined lanes */
    struct {
        int64_t scale, offset;
    } gep;
    Access access;
    const Signature *signature;
    const Parameter *parameter;
    const InlineAssembly *assembly;
    ParallelRegion region;
    const SwitchCase *cases;
    const Name *c_type;
} Payload;

static inline bool payloads_equal(const Payload *a, const Payload *b)
{
    return a->bits.low == b->bits.low && a->bits.high == b->bits.high;
}

typedef struct Instruction {
    Opcode opcode;
    Type type;
    uint16_t flags; /* InstructionFlag */
    uint32_t operand_count, operand_capacity;
    Use operands;  /* the first of `operand_count` consecutive uses */
    Use first_use; /* of this value */
    Value previous, next;
    uint32_t order; /* rises along the block; see comes_before */
    Origin origin;
    Block *block; /* null if floating, deleted or not yet placed */
    Payload payload;
} Instruction;

/* One operand, linked into the list of its value's uses. */
typedef struct UseRecord {
    Value value, user;
    Use previous, next;
} UseRecord;
