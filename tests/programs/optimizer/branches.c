/* Branches that become selects, joined tests or threaded jumps, on every input of a small range. */
#include <math.h>
#include <stdio.h>

#define OPAQUE __attribute__((noinline))

typedef struct {
    int low, high;
} Pair;

int calls;

OPAQUE static int counted(int value)
{
    calls++;
    return value;
}

/* Both sides store to one place, or only seem to. */
OPAQUE static void store_either(Pair *pairs, int index, int choice)
{
    if (choice & 1)
        pairs[index].high = counted(choice);
    else
        pairs[index].high = -choice;
    if (choice & 2)
        pairs[index + 1].low = choice;
    else
        pairs[index + 1].high = choice;
}

/* The load must not run for a null pointer, nor the division for zero. */
OPAQUE static int guarded(const int *pointer, int divisor)
{
    int loaded = pointer ? *pointer : -1;
    return loaded + (divisor ? 100 / divisor : 7);
}

OPAQUE static int on_board(int x, int y, unsigned char z)
{
    if (x < 0 || y < -1 || z == 3 || x >= 3 || y > 1 || z == 4)
        return 0;
    return 1 + (x > 0 && counted(y) && x < 2);
}

OPAQUE static int extremes(int x, unsigned y)
{
    if (x < 0 || y > 2)
        return (x > -5 ? x : -5) + (int)(y < 3 ? y : 3);
    return (x > -1 ? x : -1) + (int)(y < 9 ? y : 9) + (int)(y > 9 ? y : 9) + (int)(y % 8);
}

OPAQUE static int near(int x, int y)
{
    return (__builtin_abs(x - y) < 2) + 2 * (__builtin_abs(x) > 1) + 4 * (x - y >= 0);
}

/* A NaN fails every order, and the zeros differ only in their signs. */
OPAQUE static void choose(double x, double y)
{
    double results[] = {x < y ? x : y, x > y ? x : y, !(x >= y) ? x : y, x + 0.0, 0.0 - x, x - x};
    for (int index = 0; index < 6; index++)
        printf("%g ", isnan(results[index]) ? 9 : results[index]);
    printf("%d%d\n", x == x, !(x < y) && !(x > y));
}

/* The next state is chosen in a nested choice, and meets the others before the loop's end. */
OPAQUE static int machine(const char *text)
{
    int state = 0, total = 0;
    for (; *text; text++) {
        int next;
        switch (state) {
        case 0: next = *text == 'a' ? 1 : 0; break;
        case 1:
            if (*text == 'b')
                next = counted(*text) > 'a' ? 2 : 3;
            else
                next = 4;
            total += 3;
            break;
        case 2: next = *text & 3; break;
        case 3: next = state; break;
        default: next = 0; total += 100;
        }
        total += counted(next);
        state = *text == '.' ? 0 : next;
    }
    return total;
}

int main(void)
{
    Pair pairs[2] = {{0}};
    for (int choice = 0; choice < 4; choice++) {
        store_either(pairs, 0, choice);
        printf("%d %d %d, ", pairs[0].high, pairs[1].low, pairs[1].high);
    }
    printf("%d %d\n", guarded(NULL, 0), guarded(&calls, 9));
    for (int x = -2; x < 5; x++) {
        for (int y = -2; y < 4; y++)
            printf("%d%d %d %d, ", on_board(x, y, 0), on_board(x, y, x + 2), extremes(x, y),
                   near(x, y));
        printf("%d\n", calls);
    }
    const double numbers[] = {0.0, -0.0, 1, NAN};
    for (int index = 0; index < 16; index++)
        choose(numbers[index / 4], numbers[index % 4]);
    printf("%d %d\n", machine("xabab.aaxabcccc.ab"), machine("abaab"));
}
