/* The operations of the IR and what is known of each. opcodes.def is the list. */
#pragma once

#include "support/common.h"

typedef enum __attribute__((packed)) Opcode {
    OP_DELETED, /* what a deleted instruction, and NO_VALUE, read as */
#define OPCODE(name, ...) OP_##name,
#include "middle/ir/opcodes.def"
#undef OPCODE
    OPCODE_COUNT
} Opcode;

typedef enum OpcodeProperty {
    OPCODE_FLOATING = 1 << 0,
    OPCODE_PURE = 1 << 1, /* the result depends on the operands and payload alone */
    OPCODE_COMMUTES = 1 << 2,
    OPCODE_ASSOCIATES = 1 << 3,
    OPCODE_MAY_TRAP = 1 << 4,
    OPCODE_READS = 1 << 5,
    OPCODE_WRITES = 1 << 6,
    OPCODE_EFFECT = 1 << 7, /* stays in place, even if unused */
    OPCODE_TERMINATES = 1 << 8,
    OPCODE_TOUCHES_STATE = OPCODE_READS | OPCODE_WRITES | OPCODE_EFFECT,
} OpcodeProperty;

/* Which member of Payload an opcode uses. */
typedef enum PayloadKind {
    PAYLOAD_NONE,
    PAYLOAD_BITS,
    PAYLOAD_SYMBOL,
    PAYLOAD_INDEX,
    PAYLOAD_SLOT,
    PAYLOAD_LANES,
    PAYLOAD_GEP,
    PAYLOAD_ACCESS,
    PAYLOAD_SIGNATURE,
    PAYLOAD_PARAMETER,
    PAYLOAD_ASSEMBLY,
    PAYLOAD_REGION,
    PAYLOAD_CASES,
    PAYLOAD_C_TYPE,
} PayloadKind;

/* How the types of the operands and the result relate. The verifier spells each out. */
typedef enum TypingRule {
    TYPING_ANY,
    TYPING_SAME,
    TYPING_INTEGER,
    TYPING_FLOAT,
    TYPING_COMPARE,
    TYPING_FLOAT_COMPARE,
    TYPING_SELECT,
    TYPING_WIDEN,
    TYPING_NARROW,
    TYPING_FLOAT_SIZE,
    TYPING_TO_FLOAT,
    TYPING_FROM_FLOAT,
    TYPING_SAME_SIZE,
    TYPING_LANES,
    TYPING_ADDRESS,
    TYPING_GEP,
    TYPING_ACCESS,
    TYPING_CALL,
    TYPING_BRANCH,
    TYPING_RETURN,
} TypingRule;

enum { VARIADIC = -1 };

typedef struct OpcodeInfo {
    const char *text;
    int16_t operand_count;
    uint8_t typing;  /* TypingRule */
    uint8_t payload; /* PayloadKind */
    uint16_t properties;
} OpcodeInfo;

extern const OpcodeInfo opcode_info[OPCODE_COUNT];

/* Whether the opcode has any of `properties`. */
static inline bool opcode_has(Opcode opcode, unsigned properties)
{
    return opcode_info[opcode].properties & properties;
}

/* Of integers or pointers. */
static inline bool is_integer_comparison(Opcode opcode)
{
    return opcode >= OP_EQ && opcode <= OP_ULE;
}

static inline bool is_signed_comparison(Opcode opcode)
{
    return opcode >= OP_SLT && opcode <= OP_SLE;
}

static inline bool is_comparison(Opcode opcode)
{
    return opcode >= OP_EQ && opcode <= OP_FUNORDERED;
}

static inline bool tests_equality(Opcode opcode)
{
    return opcode == OP_EQ || opcode == OP_NE;
}

static inline bool extends_integer(Opcode opcode)
{
    return opcode == OP_SEXT || opcode == OP_ZEXT;
}

/* A load, store, copy or fill: neither atomic nor masked. */
static inline bool is_ordinary_access(Opcode opcode)
{
    return opcode >= OP_LOAD && opcode <= OP_FILL;
}

/* A terminator for which taken_successor can tell the outcome. */
static inline bool is_branch_or_switch(Opcode opcode)
{
    return opcode == OP_BRANCH || opcode == OP_SWITCH;
}

static inline bool is_lifetime_mark(Opcode opcode)
{
    return opcode == OP_LIFETIME_START || opcode == OP_LIFETIME_END;
}

/* Whether the instruction grows the function's frame, or asks where that is. */
static inline bool needs_own_frame(Opcode opcode)
{
    return opcode == OP_ALLOCA || opcode == OP_FRAME_ADDRESS || opcode == OP_RETURN_ADDRESS;
}

/* The same integer comparison for operands that are read as signed, or as unsigned. */
static inline Opcode as_signed_comparison(Opcode opcode)
{
    return opcode >= OP_ULT ? opcode - (OP_ULT - OP_SLT) : opcode;
}

static inline Opcode as_unsigned_comparison(Opcode opcode)
{
    return is_signed_comparison(opcode) ? opcode + (OP_ULT - OP_SLT) : opcode;
}

/* The comparison that holds when this one fails. For integer comparisons, feq and fne. */
static inline Opcode inverse_comparison(Opcode opcode)
{
    return OP_EQ + ((opcode - OP_EQ) ^ 1);
}

/* For sqrt to fma: the function of <math.h> that does the same on doubles. */
static inline const char *math_function_of(Opcode opcode)
{
    return opcode == OP_FTRUNC ? "trunc" : opcode_info[opcode].text;
}

/* The opcode that gives the same result with its operands exchanged, or OP_DELETED. */
Opcode commuted_opcode(Opcode opcode);
