/* A variable that is unset until a vectorized search assigns it. */
#include <stdio.h>

#define APART __attribute__((noipa))

enum { COUNT = 256 };

int scores[COUNT];

APART void report(int level, int limit)
{
    int share = 64 >> level, prize, is_found = 0;
    for (int i = 0; i < COUNT; i++)
        if (scores[i] > limit) {
            prize = share;
            is_found = 1;
        }
    if (is_found)
        printf("%d\n", prize);
}

APART int prize_or(int prize, int share, int limit)
{
    for (int i = 0; i < COUNT; i++)
        if (scores[i] > limit)
            prize = share;
    return prize;
}

int main(void)
{
    scores[70] = 9;
    report(8, 3);
    report(2, 3);
    report(2, 9);
    printf("%d %d %d\n", prize_or(5, 6, 3), prize_or(5, 6, 9), prize_or(5, 5, 3));
}
