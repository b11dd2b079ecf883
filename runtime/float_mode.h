/* The floating-point controls of a thread: how it rounds, and whether it flushes tiny numbers to
 * zero. They are read from the processor, since <fenv.h> needs libm and leaves out the flushing. */
#pragma once

#include <stdint.h>

typedef uint64_t FloatMode;

#ifdef __x86_64__

/* MXCSR without its record of past exceptions, and above that the x87's control word. */
static inline FloatMode float_mode(void)
{
    enum { EXCEPTION_FLAGS = 0x3f };
    uint32_t vector;
    uint16_t x87;
    __asm__ volatile("stmxcsr %0; fnstcw %1" : "=m"(vector), "=m"(x87));
    return (FloatMode)x87 << 32 | (vector & ~EXCEPTION_FLAGS);
}

static inline void set_float_mode(FloatMode mode)
{
    uint32_t vector = mode;
    uint16_t x87 = mode >> 32;
    __asm__ volatile("ldmxcsr %0; fldcw %1" : : "m"(vector), "m"(x87));
}

#else

static inline FloatMode float_mode(void)
{
    FloatMode mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static inline void set_float_mode(FloatMode mode)
{
    __asm__ volatile("msr fpcr, %0" : : "r"(mode));
}

#endif
