// What is found to be a reduction, and what an outlined body captures.
// flags: -O2 -Rpass=outline
// status: 0

enum { N = 64 };
double product[N * N], table[N][N], bins[N];

// Subscripts that cannot collide need no copies of the array.
// not: each element of
void apart(int n, const double *x)
{
    double varying[n * n];
    parallel for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++) {
            int cell = i * N + j;
            product[cell] += x[j];
            table[j][i] *= 2;
        }
    parallel for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            varying[i * n + j] += x[j];
    parallel for (int i = 0; i < N; i += 2) {
        bins[i] += 1;
        bins[i + 1] += varying[i];
    }
    parallel for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < n - 1; j++)
            varying[n * i + j] += x[j];
    parallel for (int i = 0; i < N / 4; i++)
        for (int j = 3; j >= 0; j--)
            product[n + 4 * i - j] += x[j];
}

// check: remark: found a reduction: 'sum' is a sum [-Rpass=outline]
// check: found a reduction: each element of 'bins' is a maximum
double together(int n, const int *x)
{
    double sum = 0;
    parallel for (int i = 0; i < n; i++) {
        sum += x[i];
        bins[x[i]] = fmax(bins[x[i]], i);
    }
    return sum;
}

// The constant does not travel, and the two allocations are known to be apart.
// check: outlined a parallel loop of 'captures'; it captures 1 value and 2 pointers (2 known not to alias)
float *captures(int n, float factor)
{
    int constant = 3;
    float *from = calloc(n, sizeof *from), *to = malloc(n * sizeof *to);
    parallel for (int i = 0; i < n; i++)
        to[i] = from[i] * factor + constant;
    return to;
}

// Nor does an argument that is constant at every call, or what follows from it.
// check: of 'scale'; it captures 0 values and 1 pointer
static void scale(int side, double *cells)
{
    int area = side * side;
    parallel for (int i = 0; i < area; i++)
        cells[i] /= area;
}

void scale_both(double *first, double *second)
{
    scale(N, first);
    scale(N, second);
}
