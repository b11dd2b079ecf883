/* The options that change what a source text means. */
#pragma once

#include <stdbool.h>

typedef enum Standard {
    STANDARD_C89,
    STANDARD_C99,
    STANDARD_C11,
    STANDARD_C17,
    STANDARD_C23
} Standard;

typedef struct LanguageOptions {
    Standard standard;
    bool is_strict;       /* -std=c17 rather than gnu17: `asm` and `typeof` are plain names */
    bool is_mini_c;       /* the prelude, `parallel for`, no implicit declarations */
    bool openmp;          /* `#pragma omp` counts; otherwise the parser never sees it */
    bool is_freestanding; /* -ffreestanding */
    bool no_builtins;     /* -fno-builtin: library functions' names mean nothing special */
    bool char_is_signed;  /* the target's choice, or -f[un]signed-char */
    bool gnu89_inline;
    bool wrapv; /* signed overflow wraps */
    bool strict_aliasing;
    bool math_errno; /* math functions must set errno */
    bool fast_math;
    bool contract_floats;         /* a * b + c may be rounded once */
    bool has_exceptions;          /* -fexceptions: unwinding would have to run cleanups */
    bool common;                  /* -fcommon: tentative definitions are common symbols */
    bool debug_info;              /* -g */
    bool check_indirect_calls;    /* -fsanitize=cfi-icall */
    bool report_cfi_failures;     /* -fno-sanitize-trap=cfi-icall */
    bool generalize_cfi_pointers; /* -fsanitize-cfi-icall-generalize-pointers */
    bool is_optimizing;           /* above -O0 */
    const char *visibility;       /* -fvisibility=, or NULL */
} LanguageOptions;
