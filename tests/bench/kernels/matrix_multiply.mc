/* The textbook product of dense matrices. */
static void multiply(int n, const double *a, const double *b, double *c)
{
    parallel for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < n; k++)
                sum += a[i * n + k] * b[k * n + j];
            c[i * n + j] = sum;
        }
}

int main(int argc, char **argv)
{
    int n = argc > 1 ? atoi(argv[1]) : 500;
    double *a = malloc(sizeof *a * n * n), *b = malloc(sizeof *b * n * n);
    double *c = malloc(sizeof *c * n * n);
    for (int i = 0; i < n * n; i++) {
        a[i] = i % 7 - 3;
        b[i] = i % 5 * 0.25;
    }
    double trace = 0;
    for (int round = 0; round < 4; round++) {
        multiply(n, a, b, c);
        for (int i = 0; i < n; i++)
            trace += c[i * n + i];
        a[round] += 1;
    }
    printf("%.2f\n", trace);
}
