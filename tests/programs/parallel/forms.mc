// Every form of loop runs the iterations that C would, once each.
// threads: 1 2 7

#define TRY(head, value)                                   \
    do {                                                   \
        unsigned long count = 0, sum = 0;                  \
        parallel for head {                                \
            count++;                                       \
            sum += (value) * (count_seed + (value) % 7);   \
        }                                                  \
        printf("%s: %lu %lu\n", #head, count, sum);        \
    } while (0)

static unsigned long count_seed = 3;
static int cells[100];

enum colour { RED, GREEN, BLUE };

static void forms(int zero, int three, long many)
{
    TRY((int i = 0; i < zero; i++), i);
    TRY((int i = 7; i <= zero; i++), i);
    TRY((int i = zero; i <= zero; ++i), i);
    TRY((long i = 0; i < many; i++), i);
    TRY((long i = many; i > -many; i -= three), i);
    TRY((int i = 50; i >= zero; --i), i);
    TRY((int i = 50; zero < i; i += -three), i);
    TRY((int i = 0; i < 100; i -= -7), i);
    TRY((int i = 0; i < 100; i = i + 33), i);
    TRY((int i = -5; i != 40; i += three), i);
    TRY((int i = 40; i != -5; i += -three), i);
    TRY((unsigned i = 9; i != -1u; i--), i);
    TRY((unsigned char i = 250; i != 4; i++), i);
    TRY((unsigned i = 20; i > 2; i += -2), i);
    TRY((int i = -1; i < sizeof cells; i++), i);
    TRY((int i = INT_MIN; i < INT_MAX - (1 << 28); i += 1 << 28), i);
    TRY((long i = LONG_MAX - 9; i < LONG_MAX; i += three), i);
    TRY((long i = LONG_MAX; i > LONG_MIN / 2; i -= LONG_MAX / 5), i);
    TRY((size_t i = SIZE_MAX - 8; i < SIZE_MAX; i += 2), i);
    TRY((unsigned i = 0; i < 1; i += 3000000000u), i);
    TRY((short i = -300; i < 300; i += 11), i);
    TRY((__int128 i = (__int128)1 << 70; i > 0; i -= (__int128)1 << 66), i >> 60);
    TRY((int i = 0; i < 1e3; i++), i);
    TRY((int i = -9; i <= sqrt(many); i++), i);
    TRY((int i = 9; i > -2.5; i--), i);
    TRY((enum colour i = RED; i <= BLUE; i++), i);
    TRY((int *p = cells; p < cells + 90; p += three), p - cells);
    TRY((const int *p = cells + 99; p != cells; p--), p - cells);
    TRY((int *p = cells + 10; p >= cells + 20; p--), p - cells);
}

static void control(int n)
{
    int parallel = 0; // a keyword only before `for`
    parallel for (int i = 0; i < n; i++) {
        if (i % 4 == 0)
            continue;
        int steps = 0;
    again:
        for (;; steps++)
            if (steps >= i % 5)
                break;
        switch (i % 3) {
        case 0: continue;
        case 1: break;
        default:
            if (steps++ < 6)
                goto again;
        }
        cells[i] = steps;
        parallel += steps;
    }
    printf("control %d %d\n", parallel, cells[n - 2]);
    if (n < 0)
        parallel for (int i = 0; i < n; i++)
            for (;;) {
            }
    parallel for (int i = 0; i < n - 100; i++)
        abort();
}

int main(void)
{
    forms(0, 3, 100000);
    control(100);
}
