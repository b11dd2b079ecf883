/* The instructions of x86-64. instructions.def is the list. */
#pragma once

#include "backend/machine.h"
#include "backend/x86_64/features.h"
#include "backend/x86_64/registers.h"

enum {
    LAST_SHARED_OPCODE = FIRST_TARGET_OPCODE - 1,
#define INSTRUCTION(name, ...) name,
#define SSE INSTRUCTION
#include "backend/x86_64/instructions.def"
#undef SSE
#undef INSTRUCTION
    X86_OPCODE_COUNT
};

extern const InstructionInfo x86_instructions[X86_OPCODE_COUNT];

enum {
    INSTRUCTION_TESTS_RESULT = INSTRUCTION_OWN_PROPERTY << 0, /* sets ZF and SF by its result */
    INSTRUCTION_IS_LOGIC = INSTRUCTION_OWN_PROPERTY << 1,     /* and the rest as `test` does */
    INSTRUCTION_COMPARES = INSTRUCTION_OWN_PROPERTY << 2,     /* does nothing but set the flags */
    INSTRUCTION_HAS_VEX_FORM = INSTRUCTION_OWN_PROPERTY << 3, /* its result is not tied under AVX */
};

/* The first sixteen have their hardware numbers. The last two take two flags of a comparison of
 * floats, and only a branch accepts them. */
typedef enum Condition {
    IF_OVERFLOW,
    IF_NO_OVERFLOW,
    IF_BELOW,
    IF_ABOVE_OR_EQUAL,
    IF_EQUAL,
    IF_NOT_EQUAL,
    IF_BELOW_OR_EQUAL,
    IF_ABOVE,
    IF_SIGN,
    IF_NO_SIGN,
    IF_PARITY,
    IF_NO_PARITY,
    IF_LESS,
    IF_GREATER_OR_EQUAL,
    IF_LESS_OR_EQUAL,
    IF_GREATER,
    IF_ORDERED_AND_EQUAL,
    IF_UNORDERED_OR_NOT_EQUAL,
} Condition;

extern const char *const x86_condition_names[];

/* The `mode` of an address that is anchored at a symbol. */
enum {
    MODE_RELATIVE,      /* to the instruction */
    MODE_ABSOLUTE,      /* 32 bits, so it may have an index */
    MODE_GOT,           /* the GOT's entry with the address */
    MODE_THREAD,        /* in this thread's block of the executable */
    MODE_THREAD_GOT,    /* the GOT's entry with the distance from the thread pointer */
    MODE_THREAD_LOOKUP, /* the GOT's entry for __tls_get_addr */
};

bool x86_is_immediate(unsigned opcode, Type type, int64_t value);
