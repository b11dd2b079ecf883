/* The SSE2 intrinsics, apart from those that compute in MMX registers. <xmmintrin.h> has the macros
 * that define them. The two headers include each other, and the guard comes after the #include so
 * that this one's body is second in either order. */
#include <xmmintrin.h>

#if defined __x86_64__ && !defined __MM_SSE2_DEFINED
#define __MM_SSE2_DEFINED

typedef double __m128d __attribute__((__vector_size__(16), __may_alias__));
typedef double __m128d_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));
typedef long long __m128i __attribute__((__vector_size__(16), __may_alias__));
typedef long long __m128i_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));

typedef signed char __mm_i8 __attribute__((__vector_size__(16)));
typedef short __mm_i16 __attribute__((__vector_size__(16)));
typedef unsigned char __mm_u8 __attribute__((__vector_size__(16)));
typedef unsigned short __mm_u16 __attribute__((__vector_size__(16)));
typedef unsigned __mm_u32 __attribute__((__vector_size__(16)));
typedef unsigned long long __mm_u64 __attribute__((__vector_size__(16)));
typedef short __mm_unaligned16 __attribute__((__may_alias__, __aligned__(1)));
typedef int __mm_unaligned32 __attribute__((__may_alias__, __aligned__(1)));
typedef double __mm_unaligned_double __attribute__((__may_alias__, __aligned__(1)));

/* Doubles. */
__MM_FLOATING(__m128d, pd, sd)
__MM_INSTRUCTION(__m128d, _mm_sqrt_sd, "sqrtsd")
__MM_SHUFFLE(__m128d, _mm_unpacklo_pd, __m128d, 0, 2)
__MM_SHUFFLE(__m128d, _mm_unpackhi_pd, __m128d, 1, 3)
#define _MM_SHUFFLE2(b, a) ((b) << 1 | (a))
#define _mm_shuffle_pd(a, b, n) \
    ((__m128d)__builtin_shufflevector((__m128d)(a), (__m128d)(b), (n) & 1, 2 + ((n) >> 1 & 1)))

__MM_INLINE __m128d _mm_setr_pd(double __a, double __b) { return (__m128d){__a, __b}; }
__MM_INLINE __m128d _mm_set_pd(double __b, double __a) { return (__m128d){__a, __b}; }
__MM_UNARY(__m128d, _mm_set_sd, double, (__m128d){__a})
__MM_UNARY(__m128d, _mm_set1_pd, double, (__m128d){__a, __a})

__MM_LOAD(__m128d, _mm_load_pd, double, *(const __m128d *)__p)
__MM_LOAD(__m128d, _mm_loadu_pd, double, *(const __m128d_u *)__p)
__MM_LOAD(__m128d, _mm_load_sd, double, _mm_set_sd(*(const __mm_unaligned_double *)__p))
__MM_LOAD(__m128d, _mm_load1_pd, double, _mm_set1_pd(*(const __mm_unaligned_double *)__p))
__MM_LOAD(__m128d, _mm_loadr_pd, double, _mm_shuffle_pd(_mm_load_pd(__p), _mm_load_pd(__p), 1))
__MM_INLINE __m128d _mm_loadl_pd(__m128d __a, const double *__p)
{
    return _mm_move_sd(__a, _mm_load_sd(__p));
}
__MM_INLINE __m128d _mm_loadh_pd(__m128d __a, const double *__p)
{
    return _mm_unpacklo_pd(__a, _mm_load_sd(__p));
}

__MM_STORE(__m128d, _mm_store_pd, double, __m128d, __a)
__MM_STORE(__m128d, _mm_storeu_pd, double, __m128d_u, __a)
__MM_STORE(__m128d, _mm_store_sd, double, __mm_unaligned_double, __a[0])
__MM_STORE(__m128d, _mm_storeh_pd, double, __mm_unaligned_double, __a[1])
__MM_STORE(__m128d, _mm_store1_pd, double, __m128d, _mm_set1_pd(__a[0]))
__MM_STORE(__m128d, _mm_storer_pd, double, __m128d, _mm_shuffle_pd(__a, __a, 1))
__MM_STREAM(__m128d, _mm_stream_pd, double, "x", "movntpd")

