// The overflow builtins are exact for every mix of operand and result types.
#include <stdio.h>

typedef unsigned __int128 u128;

static u128 edges[32];
static int edge_count;

#define CHECK(operation, A, B, R)                                                                \
    for (int i = 0; i < edge_count; i++) {                                                       \
        for (int j = 0; j < edge_count; j++) {                                                   \
            R result;                                                                            \
            int overflows = __builtin_##operation##_overflow((A)edges[i], (B)edges[j], &result); \
            hash = (hash * 31 + overflows) * 33 + result + ((u128)result >> 64);                 \
        }                                                                                        \
    }

#define CHECK_ALL(A, B, R)                                                                    \
    do {                                                                                      \
        unsigned long hash = 0;                                                               \
        CHECK(add, A, B, R)                                                                   \
        CHECK(sub, A, B, R) CHECK(mul, A, B, R) printf(#A ", " #B " -> " #R ": %lx\n", hash); \
    } while (0)

int main(void)
{
    static const int powers[] = {0, 7, 31, 32, 63, 64, 127};
    for (int i = 0; i < 7; i++) {
        u128 power = (u128)1 << powers[i];
        edges[edge_count++] = power;
        edges[edge_count++] = power - 1;
        edges[edge_count++] = -power;
    }
    CHECK_ALL(int, int, int);
    CHECK_ALL(long, long, long);
    CHECK_ALL(unsigned long, unsigned long, unsigned long);
    CHECK_ALL(unsigned, unsigned, long);
    CHECK_ALL(unsigned, unsigned, int);
    CHECK_ALL(int, unsigned, signed char);
    CHECK_ALL(long, unsigned long, unsigned long);
    CHECK_ALL(long, long, unsigned);
    CHECK_ALL(signed char, short, unsigned short);
    CHECK_ALL(__int128, __int128, __int128);
    CHECK_ALL(u128, long, u128);
    unsigned long long product;
    printf("%d %d\n", __builtin_umulll_overflow(edges[9], edges[9], &product),
           __builtin_add_overflow_p((int)edges[4], 1, (signed char)0));
}
