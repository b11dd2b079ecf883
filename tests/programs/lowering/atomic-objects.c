// Atomic operations on pointers, floats, structs and objects too large for one instruction.
// flags: -latomic
#include <stdio.h>

struct pair {
    short a, b;
};
struct triple {
    long a, b, c;
};

static _Atomic struct pair pair;
static _Atomic struct triple triple;
static _Atomic float ratio = 1;
static _Atomic long double precise;
static _Atomic _Bool flag;

int main(void)
{
    int numbers[4] = {10, 20, 30, 40};
    int *_Atomic cursor = numbers;
    cursor += 2;
    printf("%d ", *cursor--);
    printf("%d\n", *cursor);

    ratio /= 4;
    precise += 1.5;
    precise *= 3;
    flag += 2;
    printf("%g %Lg %d\n", (double)ratio++, (long double)precise, (int)flag);

    pair = (struct pair){1, 2};
    triple = (struct triple){3, 4, 5};
    struct pair small = pair;
    struct triple expected = {0}, desired = {6, 7, 8};
    int first = __atomic_compare_exchange((struct triple *)&triple, &expected, &desired, 0, 5, 5);
    int second = __atomic_compare_exchange((struct triple *)&triple, &expected, &desired, 0, 5, 5);
    struct triple large = triple;
    printf("%d %d %d %ld %ld\n", small.b, first, second, expected.c, large.c);

    /* The padding of a long double differs at first, and is learned by the first attempt. */
    union {
        long double real;
        long words[2];
    } padded = {.words = {-1, -1}};
    long double seen = 0, wanted = 2;
    int attempts = 1;
    while (!__atomic_compare_exchange(&padded.real, &seen, &wanted, 0, 5, 5) && attempts < 9)
        attempts++;
    printf("%d %Lg\n", attempts, padded.real);

    unsigned char byte = 0x0f;
    printf("%x ", __atomic_nand_fetch(&byte, 0x3c, __ATOMIC_RELAXED));
    printf("%x ", __sync_fetch_and_xor(&byte, 0xff));
    printf("%x ", __atomic_or_fetch(&byte, 0x80, __ATOMIC_ACQ_REL));
    printf("%d ", __sync_bool_compare_and_swap(&byte, 0x8c, 0));
    printf("%d ", __atomic_test_and_set(&byte, __ATOMIC_ACQUIRE));
    printf("%d ", __atomic_test_and_set(&byte, __ATOMIC_ACQUIRE));
    __atomic_clear(&byte, __ATOMIC_RELEASE);
    int *plain = numbers;
    printf("%d %d\n", byte, *__atomic_add_fetch(&plain, sizeof(int), __ATOMIC_SEQ_CST));
}
