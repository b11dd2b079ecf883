/* What every part of the thread runtime needs: exporting, memory, time and futexes. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Marks an entry point. Everything else is hidden, and local once the runtime is packed. */
#define EXPORT __attribute__((visibility("default")))

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* Two lines of 64 bytes, because processors fetch them in pairs. */
enum { CACHE_LINE = 128 };

/* Starts a group of fields that one party writes, away from the groups of others. */
#define OWN_LINE _Alignas(CACHE_LINE)

/* A count that only grows while a thread waits for it, and is compared modulo 2^64. */
typedef _Atomic uint64_t Counter;

typedef void Routine(void *data);

/* Ends the program with a message. */
_Noreturn void fail(const char *message);

/* These end the program when memory runs out. `free` takes their results. */
void *allocate(size_t size, size_t alignment);
void *allocate_zeroed(size_t size);
void *resize(void *memory, size_t size);

/* Nanoseconds on the monotonic clock. */
uint64_t now(void);

/* Sleeps if `*word` still holds `expected`. May return early. */
void futex_wait(_Atomic uint32_t *word, uint32_t expected);
void futex_wake_one(_Atomic uint32_t *word);

/* One step of a spin loop, which leaves the core to its other hardware thread. */
static inline void relax(void)
{
#ifdef __x86_64__
    __asm__ volatile("pause");
#else
    __asm__ volatile("isb");
#endif
}

static inline uint64_t divide_rounding_up(uint64_t dividend, uint64_t divisor)
{
    return dividend / divisor + (dividend % divisor != 0);
}

static inline uint32_t hash_address(uintptr_t address)
{
    return address * UINT64_C(0x9e3779b97f4a7c15) >> 32;
}

/* `alignment` must be a power of two. */
static inline uint64_t align_up(uint64_t value, uint64_t alignment)
{
    return (value + alignment - 1) & -alignment;
}
