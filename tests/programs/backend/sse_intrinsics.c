/* Calls each SSE and SSE2 intrinsic on every pair of edge values, and prints a hash for each. */
// targets: x86_64
// flags: -Wall -Wextra -Werror
// clang-format off
#include <emmintrin.h>
#include <math.h>
#include <stdio.h>

typedef union {
    __m128 f;
    __m128d d;
    __m128i i;
    __m64 halves[2];
    char bytes[16];
} Value;

/* One kind of NaN only: which of two NaNs a sum keeps is the compiler's choice. */
static const Value floats[] = {
    {.f = {0.0f, -0.0f, 1.5f, -2.5f}},  {.f = {-0.0f, 0.0f, INFINITY, 1e-40f}},
    {.f = {2.5f, NAN, -INFINITY, 3e9f}}, {.f = {-3e9f, 7, 0.5f, 3e38f}},
    {.f = {-1.75f, 4, NAN, -1}},         {.f = {NAN, 1e19f, 9, 0.1f}}};
static const Value doubles[] = {{.d = {0.0, -2.5}},    {.d = {-0.0, INFINITY}}, {.d = {3.5, NAN}},
                                {.d = {-3e9, 1e-310}}, {.d = {1e300, 0.1}},     {.d = {NAN, -0.0}}};
static const Value integers[] = {{.i = {0, -1}},
                                 {.i = {3, 0x7fff80007f80ff01}},
                                 {.i = {16, 0x7fffffff80000000}},
                                 {.i = {-0x7fff7fff7fff8000, 0x00ff01000080ff7f}},
                                 {.i = {0x0123456789abcdef, -0x1122334455667788}},
                                 {.i = {-1, 0x7f7f7fff7fff7f7f}}};
enum { COUNT = sizeof floats / sizeof *floats };

static Value a, b, memory[2];
static unsigned long hash;
static int n;

static __attribute__((noinline)) void mix(const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 1099511628211;
}

static __attribute__((noinline)) void run(const char *name, const Value *values, void (*call)(void))
{
    hash = 1;
    for (n = 0; n < COUNT * COUNT; n++) {
        memory[0] = a = values[n / COUNT];
        memory[1] = b = values[n % COUNT];
        call();
        mix(memory, sizeof memory);
    }
    printf("%s %08lx\n", name, hash >> 32);
}

#define ALIGNED ((void *)memory)
#define UNALIGNED ((void *)(memory->bytes + 3))
#define MIX(...) ({ __auto_type result = __VA_ARGS__; mix(&result, sizeof result); })

