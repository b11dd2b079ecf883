// What a body captures, by value or by address, and what stays private to an iteration.
// threads: 1 2 7
#include <omp.h>
#include <stdatomic.h>

typedef struct {
    float x, y;
} Point;

typedef struct {
    long cells[40];
} Large;

static _Thread_local int scratch;

static long weigh(const int *values, int count)
{
    long sum = 0;
    for (int i = 0; i < count; i++)
        sum += values[i] * (i + 1);
    return sum;
}

static void release(int **counter)
{
#pragma omp atomic
    ++**counter;
}

static long captures(int n, Point origin, Large large, bool flag, long double wide, char letter, int (*grid)[n])
{
    long results[n];
    Point offset = {2, 3};
    int target = 0, *pointer = &target, released = 0;
    bool is_big = n > 10;
    parallel for (int i = 0; i < n; i++) {
        int own[i + 1], fixed[3] = {i, flag, letter};
        __attribute__((cleanup(release))) int *counter = &released;
        for (int j = 0; j <= i; j++)
            own[j] = grid[i % 2][j];
        scratch = i;
        if (i == n - 1)
            *pointer = 42;
        if (i == 3)
            continue;
        results[i] = weigh(own, i + 1) + weigh(fixed, 3) + weigh((int[]){scratch, is_big}, 2) + origin.y * offset.x + large.cells[i % 40] + wide + sizeof *grid;
    }
    long sum = 0;
    for (int i = 0; i < n; i++)
        sum += i == 3 ? 0 : results[i];
    printf("%d %d\n", target, released);
    return sum;
}

static void guarded(int n)
{
    _Atomic int tickets = 0;
    int best = -1, where = -1, odd = 0, locked[1] = {0};
    omp_lock_t lock;
    omp_init_lock(&lock);
    parallel for (int i = 0; i < n; i++) {
        tickets += 2;
        int score = i * 37 % n;
#pragma omp critical
        if (score > best) {
            best = score;
            where = i;
        }
#pragma omp atomic
        odd += i % 2;
        omp_set_lock(&lock);
        locked[0] = locked[0] * 3 % 1001 + 1;
        omp_unset_lock(&lock);
    }
    printf("%d %d %d %d %d\n", tickets, best, where, odd, locked[0]);
}

// Two captured pointers to one array must not be taken for distinct objects.
static long overlapping(int n)
{
    long *memory = calloc(n + 1, sizeof *memory), *same = memory + 1, sum = 0;
    long *hidden[1] = {memory};
    parallel for (int i = 1; i < n; i++) {
        memory[i] = 1;
        same[i - 1] += 10;
        hidden[n < 0][i] += 100;
        sum += memory[i];
    }
    free(memory);
    return sum;
}

static long recurse(int depth)
{
    long leaves = depth == 0;
    parallel for (int i = 0; i < (depth ? 3 : 0); i++)
        leaves += recurse(depth - 1);
    return leaves;
}

int main(void)
{
    int grid[2][50];
    Large large;
    for (int i = 0; i < 100; i++)
        grid[i / 50][i % 50] = large.cells[i % 40] = i * i % 17;
    for (int round = 0; round < 2; round++)
        printf("%ld\n", captures(50, (Point){1, round}, large, round, 2.5L, 'x', grid));
    guarded(1000);
    printf("%ld %ld\n", overlapping(5000), recurse(6));
}
