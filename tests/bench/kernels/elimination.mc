/* Gaussian elimination without pivoting, on rows that are allocated one by one. */
static void eliminate(int n, double **rows)
{
    for (int k = 0; k < n; k++) {
        parallel for (int i = k + 1; i < n; i++) {
            double factor = rows[i][k] / rows[k][k];
            for (int j = k + 1; j < n; j++)
                rows[i][j] -= factor * rows[k][j];
        }
    }
}

int main(int argc, char **argv)
{
    int n = argc > 1 ? atoi(argv[1]) : 300;
    double **rows = malloc(sizeof *rows * n), logarithm = 0;
    for (int i = 0; i < n; i++)
        rows[i] = malloc(sizeof **rows * n);
    for (int round = 0; round < 100; round++) {
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
                rows[i][j] = i == j ? n + round : (i * 3 + j) % 8 * 0.125;
        eliminate(n, rows);
        for (int i = 0; i < n; i++)
            logarithm += log(rows[i][i]);
    }
    printf("%.3f\n", logarithm);
}
