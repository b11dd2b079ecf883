/* The registers of AArch64, by their hardware numbers. */
#pragma once

#include "backend/machine_ir.h"
#include "support/buffer.h"

enum {
    SCRATCH = 16, /* never allocated */
    TAIL_CALL_REGISTER = 17,
    FIRST_CALLEE_SAVED = 19,
    FRAME_POINTER = 29,
    LINK_REGISTER = 30,
    STACK_POINTER = 31,
    V0 = FIRST_VECTOR_REGISTER,
};

enum { WORD = 4, DOUBLE_WORD = 8, QUAD_WORD = 16, INSTRUCTION_SIZE = WORD };

#define CALLEE_SAVED \
    (REGISTER_RANGE(FIRST_CALLEE_SAVED, LINK_REGISTER) | REGISTER_RANGE(V0 + 8, V0 + 15))
#define CALL_CLOBBERS (~(CALLEE_SAVED | REGISTER_BIT(STACK_POINTER)) | REGISTER_BIT(LINK_REGISTER))

/* The register's number after `letter`. */
void print_numbered(Buffer *out, char letter, PhysicalRegister physical);

/* w0 or x0; b0, h0, s0, d0 or q0. */
void print_sized_register(Buffer *out, PhysicalRegister physical, unsigned size);

/* v0.4s, for `size` bytes in `lane`s of so many. A size of zero gives v0.s, to be indexed. */
void print_arrangement(Buffer *out, PhysicalRegister physical, unsigned size, unsigned lane);

/* Whichever of those two suits a value of `type`. */
void print_typed_register(Buffer *out, PhysicalRegister physical, Type type);

/* The hooks of backend/machine.h. */
int aarch64_find_register(const char *name);
unsigned aarch64_debug_register(PhysicalRegister physical);