/* Integer arithmetic. What wraps is computed in unsigned lanes. */
__MM_OPERATOR(__m128i, _mm_add_epi8, __mm_u8, +)
__MM_OPERATOR(__m128i, _mm_add_epi16, __mm_u16, +)
__MM_OPERATOR(__m128i, _mm_add_epi32, __mm_u32, +)
__MM_OPERATOR(__m128i, _mm_add_epi64, __mm_u64, +)
__MM_OPERATOR(__m128i, _mm_sub_epi8, __mm_u8, -)
__MM_OPERATOR(__m128i, _mm_sub_epi16, __mm_u16, -)
__MM_OPERATOR(__m128i, _mm_sub_epi32, __mm_u32, -)
__MM_OPERATOR(__m128i, _mm_sub_epi64, __mm_u64, -)
__MM_OPERATOR(__m128i, _mm_mullo_epi16, __mm_u16, *)
__MM_INSTRUCTION(__m128i, _mm_adds_epi8, "paddsb")
__MM_INSTRUCTION(__m128i, _mm_adds_epi16, "paddsw")
__MM_INSTRUCTION(__m128i, _mm_adds_epu8, "paddusb")
__MM_INSTRUCTION(__m128i, _mm_adds_epu16, "paddusw")
__MM_INSTRUCTION(__m128i, _mm_subs_epi8, "psubsb")
__MM_INSTRUCTION(__m128i, _mm_subs_epi16, "psubsw")
__MM_INSTRUCTION(__m128i, _mm_subs_epu8, "psubusb")
__MM_INSTRUCTION(__m128i, _mm_subs_epu16, "psubusw")
__MM_INSTRUCTION(__m128i, _mm_mulhi_epi16, "pmulhw")
__MM_INSTRUCTION(__m128i, _mm_mulhi_epu16, "pmulhuw")
__MM_INSTRUCTION(__m128i, _mm_mul_epu32, "pmuludq")
__MM_INSTRUCTION(__m128i, _mm_madd_epi16, "pmaddwd")
__MM_INSTRUCTION(__m128i, _mm_sad_epu8, "psadbw")
__MM_INSTRUCTION(__m128i, _mm_avg_epu8, "pavgb")
__MM_INSTRUCTION(__m128i, _mm_avg_epu16, "pavgw")
__MM_INSTRUCTION(__m128i, _mm_min_epu8, "pminub")
__MM_INSTRUCTION(__m128i, _mm_max_epu8, "pmaxub")
__MM_INSTRUCTION(__m128i, _mm_min_epi16, "pminsw")
__MM_INSTRUCTION(__m128i, _mm_max_epi16, "pmaxsw")

/* Bits and comparisons. */
__MM_OPERATOR(__m128i, _mm_and_si128, __mm_i64, &)
__MM_OPERATOR(__m128i, _mm_or_si128, __mm_i64, |)
__MM_OPERATOR(__m128i, _mm_xor_si128, __mm_i64, ^)
__MM_BINARY(__m128i, _mm_andnot_si128, ~__a & __b)
__MM_OPERATOR(__m128i, _mm_cmpeq_epi8, __mm_i8, ==)
__MM_OPERATOR(__m128i, _mm_cmpeq_epi16, __mm_i16, ==)
__MM_OPERATOR(__m128i, _mm_cmpeq_epi32, __mm_i32, ==)
__MM_OPERATOR(__m128i, _mm_cmplt_epi8, __mm_i8, <)
__MM_OPERATOR(__m128i, _mm_cmplt_epi16, __mm_i16, <)
__MM_OPERATOR(__m128i, _mm_cmplt_epi32, __mm_i32, <)
__MM_OPERATOR(__m128i, _mm_cmpgt_epi8, __mm_i8, >)
__MM_OPERATOR(__m128i, _mm_cmpgt_epi16, __mm_i16, >)
__MM_OPERATOR(__m128i, _mm_cmpgt_epi32, __mm_i32, >)
__MM_CONVERT(int, _mm_movemask_epi8, __m128i, "=r", "pmovmskb", )

/* Shifts, by a vector and by an int that need not be constant. Unlike C's, they are defined for a
 * count of the lane's width or more. */
