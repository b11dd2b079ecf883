/* The habits of C89 and before. */
// flags: -std=gnu89
extern printf();

static counter;
const limit = 3;
*pointer, table[] = {1, 2, 3};

bump(by)
{
    register doubled = 2 * by;
    auto total = counter += doubled;
    return total;
}

double mean(first, second, weight)
char first;
float second;
register short weight;
{
    return (first + second * weight) / (1 + weight);
}

/* With a prototype, the arguments are not promoted. */
float half(float);
float half(value)
float value;
{
    return value / 2;
}

static char *pick(words, index, unused)
int index;
char *words[];
{
    return words[index];
}

/* Names that later standards took. */
static int invert(bool) int bool;
{
    return !bool;
}

typedef enum { false, true } bool;
struct flags {
    bool restrict, constexpr;
    int alignof;
};
static int nullptr(thread_local)
{
    return thread_local * 2;
}

main()
{
    static char *words[] = {"no", "yes"};
    struct flags flags = {constexpr : true, alignof : 4};
    pointer = table;
    bump(2 * invert(0));
    printf("%d %d %d\n", bump(limit), pointer[2], defined_later(20));
    printf("%.3f %.2f\n", mean(257, 2.5, 3), half(5));
    printf("%s %d\n", pick(words, flags.constexpr, 0), nullptr(flags.alignof * flags.constexpr));
    return 0;
}

defined_later(x)
{
    return x + 1;
}
