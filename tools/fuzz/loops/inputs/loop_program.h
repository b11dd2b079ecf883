/* What a random program of loops shares with loop_runner.c. Under -DPROBE its kernels report each
 * place that they touch. */
#pragma once

typedef __SIZE_TYPE__ size_t;
typedef __INT8_TYPE__ int8_t;
typedef __INT16_TYPE__ int16_t;
typedef __UINT8_TYPE__ uint8_t;
typedef __UINT16_TYPE__ uint16_t;
typedef __UINT64_TYPE__ uint64_t;

/* A pool holds two arrays of one type. */
enum { POOLS = 2, GLOBAL_ELEMENTS = 96 };

typedef uint64_t Kernel(void *a, void *b, void *c, void *d, int n, int m, int pitch, int stride);

typedef struct Element {
    size_t size;
    int is_float;
} Element;

typedef struct Case {
    int number;
    Kernel *kernel;
    Element elements[POOLS];
    int is_apart; /* whether its arrays must not overlap */
} Case;

typedef struct Program {
    int seed, is_probe, count;
    const Case *cases;
    int *global;
} Program;

/* ramp[i] is i, so that a loop can end where no analysis expects it. */
extern long long ramp[GLOBAL_ELEMENTS];

void *touch(int pool, void *address, size_t size);

#ifdef PROBE
enum { IS_PROBE = 1 };
#define AT(pool, place) (*(__typeof__(&(place)))touch(pool, &(place), sizeof(place)))
#else
enum { IS_PROBE = 0 };
#define AT(pool, place) (place)
#endif

#define HIDDEN(type, value) ((volatile __typeof__(type)){value})

/* Which NaN an operation gives is the compiler's choice. */
static inline uint64_t bits_of(double number)
{
    union {
        double number;
        uint64_t bits;
    } both = {number};
    return number == number ? both.bits : 0;
}

static inline int to_int(double x)
{
    return x > -1e6 && x < 1e6 ? (int)x : 0;
}
