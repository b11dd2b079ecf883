// Loops that look like races and are none, or cannot be proved to be.
#include <omp.h>
#include <pthread.h>

double grid[100][100];
static _Thread_local double buffer[8];
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

void take(void), give(void);

void disjoint(int n, int k, int *a, const int *b, const int *index)
{
    parallel for (int i = 0; i < n; i++)
        a[i] = a[i] + b[i - 1];
    parallel for (int i = 0; i < n; i++)
        a[2 * i] = a[2 * i + 1];
    parallel for (int i = 1; i < n; i += 2)
        a[i] = a[i - 1] + a[i + 1];
    parallel for (int i = 0; i < n; i++)
        a[i] = a[i + n];
    parallel for (int i = 0; i < n; i++)
        a[i] = a[i + k];
    parallel for (int i = 0; i < 10; i++)
        a[i] = a[i + 10];
    parallel for (int i = 0; i < 50; i++)
        a[i] = a[99 - i];
    parallel for (int i = 0; i < n / 2; i++)
        a[i] = a[n - 1 - i];
    parallel for (int i = 1; i < n; i++)
        a[i] += a[0];
    parallel for (int i = k + 1; i < n; i++)
        a[i] /= a[k];
    parallel for (int i = 0; i < n; i++)
        a[index[i]] = i;
    parallel for (int i = 0; i < 1; i++)
        *a += i;
    parallel for (int i = n; i < n + 1; i++)
        *a += i;
    parallel for (int i = k; i < k + 4; i++)
        a[i] = a[i + 4];
    parallel for (int i = 0; i < n; i++)
        if (i == k)
            *a = i;
    parallel for (int i = 0; i < n; i++)
        if (i % 2)
            a[i] = a[i - 1];
    parallel for (int i = 0; i < n; i++) {
        if (i != 3)
            continue;
        *a += 1;
    }
}

void nests(int n, int m, double a[n][m], double *flat)
{
    parallel for (int i = 0; i < 100; i++)
        for (int j = 1; j < 100; j++)
            grid[i][j] = grid[i][j - 1];
    for (int i = 1; i < n; i++)
        parallel for (int j = 1; j < m; j++)
            a[i][j] = a[i - 1][j - 1];
    parallel for (int i = 0; i < 100; i++)
        for (int j = 0; j < i; j++)
            grid[i][j] = grid[j][i];
    parallel for (int i = 0; i < n; i++)
        for (int j = 1; j < m; j++)
            flat[i * m + j] += flat[i * m + j - 1];
    parallel for (int j = 0; j < m; j++)
        for (int i = 1; i < n; i++)
            flat[i * m + j] += flat[(i - 1) * m + j];
    for (int k = 0; k < n; k++)
        parallel for (int i = k + 1; i < n; i++)
            for (int j = k + 1; j < n; j++)
                a[i][j] -= a[i][k] * a[k][j];
}

// These would meet only if they ran past the end of a row or a member.
void rows(int n, int k, double *flat, double (*narrow)[5])
{
    static struct {
        double old[4], new[4];
    } state;
    parallel for (int j = 0; j < n; j++)
        grid[k][j] = grid[k - 1][j];
    parallel for (int j = 0; j < n; j++)
        grid[0][j] = grid[1][j];
    parallel for (int j = 0; j < n; j++)
        narrow[k][j] = narrow[k - 1][j];
    parallel for (int j = 0; j < n; j++)
        flat[k * 100 + j] = flat[(k - 1) * 100 + j];
    parallel for (int j = 0; j < n; j++)
        state.new[j] = state.old[j];
    parallel for (int j = 0; j < n; j++)
        flat[j] /= flat[500];
}

