/* k-means on points in the plane. */
enum { CENTRES = 32 };

static void assign(int n, const float *x, const float *y, const float *centre_x,
                   const float *centre_y, int *labels)
{
    parallel for (int i = 0; i < n; i++) {
        float nearest = INFINITY;
        int label = 0;
        for (int k = 0; k < CENTRES; k++) {
            float dx = x[i] - centre_x[k], dy = y[i] - centre_y[k];
            float square = dx * dx + dy * dy;
            if (square < nearest) {
                nearest = square;
                label = k;
            }
        }
        labels[i] = label;
    }
}

int main(int argc, char **argv)
{
    int n = argc > 1 ? atoi(argv[1]) : 50000;
    float *x = malloc(sizeof *x * n), *y = malloc(sizeof *y * n);
    float centre_x[CENTRES], centre_y[CENTRES];
    int *labels = malloc(sizeof *labels * n);
    for (int i = 0; i < n; i++) {
        x[i] = i % CENTRES % 8 * 100 + i * 7 % 41;
        y[i] = i % CENTRES / 8 * 100 + i * 13 % 37;
    }
    for (int k = 0; k < CENTRES; k++) {
        centre_x[k] = x[k];
        centre_y[k] = y[k];
    }
    for (int round = 0; round < 200; round++) {
        assign(n, x, y, centre_x, centre_y, labels);
        double sum_x[CENTRES] = {0}, sum_y[CENTRES] = {0}, members[CENTRES] = {0};
        for (int i = 0; i < n; i++) {
            sum_x[labels[i]] += x[i];
            sum_y[labels[i]] += y[i];
            members[labels[i]]++;
        }
        for (int k = 0; k < CENTRES; k++) {
            centre_x[k] = sum_x[k] / members[k];
            centre_y[k] = sum_y[k] / members[k];
        }
    }
    printf("%.2f %.2f\n", centre_x[5], centre_y[CENTRES - 1]);
}
