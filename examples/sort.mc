// Merge sort from the bottom up: all the merges of one width are independent.
// usage: sort [COUNT]
// bench: 5000000

enum { RUN = 16 };

static uint32_t scramble(uint64_t number)
{
    number = (number + 1) * 0x9e3779b97f4a7c15u;
    return (number ^ number >> 31) * 0xd6e8feb86659fd93u >> 32;
}

static long at_most(long value, long limit)
{
    return value < limit ? value : limit;
}

static void insertion_sort(uint32_t *keys, long count)
{
    for (long i = 1; i < count; i++) {
        uint32_t key = keys[i];
        long place = i;
        for (; place > 0 && keys[place - 1] > key; place--)
            keys[place] = keys[place - 1];
        keys[place] = key;
    }
}

static void merge(const uint32_t *from, uint32_t *to, long begin, long middle, long end)
{
    long left = begin, right = middle, next = begin;
    while (left < middle && right < end) {
        bool takes_right = from[right] < from[left];
        to[next++] = takes_right ? from[right] : from[left];
        right += takes_right;
        left += !takes_right;
    }
    memcpy(to + next, left < middle ? from + left : from + right, (end - next) * sizeof *to);
}

// Returns whichever of the two arrays holds the result.
static uint32_t *sort(uint32_t *keys, uint32_t *spare, long count)
{
    parallel for (long begin = 0; begin < count; begin += RUN)
        insertion_sort(keys + begin, at_most(RUN, count - begin));
    for (long width = RUN; width < count; width *= 2) {
        parallel for (long begin = 0; begin < count; begin += 2 * width)
            merge(keys, spare, begin, at_most(begin + width, count), at_most(begin + 2 * width, count));
        uint32_t *merged = spare;
        spare = keys;
        keys = merged;
    }
    return keys;
}

int main(int argc, char **argv)
{
    long count = argc > 1 ? atol(argv[1]) : 100000;
    if (count < 1) {
        fprintf(stderr, "usage: sort [COUNT]\n");
        return 1;
    }
    uint32_t *memory = malloc(2 * count * sizeof *memory), fingerprint = 0;
    parallel for (long i = 0; i < count; i++) {
        memory[i] = scramble(i);
        fingerprint ^= memory[i];
    }

    const uint32_t *sorted = sort(memory, memory + count, count);
    long out_of_order = 0;
    parallel for (long i = 0; i < count; i++) {
        fingerprint ^= sorted[i];
        out_of_order += i > 0 && sorted[i - 1] > sorted[i];
    }
    printf("Sorted %ld keys: %ld out of order, %s lost.\n", count, out_of_order, fingerprint ? "some" : "none");
    for (int quarter = 0; quarter <= 4; quarter++)
        printf("%3d%% %10u\n", 25 * quarter, sorted[(count - 1) * quarter / 4]);
    free(memory);
}
