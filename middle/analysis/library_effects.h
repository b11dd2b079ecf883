/* What the functions of the C library do to memory. */
#pragma once

#include "middle/ir/function.h"

/* A known function returns, keeps no pointer that it is given, and touches only what is listed. */
typedef enum LibraryEffect {
    LIBRARY_KNOWN = 1 << 0,
    LIBRARY_READS_ARGUMENTS = 1 << 1, /* what its pointer arguments point into */
    LIBRARY_WRITES_FIRST = 1 << 2,    /* what its first argument points into */
    LIBRARY_SETS_ERRNO = 1 << 3,
    LIBRARY_RETURNS_FIRST = 1 << 4, /* its result may be derived from its first argument */
    LIBRARY_ALLOCATES = 1 << 5,     /* its result is a new object that holds no pointers */
    LIBRARY_MATH = 1 << 6,          /* it takes and gives floats alone */
} LibraryEffect;

/* A set of LibraryEffect; zero unless `call` reaches one of the known functions. */
unsigned library_effects(const Function *fn, Value call);
