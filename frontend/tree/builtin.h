/* The operations that an EXPRESSION_BUILTIN stands for. sema/builtin/table.c gives them names. */
#pragma once

/* What a built-in function does. Several names may share one, for operands of different types. */
typedef enum Builtin {
    BUILTIN_NONE, /* an ordinary call, to the library */

    /* Replaced while checking. */
    BUILTIN_CLASSIFY_TYPE,
    BUILTIN_IS_LOCK_FREE,
    BUILTIN_LINE,
    BUILTIN_FILE,
    BUILTIN_FUNCTION,
    BUILTIN_INFINITY,
    BUILTIN_NAN,
    BUILTIN_SIGNALING_NAN,
    BUILTIN_STRLEN,
    BUILTIN_CEIL, /* these seven become constants or calls of the library */
    BUILTIN_FLOOR,
    BUILTIN_ROUND,
    BUILTIN_TRUNC,
    BUILTIN_FMAX,
    BUILTIN_FMIN,
    BUILTIN_POW,
    BUILTIN_COMPLEX,
    BUILTIN_REAL_PART,
    BUILTIN_IMAGINARY_PART,
    BUILTIN_CONJUGATE,
    BUILTIN_IS_LESS, /* these four are in the order of Operator */
    BUILTIN_IS_LESS_EQUAL,
    BUILTIN_IS_GREATER,
    BUILTIN_IS_GREATER_EQUAL,

    /* Without side effects: on integers, */
    BUILTIN_ABS,
    BUILTIN_BSWAP,
    BUILTIN_CLRSB,
    BUILTIN_CLZ,
    BUILTIN_CTZ,
    BUILTIN_FFS,
    BUILTIN_PARITY,
    BUILTIN_POPCOUNT,

    /* on floats, */
    BUILTIN_FABS,
    BUILTIN_COPYSIGN,
    BUILTIN_FPCLASSIFY,
    BUILTIN_IS_FINITE,
    BUILTIN_IS_INFINITE, /* gives the sign */
    BUILTIN_IS_NAN,
    BUILTIN_IS_NORMAL,
    BUILTIN_SIGNBIT,
    BUILTIN_IS_LESS_OR_GREATER,
    BUILTIN_IS_UNORDERED,

    /* and others. */
    BUILTIN_CONSTANT_P,
    BUILTIN_OBJECT_SIZE,
    BUILTIN_EXPECT,
    BUILTIN_FIRST_ARGUMENT,
    BUILTIN_INTEGER_POWER,
    BUILTIN_CONVERT_VECTOR,
    BUILTIN_SHUFFLE,        /* one or two vectors, and a vector of lane numbers */
    BUILTIN_SHUFFLE_VECTOR, /* two vectors, and a constant for each lane */
    BUILTIN_FRAME_ADDRESS,
    BUILTIN_RETURN_ADDRESS,

    FIRST_BUILTIN_WITH_EFFECTS,
    BUILTIN_ALLOCA =
        FIRST_BUILTIN_WITH_EFFECTS, /* may have a second argument, an alignment in bits */
    BUILTIN_MEMCPY, /* these two may have a fourth argument, the room at the destination */
    BUILTIN_MEMSET,
    BUILTIN_CPU_INIT,
    BUILTIN_CPU_SUPPORTS, /* the argument is a CpuFeature.number */
    BUILTIN_PREFETCH,
    BUILTIN_SETJMP,
    BUILTIN_LONGJMP,
    BUILTIN_UNWIND_INIT, /* saves the registers in the frame, where a collector can see them */
    BUILTIN_SQRT,
    BUILTIN_TRAP,
    BUILTIN_UNREACHABLE,
    BUILTIN_VA_START,
    BUILTIN_VA_COPY,
    BUILTIN_VA_END,

    /* In the order of Operator. The third argument points at the result, or only has its type. */
    BUILTIN_ADD_OVERFLOW,
    BUILTIN_SUBTRACT_OVERFLOW,
    BUILTIN_MULTIPLY_OVERFLOW,

    FIRST_ATOMIC_BUILTIN,
    BUILTIN_THREAD_FENCE = FIRST_ATOMIC_BUILTIN,
    BUILTIN_SIGNAL_FENCE,
    BUILTIN_TEST_AND_SET,
    BUILTIN_CLEAR,
    BUILTIN_LOAD,
    BUILTIN_STORE,
    BUILTIN_EXCHANGE,
    BUILTIN_COMPARE_EXCHANGE,
    BUILTIN_LOAD_INDIRECT, /* these four take their values through pointers */
    BUILTIN_STORE_INDIRECT,
    BUILTIN_EXCHANGE_INDIRECT,
    BUILTIN_COMPARE_EXCHANGE_INDIRECT,
    BUILTIN_SWAP_GIVING_TRUTH,
    BUILTIN_SWAP_GIVING_VALUE,
    BUILTIN_FETCH_ADD, /* these six give the old value */
    BUILTIN_FETCH_SUB,
    BUILTIN_FETCH_AND,
    BUILTIN_FETCH_OR,
    BUILTIN_FETCH_XOR,
    BUILTIN_FETCH_NAND,
    BUILTIN_ADD_FETCH, /* and these the new one */
    BUILTIN_SUB_FETCH,
    BUILTIN_AND_FETCH,
    BUILTIN_OR_FETCH,
    BUILTIN_XOR_FETCH,
    BUILTIN_NAND_FETCH,
} Builtin;
