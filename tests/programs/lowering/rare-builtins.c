// Built-in functions for jumps, source positions, sized atomics, powers and aligned memory.
#include <stdint.h>
#include <stdio.h>
#include <string.h>

_Static_assert(__builtin_add_overflow_p(INT32_MAX, 1, 0), "");
_Static_assert(!__builtin_sub_overflow_p(0u, 1, (signed char)0), "");
_Static_assert(__builtin_sub_overflow_p(0, 1, 0ul), "");
_Static_assert(__builtin_mul_overflow_p(UINT64_MAX, UINT64_MAX, 0ul), "");
_Static_assert(__builtin_bswap128(0x0102) >> 112 == 0x0201, "");

static void *landing[5];

__attribute__((noinline)) static void leave(void)
{
    __builtin_longjmp(landing, 1);
}

/* The count is not volatile, and still keeps its latest value. */
static int count_jumps(int limit)
{
    int jumps = 0;
    if (__builtin_setjmp(landing) && jumps == limit)
        return jumps;
    jumps++;
    leave();
    return -1;
}

static volatile long hidden = 0x1234567;

/* As a garbage collector does: whether the frames up to `top` hold the value, if only in a register. */
__attribute__((noinline)) static int scan_frames(const volatile long *top)
{
    for (const volatile long *word = __builtin_frame_address(0); word < top; word++)
        if (*word % 0x10000 == 0x4568 && *word / 0x10000 == 0x123)
            return 1;
    return 0;
}

__attribute__((noinline)) static int collect(const volatile long *top)
{
    __builtin_unwind_init();
    return 2 * scan_frames(top);
}

__attribute__((noinline)) static long keep_across_collection(const volatile long *top)
{
    long value = hidden + 1;
    __asm__ volatile("" : "+r"(value));
    return collect(top) + value % 8;
}

int main(void)
{
    volatile long top = 0;
    printf("%d %ld\n", count_jumps(3), keep_across_collection(&top));
    printf("%d %s %d\n", __builtin_LINE(), __builtin_FUNCTION(),
           !strcmp(__builtin_FILE(), __FILE__));

    uint64_t word = 0x1ff;
    void *place = &word;
    uint8_t seen = 0;
    printf("%d ", __atomic_fetch_add_1(place, 1, __ATOMIC_SEQ_CST));
    printf("%d ",
           __atomic_compare_exchange_1(place, &seen, 7, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST));
    printf("%x ", __sync_or_and_fetch_4(place, 0x1000));
    printf("%lx\n", __atomic_load_8(place, __ATOMIC_SEQ_CST));

    volatile int size = 3;
    printf("%g %g %Lg\n", __builtin_powi(2, size), __builtin_powif(2, -size),
           __builtin_powil(3, size));
    printf("%lx\n", (uint64_t)(__builtin_bswap128(word) >> 64));
    printf("%d\n", (int)((uintptr_t)__builtin_alloca_with_align(size, 8 * 256) % 256));
    printf("%d %d\n", __builtin_finite(size), !!__builtin_ispunct(size + 'z'));
}
