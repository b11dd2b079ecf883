// More values live across more blocks than the register allocator's budgets allow for.
#include <stdio.h>

#define FOUR(f, n) f(n##0) f(n##1) f(n##2) f(n##3)
#define SIXTEEN(f, n) FOUR(f, n##0) FOUR(f, n##1) FOUR(f, n##2) FOUR(f, n##3)
#define SIXTY_FOUR(f, n) SIXTEEN(f, n##0) SIXTEEN(f, n##1) SIXTEEN(f, n##2) SIXTEEN(f, n##3)
#define ALL(f) SIXTY_FOUR(f, 1) SIXTY_FOUR(f, 2) SIXTY_FOUR(f, 3)

static volatile unsigned long source = 12345, sink;

#define DEFINE(n) unsigned long value##n = source * n;
#define MIX(n)           \
    if (sum & 4)         \
        sink = value##n; \
    value##n += sum;     \
    sum = sum * 5 + (value##n >> 3);

// The loop has two entries.
__attribute__((noinline)) static unsigned long across_blocks(unsigned long sum, int rounds)
{
    ALL(DEFINE)
    if (rounds & 1)
        goto middle;
    while (rounds-- > 0) {
        ALL(MIX)
    middle:
        sum ^= source;
    }
    return sum;
}

// Each value that is defined later has a shorter life, and evicts an earlier one.
#define CLOSE(n)                  \
    sink = sum = sum * 3 + value; \
    }
#define NEST(n) \
    {           \
        unsigned long value = source * n;
__attribute__((noinline)) static unsigned long nested(unsigned long sum)
{
    ALL(NEST) ALL(NEST) ALL(CLOSE) ALL(CLOSE) return sum;
}

int main(void)
{
    printf("%lx %lx %lx\n", across_blocks(1, 3), across_blocks(2, 4), nested(3));
}
