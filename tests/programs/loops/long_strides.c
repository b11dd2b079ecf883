// flags: -Os
/* A loop that crosses nearly all of 64 bits. At this level its test stays at the top. */
#include <limits.h>
#include <stdio.h>

__attribute__((noinline)) static int walk(long first, long last)
{
    int twos = 0, threes = 0, fives = 0, sevens = 0, nines = 0;
    if (first < last) {
        for (long i = first;; i += 3L << 60) {
            twos += 2, threes += 3, fives += 5, sevens += 7, nines += 9;
            if (i >= last)
                break;
        }
    }
    return twos + threes + fives + sevens + nines;
}

int main(void)
{
    volatile long first = LONG_MIN, last = 7L << 60;
    printf("%d\n", walk(first, last));
}
