// Registers that hold fewer or more bytes than an instruction reads.
#include <stdio.h>

typedef unsigned Pair __attribute__((vector_size(8)));

static volatile int calls;

__attribute__((noinline)) static void clobber_registers(void)
{
    calls++;
}

#define FOUR(step, at) step(at##0) step(at##1) step(at##2) step(at##3)
#define EACH(step) FOUR(step, 0) FOUR(step, 01) FOUR(step, 02) FOUR(step, 03) FOUR(step, 04)
#define LOAD(at) Pair pair##at = pairs[at];
#define ADD(at) sum = pair##at + (sum << 1);

// Some pairs stay in 8-byte spill slots, which no packed addition may read, even when commuted.
__attribute__((noinline)) Pair add_spilled(const Pair *pairs, int rounds)
{
    Pair sum = {0, 0};
    EACH(LOAD)
    clobber_registers();
    for (int round = 0; round < rounds; round++) {
        EACH(ADD)
    }
    return sum;
}

// Multiplying by one must clear the upper half like any other 32-bit arithmetic.
__attribute__((noinline)) unsigned long low_half(unsigned long wide)
{
    return (unsigned)wide * 1u;
}

// Zeros above a phi count only if each way in has them, and must survive a spill.
#define BYTE(at) unsigned char byte##at = bytes[at];
#define STEP(at) sum = sum * 3 + byte##at, byte##at = round & 1 ? bytes[at + round] : 200;
__attribute__((noinline)) unsigned long extend_phis(const unsigned char *bytes, int rounds)
{
    unsigned long sum = 0;
    unsigned char wrapping = bytes[0];
    unsigned widened = 1;
    EACH(BYTE)
    for (int round = 0; round < rounds; round++) {
        clobber_registers();
        EACH(STEP)
        sum += wrapping + (unsigned long)widened;
        wrapping += 100;
        widened = (signed char)bytes[round];
    }
    return sum;
}

// A load that extends its sign for one user leaves no zeros for another, even through a phi.
__attribute__((noinline)) long extend_both_ways(const int *words, const short *halves, int rounds)
{
    long sum = 0;
    int word = words[0];
    short half = halves[0];
    sum += word + (long)half;
    for (int round = 1; round < rounds; round++) {
        clobber_registers();
        sum = sum * 3 + (unsigned)word + (unsigned short)half;
        word = words[round];
        half = halves[round];
        clobber_registers();
        sum += (long)word * (unsigned)(int)half;
    }
    return sum;
}

int main(void)
{
    Pair pairs[36];
    for (unsigned index = 0; index < 36; index++)
        pairs[index] = (Pair){index, 3 * index};
    Pair sum = add_spilled(pairs, 3 + calls);
    printf("%u %u %lx\n", sum[0], sum[1], low_half(0x1122334455667788));
    unsigned char bytes[64];
    for (unsigned index = 0; index < sizeof bytes; index++)
        bytes[index] = 250 - 7 * index;
    printf("%lx\n", extend_phis(bytes, 5 + calls));
    static const int words[] = {-1, -70000, 5, -9};
    static const short halves[] = {-2, 7, -300, -4};
    printf("%ld\n", extend_both_ways(words, halves, calls ? 4 : 0));
}
