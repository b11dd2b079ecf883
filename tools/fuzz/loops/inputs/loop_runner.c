/* Runs random programs of loops, each a shared library named by a line of input, and answers each
 * with a line. One process serves many, as linking with libc and starting an emulator would cost
 * more than all the rest.
 *
 * A probe leaves its results and the bytes that it touched in the file named by the argument. The
 * builds that follow it must give the same results, with those bytes next to an unmapped page. */
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "loop_program.h"

/* A subscript stays within REACH of zero. */
enum { REACH = 1024, ELEMENTS = 4 * REACH, POOL_BYTES = 1 << 16, RUNS = 24, SECONDS = 20 };

/* Offsets into a pool; empty if `high` is zero. */
typedef struct Span {
    size_t low, high;
} Span;

typedef struct Outcome {
    Span touched[POOLS];
    uint64_t checksum;
} Outcome;

typedef struct Run {
    const Case *test;
    int n, m, pitch, stride;
    int gaps[POOLS]; /* from a pool's first array to its second, in elements */
    int is_at_end[POOLS];
    const unsigned char *initial[POOLS];
    Outcome outcome;
} Run;

long long ramp[GLOBAL_ELEMENTS];

static Run run;
static uint64_t random_state;
static unsigned char *fenced[POOLS];
static _Alignas(8) unsigned char noise[2][8][2 * ELEMENTS * 8]; /* by is_float and size - 1 */

static unsigned random_below(unsigned limit)
{
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (unsigned)(random_state >> 33) % limit;
}

static void fail(const char *problem)
{
    printf("%s in kernel %d: n %d, m %d, pitch %d, stride %d, gaps %d %d\n", problem,
           run.test->number, run.n, run.m, run.pitch, run.stride, run.gaps[0], run.gaps[1]);
    exit(1);
}

static void report_signal(int number)
{
    fail(strsignal(number));
}

void *touch(int pool, void *address, size_t size)
{
    Span *span = &run.outcome.touched[pool];
    size_t offset = (unsigned char *)address - fenced[pool];
    if (offset >= ELEMENTS * size)
        fail("subscript out of reach");
    if (!span->high || offset < span->low)
        span->low = offset;
    if (offset + size > span->high)
        span->high = offset + size;
    return address;
}

static uint64_t checksum(const unsigned char *start, size_t size, Element element)
{
    uint64_t sum = 0;
    if (!element.is_float)
        for (size_t at = 0; at < size; at++)
            sum = sum * 31 + start[at];
    else
        for (size_t at = 0; at < size; at += element.size)
            sum = sum * 31 +
                  bits_of(element.size == 4 ? *(float *)(start + at) : *(double *)(start + at));
    return sum;
}

