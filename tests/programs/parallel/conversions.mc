// Loops and reductions in which values change their type on the way.
// threads: 1 2 7
#include <complex.h>
#include <fenv.h>

enum { N = 100000 };

#define COUNT(head)                           \
    do {                                      \
        long count = 0;                       \
        parallel for head                     \
            count++;                          \
        printf("%s: %ld\n", #head, count);    \
    } while (0)

static void floating_limits(float large, double huge, double not_a_number)
{
    COUNT((int i = 99999000; i < large; i++));
    COUNT((int i = 99999000; large >= i; i++));
    COUNT((int i = 100001000; i > large; i--));
    COUNT((int i = 100001000; large <= i; i--));
    COUNT((int i = -9; i <= -2.5; i++));
    COUNT((int i = 9; -2.5 < i; i--));
    COUNT((int i = 0; i != 7.0; i++));
    COUNT((long i = -5; i < not_a_number; i++));
    COUNT((long i = -5; i >= not_a_number; i--));
    COUNT((long i = 5; i < -huge; i++));
    COUNT((long i = 5; i > huge; i--));
}

static void wrapping_counters(int three)
{
    COUNT((unsigned char i = 0; i != 1; i += 3));
    COUNT((unsigned char i = 0; i != 30; i += three));
    COUNT((short i = 7; i != 0; i -= three));
    COUNT((unsigned i = 5; i != -1u; i--));
}

static void both_signed_and_unsigned(int n)
{
    int longest = 0, shortest = 5000;
    parallel for (int i = 0; i < n; i++) {
        size_t length = i % 1000 + 20;
        int width = 30 + i % 7;
        if (i < 0) {
            if (width > longest)
                longest = width;
            if (length < shortest)
                shortest = length;
        } else {
            if (length > longest)
                longest = length;
            if (width < shortest)
                shortest = width;
        }
    }
    printf("longest %d, shortest %d\n", longest, shortest);
}

static void integers_through_fmin(int n)
{
    long wide = 1000;
    int narrow = 1000;
    parallel for (int i = 0; i < n; i++) {
        wide = fmin(wide, i ? 1e30 : 77.5);
        narrow = fminf(i ? NAN : 66.5f, narrow);
    }
    printf("least %ld %d\n", wide, narrow);

    double peak = 0;
    parallel for (int i = 0; i < n / 100; i++)
        parallel for (int j = 0; j < 100; j++) {
            peak = __builtin_fmax(peak, i * j % 977);
            wide = fmin(wide, i + j + 5);
        }
    printf("nested %g %ld\n", peak, wide);
}

static void unusual_types(int n)
{
    double complex sum = 1, turn = 1;
    __int128 wide = 0;
    bool parity = false;
    parallel for (__int128 i = -5; i < n; i++) {
        sum += (int)i + 2.0 * I;
        turn *= I;
        wide += i * (1L << 60);
        parity ^= i % 3 == 0;
    }
    printf("%.0f %.0f %.0f %ld %d\n", creal(sum), cimag(sum), cimag(turn), (long)(wide >> 60), parity);
}

// The subscript is declared outside the loop, but it is not the same in all iterations.
static void private_subscript(int n)
{
    long totals[8] = {0};
    int j = 0;
    parallel for (int i = 0; i < n; i++) {
#pragma omp simd private(j)
        for (j = 0; j < 8; j++)
            totals[j] += j;
    }
    printf("totals %ld %ld\n", totals[0], totals[7]);
}

__attribute__((noinline)) static double divide(volatile double dividend, volatile long double divisor)
{
    return dividend / (double)divisor + (double)(dividend / divisor);
}

// By now there are workers, which began in another mode.
static void rounding_mode(int n, int mode)
{
    fesetround(mode);
    double expected = divide(1, 3);
    int different = 0;
    parallel for (int i = 0; i < n; i++)
        different += divide(1, 3) != expected;
    fesetround(FE_TONEAREST);
    printf("%a, %d different\n", expected, different);
}

int main(void)
{
    floating_limits(1e8f, 1e30, NAN);
    wrapping_counters(3);
    both_signed_and_unsigned(N);
    integers_through_fmin(N);
    unusual_types(N);
    private_subscript(N);
    rounding_mode(3 * N, FE_UPWARD);
    rounding_mode(3 * N, FE_TONEAREST);
}
