// flags: -O3 -fno-vectorize -Rpass=idioms|carry|partly|unswitch|exit-values -Rpass-missed=lsr
// status: 0

// check: remark: replaced the loop by memset
// check: remark: replaced the loop by memcpy
void clear_and_copy(int n, long *restrict a, long *restrict b, const long *c)
{
    for (int i = 0; i < n; i++)
        a[i] = 0;
    for (int i = 0; i < n; i++)
        b[i] = c[i];
}

// check: remark: took this value from the iteration before, without loading it
// check: remark: unrolled the loop 4 times
void prefix_sums(int n, double *a)
{
    for (int i = 1; i < n; i++)
        a[i] += a[i - 1];
}

// check: remark: deleted the loop: its results need no iterating
int triple(int n)
{
    int total = 0;
    for (int i = 0; i < n; i++)
        total += 3;
    return total;
}

#define TEN(k) USE(k##0) USE(k##1) USE(k##2) USE(k##3) USE(k##4) USE(k##5) USE(k##6) USE(k##7) USE(k##8) USE(k##9)
#define FIFTY(k) TEN(k##0) TEN(k##1) TEN(k##2) TEN(k##3) TEN(k##4)
#define USE(k) a[i + k] = 1;

// check: remark: counters not changed: they have more than 200 uses
void many_users(int n, volatile int *a)
{
    for (int i = 0; i < n; i++) {
        FIFTY(1) FIFTY(2) FIFTY(3) FIFTY(4) USE(0)
    }
}
