// What jumps do to variable-length arrays, to memory from alloca, and to labels that never run.
#include <alloca.h>
#include <stdio.h>
#include <string.h>

__attribute__((noinline)) static void fill(char *bytes, int value, int size)
{
    memset(bytes, value, size);
}

static int alloca_outlives_array(int size)
{
    char *kept;
    {
        char first[size];
        fill(first, 1, size);
        kept = alloca(size);
        fill(kept, 7, size);
    }
    char second[4 * size];
    fill(second, 9, 4 * size);
    return kept[3];
}

static void report(int *value)
{
    printf("cleanup %d\n", *value);
}

/* Each jump frees just the arrays after its label: the stack does not grow, and `kept` survives. */
static int backward_jumps(int size)
{
    int round = 0;
    char *first_place = 0;
    char kept[size];
    fill(kept, 5, size);
outer:;
    char first[size];
    int guard __attribute__((cleanup(report))) = round;
    first_place = first_place ?: first;
    fill(first, round, size);
inner:;
    char second[size], third[size];
    fill(second, 2, size);
    fill(third, 3, size);
    if (++round < 6) {
        if (round % 2)
            goto inner;
        goto outer;
    }
    return (first == first_place) * 100 + kept[size - 1] * 10 + first[0];
}

static int label_that_never_runs(int use_it)
{
    void *targets[] = {&&done, &&skipped};
    use_it += 0 ? ({
        skipped:
            1;
    })
                : 0;
    goto *targets[use_it];
done:
    return 1;
}

int main(void)
{
    printf("%d\n", alloca_outlives_array(64));
    printf("%d\n", backward_jumps(100));
    printf("%d\n", label_that_never_runs(0));
}
