/* What a static initializer may compute and read, and where `aligned` applies. */
// flags: -lm
#include <math.h>
#include <stdio.h>

static const double computed[] = {
    sqrt(2.0),  sqrt(0.5),    sqrt(0x1p-1074), sqrt(-0.0),   sqrtf(3),
    floor(2.5), floor(-0.25), floor(1e30),     ceil(-0.5),   ceil(1e-300),
    round(0.5), round(-2.5),  trunc(-7.9),     fmin(1, 2),   fmax(-1, -2),
    pow(2, 10), pow(10, -3),  pow(-1.5, 7),    powf(10, 20), round(0x1.fffffffffffffp-2),
};
static const long double wide_root = sqrtl(2);

struct inner {
    int number;
    const char *text;
    char name[4];
};
static const struct outer {
    int low : 3;
    unsigned high : 9, unset : 2;
    struct inner first, rest[2];
} source[2] = {{-2, 300, .first = {1, "one", "a"}, .rest[1] = {3}}, {.rest = {{4, "four", "bc"}}}};
static const struct outer redone = {.rest[1].number = 1, .rest = {{5}}};

static struct inner copies[] = {source[0].first, source[0].rest[0], source[0].rest[1],
                                source[1].rest[0], redone.rest[1]};
static int bits[] = {source[0].low, source[0].high, source[0].unset, source[1].low};

struct aligned_pointee {
    char tag;
    int *__attribute__((aligned(32))) * pointer;
};
struct aligned_pointer {
    char tag;
    int *__attribute__((aligned(32))) pointer;
};
struct lowered_pointer {
    char tag;
    int *__attribute__((aligned(2))) pointer;
};

int main(void)
{
    for (unsigned i = 0; i < sizeof computed / sizeof *computed; i++)
        printf("%a\n", computed[i]);
    volatile long double two = 2;
    printf("%d\n", wide_root == sqrtl(two));
    for (int i = 0; i < 5; i++)
        printf("%d %s [%s]\n", copies[i].number, copies[i].text ? copies[i].text : "-",
               copies[i].name);
    printf("%d %d %d %d\n", bits[0], bits[1], bits[2], bits[3]);
    printf("%zu %zu %zu\n", sizeof(struct aligned_pointee), sizeof(struct aligned_pointer),
           sizeof(struct lowered_pointer));
}
