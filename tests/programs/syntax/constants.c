/* What may initialize a static object or size an array, and its value. */
#include <stddef.h>
#include <stdio.h>

struct Record {
    char c;
    int table[4];
} records[3];
typedef int Lanes __attribute__((vector_size(16)));

static const int base = 6;
static const char *const words[] = {"zero", "one"};
static int derived = base * 7 + "abc"[1];
static const char *const *chosen = base > 5 ? &words[1] : 0;
static long distance = &records[2].table[3] - &records[2].table[0];
static long address = (long)&records[1].table + 4;
static char old_offsetof[(size_t) & ((struct Record *)0)->table[2]];
static char from_floats[(int)(2.5 * 2) + (1.0 > 0.5)];
static int guarded = 0 && 1 / 0, also_guarded = 1 ? 2 : 1 / 0;
static _Bool has_address = &records, fraction = 0.25;
static unsigned char wrapped = 200 + 100u;
static int shifted = -7 >> 1, quotient = -7 / 2, rest = -7 % 2, compared = -1 < 1u;
static __int128 huge = ((__int128)1 << 100) / 3;
static float rounded = 16777217;
static _Complex double product = (1 + 2i) * (3 - 1i) / 2, negated = ~(1.0 + 1i);
static Lanes lanes = {1, 2, 3, 2 * 4 + 1};

int main(void)
{
    static const int offsets[] = {&&first - &&first, &&second - &&first};
    const int local = 3;
    static int from_local = local + 1, are_same = (void *)&derived == &distance;
    printf("%d %d\n", from_local, are_same);
    goto *(&&first + offsets[1]);
first:
    return 1;
second:
    printf("%d %s %ld %ld\n", derived, *chosen, distance, address - (long)records);
    printf("%zu %zu %d %d\n", sizeof old_offsetof, sizeof from_floats, guarded, also_guarded);
    printf("%d %d %d %d %d %d %d\n", has_address, fraction, wrapped, shifted, quotient, rest,
           compared);
    printf("%lx %.1f %d\n", (long)(huge >> 64), rounded, lanes[3]);
    printf("%g %g %g\n", __real__ product, __imag__ product, __imag__ negated);
}