static void make_noise(Element element)
{
    for (size_t index = 0; index < 2 * ELEMENTS; index++) {
        unsigned char *place = noise[element.is_float][element.size - 1] + index * element.size;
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

static void choose_run(const Case *test)
{
    static const int counts[] = {0,  1,  2,  3,  4,  7,  8,  9,  15, 16,
                                 17, 31, 32, 33, 40, 63, 64, 65, 70};
    run = (Run){test};
    run.n = counts[random_below(sizeof counts / sizeof *counts)];
    run.m = random_below(11);
    run.pitch = random_below(13);
    run.stride = (int)random_below(7) - 3;
    for (int pool = 0; pool < POOLS; pool++) {
        Element element = test->elements[pool];
        int near = (int)random_below(41) - 20, far = (random_below(2) ? 2 : -2) * REACH;
        run.gaps[pool] = test->is_apart || random_below(2) ? far : near;
        run.is_at_end[pool] = random_below(3);
        run.initial[pool] =
            noise[element.is_float][element.size - 1] + random_below(ELEMENTS) * element.size;
    }
}

/* `starts` are where the pools' first bytes are, or would be. */
static uint64_t call_kernel(int *global, unsigned char **starts)
{
    void *arrays[POOLS][2];
    const Element *elements = run.test->elements;
    for (int pool = 0; pool < POOLS; pool++) {
        int gap = run.gaps[pool], first = (gap < -REACH ? 3 : gap > REACH ? 1 : 2) * REACH;
        arrays[pool][0] = starts[pool] + first * elements[pool].size;
        arrays[pool][1] = starts[pool] + (first + gap) * elements[pool].size;
    }
    for (int index = 0; index < GLOBAL_ELEMENTS; index++)
        global[index] = index * 7 % 23 - 5;
    uint64_t sum = run.test->kernel(arrays[0][0], arrays[0][1], arrays[1][0], arrays[1][1], run.n,
                                    run.m, run.pitch, run.stride);
    for (int pool = 0; pool < POOLS; pool++) {
        Span span = run.outcome.touched[pool];
        sum += checksum(starts[pool] + span.low, span.high - span.low, elements[pool]);
    }
    for (int index = 0; index < GLOBAL_ELEMENTS; index++)
        sum = sum * 31 + global[index];
    return sum;
}

static void probe(const Program *program, FILE *outcomes)
{
    for (int pool = 0; pool < POOLS; pool++)
        memcpy(fenced[pool], run.initial[pool], ELEMENTS * run.test->elements[pool].size);
    run.outcome.checksum = call_kernel(program->global, fenced);
    fwrite(&run.outcome, sizeof run.outcome, 1, outcomes);
}

static void check(const Program *program, FILE *outcomes)
{
    if (!fread(&run.outcome, sizeof run.outcome, 1, outcomes))
        fail("no outcome of a probe");
    unsigned char *starts[POOLS];
    for (int pool = 0; pool < POOLS; pool++) {
        Span span = run.outcome.touched[pool];
        starts[pool] = fenced[pool] + (run.is_at_end[pool] ? POOL_BYTES - span.high : -span.low);
        memcpy(starts[pool] + span.low, run.initial[pool] + span.low, span.high - span.low);
    }
    if (call_kernel(program->global, starts) != run.outcome.checksum)
        fail("wrong result");
}

static void run_program(const Program *program, const char *outcomes_path)
{
    FILE *outcomes = fopen(outcomes_path, program->is_probe ? "w" : "r");
    alarm(SECONDS);
    for (const Case *test = program->cases; test < program->cases + program->count; test++) {
        random_state = (uint64_t)program->seed << 16 | test->number;
        for (int count = 0; count < RUNS; count++) {
            choose_run(test);
            (program->is_probe ? probe : check)(program, outcomes);
        }
    }
    alarm(0);
    fclose(outcomes);
}

static void prepare(void)
{
    static const Element elements[] = {{1, 0}, {2, 0}, {4, 0}, {8, 0}, {4, 1}, {8, 1}};
    for (size_t index = 0; index < sizeof elements / sizeof *elements; index++)
        make_noise(elements[index]);
    for (int index = 0; index < GLOBAL_ELEMENTS; index++)
        ramp[index] = index;
    for (int pool = 0; pool < POOLS; pool++) {
        fenced[pool] = mmap(NULL, 3 * POOL_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        fenced[pool] += POOL_BYTES;
        mprotect(fenced[pool], POOL_BYTES, PROT_READ | PROT_WRITE);
    }
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGALRM};
    for (size_t index = 0; index < sizeof signals / sizeof *signals; index++)
        signal(signals[index], report_signal);
}

int main(int argc, char **argv)
{
    prepare();
    for (char path[4096]; argc == 2 && scanf(" %4095[^\n]", path) == 1;) {
        void *library = dlopen(path, RTLD_NOW);
        if (!library) {
            puts(dlerror());
            return 1;
        }
        run_program(dlsym(library, "program"), argv[1]);
        dlclose(library);
        puts("ok");
        fflush(stdout);
    }
    return 0;
}
