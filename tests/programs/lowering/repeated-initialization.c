/* A goto reaches a declaration again, and the call that initializes it reads the old value. */
#include <stdio.h>

enum { COUNT = 6 };

typedef struct Row {
    long cells[COUNT];
} Row;

static Row *earlier;

__attribute__((noinline)) static Row reversed(void)
{
    Row row;
    for (int i = 0; i < COUNT; i++)
        row.cells[i] = earlier ? earlier->cells[COUNT - 1 - i] : i;
    return row;
}

int main(void)
{
    int passes = 0;
again:;
    Row row = reversed();
    earlier = &row;
    if (!passes++)
        goto again;
    for (int i = 0; i < COUNT; i++)
        printf("%ld\n", row.cells[i]);
}
