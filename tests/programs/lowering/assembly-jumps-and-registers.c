// asm goto, and variables that only name a register.
#include <stdio.h>

#ifdef __x86_64__
#define JUMP_IF_ZERO(operand, label) "test " operand ", " operand "\n\tjz " label "\n\t"
#define DECREMENT "dec %0\n\t"
#define COPY "mov %1, %0"
#define FRAME "rbp"
#define FIXED "r12"
#define SET_FIXED "mov $77, %%r12"
#else
#define JUMP_IF_ZERO(operand, label) "cbz " operand ", " label "\n\t"
#define DECREMENT "sub %0, %0, 1\n\t"
#define COPY "mov %0, %1"
#define FRAME "x29"
#define FIXED "x20"
#define SET_FIXED "mov x20, 77"
#endif

static inline int first_zero(long a, long b)
{
    __asm__ goto(JUMP_IF_ZERO("%0", "%l[first]") JUMP_IF_ZERO("%[b]", "%l3")
                 :
                 : "r"(a), [b] "r"(b)
                 : "cc"
                 : first, second);
    return 0;
first:
    return 1;
second:
    return 2;
}

/* An output has its value on every way out. */
static long count_down(long count, long keeps_going)
{
    long rounds = 0;
    for (;; rounds++)
        __asm__ goto(DECREMENT JUMP_IF_ZERO("%0", "%l3") JUMP_IF_ZERO("%1", "%l[done]")
                     : "+r"(count)
                     : "r"(keeps_going)
                     : "cc"
                     : done);
done:
    return 100 * rounds + count;
}

static int is_near(const char *first, const char *second)
{
    return first - second < 1024 && second - first < 1024;
}

__attribute__((noinline)) static char *stack_of_leaf(void)
{
    register char *stack __asm__("sp");
    return stack;
}

int main(int count, char **arguments)
{
    (void)arguments;
    printf("%d %d %d\n", first_zero(0, count), first_zero(count, 0), first_zero(count, count));
    printf("%ld %ld\n", count_down(5, 1), count_down(5, 0));

    register char *stack __asm__("sp");
    register char *frame __asm__(FRAME);
    char local, *before = stack, *seen;
    __asm__ volatile("" : "+r"(stack));
    __asm__ volatile(COPY : "=r"(seen) : "r"(stack));
    printf("%d %d %d\n", is_near(before, &local), seen == stack, is_near(stack_of_leaf(), before));
    {
        volatile char array[4096 * count];
        array[0] = 0;
        printf("%d %d\n", before - stack >= 4096, frame == __builtin_frame_address(0));
    }

    register long fixed __asm__(FIXED);
    __asm__ volatile(SET_FIXED : : : FIXED);
    printf("%ld\n", fixed);
}
