// flags: -fvect-cost-model=unlimited
/* A store may give allocated memory a new type, so it cannot move ahead of an access of another. */
#include <stdio.h>
#include <stdlib.h>

#define KERNEL __attribute__((noinline))

enum { SIDE = 160, COUNT = SIDE * SIDE };

KERNEL void two_cells(int *p, float *q, int n)
{
    for (int i = 0; i < n; i++) {
        *p = i;
        *q = i;
    }
}

KERNEL void cell_then_sweep(int *p, float *q, int n)
{
    for (int i = 0; i < n; i++) {
        *p = i;
        q[i] = i;
    }
}

KERNEL void cell_then_maybe(int *p, float *q, int n)
{
    for (int i = 0; i < n; i++) {
        *p = i;
        if (i % 3 == 0)
            *q = i;
    }
}

KERNEL void exit_between(int *p, float *q, int n)
{
    for (int i = 0;; i++) {
        *p = i;
        q[i & 1] = i;
        if (i == n)
            break;
        *p = -i;
        if (i == 1000)
            break;
    }
}

KERNEL void exit_from_inside(int *p, float *q, int n)
{
    for (int i = 0; i < n; i++) {
        *p = i;
        for (int j = 0; j < n; j++) {
            if (i + j == n + 5)
                return;
            q[j & 1] = j;
        }
        *p = -i;
    }
}

KERNEL void two_sweeps(int *p, float *q, int n)
{
    for (int i = 0; i < n; i++) {
        p[i] = i;
        q[i] = i;
    }
}

KERNEL int store_then_load(const int *p, float *q, int n)
{
    int sum = 0;
    for (int i = 0; i < n; i++) {
        q[i] = i;
        sum += p[i];
    }
    return sum;
}

KERNEL void parted_group(int *p, float *q, int n)
{
    for (long i = 0; i < n; i++) {
        p[2 * i] = 1;
        q[2 * i] = 2;
        p[2 * i + 1] = 3;
    }
}

KERNEL void by_columns(const int *p, float *q, long n)
{
    for (long column = 0; column < n; column++)
        for (long row = 0; row < n; row++)
            q[row * SIDE + column] = p[row * SIDE + column];
}

KERNEL void transposed_stores(int *p, float *q, long n)
{
    for (long row = 0; row < n; row++)
        for (long column = 0; column < n; column++) {
            p[row * SIDE + column] = row;
            q[column * SIDE + row] = column;
        }
}

static int *volatile memory;

static void show(const char *name)
{
    unsigned hash = 0;
    for (size_t index = 0; index < COUNT * sizeof(int); index++)
        hash = hash * 31 + ((unsigned char *)memory)[index];
    printf("%s %08x\n", name, hash);
    for (int index = 0; index < COUNT; index++)
        memory[index] = index % 1009;
}

#define INTS(offset) (memory + (offset))
#define FLOATS(offset) ((float *)memory + (offset))
#define SHOW(call) (call, show(#call))

int main(void)
{
    static volatile int n = 64;
    memory = calloc(COUNT, sizeof(int));
    show("start");
    SHOW(two_cells(INTS(0), FLOATS(0), n));
    SHOW(cell_then_sweep(INTS(63), FLOATS(0), n));
    SHOW(cell_then_sweep(INTS(62), FLOATS(0), n));
    SHOW(cell_then_maybe(INTS(0), FLOATS(0), n));
    SHOW(exit_between(INTS(0), FLOATS(0), n));
    SHOW(exit_from_inside(INTS(0), FLOATS(0), n));
    SHOW(two_sweeps(INTS(0), FLOATS(1), n));
    SHOW(printf("%d\n", store_then_load(INTS(1), FLOATS(0), n)));
    SHOW(parted_group(INTS(0), FLOATS(0), n));
    SHOW(by_columns(INTS(1), FLOATS(SIDE), n));
    SHOW(transposed_stores(INTS(0), FLOATS(0), 2 * n));
    free(memory);
}
