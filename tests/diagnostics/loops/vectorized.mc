// flags: -O2 -Rpass=vectorize --target=x86_64
// status: 0

// check: vectorized.mc:7:23: remark: vectorized the loop, 8 iterations at a time [-Rpass=vectorize]
void apart(int n, float *restrict y, const float *restrict x)
{
    for (int i = 0; i < n; i++)
        y[i] += 2 * x[i];
}

// check: remark: vectorized the loop, 8 iterations at a time, after a check at run time
void maybe_overlapping(int n, float *y, const float *x)
{
    for (int i = 0; i < n; i++)
        y[i] += 2 * x[i];
}

// check: remark: vectorized the loop, 2 iterations at a time
void short_distance(int n, double *a)
{
    for (int i = 2; i < n; i++)
        a[i] = a[i - 2] * a[i + 1];
}

// check: remark: vectorized the loop, 16 iterations at a time
void narrow_lanes(int n, uint8_t *restrict out, const uint8_t *in)
{
    for (int i = 0; i < n; i++)
        out[i] = (in[i] + 2 * in[i + 1] + in[i + 2]) / 4;
}

// check: remark: vectorized the loop
double largest_change(int n, const double *a, const double *b)
{
    double largest = 0;
    for (int i = 0; i < n; i++)
        if (fabs(a[i] - b[i]) > largest)
            largest = fabs(a[i] - b[i]);
    return largest;
}

// check: remark: vectorized the loop
struct Image {
    int width;
    uint8_t *bytes;
};

void invert(struct Image *image)
{
    for (int x = 0; x < image->width; x++)
        image->bytes[x] = 255 - image->bytes[x];
}

// check: remark: vectorized the outer loop, 4 iterations at a time, with an inner loop under a mask
void escape(int n, int *times)
{
    for (int i = 0; i < n; i++) {
        double x = 0, y = 0;
        int time = 0;
        for (; time < 100 && x * x + y * y < 4; time++) {
            double next = x * x - y * y + i * 0.01;
            y = 2 * x * y + 0.5;
            x = next;
        }
        times[i] = time;
    }
}

// check: remark: vectorized the loop
int nearest(int n, const float *distances)
{
    int place = 0;
    float least = distances[0];
    for (int i = 1; i < n; i++) {
        if (distances[i] < least) {
            least = distances[i];
            place = i;
        }
    }
    return place;
}

// check: remark: vectorized the loop
int has_negative(int n, const int *a)
{
    int found = 0;
    for (int i = 0; i < n; i++)
        if (a[i] < 0)
            found = 1;
    return found;
}

// check: remark: vectorized the loop, 8 iterations at a time, after a check at run time
void differences(int n, const float *a, float *b)
{
    float last = 0;
    for (int i = 0; i < n; i++) {
        float x = a[i];
        b[i] = (x - last) * (x + last);
        last = x;
    }
}

// check: remark: vectorized the loop, 8 iterations at a time, after a check at run time
void block_of_row(unsigned n, unsigned row, unsigned start, float *a)
{
    for (unsigned j = start; j < start + 32 && j < n; j++)
        a[row * n + j] *= 2;
}

// check: remark: vectorized the outer loop
void times_rows(int n, const double *a, double **b, double *c)
{
    for (int j = 0; j < n; j++) {
        double sum = 0;
        for (int k = 0; k < n; k++)
            sum += a[k] * b[k][j];
        c[j] = sum;
    }
}

// check: remark: vectorized the outer loop
void window_sums(int n, int width, const int *in, int *restrict out)
{
    for (int i = 0; i < n; i++) {
        int sum = 0;
        for (int k = 0; k < width; k++)
            sum += in[i + k];
        out[i] = sum;
    }
}

// check: remark: vectorized the loop, 8 iterations at a time [-Rpass=vectorize]
void promised(int n, float *y, const float *x)
{
    parallel for (int i = 0; i < n; i++)
        y[i] += 2 * x[i];
}
