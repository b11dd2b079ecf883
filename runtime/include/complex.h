/* glibc's header, plus the constructors (C17 7.3.9.3) that it offers only to GCC 4.7 and later. */
#pragma once

#include_next <complex.h>

#if defined __USE_ISOC11 && !defined CMPLX
#define CMPLX(x, y) __builtin_complex((double)(x), (double)(y))
#define CMPLXF(x, y) __builtin_complex((float)(x), (float)(y))
#define CMPLXL(x, y) __builtin_complex((long double)(x), (long double)(y))
#endif
