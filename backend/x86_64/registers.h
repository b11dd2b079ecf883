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

enum { REGISTER_COUNT = 16, X87_REGISTER_COUNT = 6, XMM_SIZE = 16, YMM_SIZE = 32 };

#define CALLEE_SAVED (REGISTER_BIT(RBX) | REGISTER_BIT(RBP) | REGISTER_RANGE(R12, R15))
#define X87_REGISTERS REGISTER_RANGE(ST0, ST0 + X87_REGISTER_COUNT - 1)
#define CALL_CLOBBERS                                                                      \
    (REGISTER_RANGE(RAX, RDX) | REGISTER_RANGE(RSI, R11) | REGISTER_RANGE(XMM0, ST0 - 1) | \
     X87_REGISTERS)

/* Without the percent sign. `size` is in bytes. */
const char *x86_general_register_name(PhysicalRegister physical, unsigned size);

/* Of the registers up to RBX. */
extern const char *const x86_high_byte_names[];

/* The hooks of backend/machine.h. */
int x86_find_register(const char *name);
unsigned x86_debug_register(PhysicalRegister physical);
