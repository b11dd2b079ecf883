/* Frame objects, spills and arguments beyond the reach of any instruction's offset. */
// flags: -fstack-protector-strong
// clang-format off
#include "inputs/digest.h"

#include <pthread.h>
#include <stdint.h>

OPAQUE static void fill(volatile char *bytes, long size, int seed)
{
    bytes[0] = seed;
    bytes[size - 1] = seed + 1;
}

OPAQUE static long many(long a, long b, long c, long d, long e, long f, long g, long h, char i, long j)
{
    return a + b + c + d + e + f + g + h + 3 * i + 5 * j;
}

#define FRAME(name, size, dynamic) \
    OPAQUE static long name(long a, long b, long c, long d, long e, long f, long g, long h, short i, long j) { \
        volatile char first[size], second[size + 3]; \
        _Alignas(64) volatile double aligned[5] = {1.5}; \
        volatile char *extra = dynamic ? __builtin_alloca(a * 40) : first; \
        fill(first, size, a), fill(second, size + 3, b), fill(extra, 40, c); \
        absorb((uintptr_t)aligned % 64 + aligned[0] * 2); \
        return many(a, b, c, d, e, f, g, h, first[size - 1], second[size + 2]) + extra[39] + second[0] + i * j; \
    }

FRAME(small, 300, 0) FRAME(small_dynamic, 300, 1) FRAME(medium, 40000, 0) FRAME(medium_dynamic, 40000, 1)
FRAME(huge, 9000000, 0) FRAME(huge_dynamic, 9000000, 1)

static void *run(void *unused)
{
#define RUN(name) absorb(name(1, 2, 3, 4, 5, 6, 7, 8, -9, 10)), report(#name)
    RUN(small), RUN(small_dynamic), RUN(medium), RUN(medium_dynamic), RUN(huge), RUN(huge_dynamic);
    return unused;
}

int main(void)
{
    pthread_attr_t attributes;
    pthread_t thread;
    return pthread_attr_init(&attributes) || pthread_attr_setstacksize(&attributes, 32 << 20) ||
           pthread_create(&thread, &attributes, run, NULL) || pthread_join(thread, NULL);
}