void own_memory(int n, double *out, double *scratch)
{
    double bins[4] = {0};
    parallel for (int i = 0; i < n; i++) {
        double fixed[8], varying[n], *heap = malloc(n * sizeof *heap), *mine = scratch + 8 * omp_get_thread_num();
        for (int j = 0; j < 8; j++)
            fixed[j] = varying[j] = heap[j] = buffer[j] = mine[j] = i + j;
        out[i] = fixed[i % 8] + varying[i % 8] + heap[3] + buffer[2] + mine[1];
        bins[0] += i;
        free(heap);
    }
    *out = bins[0];
}

void nested(int n, double (*out)[n])
{
    long totals[n];
    parallel for (int i = 0; i < n; i++) {
        parallel for (int j = 0; j < n; j++) {
            double own[2] = {i, j};
            buffer[1] = own[j % 2];
            out[i][j] = buffer[1];
            totals[i] += sizeof totals;
        }
    }
}

void guarded(int n, double *sum, _Atomic int *count)
{
    parallel for (int i = 0; i < n; i++) {
#pragma omp critical
        sum[0] += i;
#pragma omp atomic
        sum[1] += i;
        ++*count;
        pthread_mutex_lock(&mutex);
        sum[2] += i;
        pthread_mutex_unlock(&mutex);
        take();
        sum[3] += i;
        give();
    }
}

void orphaned(int n, double *own_row)
{
    int temporary;
#pragma omp for
    for (int i = 0; i < n; i++) {
        temporary = i * i;
        own_row[0] += temporary;
    }
}

int openmp(int n, int *a, omp_lock_t *lock)
{
    int j, temporary, sum = 0, found = 0, once = 0, locked = 0, row[16], bins[4] = {0};
#pragma omp parallel for private(j, temporary, row) reduction(+ : sum, bins)
    for (int i = 0; i < n; i++) {
        for (j = 0; j < 16; j++)
            row[j] = temporary = i * j;
        sum += row[i % 16] + temporary;
        bins[1]++;
        if (a[i] < 0)
            found = 1;
        if (i == 0)
            once += n;
        omp_set_lock(lock);
        locked++;
        omp_unset_lock(lock);
    }
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        while (__atomic_exchange_n(a, 1, __ATOMIC_ACQUIRE))
            ;
        locked++;
        __atomic_store_n(a, 0, __ATOMIC_RELEASE);
    }
#pragma omp parallel private(temporary)
    {
        int own_sum = 0, *own = calloc(4, sizeof *own), *part = a + 4 * omp_get_thread_num();
#pragma omp for
        for (int i = 0; i < n; i++) {
            temporary = i;
            own_sum += temporary;
            own[0] += i;
            part[0] += i;
        }
        free(own);
    }
#pragma omp parallel for ordered
    for (int i = 1; i < n; i++) {
#pragma omp ordered
        {
            a[i] = a[i - 1];
            sum = sum * 3 + i;
        }
    }
#pragma omp parallel for num_threads(1)
    for (int i = 1; i < n; i++)
        sum += a[i] = a[i - 1];
#pragma omp simd safelen(4)
    for (int i = 4; i < n; i++)
        a[i] = a[i - 4];
#pragma omp simd
    for (int i = 0; i < n; i++)
        a[i] = a[i + 1];
#pragma omp parallel for collapse(2)
    for (int i = 0; i < 100; i++)
        for (j = 0; j < 100; j++)
            grid[i][j] += 1;
    return sum + found + once + locked + bins[1];
}

static unsigned next_random(unsigned *state)
{
    return *state = *state * 1103515245 + 12345;
}

static double helper(int i, double *total)
{
    static _Thread_local int calls;
    double scratch[4] = {i, ++calls};
#pragma omp critical
    *total += i;
    return scratch[i % 4];
}

void through_calls(int n, double *a, unsigned *seeds, double *total)
{
    parallel for (int i = 0; i < n; i++) {
        unsigned own = i;
        a[i] = next_random(&own) + next_random(&seeds[i]) + next_random(&seeds[omp_get_thread_num()]);
        a[i] += helper(i, total);
    }
}

struct record {
    long fields[20];
};

struct record changed_record(struct record old);

