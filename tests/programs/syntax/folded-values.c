// Static initializers that need complex numbers, vectors, addresses, builtins or other constants.
#include <stddef.h>
#include <stdio.h>

typedef int Ints __attribute__((vector_size(16)));
typedef unsigned Words __attribute__((vector_size(16)));

#define HUGE(real, imaginary) __builtin_complex(real *__builtin_inf(), imaginary *__builtin_inf())

static const _Complex double z = 1 + 2i;
static _Complex float complexes[] = {
    -(1 + 2i),
    ~(1 + 2i),
    3 - (1 + 2i),
    (1 + 2i) - 3,
    2 * (1 + 2i),
    (1 + 2i) / 2,
    5.0 / (1 + 2i),
    (_Complex int)(1.5 + 2.5i),
    1i ? 7 : 8,
    0i ? 7 : 8i,
    __builtin_conj(3 + 4i),
    z,
    (7 + 1i) * (2 - 3i),
    (1.0 - 1i) / 0.0i,
    (1.0 + 1i) / HUGE(1, 1),
    HUGE(1, -1) / (2.0 + 0i),
    HUGE(1, 1) * (1.0 + 0i),
};
static double parts[] = {__real__(3 + 4i), __imag__(3 + 4i), (double)(5 + 6i), __imag__ 7.0,
                         __builtin_cimag(1 + 9i)};
static int first[4], second[4];
static int *const middle = first + 2;
static int *const shifted = middle - 1;
static long numbers[] = {
    1 + 2i == 1 + 2i,
    1 + 2i != 1 + 3i,
    1 + 2i == 1,
    !0i,
    !first,
    first == second,
    first + 1 > first,
    middle - shifted,
    first != 0,
    "abc"[1],
    (-9223372036854775807 - 1) % -1L,
    7 / -1,
    (long)&((struct {
        char a;
        long b[3];
    } *)16)
        ->b[1],
    (_Bool)0.1,
    (_Bool)second,
    offsetof(
        struct {
            char a;
            struct {
                short b[2][3];
            } c[2];
        },
        c[1].b[1][2]),
    __builtin_clrsb(-5),
    __builtin_clrsbl(5),
    __builtin_ffs(0),
    __builtin_ffsll(1LL << 40),
    __builtin_parity(7),
    __builtin_popcountl(-1),
    __builtin_abs(-3),
    __builtin_bswap16(0x1234),
    __builtin_isnan(__builtin_nan("")),
    __builtin_isinf_sign(-__builtin_inff()),
    __builtin_isfinite(1e308),
    __builtin_isnormal(1e-310),
    !!__builtin_signbit(-0.0),
    __builtin_islessgreater(1.0, 2.0),
    __builtin_isunordered(1.0, __builtin_nanf("1")),
    __builtin_isgreaterequal(2.0, 2),
    __builtin_fpclassify(1, 2, 3, 4, 5, 1e-40f),
    __builtin_strlen("hello" + 1),
    __builtin_classify_type(1.0f),
    __builtin_classify_type(z),
    __builtin_constant_p("text"),
    __builtin_constant_p(first[0]),
    __builtin_expect(6, 1),
    __atomic_always_lock_free(4, 0),
    __atomic_always_lock_free(3, 0),
};

static void show_vectors(void)
{
#if __GNUC__ == 4 /* gcc, which gives the expected output, computes these only at run time */
    static
#endif
        Ints lanes[] = {
            -(Ints){1, 2, 3, 4},
            ~(Ints){1, 2, 3, 4},
            (Ints){1, 2, 3, 4} * 3 + (Ints){1},
            (Ints)((Words){1, 2, 3, -1} >> 1),
            0 ? (Ints){1} : (Ints){2, 0, 0, 2},
        };
    for (size_t i = 0; i < sizeof lanes / sizeof *lanes; i++)
        printf("%d,%d ", lanes[i][0], lanes[i][3]);
    puts("");
}

static void show_sizes(void)
{
    struct {
        char head[3], tail[5];
    } pair;
    printf("%ld %ld %ld %ld\n", __builtin_object_size(first + 1, 0),
           __builtin_object_size(&pair.tail[1], 0), __builtin_object_size(second + 3, 2),
           __builtin_object_size("abc", 0));
}

int main(void)
{
    for (size_t i = 0; i < sizeof complexes / sizeof *complexes; i++)
        printf("%g%+gi ", __real__ complexes[i], __imag__ complexes[i]);
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        printf("%g ", parts[i]);
    puts("");
    show_vectors();
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        printf("%ld ", numbers[i]);
    printf("%td\n", shifted - first);
    show_sizes();
}
