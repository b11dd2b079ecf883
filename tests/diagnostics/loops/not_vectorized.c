// flags: -O2 -Rpass-missed=vectorize
// status: 0
void report(int);

// check: loop not vectorized: this access depends on a recent iteration's
void recurrence(int n, float *a)
{
    for (int i = 1; i < n; i++)
        a[i] = a[i - 1] * 2;
}

// check: loop not vectorized: it calls a function
void calls(int n)
{
    for (int i = 0; i < n; i++)
        report(i);
}

// check: loop not vectorized: it can be left in the middle of an iteration
int search(int n, const int *a)
{
    for (int i = 0; i < n; i++)
        if (!a[i])
            return i;
    return -1;
}

// check: loop not vectorized: its number of iterations is not known in advance
void until_zero(int *a)
{
    for (; *a; a++)
        *a = 1;
}

// check: loop not vectorized: each iteration needs a value from the one before
unsigned hash(int n, const unsigned *a)
{
    unsigned hash = 0;
    for (int i = 0; i < n; i++)
        hash = hash * 31 + a[i];
    return hash;
}

// check: loop not vectorized: it would reorder a floating-point reduction
float product(int n, const float *a)
{
    float product = 1;
    for (int i = 0; i < n; i++)
        product *= a[i];
    return product;
}

// check: loop not vectorized: this access may depend on another iteration's
void histogram(int n, const int *keys, int *counts)
{
    for (int i = 0; i < n; i++)
        counts[keys[i]]++;
}

// check: loop not vectorized: vectors would not be faster
void scatter(int n, const int *keys, double *out)
{
    for (int i = 0; i < n; i++)
        out[keys[i]] = 1;
}

void hidden(int *a, int n)
{
    // check: loop not vectorized: it holds an 'asm' statement
    for (int i = 0; i < n; i++)
        __asm__("" : "+r"(a[i]));
}
