// flags: -O2 -std=gnu17 -w -Rpass=inline -Rpass-missed=inline
// status: 0
int positive(const int *x)
{
    return x && *x > 0;
}

int apply(int (*test)(const int *), const int *x)
{
    return test(x) + 1;
}

// Inlining makes the call of `test` direct.
// check: 'apply' inlined into 'caller'
// check: 'positive' inlined into 'caller'
int caller(const int *x)
{
    return apply(positive, x);
}

long wide();

// check: 'wide' not inlined: the arguments do not match its definition
long mismatch(void)
{
    return wide(1);
}

long wide(long x, long y)
{
    return x + y;
}
