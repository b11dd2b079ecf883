/* What inlining must preserve. */
// flags: inputs/strong.c
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#define FORCED static inline __attribute__((always_inline))

struct Big {
    _Alignas(32) long items[8];
};

static long scribble(struct Big copy)
{
    copy.items[0] += 100;
    return copy.items[0] + (unsigned long)&copy % 32;
}

static int is_same_object(struct Big copy, const struct Big *original)
{
    return &copy == original;
}

static struct Big reversed(struct Big big)
{
    struct Big result;
    for (int i = 0; i < 8; i++)
        result.items[i] = big.items[7 - i];
    return result;
}

/* A million of these overflow the stack unless each is given back. */
FORCED int with_array(int length)
{
    volatile char bytes[length];
    bytes[length - 1] = 1;
    return bytes[length - 1];
}

static int sign(int x)
{
    if (x < 0)
        return -1;
    if (x > 0)
        return 1;
    return 0;
}

FORCED int finish(void)
{
    puts("finished");
    exit(0);
}

__attribute__((noinline)) static int read_after_clobber(const int *pointer)
{
    volatile int junk[16];
    for (int i = 0; i < 16; i++)
        junk[i] = -1;
    return *pointer + junk[3] + 1;
}

static int forward(const int *pointer)
{
    return read_after_clobber(pointer);
}

__attribute__((noinline)) static int lend_local(int x)
{
    int local = x * 2;
    return forward(&local);
}

static int is_odd(unsigned n);

static int is_even(unsigned n)
{
    return n == 0 ? 1 : is_odd(n - 1);
}

static int is_odd(unsigned n)
{
    return n == 0 ? 0 : is_even(n - 1);
}

/* Inlining makes this call direct, again and again. */
static int apply(void *self, int n)
{
    return n ? 1 + ((int (*)(void *, int))self)(self, n - 1) * 2 : 0;
}

static jmp_buf landing;

static void leap(int value)
{
    longjmp(landing, value);
}

static int catch_leap(void)
{
    volatile int tries = 0;
    if (setjmp(landing) < 3)
        leap(++tries);
    return tries;
}

__attribute__((weak)) int version(void)
{
    return 1;
}

/* The pointers are distinct within one call, but not from one call to the next. */
static void step(int *restrict to, const int *restrict from)
{
    *to = *from + 1;
}

int main(int count, char **arguments)
{
    (void)arguments;
    struct Big big = {{1, 2, 3, 4, 5, 6, 7, 8}};
    long scribbled = scribble(big);
    printf("%ld %ld %d\n", scribbled, big.items[0], is_same_object(big, &big));
    big = reversed(big);
    printf("%ld %ld\n", big.items[0], big.items[7]);

    int total = 0;
    for (int i = 0; i < 1000000; i++)
        total += with_array(1000 + count);
    printf("%d %d %d %d\n", total, sign(-count), sign(count - 1), sign(7));
    printf("%d %d %d\n", lend_local(20 + count), is_even(1000 + count), apply(apply, 12));
    printf("%d %d\n", catch_leap(), version());

    int chain[5] = {count};
    for (int i = 0; i < 4; i++)
        step(&chain[i + 1], &chain[i]);
    printf("%d\n", chain[4]);
    return finish() + 1;
}
