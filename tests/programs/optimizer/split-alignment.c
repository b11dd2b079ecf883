// The part of a struct that stays in memory starts at an odd place, and holds a vector.
#include <stdio.h>

typedef int Vector __attribute__((vector_size(16)));

struct Record {
    int count;
    char gap[12];
    union {
        Vector vector;
        long halves[2];
    };
};

__attribute__((noinline)) Vector accumulate(Vector x, long half, int count)
{
    struct Record record;
    record.count = count;
    record.vector = x;
    for (int i = 0; i < count; i++) {
        record.halves[1] = half;
        x += record.vector;
        record.count++;
    }
    x[0] += record.count;
    return x;
}

volatile int three = 3;

int main(void)
{
    Vector x = accumulate((Vector){1, 2, 3, 4}, 5, three);
    printf("%d %d\n", x[0], x[2]);
}