#define __MM_SHIFT(by_vector, by_int, mnemonic, lanes, op)      \
    __MM_INSTRUCTION(__m128i, by_vector, mnemonic)              \
    __MM_INLINE __m128i by_int(__m128i __a, int __count)        \
    {                                                           \
        const int __width = 8 * sizeof((lanes)__a)[0];          \
        if (__count < 0 || __count >= __width)                  \
            return (__m128i)((lanes)__a op (__width - 1) op 1); \
        return (__m128i)((lanes)__a op __count);                \
    }
__MM_SHIFT(_mm_sll_epi16, _mm_slli_epi16, "psllw", __mm_u16, <<)
__MM_SHIFT(_mm_sll_epi32, _mm_slli_epi32, "pslld", __mm_u32, <<)
__MM_SHIFT(_mm_sll_epi64, _mm_slli_epi64, "psllq", __mm_u64, <<)
__MM_SHIFT(_mm_srl_epi16, _mm_srli_epi16, "psrlw", __mm_u16, >>)
__MM_SHIFT(_mm_srl_epi32, _mm_srli_epi32, "psrld", __mm_u32, >>)
__MM_SHIFT(_mm_srl_epi64, _mm_srli_epi64, "psrlq", __mm_u64, >>)
__MM_SHIFT(_mm_sra_epi16, _mm_srai_epi16, "psraw", __mm_i16, >>)
__MM_SHIFT(_mm_sra_epi32, _mm_srai_epi32, "psrad", __mm_i32, >>)

/* Moving lanes. */
#define __MM_IMMEDIATE(text, a, n)                      \
    (__extension__({                                    \
        __m128i __lanes = (a);                          \
        __asm__(text : "+x"(__lanes) : "i"((n) & 255)); \
        __lanes;                                        \
    }))
#define _mm_slli_si128(a, n) __MM_IMMEDIATE("pslldq %1, %0", a, n)
#define _mm_srli_si128(a, n) __MM_IMMEDIATE("psrldq %1, %0", a, n)
#define _mm_shufflelo_epi16(a, n) __MM_IMMEDIATE("pshuflw %1, %0, %0", a, n)
#define _mm_shufflehi_epi16(a, n) __MM_IMMEDIATE("pshufhw %1, %0, %0", a, n)
#define _mm_shuffle_epi32(a, n)                                                       \
    ((__m128i)__builtin_shufflevector((__mm_i32)(a), (__mm_i32){0}, __MM_FIELD(n, 0), \
                                      __MM_FIELD(n, 1), __MM_FIELD(n, 2), __MM_FIELD(n, 3)))
#define _mm_extract_epi16(a, n) ((int)((__mm_u16)(a))[(n) & 7])
#define _mm_insert_epi16(a, value, n)                                                   \
    (__extension__({                                                                    \
        __m128i __lanes = (a);                                                          \
        __asm__("pinsrw %2, %1, %0" : "+x"(__lanes) : "r"((int)(value)), "i"((n) & 7)); \
        __lanes;                                                                        \
    }))
__MM_SHUFFLE(__m128i, _mm_unpacklo_epi8, __mm_i8,
             0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)
__MM_SHUFFLE(__m128i, _mm_unpackhi_epi8, __mm_i8,
             8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)
__MM_SHUFFLE(__m128i, _mm_unpacklo_epi16, __mm_i16, 0, 8, 1, 9, 2, 10, 3, 11)
__MM_SHUFFLE(__m128i, _mm_unpackhi_epi16, __mm_i16, 4, 12, 5, 13, 6, 14, 7, 15)
__MM_SHUFFLE(__m128i, _mm_unpacklo_epi32, __mm_i32, 0, 4, 1, 5)
__MM_SHUFFLE(__m128i, _mm_unpackhi_epi32, __mm_i32, 2, 6, 3, 7)
__MM_SHUFFLE(__m128i, _mm_unpacklo_epi64, __mm_i64, 0, 2)
__MM_SHUFFLE(__m128i, _mm_unpackhi_epi64, __mm_i64, 1, 3)
__MM_INSTRUCTION(__m128i, _mm_packs_epi16, "packsswb")
__MM_INSTRUCTION(__m128i, _mm_packs_epi32, "packssdw")
__MM_INSTRUCTION(__m128i, _mm_packus_epi16, "packuswb")
__MM_UNARY(__m128i, _mm_move_epi64, __m128i, (__m128i){__a[0]})

