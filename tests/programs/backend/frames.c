// flags: -fstack-protector-strong -fcf-protection
// Frames of every shape, and unwinding through them.
#include <execinfo.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define KEEP __attribute__((noinline))

typedef struct {
    long items[100];
} Large;

typedef struct {
    _Alignas(64) long items[16];
} Aligned;

static int depth_of_main;

KEEP static int depth(void)
{
    void *addresses[32];
    return backtrace(addresses, 32) - depth_of_main;
}

KEEP static int misalignment(void *pointer, int alignment)
{
    __asm__ volatile("" : "+r"(pointer) : : "memory");
    return (uintptr_t)pointer % alignment;
}

KEEP static long many(long a, long b, long c, long d, long e, long f, long g, long h, long i,
                      long j)
{
    return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + 9 * i + 10 * j;
}

KEEP static long ends(Large large, Aligned aligned)
{
    return large.items[0] + large.items[99] + aligned.items[15];
}

KEEP static void dynamic(int count)
{
    _Alignas(256) char fixed[3] = "ab";
    long total = 0;
    for (int round = 1; round <= 3; round++) {
        _Alignas(64) long items[count * round];
        for (int i = 0; i < count * round; i++)
            items[i] = i;
        total += many(1, 2, 3, 4, 5, 6, 7, 8, 9, round) + misalignment(items, 64);
        total += items[0] + items[count * round - 1];
    }
    printf("dynamic %ld %d %s %d\n", total, misalignment(fixed, 256), fixed, depth());
}

// The early exits need no frame, and lie between blocks that have one.
KEEP static long wrapped(long *pointer, long count)
{
    if (!pointer)
        return -1;
    if (count < 0)
        return *pointer;
    long total = depth();
    if (count == 1)
        return total + *pointer;
    while (count--)
        total += depth() * *pointer;
    return total;
}

// Only the body needs a frame, but a prologue must not stand in the loop.
KEEP static long looping(long count)
{
    long total = 0;
    for (;;) {
        if (count-- % 5 == 0)
            return total;
        if (count & 1)
            total += depth();
    }
}

// `outer` is alive throughout; the others may share their space.
KEEP static void scopes(int choice)
{
    char outer[40];
    snprintf(outer, sizeof outer, "outer %d", choice);
    for (int i = 0; i < 2; i++) {
        char first[64];
        snprintf(first, sizeof first, "first %d", i);
        if (choice) {
            char second[100];
            snprintf(second, sizeof second, "second after %s", first);
            puts(second);
        } else {
            char third[16] = "third";
            puts(third);
        }
        puts(first);
    }
    puts(outer);
}

KEEP static int deep(int index)
{
    char far[100000];
    memset(far, 1, sizeof far);
    far[index] = depth();
    return far[99999] + far[0] + misalignment(far, 1);
}

int main(void)
{
    depth_of_main = depth();
    long value = 10;
    Large large = {{[0] = 1, [99] = 20}};
    Aligned aligned = {{[15] = 300}};
    printf("by value %ld\n", ends(large, aligned));
    dynamic(5);
    printf("wrapped %ld %ld %ld %ld\n", wrapped(NULL, 0), wrapped(&value, -1), wrapped(&value, 1),
           wrapped(&value, 3));
    printf("looping %ld\n", looping(value - 1));
    scopes(0);
    scopes(1);
    printf("deep %d\n", deep(99999));
}
