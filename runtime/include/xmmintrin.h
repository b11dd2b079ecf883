/* The SSE intrinsics, apart from those that compute in MMX registers. An operation is written with
 * vector operators where they become its instruction, so that the optimizer sees it, and otherwise
 * in assembly. One that takes an immediate is a macro, so that it works without inlining. */
#pragma once

#ifndef __x86_64__
#error "the SSE intrinsics of <xmmintrin.h> and <emmintrin.h> exist only on x86-64"
#else

typedef int __m64 __attribute__((__vector_size__(8), __may_alias__));
typedef float __m128 __attribute__((__vector_size__(16), __may_alias__));
typedef float __m128_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));

/* Views of a register as lanes, and of memory at any address. */
typedef int __mm_i32 __attribute__((__vector_size__(16)));
typedef long long __mm_i64 __attribute__((__vector_size__(16)));
typedef long long __mm_unaligned64 __attribute__((__may_alias__, __aligned__(1)));

#define __MM_INLINE static __inline__ __attribute__((__always_inline__, __unused__))

/* Each of these defines a function. Its operands are __a and __b, and its address is __p. */
#define __MM_UNARY(result, name, type, ...) \
    __MM_INLINE result name(type __a) { return (result)(__VA_ARGS__); }
#define __MM_BINARY(type, name, ...) \
    __MM_INLINE type name(type __a, type __b) { return (type)(__VA_ARGS__); }
#define __MM_OPERATOR(type, name, lanes, op) __MM_BINARY(type, name, (lanes)__a op (lanes)__b)
#define __MM_SHUFFLE(type, name, lanes, ...) \
    __MM_BINARY(type, name, __builtin_shufflevector((lanes)__a, (lanes)__b, __VA_ARGS__))
#define __MM_LOAD(type, name, pointee, ...) \
    __MM_INLINE type name(const pointee *__p) { return (type)(__VA_ARGS__); }
#define __MM_STORE(type, name, pointee, stored, ...) \
    __MM_INLINE void name(pointee *__p, type __a) { *(stored *)__p = (__VA_ARGS__); }
#define __MM_STREAM(type, name, pointee, constraint, mnemonic)              \
    __MM_INLINE void name(pointee *__p, type __a)                           \
    {                                                                       \
        __asm__(mnemonic " %1, %0" : "=m"(*(type *)__p) : constraint(__a)); \
    }
#define __MM_BARRIER(name, mnemonic) \
    __MM_INLINE void name(void) { __asm__ __volatile__(mnemonic : : : "memory"); }

/* An instruction that combines __b into __a. */
#define __MM_COMBINE(type, name, source, mnemonic)          \
    __MM_INLINE type name(type __a, source __b)             \
    {                                                       \
        __asm__(mnemonic " %1, %0" : "+x"(__a) : "x"(__b)); \
        return __a;                                         \
    }
#define __MM_INSTRUCTION(type, name, mnemonic) __MM_COMBINE(type, name, type, mnemonic)

/* An instruction that replaces __a, or its first lane, by a function of it. */
#define __MM_IN_PLACE(type, name, mnemonic)      \
    __MM_INLINE type name(type __a)              \
    {                                            \
        __asm__(mnemonic " %0, %0" : "+x"(__a)); \
        return __a;                              \
    }

/* An instruction with a result of another type. One that follows the rounding mode is qualified as
 * volatile, which keeps it on its side of an _mm_setcsr. */
#define __MM_CONVERT(result, name, type, constraint, mnemonic, qualifier)   \
    __MM_INLINE result name(type __a)                                       \
    {                                                                       \
        result __r;                                                         \
        __asm__ qualifier(mnemonic " %1, %0" : constraint(__r) : "x"(__a)); \
        return __r;                                                         \
    }

