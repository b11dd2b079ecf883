// Elements with different constant subscripts are separate reductions.
// threads: 1 2 7

enum { N = 200000, LOW = 0, HIGH = 1 };

static int value_at(int i)
{
    return i % 1009 * 7919 % 10007 - 300 + i / 1000;
}

int main(void)
{
    int range[2] = {INT_MAX, INT_MIN};
    long totals[4] = {1, 2, 3, 4}, rows[2][3] = {0};
    struct {
        int x, y;
    } box[2] = {0};
    parallel for (int i = 0; i < N; i++) {
        int value = value_at(i);
        if (value < range[LOW]) {
            range[LOW] = value;
            ;
        }
        if (value > range[HIGH])
            range[HIGH] = value;
        *totals += value * totals[3];
        totals[1] ^= value;
        totals[0]++;
        rows[0][i % 3] += value;
        rows[1][i % 3] |= value & i;
        box[0].x = value < box[0].x ? value : box[0].x;
        box[1].x = value > box[1].x ? value : box[1].x;
    }
    printf("%d %d %d %d\n", range[LOW], range[HIGH], box[0].x, box[1].x);
    printf("%ld %ld %ld %ld %ld\n", totals[0], totals[1], totals[2], rows[0][2], rows[1][1]);

    /* An element that each iteration overwrites does not hide the reduction next to it. */
    long pairs[2][64] = {0};
    parallel for (int i = 0; i < 64; i++) {
        pairs[0][i] = i;
        pairs[1][0] += i;
    }
    printf("%ld %ld\n", pairs[0][63], pairs[1][0]);
}
