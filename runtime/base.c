/* The runtime's few dealings with the C library and the kernel. */
#include "runtime/base.h"

#include <errno.h>
#include <linux/futex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

void fail(const char *message)
{
    fprintf(stderr, "minicc runtime: error: %s\n", message);
    exit(EXIT_FAILURE);
}

static void *checked(void *memory)
{
    if (!memory)
        fail("out of memory");
    return memory;
}

void *allocate(size_t size, size_t alignment)
{
    return checked(aligned_alloc(alignment, align_up(size, alignment)));
}

void *allocate_zeroed(size_t size)
{
    return memset(allocate(size, CACHE_LINE), 0, size);
}

void *resize(void *memory, size_t size)
{
    return checked(realloc(memory, size));
}

uint64_t now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * UINT64_C(1000000000) + time.tv_nsec;
}

void futex_wait(_Atomic uint32_t *word, uint32_t expected)
{
    int program_errno = errno;
    syscall(SYS_futex, word, FUTEX_WAIT_PRIVATE, expected, NULL);
    errno = program_errno;
}

void futex_wake_one(_Atomic uint32_t *word)
{
    syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, 1);
}
