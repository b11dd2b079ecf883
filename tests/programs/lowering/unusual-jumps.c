/* Jumps past a cleanup, asm that gives flags, and __builtin_longjmp past a changed parameter. */
#include <stdio.h>

static void release(const char **name)
{
    printf("release %s\n", *name);
}

#define GUARDED(name) const char *name __attribute__((cleanup(release)))

static void into_sibling(int jumps)
{
    GUARDED(outer) = "outer";
    {
        GUARDED(left) = "left";
        if (jumps)
            goto inside;
    }
    {
        GUARDED(entered);
    inside:
        entered = "entered";
        puts("inside");
    }
    switch (jumps) {
    case 0:; GUARDED(skipped);
    case 1: skipped = "skipped";
    }
    if (jumps)
        goto end;
    GUARDED(late);
end:
    late = "late";
}

#ifdef __x86_64__
#define COMPARE "cmpl %[b], %[a]"
#define EQUAL "=@ccz"
#define BELOW "=@ccb"
#define JUMP_IF_LESS "; jl %l[less]"
#else
#define COMPARE "cmp %w[a], %w[b]"
#define EQUAL "=@cceq"
#define BELOW "=@cclo"
#define JUMP_IF_LESS "; b.lt %l[less]"
#endif

static long compare(int a, int b)
{
    _Bool is_equal;
    long is_below = -1;
    __asm__(COMPARE : EQUAL(is_equal), BELOW(is_below) : [a] "r"(a), [b] "r"(b));
    return 10 * is_equal + is_below;
}

static int compare_and_jump(int a, int b)
{
    int is_below;
    __asm__ goto(COMPARE JUMP_IF_LESS : BELOW(is_below) : [a] "r"(a), [b] "r"(b) : : less);
    return is_below;
less:
    return 10;
}

struct pair {
    long first, second;
};
static void *buffer[5];

__attribute__((noinline)) static void jump_back(void)
{
    __builtin_longjmp(buffer, 1);
}

static long latest_values(struct pair pair, long number)
{
    if (__builtin_setjmp(buffer))
        return pair.first + number;
    pair.first = 50;
    number = 7;
    jump_back();
    return 0;
}

int main(void)
{
    into_sibling(0);
    into_sibling(1);
    for (int i = -1; i <= 2; i++)
        printf("%ld %d\n", compare(i, 1), compare_and_jump(1, i));
    printf("%ld\n", latest_values((struct pair){1, 2}, 3));
}
