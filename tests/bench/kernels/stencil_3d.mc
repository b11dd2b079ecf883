/* A wave in a box: seven points and two time levels. */
static int cell(int n, int x, int y, int z)
{
    return (z * n + y) * n + x;
}

static void step(int n, const float *now, float *before, const float *speed)
{
    parallel for (int z = 1; z < n - 1; z++)
        for (int y = 1; y < n - 1; y++)
            for (int x = 1; x < n - 1; x++) {
                float around = now[cell(n, x - 1, y, z)] + now[cell(n, x + 1, y, z)] +
                               now[cell(n, x, y - 1, z)] + now[cell(n, x, y + 1, z)] +
                               now[cell(n, x, y, z - 1)] + now[cell(n, x, y, z + 1)];
                int at = cell(n, x, y, z);
                before[at] = 2 * now[at] - before[at] + speed[at] * (around - 6 * now[at]);
            }
}

int main(int argc, char **argv)
{
    int n = argc > 1 ? atoi(argv[1]) : 70, count = n * n * n;
    float *now = malloc(sizeof *now * count), *before = malloc(sizeof *before * count);
    float *speed = malloc(sizeof *speed * count);
    for (int at = 0; at < count; at++) {
        now[at] = before[at] = 1 + at % 11 * 0.01f;
        speed[at] = 0.1f + at % 3 * 0.02f;
    }
    for (int round = 0; round < 1000; round++) {
        step(n, now, before, speed);
        float *other = now;
        now = before;
        before = other;
    }
    double sum = 0;
    for (int at = 0; at < count; at++)
        sum += now[at];
    printf("%.3f\n", sum / count);
}
