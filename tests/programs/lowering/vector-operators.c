// GNU vectors: operators with scalars, comparisons, lanes, casts and shuffles.
#include <stdio.h>

typedef int Ints __attribute__((vector_size(16)));
typedef float Floats __attribute__((vector_size(16)));
typedef unsigned char Bytes __attribute__((vector_size(8)));
typedef long One __attribute__((vector_size(8)));

static void show(Ints vector)
{
    printf("%d %d %d %d\n", vector[0], vector[1], vector[2], vector[3]);
}

static Ints base = {1, -2, 3, -4};

int main(void)
{
    volatile int two = 2;
    Ints a = base * two, b = {two, 7};
    show(-a + (b << 1) - ~b);
    show(a / 2 % 3 ^ (a >> 1));
    show(a > b);
    a[two] += 10;
    show(__builtin_shuffle(a, b, (Ints){two, 5, 0, 15}));
    show(__builtin_shufflevector(a, b, 4, 3, 2, 5));
    Floats halves = __builtin_convertvector(a, Floats) / 4;
    show((halves >= 0.5f) & (Ints)halves);
    Bytes bytes = (Bytes)0x0102030405060708LL;
    bytes += 250;
    One one = (One)bytes;
    printf("%lx %ld\n", (-one)[0], (one == one)[0]);
}
