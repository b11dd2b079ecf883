// More live values than registers, across calls, loops, permutations and a computed goto.
#include <stdio.h>

#define NOINLINE __attribute__((noinline))
#define EACH8(X, p) X(p##0) X(p##1) X(p##2) X(p##3) X(p##4) X(p##5) X(p##6) X(p##7)
#define EACH(X) EACH8(X, a) EACH8(X, b) EACH8(X, c) EACH8(X, d) EACH8(X, e)

static unsigned long state = 1;
NOINLINE static unsigned long next(void)
{
    return (state = state * 6364136223846793005UL + 1) >> 40;
}

#define DECLARE(v) T v = (T)next();
#define ROTATE(v)      \
    {                  \
        T old = v;     \
        v = carried;   \
        carried = old; \
    }
#define SUM(v) sum = sum * 3 + (unsigned long)v;

// One long cycle of phis, part in registers and part in slots.
#define ROTATION(name)                             \
    NOINLINE static unsigned long name(int rounds) \
    {                                              \
        EACH(DECLARE)                              \
        for (int i = 0; i < rounds; i++) {         \
            T carried = e7;                        \
            EACH(ROTATE)                           \
            if (i % 5 == 0)                        \
                b3 += (T)next();                   \
        }                                          \
        unsigned long sum = 0;                     \
        EACH(SUM)                                  \
        return sum;                                \
    }

#define T double
ROTATION(rotate_doubles)
#undef T
#define T unsigned
ROTATION(rotate_words)
#undef T
#define T unsigned long
ROTATION(rotate_longs)

// Each loop wants other values in registers, and division and shifts want particular ones.
NOINLINE static unsigned long phases(int rounds)
{
    EACH(DECLARE)
    unsigned long sum = 0;
#define DIVIDE(v) v = v * v / (sum % 7 + 1) + (v << (sum & 7)), sum += v;
    for (int i = 0; i < rounds; i++) {
        for (int j = 0; j < i; j++) {
            EACH8(DIVIDE, a) EACH8(DIVIDE, c)
        }
        for (int j = i; j > 0; j -= 2) {
            EACH8(DIVIDE, b)
            if (sum % 3 == 0)
                sum ^= next();
        }
        if (sum % 64 == 0)
            break;
    }
    EACH(SUM)
    return sum;
}

NOINLINE static unsigned long dispatch(int steps)
{
    static void *const handlers[] = {&&mix, &&call, &&exchange};
    EACH(DECLARE)
    unsigned long sum = 0;
#define NEXT          \
    if (steps-- == 0) \
        goto done;    \
    goto *handlers[(sum >> 3) % 3]
mix:
    EACH8(DIVIDE, d)
    NEXT;
call:
    sum += next() + e1;
    NEXT;
exchange:;
    T carried = a7;
    EACH8(ROTATE, a)
    sum += a0;
    NEXT;
done:
    EACH(SUM)
    return sum;
}

int main(void)
{
    for (int rounds = 0; rounds < 60; rounds += 19) {
        printf("%lx ", rotate_doubles(rounds));
        printf("%lx ", rotate_words(rounds));
        printf("%lx ", rotate_longs(rounds));
        printf("%lx ", phases(rounds));
        printf("%lx\n", dispatch(rounds));
    }
    return 0;
}
