// More long doubles than registers, across calls, in unions and as results.
// flags: -lm
#include <complex.h>
#include <fenv.h>
#include <stdio.h>

#define KEEP __attribute__((noinline))

KEEP static long double half(long double value)
{
    return value / 2;
}

KEEP static long double complex swapped(long double complex value, long double scale)
{
    return __builtin_complex(cimagl(value) * scale, creall(value) - scale);
}

KEEP static long double rotate(int rounds)
{
    long double a = 1, b = 2, c = 3, d = 4, e = 5, f = 6, g = 7, h = 8, i = 9;
    while (rounds--) {
        long double first = a;
        a = b, b = c - first, c = d, d = e * 2, e = f, f = g, g = h + i, h = i;
        i = rounds % 3 ? -first : half(first);
    }
    return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + 9 * i;
}

typedef int Words __attribute__((vector_size(16)));

typedef union {
    long double real;
    unsigned __int128 integer;
    Words words;
} Bits;

KEEP static long double through_bits(long double value)
{
    Bits first = {.real = value + 1};
    Bits second = {.integer = first.integer};
    Bits third = {.words = second.words | (Words){0}};
    return third.real * 2;
}

// All sixteen bytes survive, though some are padding to the long double.
KEEP static int keeps_padding(unsigned __int128 value, int choice)
{
    Bits bits = {.real = choice};
    if (choice)
        bits.integer = value;
    Bits copy = bits;
    return choice ? copy.integer == value : (int)copy.real;
}

int main(void)
{
    feclearexcept(FE_ALL_EXCEPT);
    // A value left on the x87 stack by each round would soon overflow it.
    long double complex total = 0;
    for (int round = 0; round < 20; round++) {
        half(round);
        total += swapped(__builtin_complex(round + 0.0L, half(round)), 4);
    }
    printf("%Lg %Lg %Lg\n", creall(total), cimagl(total), rotate(40));
    printf("%Lg %d\n", through_bits(2.5), keeps_padding(~(unsigned __int128)5, 1));
    printf("invalid %d\n", fetestexcept(FE_INVALID) != 0);
}
