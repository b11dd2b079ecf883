// __builtin_constant_p is settled at once where a constant is needed, and else after inlining.
#include <stdio.h>

#ifdef __OPTIMIZE__
enum { OPTIMIZING = 1 };
#else
enum { OPTIMIZING = 0 };
#endif

typedef unsigned Wide __attribute__((vector_size(32)));

static inline int is_known(int number)
{
    return __builtin_constant_p(number + 1);
}

static inline int choose(int number)
{
    static int table[] = {__builtin_constant_p(number) ? 1 : 2};
    return __builtin_choose_expr(__builtin_constant_p(number), 10, 20) + table[0];
}

// It has no effects, but its argument and result travel through memory.
__attribute__((noinline)) static Wide doubled(Wide lanes)
{
    return lanes + lanes;
}

int main(void)
{
    volatile int unknown = 3;
    int *volatile null = NULL;
    printf("%d %d %d\n", is_known(1) == OPTIMIZING, is_known(unknown), choose(4));
    printf("%d %u\n", __builtin_constant_p(*null),
           doubled((Wide){1, 2, 3, 4, 5, 6, 7, unknown})[7]);
}
