// flags: -E -dM -O2 -fPIC -std=c11
#define user_macro(a, ...) #a a ## x __VA_OPT__(, __VA_ARGS__)
// check: #define __STDC_VERSION__ 201112L
// check: #define __GNUC__ 4
// check: #define __STRICT_ANSI__ 1
// check: #define __OPTIMIZE__ 1
// check: #define __PIC__ 2
// not: __PIE__
// check: #define user_macro(a,...) #a a ## x __VA_OPT__(, __VA_ARGS__)
