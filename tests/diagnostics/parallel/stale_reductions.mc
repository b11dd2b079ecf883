// Accesses that reach a reduction's original while the loop updates copies.
// flags: -Werror
// status: 0

double v[1000], out[1000];
long total, table[4][64];
struct { double center[2], sum[2]; int size; } clusters[8];
struct { struct { int counts[16]; } old, new; } both;
static long deep(int n);

static double get(int i) { return v[i]; }
static double center(int k, int d) { return clusters[k].center[d]; }
static int old_count(int k) { return both.old.counts[k] + both.old.counts[3]; }
static long cell(int row, int k) { return table[row][k]; }

void other_parts(int n, int row, const int *keys)
{
    // not: warning
    parallel for (int i = 0; i < n; i++) {
        clusters[keys[i]].sum[i & 1] += center(keys[i], i & 1);
        clusters[keys[i]].size++;
        both.new.counts[keys[i]] += old_count(keys[i]);
    }
    parallel for (int i = 0; i < n; i++)
        table[row][keys[i]] += cell(row - 1, i);
    parallel for (int i = 0; i < n; i++)
        table[0][keys[i]] += cell(1, i) + cell(row, i) + cell(1, 0);
    parallel for (int i = 0; i < n; i++) {
        v[i] *= 2;
        out[i] = get(i);
    }
}

void by_callee(int n, const int *start)
{
    // check: :11:35: warning: this access misses the updates that 'parallel for' makes
    // check: note: in 'get', which is called here
    // check: note: move the access to a later loop
    parallel for (int i = 0; i < n; i++) {
        for (int j = start[i]; j < start[i + 1]; j++)
            v[j] *= 2;
        out[i] = get(i);
    }
}

long by_pointer(int n, const int *keys)
{
    long counts[n], sum = 0, *first = counts, *running = &sum;
    parallel for (int i = 0; i < n; i++) {
        counts[keys[i]]++;
        // check: [-Wrace-reduction]
        // next: first[3]
        out[i] = first[3];
    }
    parallel for (int i = 0; i < n; i++) {
        sum += keys[i];
        // check: [-Wrace-reduction]
        // next: *running
        out[i] = *running;
    }
    return sum;
}

void by_recursion(int n)
{
    // check: [-Wrace-reduction]
    // next: : total
    // check: 'deep', which is called here
    // not: warning
    parallel for (int i = 0; i < n; i++)
        total += deep(i);
}

static long deep(int n) { return n ? deep(n - 1) + deep(n / 2) : total; }
