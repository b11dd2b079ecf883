/* Folds many results into one printed line for each operation. */
#pragma once

#include <stdio.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define OPAQUE __attribute__((noinline))

static unsigned long digest;

OPAQUE static void absorb(unsigned long value)
{
    digest = (digest ^ value ^ digest >> 29) * 0x100000001b3 + 1;
}

OPAQUE static void absorb_bytes(const void *bytes, unsigned long size)
{
    for (unsigned long i = 0; i < size; i++)
        absorb(((const unsigned char *)bytes)[i]);
}

static void report(const char *name)
{
    printf("%s %016lx\n", name, digest);
    digest = 0;
}
