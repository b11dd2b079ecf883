// A load that is moved above its guard relies on neither the type nor the alignment that it has there.
#include <stdint.h>
#include <stdio.h>

typedef int Vector __attribute__((vector_size(16), may_alias));

union {
    long integer;
    double real;
} cell;
_Alignas(16) char pool[64] = {1, 2, 3, 4, 5};
volatile int zero;

static long integer_at(long *p)
{
    return *p;
}
static double real_at(double *p)
{
    return *p;
}

__attribute__((noinline)) double read_either(double *p, int is_integer, int is_real)
{
    *p = 1.5;
    long integer = is_integer ? integer_at(&cell.integer) : 0;
    double sum = integer;
    if (is_real)
        sum += real_at(&cell.real);
    *p = 2;
    return sum;
}

__attribute__((noinline)) int add_if_aligned(Vector x)
{
    const char *p = pool + 1;
    int result = 0;
    if ((uintptr_t)p % 16 == 0)
        result = (*(Vector *)p + x)[0];
    return result;
}

__attribute__((noinline)) Vector loop_if_aligned(Vector x, int count)
{
    const char *p = pool + 1;
    Vector sum = {0};
    for (int i = 0; i < count; i++) {
        if ((uintptr_t)p % 16 == 0)
            sum ^= *(Vector *)p + x;
        else
            sum[i & 3] += p[i];
    }
    return sum;
}

int main(void)
{
    Vector x = {1, 2, 3, 4};
    printf("%g\n", read_either(&cell.real, zero, zero + 1));
    printf("%d %d\n", add_if_aligned(x), loop_if_aligned(x, zero + 3)[2]);
}
