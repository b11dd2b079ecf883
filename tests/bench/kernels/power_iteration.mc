/* The largest eigenvalue of a dense matrix, by products with a vector and with its transpose. */
static void times(int n, const float *matrix, const float *x, float *y)
{
    parallel for (int i = 0; i < n; i++) {
        float sum = 0;
        for (int j = 0; j < n; j++)
            sum += matrix[i * n + j] * x[j];
        y[i] = sum;
    }
}

static void transposed_times(int n, const float *matrix, const float *x, float *y)
{
    parallel for (int j = 0; j < n; j++) {
        float sum = 0;
        for (int i = 0; i < n; i++)
            sum += matrix[i * n + j] * x[i];
        y[j] = sum;
    }
}

static float normalize(int n, float *x)
{
    float squares = 0;
    for (int i = 0; i < n; i++)
        squares += x[i] * x[i];
    float length = sqrtf(squares);
    for (int i = 0; i < n; i++)
        x[i] /= length;
    return length;
}

int main(int argc, char **argv)
{
    int n = argc > 1 ? atoi(argv[1]) : 600;
    float *matrix = malloc(sizeof *matrix * n * n);
    float *x = malloc(sizeof *x * n), *y = malloc(sizeof *y * n), value = 0;
    for (int i = 0; i < n; i++) {
        x[i] = 1;
        for (int j = 0; j < n; j++)
            matrix[i * n + j] = 1.0f / (1 + i + 2 * j);
    }
    for (int round = 0; round < 500; round++) {
        times(n, matrix, x, y);
        transposed_times(n, matrix, y, x);
        value = normalize(n, x);
    }
    printf("%.3f\n", value);
}
