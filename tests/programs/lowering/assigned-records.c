// The value of an assignment does not change with the record that was assigned.
#include <stdio.h>

typedef struct {
    long a, b, c;
} Triple;
typedef struct {
    Triple inner;
} Outer;

Triple global, source = {1, 2, 3};
Outer outer, outer_source = {{1, 2, 3}};

static int change(void)
{
    global.a = outer.inner.a = 9;
    return 0;
}

static void show(Triple triple, int zero)
{
    printf("%ld\n", triple.a + zero);
}

int main(int count, char **arguments)
{
    show(global = source, change());
    show(count ? (change(), global = source) : source, change());
    show((outer = outer_source).inner, change());
}
