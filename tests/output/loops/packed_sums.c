// flags: -O2 -S -o - --target=x86_64

// check: differences:
// check: psadbw
int differences(int n, const unsigned char *a, const unsigned char *b)
{
    int sum = 0;
    for (int i = 0; i < n; i++)
        sum += __builtin_abs(a[i] - b[i]);
    return sum;
}

// check: products:
// check: pmaddwd
int products(int n, const short *a, const short *b)
{
    int sum = 0;
    for (int i = 0; i < n; i++)
        sum += a[i] * b[i];
    return sum;
}