/* The kinds of row. V is the member of Value that the intrinsic works on. */
#define CALL(V, name, ...) ROW(V, name, MIX(_mm_##name(__VA_ARGS__)))
#define DO(V, name, ...) ROW(V, name, _mm_##name(__VA_ARGS__))
#define ONE(V, name) CALL(V, name, a.V)
#define TWO(V, name) CALL(V, name, a.V, b.V)
#define STORE(V, name, address) DO(V, name, address, b.V)
#define BOTH(name) TWO(f, name##_ps) TWO(f, name##_ss) TWO(d, name##_pd) TWO(d, name##_sd)
#define PACKED(name) TWO(f, name##_ps) TWO(d, name##_pd)
#define WIDTHS(name) TWO(i, name##_epi8) TWO(i, name##_epi16) TWO(i, name##_epi32)
#define SATURATED(name) \
    TWO(i, name##_epi8) TWO(i, name##_epi16) TWO(i, name##_epu8) TWO(i, name##_epu16)
#define AT(V, name, low, high, ...) \
    ROW(V, name, MIX(_mm_##name(__VA_ARGS__, low)), MIX(_mm_##name(__VA_ARGS__, high)))
#define SHIFT(name, lane) \
    TWO(i, name##_##lane) ROW(i, name##i_##lane, MIX(_mm_##name##i_##lane(a.i, 2 * n)), \
                              MIX(_mm_##name##i_##lane(a.i, 5)), MIX(_mm_##name##i_##lane(a.i, 64)))
/* Compilers disagree on what these return for a NaN, and processors on the bits of an estimate. */
#define ORDERED(V, name) ROW(V, name, MIX(isunordered(a.V[0], b.V[0]) ? 2 : _mm_##name(a.V, b.V)))
#define FLAGS(name) \
    ORDERED(f, comi##name##_ss) ORDERED(f, ucomi##name##_ss) \
    ORDERED(d, comi##name##_sd) ORDERED(d, ucomi##name##_sd)
#define ESTIMATE(name) \
    ROW(f, name, MIX(_mm_cvtps_epi32(_mm_##name(_mm_set_ps(1, 4, 16, 1 << n % 3 * 2)) * 64)))
#define EIGHT(x) x, x + 1, x - 2, x * 3, -x, x + 5, x * 6, x - 7

#define ROWS \
    BOTH(add) BOTH(sub) BOTH(mul) BOTH(div) BOTH(min) BOTH(max) BOTH(cmpeq) BOTH(cmpneq) \
    BOTH(cmplt) BOTH(cmple) BOTH(cmpgt) BOTH(cmpge) BOTH(cmpnlt) BOTH(cmpnle) BOTH(cmpngt) \
    BOTH(cmpnge) BOTH(cmpord) BOTH(cmpunord) \
    FLAGS(eq) FLAGS(neq) FLAGS(lt) FLAGS(le) FLAGS(gt) FLAGS(ge) \
    PACKED(and) PACKED(or) PACKED(xor) PACKED(andnot) PACKED(unpacklo) PACKED(unpackhi) \
    ONE(f, sqrt_ps) ONE(f, sqrt_ss) ONE(d, sqrt_pd) TWO(d, sqrt_sd) \
    ESTIMATE(rcp_ps) ESTIMATE(rcp_ss) ESTIMATE(rsqrt_ps) ESTIMATE(rsqrt_ss) \
    TWO(f, move_ss) TWO(d, move_sd) TWO(f, movelh_ps) TWO(f, movehl_ps) ONE(i, move_epi64) \
    ONE(f, movemask_ps) ONE(d, movemask_pd) ONE(i, movemask_epi8) \
    AT(f, shuffle_ps, 0x1b, _MM_SHUFFLE(2, 0, 3, 1), a.f, b.f) \
    AT(d, shuffle_pd, 1, _MM_SHUFFLE2(1, 0), a.d, b.d) AT(i, shuffle_epi32, 0x1b, 0xf5, a.i) \
    AT(i, shufflelo_epi16, 0x1b, 0xf5, a.i) AT(i, shufflehi_epi16, 0x1b, 0xf5, a.i) \
    AT(i, slli_si128, 3, 16, a.i) AT(i, srli_si128, 3, 16, a.i) AT(i, bslli_si128, 0, 15, a.i) \
    AT(i, bsrli_si128, 0, 15, a.i) AT(i, extract_epi16, 0, 7, a.i) \
    AT(i, insert_epi16, 0, 7, a.i, -n) \
    WIDTHS(add) WIDTHS(sub) WIDTHS(cmpeq) WIDTHS(cmplt) WIDTHS(cmpgt) WIDTHS(unpacklo) \
    WIDTHS(unpackhi) TWO(i, add_epi64) TWO(i, sub_epi64) TWO(i, unpacklo_epi64) \
    TWO(i, unpackhi_epi64) SATURATED(adds) SATURATED(subs) TWO(i, mullo_epi16) TWO(i, mulhi_epi16) \
    TWO(i, mulhi_epu16) TWO(i, mul_epu32) TWO(i, madd_epi16) TWO(i, sad_epu8) TWO(i, avg_epu8) \
    TWO(i, avg_epu16) TWO(i, min_epu8) TWO(i, max_epu8) TWO(i, min_epi16) TWO(i, max_epi16) \
    TWO(i, and_si128) TWO(i, or_si128) TWO(i, xor_si128) TWO(i, andnot_si128) \
    TWO(i, packs_epi16) TWO(i, packs_epi32) TWO(i, packus_epi16) \
    SHIFT(sll, epi16) SHIFT(sll, epi32) SHIFT(sll, epi64) SHIFT(srl, epi16) SHIFT(srl, epi32) \
    SHIFT(srl, epi64) SHIFT(sra, epi16) SHIFT(sra, epi32) \
    ONE(f, cvtss_si32) ONE(f, cvtss_si64) ONE(f, cvtss_si64x) ONE(f, cvt_ss2si) ONE(f, cvtss_f32) \
    ONE(f, cvttss_si32) ONE(f, cvttss_si64) ONE(f, cvttss_si64x) ONE(f, cvtt_ss2si) \
    ONE(d, cvtsd_si32) ONE(d, cvtsd_si64) ONE(d, cvtsd_si64x) ONE(d, cvtsd_f64) \
    ONE(d, cvttsd_si32) ONE(d, cvttsd_si64) ONE(d, cvttsd_si64x) \
    CALL(i, cvtsi32_ss, a.f, b.i[0]) CALL(i, cvt_si2ss, a.f, b.i[0]) \
    CALL(i, cvtsi64_ss, a.f, b.i[0]) \
    CALL(i, cvtsi64x_ss, a.f, b.i[0]) CALL(i, cvtsi32_sd, a.d, b.i[0]) \
    CALL(i, cvtsi64_sd, a.d, b.i[0]) CALL(i, cvtsi64x_sd, a.d, b.i[0]) \
    ONE(f, cvtps_epi32) ONE(f, cvttps_epi32) ONE(f, cvtps_pd) ONE(d, cvtpd_epi32) \
    ONE(d, cvttpd_epi32) ONE(d, cvtpd_ps) ONE(i, cvtepi32_ps) ONE(i, cvtepi32_pd) \
    CALL(d, cvtsd_ss, a.f, b.d) CALL(f, cvtss_sd, a.d, b.f) ONE(i, cvtsi128_si32) \
    ONE(i, cvtsi128_si64) ONE(i, cvtsi128_si64x) CALL(i, cvtsi32_si128, a.i[0]) \
    CALL(i, cvtsi64_si128, a.i[0]) CALL(i, cvtsi64x_si128, a.i[0]) ONE(i, movepi64_pi64) \
    CALL(i, movpi64_epi64, a.halves[1]) ONE(f, castps_pd) ONE(f, castps_si128) ONE(d, castpd_ps) \
    ONE(d, castpd_si128) ONE(i, castsi128_ps) ONE(i, castsi128_pd) \
    CALL(f, setzero_ps) CALL(d, setzero_pd) CALL(i, setzero_si128) \
    ROW(f, undefined, (void)_mm_undefined_ps(), (void)_mm_undefined_pd(), \
        (void)_mm_undefined_si128()) \
    CALL(f, set_ss, a.f[0]) CALL(f, set1_ps, a.f[0]) CALL(f, set_ps1, a.f[0]) \
    CALL(f, set_ps, n, 1, 2, a.f[0]) CALL(f, setr_ps, n, 1, 2, a.f[0]) CALL(d, set_sd, a.d[0]) \
    CALL(d, set1_pd, a.d[0]) CALL(d, set_pd1, a.d[0]) CALL(d, set_pd, n, a.d[0]) \
    CALL(d, setr_pd, n, a.d[0]) CALL(i, set1_epi8, a.i[0]) CALL(i, set1_epi16, a.i[0]) \
    CALL(i, set1_epi32, a.i[0]) CALL(i, set1_epi64x, a.i[0]) CALL(i, set1_epi64, a.halves[0]) \
    CALL(i, set_epi8, EIGHT(n), EIGHT(~n)) CALL(i, setr_epi8, EIGHT(n), EIGHT(~n)) \
    CALL(i, set_epi16, EIGHT(n)) CALL(i, setr_epi16, EIGHT(n)) CALL(i, set_epi32, n, -n, 1, 2) \
    CALL(i, setr_epi32, n, -n, 1, 2) CALL(i, set_epi64x, a.i[0], -n) \
    CALL(i, set_epi64, a.halves[0], b.halves[1]) CALL(i, setr_epi64, a.halves[0], b.halves[1]) \
    CALL(f, load_ps, ALIGNED) CALL(f, loadu_ps, UNALIGNED) CALL(f, load_ss, ALIGNED) \
    CALL(f, load1_ps, ALIGNED) CALL(f, load_ps1, ALIGNED) CALL(f, loadr_ps, ALIGNED) \
    CALL(f, loadl_pi, b.f, ALIGNED) CALL(f, loadh_pi, b.f, ALIGNED) CALL(d, load_pd, ALIGNED) \
    CALL(d, loadu_pd, UNALIGNED) CALL(d, load_sd, ALIGNED) CALL(d, load1_pd, ALIGNED) \
    CALL(d, load_pd1, ALIGNED) CALL(d, loadr_pd, ALIGNED) CALL(d, loadl_pd, b.d, ALIGNED) \
    CALL(d, loadh_pd, b.d, ALIGNED) CALL(i, load_si128, ALIGNED) CALL(i, loadu_si128, UNALIGNED) \
    CALL(i, loadl_epi64, UNALIGNED) CALL(i, loadu_si64, UNALIGNED) CALL(i, loadu_si32, UNALIGNED) \
    CALL(i, loadu_si16, UNALIGNED) \
    STORE(f, store_ps, ALIGNED) STORE(f, storeu_ps, UNALIGNED) STORE(f, store_ss, ALIGNED) \
    STORE(f, store1_ps, ALIGNED) STORE(f, store_ps1, ALIGNED) STORE(f, storer_ps, ALIGNED) \
    STORE(f, storel_pi, ALIGNED) STORE(f, storeh_pi, ALIGNED) STORE(f, stream_ps, ALIGNED) \
    STORE(d, store_pd, ALIGNED) STORE(d, storeu_pd, UNALIGNED) STORE(d, store_sd, ALIGNED) \
    STORE(d, store1_pd, ALIGNED) STORE(d, store_pd1, ALIGNED) STORE(d, storer_pd, ALIGNED) \
    STORE(d, storel_pd, ALIGNED) STORE(d, storeh_pd, ALIGNED) STORE(d, stream_pd, ALIGNED) \
    STORE(i, store_si128, ALIGNED) STORE(i, storeu_si128, UNALIGNED) \
    STORE(i, stream_si128, ALIGNED) \
    STORE(i, storel_epi64, UNALIGNED) STORE(i, storeu_si64, UNALIGNED) \
    STORE(i, storeu_si32, UNALIGNED) STORE(i, storeu_si16, UNALIGNED) \
    DO(i, stream_si32, ALIGNED, b.i[0]) DO(i, stream_si64, ALIGNED, b.i[0]) \
    DO(i, maskmoveu_si128, a.i, b.i, UNALIGNED) DO(i, clflush, ALIGNED) \
    DO(i, prefetch, ALIGNED, _MM_HINT_T0) DO(i, sfence) DO(i, lfence) DO(i, mfence) DO(i, pause) \
 \
       ROW(f, transpose, ({ _MM_TRANSPOSE4_PS(a.f, b.f, memory[1].f, memory[0].f); }), MIX(a), MIX(b)) \
    ROW(f, rounding, _MM_SET_ROUNDING_MODE(n % 4 * _MM_ROUND_DOWN), MIX(_mm_cvtps_epi32(a.f)), \
        MIX(_MM_GET_ROUNDING_MODE()), _MM_SET_ROUNDING_MODE(_MM_ROUND_NEAREST)) \
    ROW(f, flush, _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON), MIX(_mm_mul_ps(a.f, b.f)), \
        MIX(_MM_GET_FLUSH_ZERO_MODE()), _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_OFF)) \
    ROW(f, exceptions, _MM_SET_EXCEPTION_STATE(n), _MM_SET_EXCEPTION_MASK(_MM_MASK_MASK), \
        MIX(_MM_GET_EXCEPTION_STATE() | _MM_GET_EXCEPTION_MASK())) \
    ROW(i, malloc, ({ void *block = _mm_malloc(n + 1, 1 << n % 10); \
                      MIX(block && (size_t)block % (1 << n % 10) == 0); _mm_free(block); }))

#define ROW(V, name, ...) static void call_##name(void) { __VA_ARGS__; }
ROWS
#undef ROW

int main(void)
{
    const Value *f = floats, *d = doubles, *i = integers;
#define ROW(V, name, ...) run(#name, V, call_##name);
    ROWS
}
