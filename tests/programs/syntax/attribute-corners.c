// Attributes, pragmas and enumerators whose meaning is easy to lose.
// flags: -w
#include <stdio.h>

int shared;
void release(int *);

/* This names a deallocator, and does not promise fresh memory. */
__attribute__((noipa, malloc(release, 1))) int *acquire(void)
{
    return &shared;
}

enum __attribute__((may_alias)) Word { ZERO };

__attribute__((noipa)) int overwrite(enum Word *word, float *number)
{
    *word = 1;
    *number = 0;
    return *word;
}

typedef int Aligned __attribute__((aligned(16)));
typedef int Aligned;

#pragma pack(2)
#pragma pack(show)
struct Packed {
    char first;
    long second;
};
#pragma pack()

enum { BIG = 0xfffffffeu, BIGGEST, WRAPPED = BIGGEST + 1 };

__attribute__((constructor)) static void ordinary(void)
{
    puts("ordinary");
}

__attribute__((constructor(65535))) static void last(void)
{
    puts("last");
}

__attribute__((constructor(0))) static void first(void)
{
    puts("first");
}

static double count(void)
{
    return ++shared;
}

int main(void)
{
    int *pointer = acquire();
    *pointer = 1;
    shared = 2;
    printf("%d\n", *pointer);

    void *memory = __builtin_malloc(sizeof(float));
    printf("%d\n", overwrite(memory, memory));
    printf("%zu %zu %ld\n", _Alignof(Aligned), sizeof(struct Packed), (long)WRAPPED);

    double root = __builtin_sqrt(__real__ __builtin_complex(4.0, count()));
    printf("%g %d\n", root, shared);
}
