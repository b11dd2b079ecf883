/* Whether a name is a type depends on scopes that may close under the parser's lookahead. */
#include <stdio.h>

typedef char T;
typedef long U;

static int after_statements(void)
{
    int size = 0;
    for (int T = 0; T < 2; T++)
        if (T)
            size++;
    T first = 1;
    if (sizeof(enum {T = 5}))
        size += T;
    T second = 1;
    while (size < sizeof(enum {T = 9}))
        size = T;
    T third = 1;
    if (size)
        size += sizeof(enum {T = 2});
    else
        size = sizeof(T);
    switch (sizeof(enum {T}))
    default:
        size += T;
    T fourth = 1;
    return size + first + second + third + fourth;
}

static int redeclared(void)
{
    T T = sizeof(T), wide = sizeof(U), U = sizeof(U);
    {
        typedef short T, Pair[sizeof(T)];
        const T U = sizeof(Pair);
        wide += U;
    }
    return T * 100 + wide * 10 + U;
}

/* The parameter is a function that takes a T. */
static int apply(int(T), T);
static int apply(int (*function)(T), T argument)
{
    return function(argument);
}
static int negate(T value)
{
    return -value;
}

static int hides(int T)
{
    return T * 2;
}
T visible_again = 3;

static int (*returns_function(int U))(T T)
{
    return U ? negate : 0;
}

struct Fields {
    T T : 3;
    unsigned U : 4;
    const T : 2;
    T last;
};

static int labels(int n)
{
T:
    if (n++ < 3)
        goto T;
U:;
    U wide = n;
    if (n++ < 6)
        goto U;
    return wide;
}

static int enumerators(void)
{
    enum { U = sizeof(U), T = U + sizeof(T), V = T * 2 };
    return V;
}

static int parameter_scope(enum {LOW = 4, HIGH} level, int T, char (*row)[T])
{
    return level + HIGH + sizeof *row;
}

int main(void)
{
    struct Fields fields = {.T = 2, .U = 9, 7};
    int(T_free), (*(pointer)) = &T_free;
    *pointer = sizeof(int (*)(T)) + sizeof(T(*)[3]) + sizeof(T[3]);
    printf("%d %d %d\n", after_statements(), redeclared(), apply(negate, 4));
    printf("%d %d %d\n", hides(visible_again), returns_function(1)(5), labels(0));
    printf("%d %d %d %d\n", fields.T + fields.U + fields.last, enumerators(), T_free,
           parameter_scope(1, 6, (void *)&fields));
    printf("%d %d\n", (int)sizeof(T) - 1, (int)sizeof(U){1} * 2);
}
