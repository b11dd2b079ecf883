// A designator that initializes a part again, after ranges, unions, strings and whole values.
#include <stdio.h>

struct Pair {
    int a, b;
};
struct Outer {
    struct Pair pair;
    int c;
};
union Number {
    long wide;
    char narrow;
    struct Pair pair;
};
struct Mixed {
    char text[6];
    double real;
    const char *pointer;
    unsigned bits : 3;
};

static int calls;

static int next(void)
{
    return ++calls;
}

#define SWITCHED                            \
    {                                       \
        [0 ... 2].wide = -1, [1].narrow = 2 \
    }
#define CONTINUED                            \
    {                                        \
        [0 ... 1].pair.a = 1, [0].pair.b = 2 \
    }
#define REPEATED                        \
    {                                   \
        [0] = {1, 2}, [0 ... 2] = { 5 } \
    }
#define CLEARED                                                         \
    {                                                                   \
        [1] = {"hello", 2.5, "pointer", 7}, [0].bits = 1, [1] = { "a" } \
    }

static void show(union Number *switched, union Number *continued, struct Pair *repeated,
                 const struct Mixed *cleared)
{
    printf("%ld %ld %ld\n", switched[0].wide, switched[1].wide, switched[2].wide);
    printf("%d %d\n", continued[0].pair.a, continued[0].pair.b);
    printf("%d %d\n", repeated[0].a, repeated[0].b);
    printf("%d %s %d %g %d %d\n", cleared[0].bits, cleared[1].text, cleared[1].text[3],
           cleared[1].real, !cleared[1].pointer, cleared[1].bits);
}

static const struct Mixed cleared[2] = CLEARED;
static const int table[5000] = {[0 ... 2999] = 3, [4000] = 4};

int main(void)
{
    static union Number switched[3] = SWITCHED, continued[2] = CONTINUED;
    static struct Pair repeated[3] = REPEATED;
    show(switched, continued, repeated, cleared);
    show((union Number[3])SWITCHED, (union Number[2])CONTINUED, (struct Pair[3])REPEATED,
         (struct Mixed[2])CLEARED);

    /* The range's value is computed although its first element is replaced. */
    struct Pair pairs[4] = {[0 ... 3] = {next(), 5}, [0] = {9}};
    printf("%d %d %d %d\n", pairs[0].a, pairs[0].b, pairs[1].a, pairs[3].a);

    struct Outer outer = {{1, 2}, 3};
    struct {
        struct Outer outer;
    } copy = {.outer = outer, .outer.pair = {7}};
    printf("%d %d\n", copy.outer.pair.a, copy.outer.pair.b);

    static int entries[] = {table[5], table[2999], table[4000]};
    static double real = 0.0 ?: 0.5;
    static const char *text = "first" ?: "second";
    printf("%d %d %d %g %s\n", entries[0], entries[1], entries[2], real, text);
}
