// flags: -O2 -Rpass=collapse|interchange|tile|jam -Rpass-missed=interchange
// status: 0

// check: remark: interchanged the loops, for shorter strides
void by_columns(int n, double *a)
{
    for (int j = 0; j < n; j++)
        for (int i = 0; i < n; i++)
            a[i * n + j] *= 2;
}

// check: remark: loops not interchanged: the order of their iterations may matter
void skewed(double a[100][100])
{
    for (int j = 0; j < 99; j++)
        for (int i = 1; i < 100; i++)
            a[i][j] = a[i - 1][j + 1];
}

// check: remark: tiled the loops, in strips of 32 iterations
// check: remark: jammed 4 iterations into one run of the inner loops
void multiply(int n, const double *a, const double *b, double *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
                c[i * n + j] += a[i * n + k] * b[k * n + j];
}

// check: remark: collapsed the nest into one loop
void darken(int n, unsigned char *pixels)
{
    for (int x = 0; x < n; x++)
        for (int c = 0; c < 3; c++)
            pixels[3 * x + c] /= 2;
}