void whole_objects(int n, struct record *records, struct record model)
{
    struct record scratch;
    parallel for (int i = 0; i < n; i++) {
        struct record own = model, empty = {0};
        records[2 * i] = changed_record(own);
        records[2 * i + 1] = changed_record(empty);
    }
#pragma omp parallel for private(scratch) firstprivate(model)
    for (int i = 0; i < n; i++) {
        scratch = records[i];
        records[i] = changed_record(model);
        model = changed_record(scratch);
    }
}

void unsigned_subscripts(unsigned n, unsigned width, int *a)
{
    parallel for (unsigned i = 0; i < n; i++)
        a[i] = a[i + n];
    parallel for (unsigned i = 0; i < n / 2; i++)
        a[i] = a[n - 1 - i];
    parallel for (unsigned i = 0; i < n; i++)
        for (unsigned j = 1; j < width; j++)
            a[i * width + j] += a[i * width + j - 1];
    parallel for (unsigned i = 1; i < n; i += 2) {
        assert(a[i - 1] >= 0);
        a[i] = a[i - 1];
    }
    exit(0);
}

void under_conditions(int n, int m, int k, int *a, const int *b, int *last)
{
    parallel for (int i = 0; i < n; i++)
        if (i == n - 1)
            *last = i;
    parallel for (int i = 0; i < n; i++)
        if (b[i] == k)
            *last = i;
    parallel for (int i = 0; i < n; i++)
        if (i < k)
            *last = i;
    parallel for (int i = 0; i < n; i++)
        if (n == 1)
            *last = i;
    parallel for (int i = 0; i < n; i++)
        if (i % 2 == 0)
            a[i / 2] = b[i];
    parallel for (int i = 0; i < n; i++)
        if ((unsigned)(i - n + 1) < 1)
            *last = i;
    parallel for (unsigned i = 0; i < n; i++)
        if (i - 1 < n)
            a[i] = 0;
        else
            a[0] = a[1 - 1];
    parallel for (int i = 0; i < n; i++)
        a[i % 2 ? n - 1 - i / 2 : i / 2] = i;
    parallel for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            if ((i + j) % 2)
                a[i * m + j] = a[(i - 1) * m + j] + a[i * m + j + 1];
    parallel for (int i = 0; i < n; i++)
        for (int j = 0; j < b[i]; j++)
            a[j] = i;
    parallel for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            if (i != k)
                break;
            a[j] = i;
        }
}

void not_linear(int n, int *a, unsigned char *bits, int **m)
{
    parallel for (unsigned i = 0; i < 256; i++)
        a[i * 2654435761u % 256] = i;
    parallel for (int i = 0; i < 8; i++)
        a[i % 8] = i;
    parallel for (int i = 0; i < n; i++)
        a[(i + 1) % 3] = i;
    parallel for (int i = 0; i < n; i += 8)
        bits[i / 8] = i;
    parallel for (int i = 0; i < n; i++)
        a[i ^ i >> 1] = a[(i + n / 2) % n + n];
    parallel for (signed char i = -128; i < 127; i++)
        a[(unsigned char)i] = i;
    parallel for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++)
            m[i][j] = m[j][i];
    parallel for (int i = 0; i < n; i++) {
        m[i] = a + i;
        m[i][0] = i;
    }
#pragma omp parallel for schedule(static, 8)
    for (int i = 0; i < n; i++)
        bits[i / 8] |= 1 << i % 8;
#pragma omp for
    for (int i = 0; i < n; i++)
        a[i % 4]++;
}

int cursor;
void advance_cursor(void), choose_slot(int *slot, int i);

void changed_by_calls(int n, int *a)
{
    parallel for (int i = 0; i < n; i++) {
        int slot;
#pragma omp critical
        {
            advance_cursor();
            slot = cursor;
        }
        a[slot] = i;
    }
    parallel for (int i = 0; i < n; i++) {
        int slots[2];
        choose_slot(slots, i);
        a[slots[i % 2]] = i;
    }
}
