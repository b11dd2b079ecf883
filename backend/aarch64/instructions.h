/* The conditions and instructions of AArch64, and what their immediates can be. */
#pragma once

#include "backend/aarch64/registers.h"
#include "backend/machine.h"

enum {
    BEFORE_FIRST_OPCODE = FIRST_TARGET_OPCODE - 1,
#define INSTRUCTION(name, ...) name,
#include "backend/aarch64/instructions.def"
#undef INSTRUCTION
    AARCH64_OPCODE_COUNT
};

/* In their encoding's order, and then those of the branches that test a register. */
typedef enum Condition {
    EQ,
    NE,
    HS,
    LO,
    MI,
    PL,
    VS,
    VC,
    HI,
    LS,
    GE,
    LT,
    GT,
    LE,
    ZERO,
    NOT_ZERO
} Condition;

extern const char *const aarch64_condition_names[];

/* The `condition` of an instruction that accesses memory. */
enum { ACCESS_ACQUIRES = 1 << 0, ACCESS_RELEASES = 1 << 1, ACCESS_IS_VOLATILE = 1 << 2 };

/* An immediate must be zero, which is printed as the zero register, unless one of the first four
 * properties allows others. */
enum {
    ARITHMETIC = INSTRUCTION_OWN_PROPERTY, /* 12 bits, perhaps shifted by 12, of either sign */
    LOGICAL = ARITHMETIC << 1,             /* a repeating run of ones */
    COUNTS = ARITHMETIC << 2,              /* a shift count */
    FIVE_BITS = ARITHMETIC << 3,
    SHIFTS = ARITHMETIC << 4,  /* can shift its last operand */
    EXTENDS = ARITHMETIC << 5, /* can shift or extend it */
    BARRIER = ARITHMETIC << 6, /* no access to memory moves across it */
};

/* What is done to the last operand on its way in. It is kept, with the shift's amount, in the
 * instruction's second immediate. */
typedef enum Modifier {
    UNMODIFIED,
    SHIFT_LEFT,
    SHIFT_RIGHT,
    SHIFT_SIGNED,
    ROTATE,
    EXTEND_UNSIGNED_BYTE,
    EXTEND_UNSIGNED_HALF,
    EXTEND_UNSIGNED_WORD,
    EXTEND_SIGNED_BYTE,
    EXTEND_SIGNED_HALF,
    EXTEND_SIGNED_WORD,
} Modifier;

enum { MODIFIER_SHIFT = 8, LARGEST_EXTENDED_SHIFT = 4 };

/* The `mode` of an address. */
enum {
    MODE_PLAIN,
    MODE_UNSIGNED_INDEX, /* of 32 bits */
    MODE_SIGNED_INDEX,
    MODE_LOW_BITS, /* the base is the page of `symbol` + `offset` */
    MODE_PRE_INDEX,
    MODE_POST_INDEX,
};

extern const InstructionInfo aarch64_instructions[AARCH64_OPCODE_COUNT];

static inline bool instruction_has(unsigned opcode, unsigned properties)
{
    return aarch64_instructions[opcode].properties & properties;
}

/* The width of the general register that holds a scalar. */
static inline unsigned register_bits(Type type)
{
    return lane_bits(type) > 32 ? 64 : 32;
}

/* The type that stands for any `size` bytes of a vector register: 4, 8 or 16. */
static inline Type float_of_size(unsigned size)
{
    return size == QUAD_WORD ? TYPE_F128 : size == DOUBLE_WORD ? TYPE_F64 : TYPE_F32;
}

static inline bool is_pair(const MachineInstruction *instruction)
{
    return instruction->opcode == LOAD_PAIR || instruction->opcode == STORE_PAIR;
}

/* So many additions of immediates can add any number below these. */
enum { ONE_IMMEDIATE = 1 << 12, TWO_IMMEDIATES = 1 << 24 };

bool is_arithmetic_immediate(int64_t value);
bool is_logical_immediate(uint64_t value, unsigned bits);

/* The magnitude of an f32 or f64 in 128ths, or zero if fmov cannot make it. */
unsigned float_immediate_units(Type type, uint64_t bits);

/* Whether one load or store of `size` bytes can add `offset` to its base. */
bool is_access_offset(int64_t offset, unsigned size);

/* How a constant is built: a mov of `first`, then a movk for each halfword in which that differs.
 */
typedef struct MoveSequence {
    uint64_t first;
    unsigned length;
} MoveSequence;

enum { HALFWORD_BITS = 16, HALFWORD_MASK = 0xffff };

MoveSequence plan_moves(uint64_t value, unsigned bits);

bool aarch64_is_immediate(unsigned opcode, Type type, int64_t value);
