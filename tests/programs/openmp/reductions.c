// Reductions: each operator, many types, arrays and their sections, and declared ones.
// flags: -fopenmp
// threads: 1 2 7
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int value, index;
} Best;

static void keep_better(Best *kept, const Best *other)
{
    if (other->value > kept->value || (other->value == kept->value && other->index < kept->index))
        *kept = *other;
}

static unsigned gcd(unsigned a, unsigned b)
{
    return b ? gcd(b, a % b) : a;
}

struct point {
    double x, y;
};

#pragma omp declare reduction(best:Best \
                              : keep_better(&omp_out, &omp_in)) initializer(omp_priv = omp_orig)
#pragma omp declare reduction(+ : struct point : omp_out.x += omp_in.x, omp_out.y += omp_in.y)
#pragma omp declare reduction(* : struct point : omp_out.x *= omp_in.x, omp_out.y *= omp_in.y) initializer(omp_priv = {1, 1})

static long global_sum = 1000;

static void operators(int n)
{
    int difference = 5, all = 1, any = 0;
    unsigned char mask = 0xfe, bits = 1;
    unsigned long product = 3, parity = 9;
    short least = 999;
    double most = -1e9;
    bool seen = false;
#pragma omp parallel for reduction(+ : global_sum) reduction(- : difference) reduction(* : product) reduction(& : mask) \
    reduction(| : bits) reduction(^ : parity) reduction(&& : all) reduction(|| : any, seen) reduction(min : least) reduction(max : most)
    for (int i = 1; i <= n; i++) {
        global_sum += i;
        difference -= i;
        product *= 2 * i + 1;
        mask &= ~(i & 0x14);
        bits |= i & 0x28;
        parity ^= i * 77;
        all = all && i > 0;
        any = any || i == 41;
        seen = seen || i > n;
        least = (i - 30) * (i - 30) + 4 < least ? (i - 30) * (i - 30) + 4 : least;
        most = -i * 0.5 > most ? -i * 0.5 : most;
    }
    printf("%ld %d %lu %d %d %lu %d %d %d %d %g\n", global_sum, difference, product, mask, bits,
           parity, all, any, seen, least, most);

    long double wide = 0.5;
    _Complex double turn = 1;
    __int128 huge = 1;
    float lowest = 100;
#pragma omp parallel for reduction(+ : wide, huge) reduction(* : turn) reduction(min : lowest)
    for (int i = 0; i < n; i++) {
        wide += i;
        turn *= __builtin_complex(0.0, 1.0);
        huge += (__int128)i << 70;
        lowest = i + 3 < lowest ? i + 3 : lowest;
    }
    printf("%.1Lf %d %d %ld %g\n", wide, (int)__real__ turn, (int)__imag__ turn, (long)(huge >> 70),
           lowest);
}

static void arrays(int n)
{
    int whole[4] = {1, 2, 3, 4}, part[8] = {0}, grid[3][2] = {{0}}, varying[n / 10];
    long *heap = calloc(10, sizeof *heap);
    for (int i = 0; i < n / 10; i++)
        varying[i] = -1;
#pragma omp parallel for reduction(+ : whole, part[2 : 3], heap[4 : n / 10], grid[1 : 2][ : ]) reduction(max : varying)
    for (int i = 0; i < n; i++) {
        whole[i % 4] += i;
        part[2 + i % 3]++;
        heap[4 + i / 10] += i;
        grid[1 + i % 2][i / 2 % 2] += i;
        varying[i / 10] = i > varying[i / 10] ? i : varying[i / 10];
    }
    printf("%d %d | %d %d %d %d | %ld %ld %ld | %d %d %d | %d %d\n", whole[0], whole[3], part[1],
           part[2], part[4], part[5], heap[3], heap[4], heap[8], grid[0][1], grid[1][0], grid[2][1],
           varying[0], varying[4]);
    free(heap);
}

static void declared(int n)
{
#pragma omp declare reduction(gcd : unsigned, unsigned short : omp_out = gcd(omp_out, omp_in))
    Best best = {-1, -1};
    struct point sum = {0.5, 0}, scale[2] = {{1, 2}, {3, 4}};
    unsigned short divisor = 0;
#pragma omp parallel for reduction(best : best) reduction(+ : sum) reduction(* : scale) reduction(gcd : divisor)
    for (int i = 0; i < n; i++) {
        keep_better(&best, &(Best){i * 7 % 23, i});
        sum.x += i;
        sum.y -= 1;
        scale[i % 2].y *= i < 8 ? 2 : 1;
        divisor = gcd(divisor, 12 * i + 18);
    }
    printf("%d at %d, %g %g, %g %g %g, %d\n", best.value, best.index, sum.x, sum.y, scale[1].x,
           scale[0].y, scale[1].y, divisor);
}

int main(void)
{
    operators(50);
    arrays(50);
    declared(50);
}
