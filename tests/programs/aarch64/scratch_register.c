/* Operands of asm in x16, which far frame addresses and float constants use as well. */
// targets: aarch64
#include <stdio.h>

#define ALL_BUT_FIRST                                                                         \
    "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11", "x12", "x13", "x14", "x15", \
        "x17", "x18", "x19", "x20", "x21", "x22", "x23", "x24", "x25", "x26", "x27", "x28"

/* Its arguments lie below the spill slots of its caller, and push those far away. */
#define TEN(x) x, x, x, x, x, x, x, x, x, x
#define THOUSAND(x) TEN(TEN(TEN(x)))
__attribute__((noinline)) static long first(long value, ...)
{
    __asm__ volatile("" : "+r"(value));
    return value;
}

__attribute__((noinline)) static long between_spills(long a, long b, long c)
{
    a = first(a, THOUSAND(0), THOUSAND(0), THOUSAND(0), THOUSAND(0), THOUSAND(0));
    __asm__ volatile("" ::: "x0", "x1", ALL_BUT_FIRST);
    register long early __asm__("x0") = a, scratch __asm__("x16") = b, late __asm__("x1") = c;
    __asm__ volatile("add x16, x16, x0\n\tadd %1, %1, x1" : "+r"(early), "+r"(scratch), "+r"(late));
    long kept = scratch, other = early, last = late;
    __asm__ volatile("" ::: "x0", "x1", ALL_BUT_FIRST);
    return kept * 100 + other * 10 + last;
}

__attribute__((noinline)) static long beside_constant(long a)
{
    register double before __asm__("d0") = 1234.5678;
    register long scratch __asm__("x16") = a;
    register double after __asm__("d1") = 8765.4321;
    long result;
    __asm__("mov %0, x16" : "=r"(result) : "w"(before), "r"(scratch), "w"(after));
    return result;
}

int main(void)
{
    printf("%ld %ld\n", between_spills(first(1), first(2), first(3)), beside_constant(first(7)));
}