/* Conversions and casts. */
__MM_CONVERT(__m128i, _mm_cvtps_epi32, __m128, "=x", "cvtps2dq", __volatile__)
__MM_CONVERT(__m128i, _mm_cvtpd_epi32, __m128d, "=x", "cvtpd2dq", __volatile__)
__MM_CONVERT(__m128, _mm_cvtpd_ps, __m128d, "=x", "cvtpd2ps", __volatile__)
__MM_CONVERT(__m128, _mm_cvtepi32_ps, __m128i, "=x", "cvtdq2ps", __volatile__)
__MM_CONVERT(__m128i, _mm_cvttps_epi32, __m128, "=x", "cvttps2dq", )
__MM_CONVERT(__m128i, _mm_cvttpd_epi32, __m128d, "=x", "cvttpd2dq", )
__MM_CONVERT(__m128d, _mm_cvtepi32_pd, __m128i, "=x", "cvtdq2pd", )
__MM_CONVERT(__m128d, _mm_cvtps_pd, __m128, "=x", "cvtps2pd", )
__MM_COMBINE(__m128, _mm_cvtsd_ss, __m128d, "cvtsd2ss")
__MM_COMBINE(__m128d, _mm_cvtss_sd, __m128, "cvtss2sd")
__MM_UNARY(double, _mm_cvtsd_f64, __m128d, __a[0])
__MM_UNARY(int, _mm_cvtsi128_si32, __m128i, ((__mm_i32)__a)[0])
__MM_UNARY(long long, _mm_cvtsi128_si64, __m128i, __a[0])
__MM_UNARY(__m64, _mm_movepi64_pi64, __m128i, __a[0])
__MM_UNARY(__m128i, _mm_cvtsi32_si128, int, (__mm_i32){__a})
__MM_UNARY(__m128i, _mm_cvtsi64_si128, long long, (__m128i){__a})
__MM_UNARY(__m128i, _mm_movpi64_epi64, __m64, (__m128i){(long long)__a})
__MM_UNARY(__m128, _mm_castpd_ps, __m128d, __a)
__MM_UNARY(__m128, _mm_castsi128_ps, __m128i, __a)
__MM_UNARY(__m128d, _mm_castps_pd, __m128, __a)
__MM_UNARY(__m128d, _mm_castsi128_pd, __m128i, __a)
__MM_UNARY(__m128i, _mm_castps_si128, __m128, __a)
__MM_UNARY(__m128i, _mm_castpd_si128, __m128d, __a)

