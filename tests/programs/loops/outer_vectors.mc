/* Outer loops in lanes, around inner loops that the lanes leave at different times. */
// flags: -fvect-cost-model=unlimited
// threads: 1 3

#define TEST __attribute__((noinline)) static void

TEST escape_times(int n, int limit, int *out)
{
    parallel for (int i = 0; i < n; i++) {
        double cx = -2 + 2.5 * i / n, x = 0, y = 0;
        int time = 0;
        while (time < limit && x * x + y * y <= 4) {
            double next = x * x - y * y + cx;
            y = 2 * x * y + 0.3;
            x = next;
            time++;
        }
        out[i] = time;
    }
}

TEST nearest(int n, int count, const float *centres, int *out)
{
    parallel for (int i = 0; i < n; i++) {
        float best = 1e9f;
        int label = -1;
        for (int k = 0; k < count; k++) {
            float distance = fabsf(centres[k] - i);
            if (distance < best) {
                best = distance;
                label = k;
            }
        }
        out[i] = label;
    }
}

/* Three ways out, to different places, from a loop that not every lane enters. */
TEST three_exits(int n, int limit, const int *absent, int *out)
{
    parallel for (int i = 0; i < n; i++) {
        unsigned x = i;
        int steps = 0;
        if (i % 5) {
            for (;; steps++) {
                if (x == 1)
                    break;
                if (x > 200) {
                    steps = -steps;
                    break;
                }
                if (steps == limit) {
                    steps += 1000;
                    break;
                }
                x = x % 2 ? 3 * x + 1 : x / 2;
            }
        } else if (i < 0) {
            steps = *absent;
        }
        out[i] = steps * 7 + x;
    }
}

TEST triangle(int n, int depth, const int *weights, int *out)
{
    parallel for (int i = 0; i < n; i++) {
        int sum = 0;
        for (int j = 0; j < i % 7; j++)
            for (int k = 0; k < depth; k++)
                sum += weights[i + j] * (k + 1) ^ sum >> 3;
        out[i] = sum;
    }
}

/* Each iteration has its own scratch array. */
TEST private_array(int n, int depth, int *out)
{
    parallel for (int i = 0; i < n; i++) {
        int scratch[8];
        for (int k = 0; k < depth; k++)
            scratch[k] = i * k;
        out[i] = depth ? scratch[i % depth] : 0;
    }
}

static void show(int n, const int *out)
{
    unsigned hash = 0;
    for (int i = 0; i <= n; i++)
        hash = hash * 31 + out[i];
    printf(" %08x", hash);
}

int main(void)
{
    static int out[80], weights[90];
    static const float centres[] = {40, 3.5f, 20, 3.5f, 61};
    for (int i = 0; i < 90; i++)
        weights[i] = i * i % 23;
    for (int n = 1; n < 75; n += 6) {
        escape_times(n, n % 4 * 20, out), show(n, out);
        nearest(n, n % 5, centres, out), show(n, out);
        three_exits(n, n % 9, NULL, out), show(n, out);
        triangle(n, n % 4, weights, out), show(n, out);
        private_array(n, n % 8, out), show(n, out);
        puts("");
    }
}
