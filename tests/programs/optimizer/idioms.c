/* Expressions and branches that the optimizer rewrites, each run at the edges of its type. */
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define IDIOMS(X)                                                                            \
    X(rotate, (uint32_t)a << (b & 31) | (uint32_t)a >> (-(uint32_t)b & 31))                  \
    X(swap, (a & 0xffu) << 24 | (a & 0xff00u) << 8 | (a >> 8 & 0xff00u) | (uint32_t)a >> 24) \
    X(little, p[0] | p[1] << 8 | p[2] << 16 | (uint32_t)p[3] << 24)                          \
    X(big, (uint64_t)p[0] << 24 | p[1] << 16 | p[2] << 8 | p[3])                             \
    X(shuffled, p[1] | p[0] << 8 | p[2] << 16 | (uint32_t)p[3] << 24)                        \
    X(put_big, (p[0] = a >> 24, p[1] = a >> 16, p[2] = a >> 8, p[3] = a, p[b & 3]))          \
    X(put_constants, (p[1] = 2, p[0] = 1, p[3] = p[0] + a, p[2] = 3, p[b & 3]))              \
    X(interval, a >= '0' && a <= '9' ? 1 : a < -1 || a > 255 ? 2 : 3)                        \
    X(few, a == 1 || a == 3 || a == 2 ? b : a != 255 && a != 256)                            \
    X(clamp, a<0 ? 0 : a> 255 ? 255 : a)                                                     \
    X(quotients, a / 7 + a % 10 + a / -8L + (unsigned)b / 7 + (uint64_t)b % 1000000007)      \
    X(both, b > 0 ? (long)(a / b) * 3 + a % b : 0)                                           \
    X(positive, a > 0 && a < 1000 ? a / 16 + a % 5 + (signed char)a + (short)a : a >> 1)     \
    X(again, (a < b ? 1 : 2) + (a <= b ? 10 : (unsigned)a > (unsigned)b ? 20 : 30))          \
    X(settled, (a & 1 ? 0 : b) ? (a & 1 ? 5 : 6) : 7)                                        \
    X(strings, (strcpy((char *)p, "abc"), memcmp(p, "abd", 2) == 0) + !strlen("x"))

#define DEFINE(name, expression)                                         \
    __attribute__((noinline)) static long name(int a, int b, uint8_t *p) \
    {                                                                    \
        (void)a, (void)b, (void)p;                                       \
        return expression;                                               \
    }
IDIOMS(DEFINE)

static const int edges[] = {INT_MIN, INT_MIN + 1, -256, -9,   -2,         -1,     0,
                            1,       2,           3,    31,   '0',        '9',    58,
                            128,     255,         256,  1000, 0x12345678, INT_MAX};

static void run(const char *name, long (*idiom)(int, int, uint8_t *))
{
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof edges / sizeof *edges; i++) {
        for (size_t k = 0; k < sizeof edges / sizeof *edges; k++) {
            uint8_t bytes[5] = {0, edges[i], edges[k], 0x80, edges[i] >> 8};
            hash = hash * 1000003 + idiom(edges[i], edges[k], bytes + 1);
            hash = hash * 31 + bytes[1] + bytes[4] * 7;
        }
    }
    printf("%s %lx\n", name, hash);
}

int main(void)
{
#define RUN(name, expression) run(#name, name);
    IDIOMS(RUN)
}
