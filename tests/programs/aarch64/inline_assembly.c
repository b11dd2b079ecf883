/* The constraints and operand modifiers that AArch64 code commonly uses. */
// targets: aarch64
#include <stdio.h>

typedef int Words __attribute__((vector_size(16)));

static long system_write(const char *text, long length)
{
    register long number __asm__("x8") = 64, result __asm__("x0") = 1;
    register const char *bytes __asm__("x1") = text;
    register long count __asm__("x2") = length;
    __asm__ volatile("svc 0" : "+r"(result) : "r"(number), "r"(bytes), "r"(count) : "memory");
    return result;
}

int main(void)
{
    long written = system_write("direct\n", 7);
    int sum, cell = 5, old;
    __asm__("add %w0, %w1, %2\n\torr %w0, %w0, %w3" : "=&r"(sum) : "r"(cell), "I"(30), "rZ"(0));
    __asm__ volatile("ldar %w0, %1\n\tstlr %w2, %1" : "=&r"(old), "+Q"(cell) : "r"(sum));
    double root = 2.25;
    __asm__("fsqrt %d0, %d0" : "+w"(root));
    Words words = {1, 2, 3, 4};
    __asm__("add %0.4s, %0.4s, %0.4s" : "+w"(words));
    __asm__ volatile("mov x19, 0\n\tmov x30, 0\n\tmovi v8.2d, 0" ::: "x19", "x30", "v8", "cc");
    // A constant that the instruction cannot hold goes in the register.
    __asm__("eor %w0, %w0, %w1\n\teor %w0, %w0, %w1" : "+r"(sum) : "Kr"(0x12345));
    __asm__("eor %0, %0, %1\n\teor %0, %0, %1" : "+r"(written) : "Lr"(0x123456789L));
    __asm__("add %w0, %w0, %1\n\tadd %w0, %w0, %2" : "+r"(old) : "I"(0x5000), "J"(-0x5000));
    __asm__("mov x9, %0\n\tmov w9, %1" : : "Nr"(0x123456789L), "M"(0xffff0000) : "x9");
    long (*self)(const char *, long);
    __asm__("adr %0, %1" : "=r"(self) : "S"(system_write));
    written += self != system_write;
    printf("%ld %d %d %d %g %d\n", written, sum, old, cell, root, words[3]);
}
