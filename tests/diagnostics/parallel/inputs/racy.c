// OpenMP loops that lack a clause, or whose iterations provably conflict.

int a[1000], b[100][100], global_sum;

int missing_clauses(int n)
{
    int i, j, temporary, sum = 0, most = 0, count = 0, last = 0;
#pragma omp parallel for
    for (i = 0; i < n; i++) {
        temporary = a[i] + i; // race
        a[i] = temporary * temporary;
    }
#pragma omp parallel for
    for (i = 0; i < 100; i++)
        for (j = 0; j < 100; j++) // race
            b[i][j] = i;
#pragma omp parallel for
    for (i = 0; i < n; i++)
        sum += a[i]; // race
#pragma omp parallel for schedule(dynamic)
    for (i = 0; i < n; i++)
        if (a[i] > most)
            most = a[i]; // race
#pragma omp parallel
    {
#pragma omp for
        for (i = 0; i < n; i++)
            if (a[i] % 2 == 0)
                count++; // race
    }
#pragma omp parallel for
    for (i = 0; i < n; i++)
        last = i; // race
#pragma omp parallel for
    for (i = 0; i < n; i++) {
        static int calls;
        a[i] = calls++; // race
    }
    return sum + most + count + last;
}

void orphaned(int n, int *p)
{
#pragma omp for
    for (int i = 0; i < n; i++)
        global_sum += p[i]; // race
#pragma omp for
    for (int i = 1; i < n; i++)
        p[i] = p[i - 1]; // race
}

void dependences(int n, int *p)
{
    int i, j, local[500];
#pragma omp parallel for
    for (i = 0; i < 999; i++)
        a[i] = a[i + 1] + 1; // race
#pragma omp parallel for private(j) schedule(guided)
    for (i = 0; i < 99; i++)
        for (j = 0; j < 100; j++)
            b[i][j] += b[i + 1][j]; // race
#pragma omp parallel for schedule(static, 4)
    for (i = 0; i < n; i++)
        *p += i; // race
#pragma omp parallel
#pragma omp for nowait
    for (i = 1; i < 500; i++)
        local[i] = local[i - 1] + 1; // race
#pragma omp parallel for
    for (i = 0; i < n; i++)
        a[7] = i; // race
#pragma omp parallel for collapse(2)
    for (i = 0; i < 100; i++)
        for (j = 1; j < 100; j++)
            b[i][j] = b[i][j - 1]; // race
#pragma omp parallel for collapse(2)
    for (i = 0; i < n; i++)
        for (j = 0; j < n; j++)
            p[i] += j; // race
#pragma omp parallel for simd
    for (i = 0; i < n; i++)
        p[i + 1] = p[i] * 2; // race
#pragma omp simd
    for (i = 0; i < n; i++)
        p[i + 1] = p[i] * 2; // race
#pragma omp parallel for schedule(dynamic, 1)
    for (i = 0; i < n; i++)
        p[i / 2] += i; // race
#pragma omp simd
    for (unsigned k = 0; k < n; k++)
        p[k + 1] = p[k] * 2; // race
    *p = local[499];
}
