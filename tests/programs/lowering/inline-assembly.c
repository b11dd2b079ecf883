// Extended asm: named, tied, early-clobber, memory and immediate operands, and fixed registers.
#include <stdio.h>

#ifdef __x86_64__
#define ADD "add %[in], %[out]"
#define SUM_AND_DOUBLE "lea (%2,%3), %0\n\tlea (%2,%2), %1"
#define STORE "mov %1, %0"
#define ADD_CONSTANT "add %2, %0"
#define FROM_FIXED "mov %%r10, %0"
#define FIXED "r10"
#else
#define ADD "add %[out], %[out], %[in]"
#define SUM_AND_DOUBLE "add %0, %2, %3\n\tadd %1, %2, %2"
#define STORE "str %1, %0"
#define ADD_CONSTANT "add %0, %1, %2"
#define FROM_FIXED "mov %0, x10"
#define FIXED "x10"
#endif

int main(void)
{
    volatile long five = 5;
    long total = 1, sum, twice, cells[2] = {0}, moved;
    __asm__(ADD : [out] "+r"(total) : [in] "r"(five) : "cc");
    __asm__(SUM_AND_DOUBLE : "=&r"(sum), "=r"(twice) : "r"(total), "r"(five));
    __asm__(STORE : "=m"(cells[1]) : "r"(sum));
    __asm__(ADD_CONSTANT : "=r"(cells[0]) : "0"(twice), "i"(100) : "cc");
    register long fixed __asm__(FIXED) = total * 2;
    __asm__(FROM_FIXED : "=r"((unsigned long)moved) : "r"(fixed));
    struct {
        short low, high;
    } pair = {1, 2};
    __asm__("" : "+r"(pair));
    __asm__ volatile("nop");
    printf("%ld %ld %ld %ld %ld %ld %d\n", total, sum, twice, cells[0], cells[1], moved, pair.high);
}
