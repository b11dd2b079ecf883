// A write of a shared scalar that is no reduction shows the write, the conflict and the way out.

struct totals {
    int count, last;
};

int f(int n, int *a)
{
    int temporary, sum = 0, mixed = 1, truncated = 0, j, *cursor = a, where = 0, most = 0;
    struct totals totals = {0};
    // check: error: the iterations of 'parallel for' race to write 'temporary'
    // next: temporary = a[i];
    // check: note: another iteration may use it here at the same time
    // next: a[i] = temporary + 1;
    // check: note: declare 'temporary' inside the loop
    parallel for (int i = 0; i < n; i++) {
        temporary = a[i];
        a[i] = temporary + 1;
    }
    // check: race to write 'sum'
    // check: note: 'sum' is no reduction, because its value is used here
    // next: a[i] = sum;
    parallel for (int i = 0; i < n; i++) {
        sum += a[i];
        a[i] = sum;
    }
    // check: race to write 'mixed'
    // check: it gets another kind of update here
    parallel for (int i = 0; i < n; i++) {
        mixed += i;
        mixed *= 2;
    }
    // check: race to write 'truncated'
    // check: note: this is no reduction: the result is truncated each time
    parallel for (int i = 0; i < n; i++)
        truncated += 0.5 * a[i];
    // check: race to write 'j'
    parallel for (int i = 0; i < n; i++)
        for (j = 0; j < i; j++)
            a[i]++;
    // check: race to write 'sum'
    // next: a[sum++] = i;
    parallel for (int i = 0; i < n; i++)
        a[sum++] = i;
    // check: race to write 'sum'
    // next: sum = a[i] - sum;
    parallel for (int i = 0; i < n; i++)
        sum = a[i] - sum;
    // check: race to write 'cursor'
    parallel for (int i = 0; i < n; i++)
        cursor++;
    // not: totals.count'
    // check: race to write 'totals.last'
    parallel for (int i = 0; i < n; i++) {
        totals.count++;
        totals.last = i;
    }
    // check: race to write 'most'
    // check: race to write 'where'
    parallel for (int i = 0; i < n; i++) {
        if (a[i] > most) {
            most = a[i];
            where = i;
        }
    }
    // check: race to write 'calls'
    parallel for (int i = 0; i < n; i++) {
        static int calls;
        calls = i;
    }
    return sum + mixed + truncated + where + totals.last;
}
