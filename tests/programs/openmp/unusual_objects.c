// Atomics, captures and copies of objects that are packed, over-aligned, odd in size or written by
// an assembly statement.
// flags: -fopenmp
// threads: 1 3
#include <stdio.h>

struct __attribute__((packed)) packed {
    char first;
    struct {
        int count;
    } inner;
    long cells[2];
};

struct __attribute__((aligned(128))) aligned {
    int cells[3];
};

typedef int Lanes __attribute__((vector_size(16)));

static void atomics(int n)
{
    struct packed packed = {0};
    struct {
        unsigned low : 3, high : 20;
    } fields = {0};
    __int128 wide = 0;
    char *pointer = 0;
    float flipped = 0;
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
#pragma omp atomic
        packed.inner.count++;
#pragma omp atomic
        packed.cells[i % 2] += i;
#pragma omp atomic
        fields.high += 3;
#pragma omp atomic
        wide = wide + (i + 1);
#pragma omp atomic
        pointer += 2;
#pragma omp atomic
        flipped = 1 - flipped;
    }
    printf("%d %ld %d %ld %ld %g\n", packed.inner.count, packed.cells[1], fields.high, (long)wide,
           (long)pointer, flipped);
}

static void failed_comparisons(void)
{
    int x = 3, seen = 0, is_equal;
#pragma omp atomic compare capture
    {
        is_equal = x == 4;
        if (is_equal) {
            x = 9;
        } else {
            seen = x;
        }
    }
    printf("%d %d %d", x, is_equal, seen);
    for (int round = 0; round < 2; round++) {
        seen = -1;
#pragma omp atomic compare capture
        if (x == 3) {
            x = 11;
        } else {
            seen = x;
        }
        printf(", %d %d", x, seen);
    }
    putchar('\n');
}

static void copies(int n)
{
    struct aligned aligned = {{1, 2, 3}};
    Lanes lanes = {1, 2, 3, 4};
    int wrong = 0, output = 0;
#pragma omp parallel default(firstprivate) reduction(+ : wrong) proc_bind(close)
    {
#pragma omp task shared(wrong)
        {volatile unsigned long address = (unsigned long)&aligned;
    wrong += address % 128 + aligned.cells[2] - 3;
}
#pragma omp taskwait
}
#pragma omp parallel master
{
    __asm__("" : "=r"(output) : "0"(n));
    lanes[n % 4] += ((int[]){5, n})[1];
}
printf("%d %d %d\n", wrong, output, lanes[n % 4]);
}

int main(void)
{
    atomics(1001);
    failed_comparisons();
    copies(7);
}
