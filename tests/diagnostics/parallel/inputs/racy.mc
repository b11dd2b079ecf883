// Loops whose iterations provably conflict.

double global[1000], grid[100][100], *heap;
int size;

struct table {
    int count;
    float *cells;
};

static int twice(int x)
{
    return 2 * x;
}

int outside(int x);

void one_dimension(int n, int *a, const int *b)
{
    parallel for (int i = 1; i < n; i++)
        a[i] = a[i - 1] + 1; // race
    parallel for (int i = 0; i < n; i++)
        a[i] = a[i + 1] + b[i]; // race
    parallel for (int i = n; i > 0; i--)
        a[i] = twice(a[i - 1]); // race
    parallel for (size_t i = 1; i < n; i++)
        a[i] = outside(a[i - 1]); // race
    parallel for (long i = 0; i < n; i += 2)
        a[i + 4] = a[i]; // race
    parallel for (int i = 0; i < n; i++)
        a[2 * i + 1] = a[i] + 1; // race
    parallel for (int i = 0; i < n; i++) {
        a[i] = b[i]; // race
        a[i + 1] = 0;
    }
    parallel for (int i = 0; i < n; i++) {
        int next = i + 1, *from = a + next;
        a[i] = *from; // race
    }
    parallel for (int i = 8; i < n; i++)
        a[i] = a[i - 8]; // race
    parallel for (int i = 0; i < 11; i++)
        a[i] = a[i + 10]; // race
    parallel for (int i = 0; i < 100; i++)
        a[i] = a[99 - i]; // race
    parallel for (int i = 0; i < n; i++)
        a[i] += a[0]; // race
    parallel for (int *p = a + 1; p < a + n; p++)
        *p += p[-1]; // race
}

void one_place(int n, double *sum, const double *x, struct table *table, int k)
{
    parallel for (int i = 0; i < n; i++)
        *sum += x[i]; // race
    parallel for (int i = 0; i < n; i++)
        sum[k] = x[i]; // race
    parallel for (int i = 0; i < n; i++)
        table->count++; // race
    parallel for (int i = 0; i < n; i++)
        for (int j = 0; j < k; j++)
            sum[j] += x[i * k + j]; // race
}

double through_pointers(int n, struct table *table)
{
    double total = 0, *p = &total, scratch[8];
    parallel for (int i = 0; i < n; i++)
        *p += i; // race
    parallel for (int i = 0; i < n; i++) {
        scratch[0] = i; // race
        global[i] = scratch[0] * scratch[1];
    }
    parallel for (int i = 1; i < size; i++)
        heap[i] = heap[i - 1] * 2; // race
    parallel for (int i = 1; i < table->count; i++)
        table->cells[i] += table->cells[i - 1]; // race
    return total;
}

void nests(int n, int m, double a[n][m], double *flat)
{
    parallel for (int i = 1; i < 100; i++)
        for (int j = 0; j < 100; j++)
            grid[i][j] = grid[i - 1][j]; // race
    parallel for (int i = 1; i < n; i++)
        for (int j = 1; j < m; j++)
            a[i][j] = a[i - 1][j - 1]; // race
    parallel for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < m - 1; j++)
            flat[i * m + j] = (flat[(i - 1) * m + j] + flat[(i + 1) * m + j]) / 2; // race
    for (int i = 0; i < n; i++)
        parallel for (int j = 1; j < m; j++)
            a[i][j] = a[i][j - 1]; // race
    parallel for (int i = 0; i < 100; i++)
        for (int j = 0; j < 100; j++)
            grid[i][j] = grid[j][i]; // race
    parallel for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            flat[i + j] = i; // race
}

static unsigned next_random(void)
{
    static unsigned state;
    return state = state * 1103515245 + 12345; // race
}

static int cell(int row, int column, int width)
{
    return row * width + column;
}

void through_calls(int n, double *a)
{
    parallel for (int i = 0; i < n; i++)
        a[i] = next_random();
    parallel for (int i = 1; i < n; i++)
        for (int j = 0; j < n; j++)
            a[cell(i, j, n)] = a[cell(i - 1, j, n)]; // race
}

void whole_objects(int n, struct table *tables, int *a)
{
    char buffer[64];
    parallel for (int i = 1; i < n; i++)
        tables[i] = tables[i - 1]; // race
    parallel for (int i = 0; i < n; i++) {
        memset(buffer, 0, sizeof buffer); // race
        a[i] = outside(buffer[a[i]]);
    }
}

