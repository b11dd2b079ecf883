/* Accesses that look apart and are not, and bytes that a type does not show. */
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OPAQUE __attribute__((noinline))

typedef union {
    long double real;
    long words[2];
} Wide;

long double last_real;

OPAQUE void copy_and_peek(Wide *to, const Wide *from, int peeks)
{
    Wide kept = *from;
    if (peeks)
        last_real = kept.real;
    *to = kept;
}

OPAQUE void clear_and_set(Wide *to, long double real)
{
    memset(to, 0, sizeof *to);
    to->real = real;
}

static void long_double_padding(void)
{
    Wide first = {.words = {1, 0x1122334455667788}}, second;
    copy_and_peek(&second, &first, 0);
    clear_and_set(&first, 1);
    printf("%lx %d\n", second.words[1], (first.words[1] & 0xffffffff0000) == 0);
}

OPAQUE uintptr_t hide(uintptr_t number)
{
    __asm__("" : "+r"(number));
    return number;
}

OPAQUE int through_integers(void)
{
    int added = 1, cast = 1;
    uintptr_t first = hide((uintptr_t)&added), second = hide((uintptr_t)&cast ^ 1);
    added = cast = 2;
    *(int *)((char *)0 + first) = 3;
    *(int *)(second ^ 1) = 4;
    return added * 10 + cast;
}

int original = 1;
extern int nickname __attribute__((alias("original")));
extern int other_nickname __attribute__((alias("nickname")));

OPAQUE int through_aliases(void)
{
    original = 1;
    other_nickname = 2;
    return original;
}

/* Each store gives allocated memory a new type, so none of them is needless. */
OPAQUE int retype(int *as_int, float *as_float)
{
    int old = *as_int;
    *as_float = 1;
    *as_int = old;
    return *as_int;
}

static inline void add_to(int *restrict to, const int *restrict from)
{
    *to += *from;
}

/* `restrict` holds for each call, not across them. */
OPAQUE void running_sums(int *items, int *next)
{
    for (int index = 0; index < 4; index++)
        add_to(next + index, items + index);
}

typedef struct {
    long parts[5];
} Large;

/* Some conventions pass the copy by its address. */
OPAQUE __attribute__((const)) long spoil_copy(Large large)
{
    large.parts[0] += large.parts[4];
    return *(volatile long *)large.parts + large.parts[1];
}

OPAQUE long const_calls(long first, int count)
{
    Large large = {{first, 2, 3, 4, 5}};
    long total = 0;
    for (int index = 0; index < count; index++)
        total += spoil_copy(large) * index;
    large.parts[1] = 9;
    return total * 100 + spoil_copy(large);
}

static int *watched;

OPAQUE int read_watched(void)
{
    volatile int filler[8] = {0};
    return *watched + filler[7];
}

/* The last call needs this frame. */
OPAQUE int lend_local(int value)
{
    int local = value;
    watched = &local;
    return read_watched();
}

OPAQUE int lend_to_self(const int *outer, int depth)
{
    int local = depth;
    if (!depth)
        return *outer * 10 + local;
    return lend_to_self(&local, depth - 1);
}

static jmp_buf resume;
static int progress;

static void give_up(void)
{
    longjmp(resume, 1);
}

OPAQUE int store_before_jump(void)
{
    if (setjmp(resume))
        return progress;
    progress = 1;
    give_up();
    progress = 2;
    return 0;
}

int main(void)
{
    long_double_padding();
    printf("%d %d\n", through_integers(), through_aliases());
    void *memory = malloc(sizeof(int));
    *(int *)memory = 7;
    retype(memory, memory);
    printf("%d\n", *(int *)memory);
    free(memory);
    int items[5] = {1, 2, 3, 4, 5};
    running_sums(items, items + 1);
    printf("%d %ld\n", items[4], const_calls(1, 4));
    printf("%d %d %d\n", lend_local(6), lend_to_self(items, 3), store_before_jump());
}
