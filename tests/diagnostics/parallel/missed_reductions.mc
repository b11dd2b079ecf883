// Arrays whose updates may collide, and that are no reductions all the same.
// flags: -Rpass-missed=outline
// status: 0

int counts[64];

void f(int n, const int *keys, double weight)
{
    // not: remark
    parallel for (int i = 0; i < 64; i++) {
        counts[i] += n;
        counts[i] *= 2;
    }
    // check: :16:13: remark: iterations may update the same element of 'counts', but it is no reduction: its value is used
    parallel for (int i = 0; i < n; i++)
        if (counts[keys[i]] < 9)
            counts[keys[i]]++;
    // check: no reduction: the result is truncated each time
    parallel for (int i = 0; i < n; i++)
        counts[keys[i]] += weight;
}