/* Making integer vectors: `setr` takes the lanes in memory order, and `set` in reverse. */
#define __MM_UP2(type, x) type x##0, type x##1
#define __MM_UP4(type, x) __MM_UP2(type, x##0), __MM_UP2(type, x##1)
#define __MM_UP8(type, x) __MM_UP4(type, x##0), __MM_UP4(type, x##1)
#define __MM_UP16(type, x) __MM_UP8(type, x##0), __MM_UP8(type, x##1)
#define __MM_DOWN2(type, x) type x##1, type x##0
#define __MM_DOWN4(type, x) __MM_DOWN2(type, x##1), __MM_DOWN2(type, x##0)
#define __MM_DOWN8(type, x) __MM_DOWN4(type, x##1), __MM_DOWN4(type, x##0)
#define __MM_DOWN16(type, x) __MM_DOWN8(type, x##1), __MM_DOWN8(type, x##0)
#define __MM_SET(name, order, count, type, lanes, lane)       \
    __MM_INLINE __m128i name(order##count(type, __a))         \
    {                                                         \
        return (__m128i)(lanes){__MM_UP##count((lane), __a)}; \
    }
__MM_SET(_mm_setr_epi8, __MM_UP, 16, char, __mm_i8, signed char)
__MM_SET(_mm_setr_epi16, __MM_UP, 8, short, __mm_i16, short)
__MM_SET(_mm_setr_epi32, __MM_UP, 4, int, __mm_i32, int)
__MM_SET(_mm_setr_epi64, __MM_UP, 2, __m64, __mm_i64, long long)
__MM_SET(_mm_set_epi8, __MM_DOWN, 16, char, __mm_i8, signed char)
__MM_SET(_mm_set_epi16, __MM_DOWN, 8, short, __mm_i16, short)
__MM_SET(_mm_set_epi32, __MM_DOWN, 4, int, __mm_i32, int)
__MM_SET(_mm_set_epi64, __MM_DOWN, 2, __m64, __mm_i64, long long)
__MM_SET(_mm_set_epi64x, __MM_DOWN, 2, long long, __mm_i64, long long)
__MM_UNARY(__m128i, _mm_set1_epi8, char, (__mm_i8){0} + (signed char)__a)
__MM_UNARY(__m128i, _mm_set1_epi16, short, (__mm_i16){0} + __a)
__MM_UNARY(__m128i, _mm_set1_epi32, int, (__mm_i32){0} + __a)
__MM_UNARY(__m128i, _mm_set1_epi64, __m64, (__mm_i64){0} + (long long)__a)
__MM_UNARY(__m128i, _mm_set1_epi64x, long long, (__mm_i64){0} + __a)
__MM_INLINE __m128i _mm_setzero_si128(void) { return (__m128i){0}; }
__MM_INLINE __m128i _mm_undefined_si128(void) { return (__m128i){0}; }

/* Loading and storing them. */
__MM_LOAD(__m128i, _mm_load_si128, __m128i, *__p)
__MM_LOAD(__m128i, _mm_loadu_si128, __m128i_u, *__p)
__MM_LOAD(__m128i, _mm_loadl_epi64, __m128i_u, (__mm_i64){*(const __mm_unaligned64 *)__p})
__MM_LOAD(__m128i, _mm_loadu_si64, void, (__mm_i64){*(const __mm_unaligned64 *)__p})
__MM_LOAD(__m128i, _mm_loadu_si32, void, (__mm_i32){*(const __mm_unaligned32 *)__p})
__MM_LOAD(__m128i, _mm_loadu_si16, void, (__mm_i16){*(const __mm_unaligned16 *)__p})
__MM_STORE(__m128i, _mm_store_si128, __m128i, __m128i, __a)
__MM_STORE(__m128i, _mm_storeu_si128, __m128i_u, __m128i_u, __a)
__MM_STORE(__m128i, _mm_storel_epi64, __m128i_u, __mm_unaligned64, __a[0])
__MM_STORE(__m128i, _mm_storeu_si64, void, __mm_unaligned64, __a[0])
__MM_STORE(__m128i, _mm_storeu_si32, void, __mm_unaligned32, ((__mm_i32)__a)[0])
__MM_STORE(__m128i, _mm_storeu_si16, void, __mm_unaligned16, ((__mm_i16)__a)[0])
__MM_STREAM(__m128i, _mm_stream_si128, __m128i, "x", "movntdq")
__MM_STREAM(int, _mm_stream_si32, int, "r", "movnti")
__MM_STREAM(long long, _mm_stream_si64, long long, "r", "movnti")
__MM_INLINE void _mm_maskmoveu_si128(__m128i __a, __m128i __mask, char *__p)
{
    __asm__ __volatile__("maskmovdqu %1, %0" : : "x"(__a), "x"(__mask), "D"(__p) : "memory");
}

/* Ordering and the caches. */
__MM_BARRIER(_mm_lfence, "lfence")
__MM_BARRIER(_mm_mfence, "mfence")
__MM_INLINE void _mm_clflush(const void *__p)
{
    __asm__ __volatile__("clflush (%0)" : : "r"(__p) : "memory");
}

/* Other names for the same operations. */
#define _mm_set_pd1 _mm_set1_pd
#define _mm_load_pd1 _mm_load1_pd
#define _mm_store_pd1 _mm_store1_pd
#define _mm_storel_pd _mm_store_sd
#define _mm_bslli_si128 _mm_slli_si128
#define _mm_bsrli_si128 _mm_srli_si128
#define _mm_cvtsd_si64x _mm_cvtsd_si64
#define _mm_cvttsd_si64x _mm_cvttsd_si64
#define _mm_cvtsi64x_sd _mm_cvtsi64_sd
#define _mm_cvtsi128_si64x _mm_cvtsi128_si64
#define _mm_cvtsi64x_si128 _mm_cvtsi64_si128
#endif