/* The operations that floats and doubles share. P and S are the packed and the scalar suffix. */
#define __MM_PACKED_AND_SCALAR(type, stem, mnemonic, P, S) \
    __MM_INSTRUCTION(type, stem##P, mnemonic #P) __MM_INSTRUCTION(type, stem##S, mnemonic #S)
#define __MM_ARITHMETIC(type, stem, op, mnemonic, P, S) \
    __MM_OPERATOR(type, stem##P, type, op) __MM_INSTRUCTION(type, stem##S, mnemonic #S)
#define __MM_MIRRORED(type, stem, mirror, P, S)     \
    __MM_BINARY(type, stem##P, mirror##P(__b, __a)) \
    __MM_BINARY(type, stem##S, _mm_move_##S(__a, mirror##S(__b, __a)))
#define __MM_TEST(type, name, ...) __MM_INLINE int name(type __a, type __b) { return __VA_ARGS__; }
#define __MM_FLOATING(type, P, S)                                                           \
    __MM_INSTRUCTION(type, _mm_move_##S, "mov" #S)                                          \
    __MM_ARITHMETIC(type, _mm_add_, +, "add", P, S)                                         \
    __MM_ARITHMETIC(type, _mm_sub_, -, "sub", P, S)                                         \
    __MM_ARITHMETIC(type, _mm_mul_, *, "mul", P, S)                                         \
    __MM_ARITHMETIC(type, _mm_div_, /, "div", P, S)                                         \
    __MM_IN_PLACE(type, _mm_sqrt_##P, "sqrt" #P)                                            \
    __MM_PACKED_AND_SCALAR(type, _mm_min_, "min", P, S)                                     \
    __MM_PACKED_AND_SCALAR(type, _mm_max_, "max", P, S)                                     \
    __MM_OPERATOR(type, _mm_and_##P, __mm_i64, &)                                           \
    __MM_OPERATOR(type, _mm_or_##P, __mm_i64, |)                                            \
    __MM_OPERATOR(type, _mm_xor_##P, __mm_i64, ^)                                           \
    __MM_BINARY(type, _mm_andnot_##P, ~(__mm_i64)__a & (__mm_i64)__b)                       \
    __MM_PACKED_AND_SCALAR(type, _mm_cmpeq_, "cmpeq", P, S)                                 \
    __MM_PACKED_AND_SCALAR(type, _mm_cmplt_, "cmplt", P, S)                                 \
    __MM_PACKED_AND_SCALAR(type, _mm_cmple_, "cmple", P, S)                                 \
    __MM_PACKED_AND_SCALAR(type, _mm_cmpneq_, "cmpneq", P, S)                               \
    __MM_PACKED_AND_SCALAR(type, _mm_cmpnlt_, "cmpnlt", P, S)                               \
    __MM_PACKED_AND_SCALAR(type, _mm_cmpnle_, "cmpnle", P, S)                               \
    __MM_PACKED_AND_SCALAR(type, _mm_cmpord_, "cmpord", P, S)                               \
    __MM_PACKED_AND_SCALAR(type, _mm_cmpunord_, "cmpunord", P, S)                           \
    __MM_MIRRORED(type, _mm_cmpgt_, _mm_cmplt_, P, S)                                       \
    __MM_MIRRORED(type, _mm_cmpge_, _mm_cmple_, P, S)                                       \
    __MM_MIRRORED(type, _mm_cmpngt_, _mm_cmpnlt_, P, S)                                     \
    __MM_MIRRORED(type, _mm_cmpnge_, _mm_cmpnle_, P, S)                                     \
    __MM_TEST(type, _mm_comieq_##S, __a[0] == __b[0])                                       \
    __MM_TEST(type, _mm_comineq_##S, __a[0] != __b[0])                                      \
    __MM_TEST(type, _mm_comilt_##S, __a[0] < __b[0])                                        \
    __MM_TEST(type, _mm_comile_##S, __a[0] <= __b[0])                                       \
    __MM_TEST(type, _mm_comigt_##S, __a[0] > __b[0])                                        \
    __MM_TEST(type, _mm_comige_##S, __a[0] >= __b[0])                                       \
    __MM_TEST(type, _mm_ucomieq_##S, __a[0] == __b[0])                                      \
    __MM_TEST(type, _mm_ucomineq_##S, __a[0] != __b[0])                                     \
    __MM_TEST(type, _mm_ucomilt_##S, __builtin_isless(__a[0], __b[0]))                      \
    __MM_TEST(type, _mm_ucomile_##S, __builtin_islessequal(__a[0], __b[0]))                 \
    __MM_TEST(type, _mm_ucomigt_##S, __builtin_isgreater(__a[0], __b[0]))                   \
    __MM_TEST(type, _mm_ucomige_##S, __builtin_isgreaterequal(__a[0], __b[0]))              \
    __MM_CONVERT(int, _mm_movemask_##P, type, "=r", "movmsk" #P, )                          \
    __MM_CONVERT(int, _mm_cvt##S##_si32, type, "=r", "cvt" #S "2si", __volatile__)          \
    __MM_CONVERT(long long, _mm_cvt##S##_si64, type, "=r", "cvt" #S "2si", __volatile__)    \
    __MM_CONVERT(int, _mm_cvtt##S##_si32, type, "=r", "cvtt" #S "2si", )                    \
    __MM_CONVERT(long long, _mm_cvtt##S##_si64, type, "=r", "cvtt" #S "2si", )              \
    __MM_INLINE type _mm_cvtsi32_##S(type __a, int __b) { return __a[0] = __b, __a; }       \
    __MM_INLINE type _mm_cvtsi64_##S(type __a, long long __b) { return __a[0] = __b, __a; } \
    __MM_INLINE type _mm_setzero_##P(void) { return (type){0}; }                            \
    __MM_INLINE type _mm_undefined_##P(void) { return (type){0}; }

/* Arithmetic, comparisons and conversions. */
__MM_FLOATING(__m128, ps, ss)
__MM_IN_PLACE(__m128, _mm_sqrt_ss, "sqrtss")
__MM_IN_PLACE(__m128, _mm_rcp_ps, "rcpps")
__MM_IN_PLACE(__m128, _mm_rcp_ss, "rcpss")
__MM_IN_PLACE(__m128, _mm_rsqrt_ps, "rsqrtps")
__MM_IN_PLACE(__m128, _mm_rsqrt_ss, "rsqrtss")
__MM_UNARY(float, _mm_cvtss_f32, __m128, __a[0])

/* Moving lanes. */
#define _MM_SHUFFLE(d, c, b, a) ((d) << 6 | (c) << 4 | (b) << 2 | (a))
#define __MM_FIELD(selector, index) ((selector) >> 2 * (index) & 3)
#define _mm_shuffle_ps(a, b, n)                                                                    \
    ((__m128)__builtin_shufflevector((__m128)(a), (__m128)(b), __MM_FIELD(n, 0), __MM_FIELD(n, 1), \
                                     4 + __MM_FIELD(n, 2), 4 + __MM_FIELD(n, 3)))
__MM_SHUFFLE(__m128, _mm_unpacklo_ps, __m128, 0, 4, 1, 5)
__MM_SHUFFLE(__m128, _mm_unpackhi_ps, __m128, 2, 6, 3, 7)
__MM_SHUFFLE(__m128, _mm_movelh_ps, __m128, 0, 1, 4, 5)
__MM_SHUFFLE(__m128, _mm_movehl_ps, __m128, 6, 7, 2, 3)

#define _MM_TRANSPOSE4_PS(a, b, c, d)                                               \
    do {                                                                            \
        __m128 __ab_low = _mm_unpacklo_ps(a, b), __ab_high = _mm_unpackhi_ps(a, b); \
        __m128 __cd_low = _mm_unpacklo_ps(c, d), __cd_high = _mm_unpackhi_ps(c, d); \
        (a) = _mm_movelh_ps(__ab_low, __cd_low);                                    \
        (b) = _mm_movehl_ps(__cd_low, __ab_low);                                    \
        (c) = _mm_movelh_ps(__ab_high, __cd_high);                                  \
        (d) = _mm_movehl_ps(__cd_high, __ab_high);                                  \
    } while (0)

/* Making, loading and storing vectors. */
__MM_INLINE __m128 _mm_setr_ps(float __a, float __b, float __c, float __d)
{
    return (__m128){__a, __b, __c, __d};
}
__MM_INLINE __m128 _mm_set_ps(float __d, float __c, float __b, float __a)
{
    return (__m128){__a, __b, __c, __d};
}
__MM_UNARY(__m128, _mm_set_ss, float, (__m128){__a})
__MM_UNARY(__m128, _mm_set1_ps, float, (__m128){__a, __a, __a, __a})

__MM_LOAD(__m128, _mm_load_ps, float, *(const __m128 *)__p)
__MM_LOAD(__m128, _mm_loadu_ps, float, *(const __m128_u *)__p)
__MM_LOAD(__m128, _mm_load_ss, float, _mm_set_ss(*__p))
__MM_LOAD(__m128, _mm_load1_ps, float, _mm_set1_ps(*__p))
__MM_LOAD(__m128, _mm_loadr_ps, float, _mm_shuffle_ps(_mm_load_ps(__p), _mm_load_ps(__p), 0x1b))
__MM_INLINE __m128 _mm_loadl_pi(__m128 __a, const __m64 *__p)
{
    return (__m128)(__mm_i64){*(const __mm_unaligned64 *)__p, ((__mm_i64)__a)[1]};
}
__MM_INLINE __m128 _mm_loadh_pi(__m128 __a, const __m64 *__p)
{
    return (__m128)(__mm_i64){((__mm_i64)__a)[0], *(const __mm_unaligned64 *)__p};
}

__MM_STORE(__m128, _mm_store_ps, float, __m128, __a)
__MM_STORE(__m128, _mm_storeu_ps, float, __m128_u, __a)
__MM_STORE(__m128, _mm_store_ss, float, float, __a[0])
__MM_STORE(__m128, _mm_store1_ps, float, __m128, _mm_set1_ps(__a[0]))
__MM_STORE(__m128, _mm_storer_ps, float, __m128, _mm_shuffle_ps(__a, __a, 0x1b))
__MM_STORE(__m128, _mm_storel_pi, __m64, __mm_unaligned64, ((__mm_i64)__a)[0])
__MM_STORE(__m128, _mm_storeh_pi, __m64, __mm_unaligned64, ((__mm_i64)__a)[1])
__MM_STREAM(__m128, _mm_stream_ps, float, "x", "movntps")

/* Other names for the same operations. */
#define _mm_set_ps1 _mm_set1_ps
#define _mm_load_ps1 _mm_load1_ps
#define _mm_store_ps1 _mm_store1_ps
#define _mm_cvt_ss2si _mm_cvtss_si32
#define _mm_cvtt_ss2si _mm_cvttss_si32
#define _mm_cvt_si2ss _mm_cvtsi32_ss
#define _mm_cvtss_si64x _mm_cvtss_si64
#define _mm_cvttss_si64x _mm_cvttss_si64
#define _mm_cvtsi64x_ss _mm_cvtsi64_ss

/* Ordering and the caches. A hint holds __builtin_prefetch's locality, and 4 for a write. */
__MM_BARRIER(_mm_sfence, "sfence")
__MM_BARRIER(_mm_pause, "pause")
enum _mm_hint {
    _MM_HINT_NTA, _MM_HINT_T2, _MM_HINT_T1, _MM_HINT_T0, _MM_HINT_ET1 = 6, _MM_HINT_ET0
};
#define _mm_prefetch(address, hint) __builtin_prefetch(address, (hint) >> 2 & 1, (hint) & 3)

/* The control and status register, and its fields. */
__MM_INLINE unsigned _mm_getcsr(void)
{
    unsigned __r;
    __asm__ __volatile__("stmxcsr %0" : "=m"(__r) : : "memory");
    return __r;
}
__MM_INLINE void _mm_setcsr(unsigned __a)
{
    __asm__ __volatile__("ldmxcsr %0" : : "m"(__a) : "memory");
}
#define __MM_SET_CSR(field, value) _mm_setcsr((_mm_getcsr() & ~(unsigned)(field)) | (value))

#define _MM_EXCEPT_INVALID 0x0001
#define _MM_EXCEPT_DENORM 0x0002
#define _MM_EXCEPT_DIV_ZERO 0x0004
#define _MM_EXCEPT_OVERFLOW 0x0008
#define _MM_EXCEPT_UNDERFLOW 0x0010
#define _MM_EXCEPT_INEXACT 0x0020
#define _MM_EXCEPT_MASK 0x003f
#define _MM_GET_EXCEPTION_STATE() (_mm_getcsr() & _MM_EXCEPT_MASK)
#define _MM_SET_EXCEPTION_STATE(state) __MM_SET_CSR(_MM_EXCEPT_MASK, state)

#define _MM_MASK_INVALID 0x0080
#define _MM_MASK_DENORM 0x0100
#define _MM_MASK_DIV_ZERO 0x0200
#define _MM_MASK_OVERFLOW 0x0400
#define _MM_MASK_UNDERFLOW 0x0800
#define _MM_MASK_INEXACT 0x1000
#define _MM_MASK_MASK 0x1f80
#define _MM_GET_EXCEPTION_MASK() (_mm_getcsr() & _MM_MASK_MASK)
#define _MM_SET_EXCEPTION_MASK(mask) __MM_SET_CSR(_MM_MASK_MASK, mask)

#define _MM_ROUND_NEAREST 0x0000
#define _MM_ROUND_DOWN 0x2000
#define _MM_ROUND_UP 0x4000
#define _MM_ROUND_TOWARD_ZERO 0x6000
#define _MM_ROUND_MASK 0x6000
#define _MM_GET_ROUNDING_MODE() (_mm_getcsr() & _MM_ROUND_MASK)
#define _MM_SET_ROUNDING_MODE(mode) __MM_SET_CSR(_MM_ROUND_MASK, mode)

#define _MM_FLUSH_ZERO_OFF 0x0000
#define _MM_FLUSH_ZERO_ON 0x8000
#define _MM_FLUSH_ZERO_MASK 0x8000
#define _MM_GET_FLUSH_ZERO_MODE() (_mm_getcsr() & _MM_FLUSH_ZERO_MASK)
#define _MM_SET_FLUSH_ZERO_MODE(mode) __MM_SET_CSR(_MM_FLUSH_ZERO_MASK, mode)

#if __STDC_HOSTED__
#include <stdlib.h>

/* Under a name of our own, because <stdlib.h> hides posix_memalign in the strict dialects. */
int __mm_memalign(void **, size_t, size_t) __asm__("posix_memalign");

/* Null if there is no memory, or if the alignment is not a power of two. */
__MM_INLINE void *_mm_malloc(size_t __size, size_t __alignment)
{
    void *__p;
    if (__alignment == 1 || __alignment == 2 || __alignment == 4)
        __alignment = sizeof __p;
    return __mm_memalign(&__p, __alignment, __size) == 0 ? __p : NULL;
}
__MM_INLINE void _mm_free(void *__p) { free(__p); }
#endif

/* Programs expect SSE2 from this header too, since every x86-64 processor has it. */
#include <emmintrin.h>
#endif
