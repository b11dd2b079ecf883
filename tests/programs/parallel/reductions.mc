// Inferred reductions: every spelling, many types, members and arrays.
// threads: 1 2 7

enum { N = 30000 };

static long global_total = 5;
static unsigned short global_table[3][5];

static int value_at(int i)
{
    return i * 7919 % 10007 - 5000;
}

static void sums_and_bits(int n)
{
    int sum = 1, difference = 2, chain = 3, counted = 4, balanced = 0;
    unsigned product = 3, mask = -1, bits = 0, parity = 6;
    signed char narrow = 100;
    bool any = false, all = true, odd = false;
    __int128 huge = 1;
    double halves = 0.25, powers = 1, zero = -0.0;
    long double wide = 0;
    _Complex double point = 1;
    parallel for (int i = 0; i < n; i++) {
        sum += value_at(i);
        difference = difference - i;
        chain = i + chain - 7 + (i & 3);
        counted++, --counted, counted++;
        // Threads' parts of this overflow, but the serial sum never does.
        balanced += i < n / 2 ? (i ? 140000 : -2100000000) : 140000 - i % 2;
        product = (2 * i + 1) * product;
        mask &= ~(1u << i % 20);
        bits = bits | 1u << i % 9;
        parity ^= value_at(i);
        narrow = (signed char)(narrow + i);
        any |= value_at(i) == 17;
        all &= i < n;
        odd ^= i % 3 == 0 || i == 1;
        huge += (__int128)i << 64;
        (void)(halves -= 0.5);
        i % 3000 == 0 ? (void)(powers *= 2) : (void)0;
        zero += -0.0;
        wide += i;
        point += __builtin_complex(1.0, 2.0);
        global_total += i;
    }
    printf("%d %d %d %d %d | %u %x %x %x %d | %d %d %d %ld | %g %g %g %.0Lf %g %g | %ld\n", sum, difference, chain, counted, balanced,
           product, mask, bits, parity, narrow, any, all, odd, (long)(huge >> 64), halves, powers, zero, wide, __real__ point, __imag__ point, global_total);
}

static void extremes(int n)
{
    int most = INT_MIN, least = 0, chosen = -9999, untouched = 1 << 20, even_most = -1;
    unsigned char byte = 9;
    size_t longest = 0;
    double high = NAN, low = 1e9, stuck = NAN;
    float narrow = 0;
    parallel for (int i = 0; i < n; i++) {
        int value = value_at(i);
        if (value > most)
            most = value;
        if (least > value_at(i)) {
            least = value_at(i);
        }
        chosen = chosen >= value ? chosen : value;
        untouched = value > untouched ? value : untouched;
        if (value % 2 == 0 && value > even_most)
            even_most = value;
        if (i % 200 > byte)
            byte = (unsigned char)(i % 200);
        if (longest < strlen("abcdefg" + i % 7))
            longest = strlen("abcdefg" + i % 7);
        high = fmax(high, i % 5 ? value * 0.5 : NAN);
        low = fmin(value * 0.25, low);
        if (value > stuck)
            stuck = value;
        narrow = fmaxf(narrow, value);
    }
    printf("%d %d %d %d %d %d %zu | %g %g %d %g\n", most, least, chosen, untouched, even_most, byte, longest, high, low, isnan(stuck) != 0, narrow);
}

static void aggregates(int n, int width)
{
    struct {
        int limit;
        long total;
        struct {
            float weight;
            int peak, hits[2];
        } bins[4];
    } summary = {.limit = 9};
    int histogram[16] = {[3] = 1000}, varying[3][width], neighbours[101] = {0};
    memset(varying, 0, sizeof varying);
    parallel for (int i = 0; i < n; i++) {
        int value = abs(value_at(i));
        histogram[value % 16]++;
        global_table[i % 3][value % 5] += 7;
        varying[value % 3][i % width] ^= value;
        summary.total += value % summary.limit;
        summary.bins[value % 4].weight += 0.5f;
        summary.bins[i % 4].hits[value % 2]++;
        if (value > summary.bins[i % 4].peak)
            summary.bins[i % 4].peak = value;
    }
    parallel for (int i = 0; i < 100; i++) {
        neighbours[i] += i;
        neighbours[i + 1] += 1000;
        *neighbours += 1;
    }
    printf("%d %d | %d %d | %d %d | %ld %g %d %d | %d %d %d\n", histogram[3], histogram[15], global_table[0][0], global_table[2][4], varying[0][1],
           varying[2][width - 1], summary.total, summary.bins[3].weight, summary.bins[2].hits[1], summary.bins[1].peak, neighbours[0], neighbours[50], neighbours[100]);
}

static void nested(int n)
{
    long total = 0, by_column[7] = {0}, rows[50];
    parallel for (int i = 0; i < 50; i++) {
        long row = 0;
        parallel for (int j = 0; j < n / 10; j++) {
            row += i ^ j;
            total += j;
            by_column[j % 7] += i;
        }
        rows[i] = row;
    }
    printf("%ld %ld %ld\n", total, by_column[2], rows[49]);
}

// An inner loop must leave alone the elements that belong to the outer loop's other iterations.
static void rows(int n, int beyond)
{
    static long totals[200], bins[200][4], flat[200 * 4], peaks[200];
    int longest = 0;
    parallel for (int i = 0; i < 200; i++) {
        parallel for (int j = 0; j < n / 100; j++) {
            totals[i] += value_at(i + j);
            bins[i][j % 4] += j;
            flat[i * 4 + j % 4]++;
            if (value_at(i * j) > peaks[i])
                peaks[i] = value_at(i * j);
        }
    }
    parallel for (int j = 0; j < n; j++) {
        if (beyond < 200)
            totals[beyond] += j;
        if (sizeof(long) * (j % 9) > longest)
            longest = sizeof(long) * (j % 9);
    }
    long sum = longest;
    for (int i = 0; i < 200; i++)
        sum += (i + 1) * (totals[i] + bins[i][3] + flat[i * 4 + 1] + peaks[i]);
    printf("%ld\n", sum);
}

int main(void)
{
    sums_and_bits(N);
    sums_and_bits(0);
    extremes(N);
    aggregates(N, 6);
    nested(N);
    rows(N, INT_MAX);
}