void unsigned_and_traced(unsigned n, int *a)
{
    parallel for (unsigned i = 1; i < n; i++)
        a[i] = a[i - 1]; // race
    parallel for (unsigned i = 0; i < n; i++)
        a[i] += a[i + 1]; // race
    parallel for (long i = 1; i < n; i++) {
        assert(a[i] > 0);
        a[i] += a[i - 1]; // race
    }
    parallel for (long i = 1; i < n; i++) {
        printf("before %ld\n", i);
        a[i] += a[i - 1]; // race
        puts("after");
    }
}

void under_conditions(int n, int m, int *a, const int *b, int *total)
{
    parallel for (int i = 0; i < n; i++)
        if (i > 0)
            a[i] = a[i - 1]; // race, irregular
    parallel for (int i = 0; i < n; i++)
        if (i + 1 < n)
            a[i] = a[i + 1]; // race, irregular
    parallel for (int i = 0; i < n; i++) {
        if (i == 0 || i == n - 1)
            continue;
        a[i] = a[i - 1] + a[i + 1]; // race, irregular
    }
    parallel for (unsigned i = 0; i < n; i++)
        if (i % 4 == 0)
            total[0] += b[i]; // race, irregular
    parallel for (int i = 0; i < n; i++)
        a[i] += i ? a[i - 1] : 0; // race, irregular
    parallel for (int i = 0; i < n; i++)
        a[i] = a[i < n - 1 ? i + 1 : i]; // race
    parallel for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            if (i > 0 && j + 1 < m)
                a[i * m + j] = a[(i - 1) * m + j + 1]; // race, irregular
    parallel for (int i = 0; i < n; i++)
        switch (i % 3) {
        case 0: a[i] = 0; break;
        case 1: a[i] = 1; break; // race, irregular
        default: a[i] = a[i - 1];
        }
    parallel for (int i = 0; i < n; i++) {
        if (i < 2) {
            for (int j = 0; j < m; j++)
                a[i] += b[j];
            *total = i; // race, irregular
        }
    }
}

void not_linear(int n, int *a, unsigned char *bits, const int *index)
{
    parallel for (int i = 0; i < n; i++)
        a[i / 2] += i; // race, irregular
    parallel for (size_t i = 0; i < n; i++)
        bits[i >> 3] |= 1 << (i & 7); // race, irregular
    parallel for (int i = 0; i < 11; i++)
        a[i % 10]++; // race, irregular
    parallel for (int i = 0; i < n; i++)
        a[i] = a[i ^ 1]; // race, irregular
    parallel for (int i = 0; i < n; i++)
        a[i] = a[(i + 1) % n]; // race
    parallel for (int i = 0; i < n; i++)
        a[i * i] = a[i]; // race, irregular
    parallel for (int i = 1; i < n; i++)
        a[index[i]] = a[index[i - 1]]; // race, irregular
}

void rows_by_pointer(int n, int **m, struct table *tables)
{
    parallel for (int i = 1; i < n; i++)
        for (int j = 0; j < n; j++)
            m[i][j] = m[i - 1][j]; // race, irregular
    parallel for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            m[i][j] = m[j][i]; // race, irregular
    parallel for (int k = 0; k < n; k++)
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
                m[i][j] += k; // race, irregular
    parallel for (int i = 1; i < n; i++)
        tables[i].cells[0] = tables[i - 1].cells[0]; // race, irregular
}

void narrow_counters(short n, int *a)
{
    parallel for (short i = 1; i < n; i++)
        a[i] = a[i - 1]; // race
    parallel for (short i = 0; i < n; i++)
        a[i] += a[i + 1]; // race
    parallel for (unsigned char i = 0; i < 200; i++)
        a[i] = a[i + 150]; // race
    parallel for (unsigned i = 0; i < 1000; i++)
        a[i] = a[i + 999]; // race
    parallel for (int i = 0; i < n; i++)
        for (char j = 0; j != n; j++)
            a[j] += i; // race, irregular
}

void sieve(char *is_composite, int n)
{
    parallel for (int i = 2; i <= n / 2; i++)
        for (int j = 2 * i; j <= n; j += i)
            is_composite[j] = 1; // race, irregular
}
