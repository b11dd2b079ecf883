/* The program behind released-*.s, whose IR minicc 0.1.0 wrote under
 * `-O2 -g -fcommon -fsanitize=cfi-icall`. It uses as much of the stored format as it can. */
#include <complex.h>
#include <omp.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>

#define APART __attribute__((noinline))

typedef struct { char tag; double x, y; } Point;
typedef struct { float x, y; } Pair;
typedef struct { long words[5]; unsigned low : 3; int high : 9; } Large;
typedef int Lanes __attribute__((vector_size(16)));

int common[4];
volatile int one = 1;
_Thread_local int own = 7;
__attribute__((section("extra"), aligned(32), used)) const char tag[] = "a \"tag\"\n\377";
__attribute__((visibility("hidden"))) const char *names[] = {"zero", "one", tag + 2};
__attribute__((weak)) int absent(void);
static jmp_buf escape;

__attribute__((constructor(200))) static void before(void) { puts("before"); }
__attribute__((destructor)) static void after(void) { puts("after"); }

static int twice(int x) { return 2 * x; }
int doubled(int) __attribute__((alias("twice")));
__attribute__((weak)) int negated(int x) { return -x; }
int (*volatile operations[])(int) = {twice, negated, abs};

APART Point moved(Point point, Pair by) { return (Point){point.tag, point.x + by.x, point.y - by.y}; }
APART Large raised(Large large, signed char by) { large.low++, large.high -= by; return large; }
APART __attribute__((cold)) _Noreturn void leave(void) { longjmp(escape, 3); }

APART double total(int count, ...)
{
    va_list list;
    va_start(list, count);
    double sum = va_arg(list, Point).y + va_arg(list, long double);
    while (count--)
        sum += va_arg(list, int);
    va_end(list);
    return sum;
}

APART unsigned long integers(long a, unsigned b, short c)
{
    unsigned long bits = a / c + a % c + b / (b - 3) + b % (b - 7) + (a >> c) + (b << 5 | b >> 27);
    bits ^= __builtin_clz(b) + __builtin_ctzl(a) + __builtin_popcount(b) + __builtin_bswap32(b);
    bits += (a < c ? a : c) + (a > b ? a : b) + (b < 9u * c ? b : 9u * c) + (b > 99 ? b : 99);
    long product;
    bits += __builtin_mul_overflow(a, a, &product) + (a >= 5) + (a <= c) + (b >= bits) + (b <= bits);
    return bits + (long)((__int128)a * -a >> 64) + (long)(((unsigned __int128)bits << 70) / b >> 9);
}

APART double floats(double x, float y, unsigned long n)
{
    double sum = floor(x) + ceil(x) + trunc(-x) + rint(x) + round(x) + sqrt(fabs(x)) / y;
    sum += copysign(x, -y) + fmin(x, y) * fmax(x, y) + fma(x, x, y) + n + (long)x + (unsigned)y;
    return sum + (x == y) + (x != 2) + (x < y) + (x <= 9) + isunordered(x, y) + cimag((x + y * I) * I);
}

APART int lanes(Lanes a, int n)
{
    Lanes b = __builtin_shufflevector(a + n, (Lanes){n, 2, -n, 4}, 6, 0, 5, 3);
    b[1] = n;
    b -= b > a;
    return b[0] * 1000 + b[1] * 100 + b[2] * 10 + b[3];
}

APART int memory(int size)
{
    char line[size], *more = alloca(size);
    memset(line, 'a', size);
    memcpy(more, line, size);
    __builtin_prefetch(more);
    __asm__ volatile("" : "+r"(more) : "m"(line[0]), "i"(3) : "memory", "cc");
    static _Atomic int counter;
    int expected = 2;
    counter = 1, counter += 1;
    atomic_compare_exchange_strong(&counter, &expected, 5);
    atomic_thread_fence(memory_order_acquire);
    return more[size - 1] + atomic_exchange(&counter, 9) + counter + !__builtin_frame_address(0) +
           !__builtin_return_address(0);
}

APART int control(const char *code)
{
    static void *const steps[] = {&&stop, &&add, &&choose};
    int value = 0;
add:
    value += 3;
    goto *steps[*code++ - '0'];
choose:
    switch (value) {
    case 3 ... 5: value += own; break;
    case 6: value = -value; break;
    case 13: value *= value; break;
    case 99: __builtin_trap();
    default: __builtin_unreachable();
    }
    goto *steps[*code++ - '0'];
stop:
    return value;
}

APART long threads(int *restrict squares, int count)
{
    long sum = 0;
    parallel for (int i = 0; i < count; i++) {
        squares[i] = i * i;
        sum += i;
    }
#pragma omp parallel num_threads(3)
    {
#pragma omp for schedule(dynamic, 7) reduction(+ : sum)
        for (int i = 0; i < count; i++)
            sum += squares[i];
#pragma omp single
#pragma omp task shared(sum)
#pragma omp critical
        sum += omp_get_num_threads() > 0;
    }
#pragma GCC unroll 2
#pragma GCC ivdep
    for (int i = 0; i < count; i++)
        sum += squares[i] & 3;
    return sum;
}

int main(void)
{
    static int squares[1000];
    Point point = moved((Point){'p', 1, 2}, (Pair){0.5, 0.25});
    Large large = raised((Large){{1, 2, 3, 4, 5}, 7, -3}, 4);
    printf("%c %g %g %ld %d %d\n", point.tag, point.x, point.y, large.words[4], large.low, large.high);
    printf("%g %lu %g\n", total(2, point, 0.5L, 3, 4), integers(123456789012 * one, 77 * one, 6 * one),
           floats(2.25 * one, 4 * one, one));
    printf("%d %d %d\n", lanes((Lanes){1, 2, 3, 4}, 5 * one), memory(9 * one), control("2120"));
    printf("%ld %.5s %d\n", threads(squares, 1000 * one), names[2 * one], common[one] + !absent);
    for (int i = 0; __builtin_expect(i < 3, 1); i++)
        printf("%d ", operations[i](doubled(-4)));
    if (!setjmp(escape))
        leave();
    puts("back");
}
