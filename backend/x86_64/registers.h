/* The registers of x86-64, by their hardware numbers. */
#pragma once

#include "backend/machine_ir.h"

/* clang-format off */
enum {
    RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15,
    XMM0 = FIRST_VECTOR_REGISTER,
    ST0 = XMM0 + 16,
};
/* clang-format on */

enum { REGISTERS_PER_CLASS = 16, X87_REGISTER_COUNT = 6, XMM_SIZE = 16, YMM_SIZE = 32 };

#define CALLEE_SAVED                                                                 \
    (REGISTER_BIT(RBX) | REGISTER_BIT(RBP) | REGISTER_BIT(R12) | REGISTER_BIT(R13) | \
     REGISTER_BIT(R14) | REGISTER_BIT(R15))
#define ALL_VECTOR_REGISTERS ((RegisterSet)0xffff << XMM0)
#define X87_REGISTERS (((RegisterSet)1 << (ST0 + X87_REGISTER_COUNT)) - REGISTER_BIT(ST0))
#define CALL_CLOBBERS \
    ((0xffff & ~CALLEE_SAVED & ~REGISTER_BIT(RSP)) | ALL_VECTOR_REGISTERS | X87_REGISTERS)

/* Without the percent sign. `size` is in bytes. */
const char *x86_general_register_name(PhysicalRegister physical, unsigned size);

/* Of the registers up to RBX. */
extern const char *const x86_high_byte_names[];

/* The Machine hook. */
int x86_find_register(const char *name);
