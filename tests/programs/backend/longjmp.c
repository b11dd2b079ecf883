// flags: -fcf-protection
// Values that are unchanged since setjmp survive a longjmp, though they were dead when it happened
// and others were computed from them.
#include <setjmp.h>
#include <stdio.h>

static jmp_buf place;

__attribute__((noinline)) static long opaque(long value)
{
    __asm__ volatile("" : "+r"(value));
    return value;
}

__attribute__((noinline)) static void leave_if(long condition)
{
    if (condition)
        longjmp(place, 1);
}

#define EACH(X) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13)
#define DECLARE(n) long old_##n = opaque(n);
#define SHOW_OLD(n) printf("%ld ", old_##n);
#define DERIVE(n) long new_##n = old_##n + 1;
#define UPDATE(n) new_##n += round;
#define SHOW_NEW(n) printf("%ld ", new_##n);

int main(void)
{
    EACH(DECLARE)
    double old_real = opaque(14);
    if (setjmp(place)) {
        EACH(SHOW_OLD)
        printf("%g\n", old_real);
        return 0;
    }
    EACH(DERIVE)
    double new_real = old_real * 3;
    for (int round = 0; round < opaque(3); round++) {
        EACH(UPDATE)
        new_real += round;
    }
    leave_if(opaque(1));
    EACH(SHOW_NEW)
    printf("%g\n", new_real);
    return 1;
}
