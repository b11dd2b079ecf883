// Eratosthenes' sieve, in segments that fit the cache. Each iteration has a segment of its own, and
// the counts, the table of last digits and the largest prime are all reductions.
// usage: sieve [LIMIT]
// bench: 150000000

enum { SEGMENT = 1 << 15 };

static int find_small_primes(int limit, int *primes)
{
    int count = 0;
    for (int candidate = 2; candidate <= limit; candidate++) {
        int i = 0;
        while (i < count && primes[i] * primes[i] <= candidate && candidate % primes[i])
            i++;
        if (i == count || primes[i] * primes[i] > candidate)
            primes[count++] = candidate;
    }
    return count;
}

int main(int argc, char **argv)
{
    long limit = argc > 1 ? atol(argv[1]) : 2000000;
    int root = sqrt(limit + 2) + 1, *primes = malloc(root * sizeof *primes);
    int prime_count = find_small_primes(root, primes);

    long count = 0, twins = 0, largest = 0, by_last_digit[10] = {0};
    parallel for (long low = 2; low < limit; low += SEGMENT) {
        // Two more, to see the twin of a prime at the segment's end.
        bool is_composite[SEGMENT + 2] = {false};
        for (int i = 0; i < prime_count; i++) {
            long prime = primes[i], first = (low + prime - 1) / prime;
            for (long multiple = prime * (first > prime ? first : prime); multiple < low + SEGMENT + 2; multiple += prime)
                is_composite[multiple - low] = true;
        }
        for (int i = 0; i < SEGMENT && low + i < limit; i++) {
            if (is_composite[i])
                continue;
            count++;
            twins += !is_composite[i + 2];
            by_last_digit[(low + i) % 10]++;
            if (low + i > largest)
                largest = low + i;
        }
    }

    printf("Below %ld there are %ld primes, the last being %ld, and %ld of them have a twin above.\n", limit, count, largest, twins);
    for (int digit = 1; digit < 10; digit += 2)
        printf("ending in %d: %ld\n", digit, by_last_digit[digit]);
    free(primes);
}
