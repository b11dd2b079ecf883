/* Solves a sparse system in compressed rows by conjugate gradients. */
typedef struct Sparse {
    int rows, *starts, *columns;
    double *values;
} Sparse;

static void times(const Sparse *matrix, const double *x, double *y)
{
    parallel for (int i = 0; i < matrix->rows; i++) {
        double sum = 0;
        for (int k = matrix->starts[i]; k < matrix->starts[i + 1]; k++)
            sum += matrix->values[k] * x[matrix->columns[k]];
        y[i] = sum;
    }
}

static double dot(int n, const double *x, const double *y)
{
    double sum = 0;
    parallel for (int i = 0; i < n; i++) // omp: reduction(+:sum)
        sum += x[i] * y[i];
    return sum;
}

static void combine(int n, double *result, const double *x, double factor, const double *y)
{
    parallel for (int i = 0; i < n; i++)
        result[i] = x[i] + factor * y[i];
}

static Sparse laplacian(int side)
{
    int n = side * side, count = 0, offsets[] = {-side, -1, 0, 1, side};
    Sparse matrix = {n, malloc(sizeof(int) * (n + 1)), malloc(sizeof(int) * 5 * n),
                     malloc(sizeof(double) * 5 * n)};
    for (int i = 0; i < n; i++) {
        matrix.starts[i] = count;
        for (int k = 0; k < 5; k++) {
            if (i + offsets[k] < 0 || i + offsets[k] >= n)
                continue;
            matrix.columns[count] = i + offsets[k];
            matrix.values[count++] = offsets[k] ? -1 : 4.0001;
        }
    }
    matrix.starts[n] = count;
    return matrix;
}

int main(int argc, char **argv)
{
    Sparse matrix = laplacian(argc > 1 ? atoi(argv[1]) : 120);
    int n = matrix.rows;
    double *x = malloc(sizeof *x * n), *residual = malloc(sizeof *x * n);
    double *direction = malloc(sizeof *x * n), *image = malloc(sizeof *x * n);
    for (int round = 0; round < 6; round++) {
        for (int i = 0; i < n; i++) {
            x[i] = 0;
            residual[i] = direction[i] = (i + round) % 3;
        }
        double error = dot(n, residual, residual);
        for (int step = 0; step < 400; step++) {
            times(&matrix, direction, image);
            double length = error / dot(n, direction, image), before = error;
            combine(n, x, x, length, direction);
            combine(n, residual, residual, -length, image);
            error = dot(n, residual, residual);
            combine(n, direction, residual, error / before, direction);
        }
        printf("%.4g\n", x[n / 2]);
    }
}
