/* Loops that are unrolled, unswitched, or replaced by a fill or a copy. */
#include <stdio.h>

#define TEST __attribute__((noinline)) static int

TEST unrolled_with_exits(const int *a)
{
    int x = 1, y = 2, i;
    for (i = 0; i < 6; i++) {
        if (a[i] < 0)
            break;
        int old = x;
        x = y + a[i];
        y = old;
    }
    return x * 10000 + y * 10 + i;
}

TEST small_nest(int seed)
{
    int m[3][3], trace = 0;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            m[i][j] = seed * i + j;
    for (int i = 2; i >= 0; i--)
        trace = trace * 10 + m[i][2 - i];
    return trace;
}

/* `restrict` holds for one call, not across the unrolled copies. */
static inline void add_to(int *restrict to, const int *restrict from)
{
    *to += *from;
}

TEST restricted_callee(int *a)
{
    for (int i = 0; i < 4; i++)
        add_to(a + i + 1, a + i);
    return a[4];
}

TEST unswitched(const int *a, int n, int mode)
{
    int sum = 0;
    for (int i = 0; i < n; i++) {
        if (mode > 1) {
            if (a[i] < 0)
                return -sum;
            sum = sum * 2 + a[i];
        } else {
            sum = sum * 3 - 1;
        }
    }
    return sum;
}

TEST filled(int *a, char *b, int n, char byte)
{
    for (int i = 0; i < n; i++)
        a[i] = -1;
    for (int i = 1; i <= n; i++)
        b[i] = byte;
    return a[2] + b[0] + b[3];
}

TEST smeared(int *to, const int *from, int n)
{
    for (int i = 0; i < n; i++)
        to[i] = from[i];
    return to[n - 1];
}

TEST copied(int *restrict to, const int *restrict from, unsigned n)
{
    while (n--)
        *to++ = *from++;
    return to[0];
}

int main(void)
{
    int a[] = {1, 2, 3, 4, 5, 6, -7, 8}, b[8] = {0};
    char text[8] = "abcdefg";
    printf("%d %d %d\n", unrolled_with_exits(a), unrolled_with_exits(a + 2), small_nest(3));
    printf("%d %d %d\n", unswitched(a, 8, 2), unswitched(a, 4, 2), unswitched(a, 8, 0));
    printf("%d\n", restricted_callee(a));
    printf("%d\n", copied(b, a, 3) + copied(b, a, 0) + b[2]);
    printf("%d\n", smeared(a + 1, a, 7));
    printf("%d\n", filled(a, text, 0, 'x'));
    printf("%d %s\n", filled(a, text, 3, 'x'), text);
}
