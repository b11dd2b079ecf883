// An array's elements are reductions however the arithmetic on its name is spelled.
// threads: 1 2 7

typedef struct Bin {
    long count;
    long parts[4];
} Bin;

enum { COUNT = 3000000 };

static void show(const long *values, int count)
{
    for (int i = 0; i < count; i++)
        printf("%ld%c", values[i], i + 1 < count ? ' ' : '\n');
}

int main(void)
{
    int width = 4;
    long sums[8] = {0}, mirrored[8] = {0}, signs[3] = {0}, tail[8] = {0}, largest[8] = {0};
    long rows[3][width];
    Bin bins[3] = {0};
    memset(rows, 0, sizeof rows);

    parallel for (int i = 0; i < COUNT; i++) {
        unsigned a = i % 2, b = i % 3;
        *(sums + a + b) += i;
        *(mirrored + 7 - b) = *(mirrored + 7 - b) + 1;
        (signs + 1)[(int)b - 1]++;
        (&tail[4])[b] ^= i;
        if (i > *(a + largest + b))
            *(a + largest + b) = i;
        *(*(rows + a + 1) + b + 1) += 2;
        (bins + 2 - a)->count++;
        *((bins + a + 1)->parts + a + b) += 3;
    }

    show(sums, 8);
    show(mirrored, 8);
    show(signs, 3);
    show(tail, 8);
    show(largest, 8);
    for (int i = 0; i < 3; i++) {
        show(rows[i], width);
        show(&bins[i].count, 1);
        show(bins[i].parts, 4);
    }
}
