/* Runs the kernels of a random program. Each comes twice: as it is, and as a probe that notes the
 * bytes it touches. After the probe, the arrays are moved so that those bytes border on a page that
 * is not mapped, and the kernel itself must give the same results there. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* A pool holds two arrays of one type. A subscript stays within REACH of zero. */
enum { POOLS = 2, REACH = 1024, ELEMENTS = 4 * REACH, POOL_BYTES = 1 << 16, GLOBAL_ELEMENTS = 96 };

typedef struct Arguments {
    int n, m, pitch, stride;
} Arguments;

typedef uint64_t Kernel(void *a, void *b, void *c, void *d, int n, int m, int pitch, int stride);

typedef struct Element {
    size_t size;
    int is_float;
} Element;

typedef struct Case {
    Kernel *probe, *kernel;
    Element elements[POOLS];
    int is_apart; /* whether its arrays must not overlap */
} Case;

typedef struct Pool {
    _Alignas(8) unsigned char initial[ELEMENTS * 8];
    unsigned char *probed, *fenced, *low, *high;
} Pool;

static Pool pools[POOLS];
static uint64_t random_state;
int global[GLOBAL_ELEMENTS];

static unsigned random_below(unsigned limit)
{
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (unsigned)(random_state >> 33) % limit;
}

__attribute__((noinline)) static void *touch(int number, void *address, size_t size)
{
    Pool *pool = &pools[number];
    unsigned char *start = address;
    if (start < pool->probed || start + size > pool->probed + sizeof pool->initial)
        abort();
    if (!pool->low || start < pool->low)
        pool->low = start;
    if (!pool->high || start + size > pool->high)
        pool->high = start + size;
    return address;
}

#define PROBED(pool, place) (*(__typeof__(&(place)))touch(pool, &(place), sizeof(place)))
#define PLAIN(pool, place) (place)

/* Which NaN an operation gives is the compiler's choice. */
static uint64_t bits_of(double number)
{
    uint64_t bits = 0;
    if (number == number)
        memcpy(&bits, &number, sizeof bits);
    return bits;
}

static uint64_t checksum(const unsigned char *start, size_t size, Element element)
{
    uint64_t sum = 0;
    for (size_t at = 0; at < size; at += element.size) {
        uint64_t bits = 0;
        if (!element.is_float)
            memcpy(&bits, start + at, element.size);
        else
            bits = bits_of(element.size == 4 ? *(float *)(start + at) : *(double *)(start + at));
        sum = sum * 31 + bits;
    }
    return sum;
}

static void fill_pool(Pool *pool, Element element)
{
    for (size_t index = 0; index < ELEMENTS; index++) {
        unsigned char *place = pool->initial + index * element.size;
        int small = (int)random_below(41) - 12;
        uint64_t bits = random_below(4) ? (uint64_t)small : random_state;
        if (!element.is_float)
            memcpy(place, &bits, element.size);
        else if (element.size == 4)
            *(float *)place = (float)small / 3;
        else
            *(double *)place = small / 3.0;
    }
}

/* `starts` are where the pools' first bytes are, or would be. */
static uint64_t call(const Case *test, Kernel *kernel, unsigned char **starts, const int *gaps,
                     Arguments arguments)
{
    void *arrays[2 * POOLS];
    for (int number = 0; number < POOLS; number++) {
        int first = gaps[number] < -REACH ? 3 * REACH : gaps[number] > REACH ? REACH : 2 * REACH;
        arrays[2 * number] = starts[number] + first * test->elements[number].size;
        arrays[2 * number + 1] =
            starts[number] + (first + gaps[number]) * test->elements[number].size;
    }
    for (int index = 0; index < GLOBAL_ELEMENTS; index++)
        global[index] = index * 7 % 23 - 5;
    uint64_t sum = kernel(arrays[0], arrays[1], arrays[2], arrays[3], arguments.n, arguments.m,
                          arguments.pitch, arguments.stride);
    for (int number = 0; number < POOLS; number++) {
        const Pool *pool = &pools[number];
        if (pool->low)
            sum += checksum(starts[number] + (pool->low - pool->probed), pool->high - pool->low,
                            test->elements[number]);
    }
    return sum + checksum((unsigned char *)global, sizeof global, (Element){sizeof *global, 0});
}

static unsigned char *move_to_fence(Pool *pool)
{
    if (!pool->low)
        return pool->fenced;
    size_t size = pool->high - pool->low, offset = pool->low - pool->probed;
    unsigned char *place = random_below(3) ? pool->fenced + POOL_BYTES - size : pool->fenced;
    memcpy(place, pool->initial + offset, size);
    return place - offset;
}

static uint64_t run_once(const Case *test, int number)
{
    static const int counts[] = {0,  1,  2,  3,  4,  7,  8,  9,  15, 16,
                                 17, 31, 32, 33, 40, 63, 64, 65, 70};
    Arguments arguments = {counts[random_below(sizeof counts / sizeof *counts)], random_below(11),
                           random_below(13), (int)random_below(7) - 3};
    int gaps[POOLS];
    unsigned char *starts[POOLS];
    for (int index = 0; index < POOLS; index++) {
        Pool *pool = &pools[index];
        gaps[index] = test->is_apart || random_below(2) ? (random_below(2) ? 2 : -2) * REACH
                                                        : (int)random_below(41) - 20;
        pool->low = pool->high = NULL;
        starts[index] = memcpy(pool->probed, pool->initial, sizeof pool->initial);
    }
    uint64_t expected = call(test, test->probe, starts, gaps, arguments);
    for (int index = 0; index < POOLS; index++)
        starts[index] = move_to_fence(&pools[index]);
    if (call(test, test->kernel, starts, gaps, arguments) != expected) {
        fprintf(stderr,
                "kernel %d differs from its probe: n %d, m %d, pitch %d, stride %d, gaps %d %d\n",
                number, arguments.n, arguments.m, arguments.pitch, arguments.stride, gaps[0],
                gaps[1]);
        exit(1);
    }
    return expected;
}

static int run_cases(const Case *cases, int count)
{
    enum { RUNS = 24 };
    for (int index = 0; index < POOLS; index++) {
        unsigned char *pages =
            mmap(NULL, 3 * POOL_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        pools[index].fenced = pages + POOL_BYTES;
        pools[index].probed = malloc(sizeof pools[index].initial);
        if (mprotect(pools[index].fenced, POOL_BYTES, PROT_READ | PROT_WRITE))
            return 1;
    }
    for (int number = 0; number < count; number++) {
        for (int index = 0; index < POOLS; index++)
            fill_pool(&pools[index], cases[number].elements[index]);
        uint64_t sum = 0;
        for (int run = 0; run < RUNS; run++)
            sum = sum * 31 + run_once(&cases[number], number);
        printf("%d %016llx\n", number, (unsigned long long)sum);
        fflush(stdout);
    }
    return 0;
}
