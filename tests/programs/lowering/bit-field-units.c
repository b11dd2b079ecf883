// Bit-fields that straddle units, fill odd numbers of bytes or sit next to other members.
#include <stdio.h>
#include <string.h>

struct __attribute__((packed)) odd {
    unsigned low : 3;
    long long wide : 64;
    int three_bytes : 21;
};
struct __attribute__((packed)) five {
    unsigned long long bits : 39;
    char after;
};
struct between {
    char before;
    int middle : 17;
    char after;
    _Bool flag : 1;
    signed char tiny : 2;
};
struct huge {
    unsigned first : 5;
    __int128 big : 100;
};
union overlaid {
    int narrow : 9;
    unsigned whole;
};
enum colour { RED, GREEN, BLUE };
struct tagged {
    enum colour colour : 2;
    volatile unsigned count : 4;
};

static volatile long long pattern = 0x8123456789abcdefLL;

static void dump(const void *object, size_t size)
{
    for (size_t i = 0; i < size; i++)
        printf("%02x", ((const unsigned char *)object)[i]);
    putchar('\n');
}

int main(void)
{
    struct odd odd;
    memset(&odd, 0xff, sizeof odd);
    odd.wide = pattern;
    odd.three_bytes = pattern;
    dump(&odd, sizeof odd);
    printf("%u %llx %d\n", odd.low, (long long)odd.wide, odd.three_bytes);

    struct five five = {pattern, 'x'};
    five.bits >>= 3;
    printf("%llx %c\n", (unsigned long long)five.bits, five.after);

    struct between between = {'a', -2, 'z', 1, 1};
    printf("%d ", between.middle = pattern);
    printf("%d ", ++between.tiny);
    printf("%d ", between.flag += 1);
    printf("%c%c\n", between.before, between.after);

    struct huge huge = {31, -pattern};
    huge.big *= -65536;
    __int128 big = huge.big;
    printf("%u %llx %llx\n", huge.first, (long long)(big >> 64), (long long)big);

    union overlaid overlaid = {.whole = 0xffff0000};
    overlaid.narrow = 0x1f0;
    printf("%d %x\n", overlaid.narrow, overlaid.whole);

    struct tagged tagged = {BLUE, 15};
    unsigned before = tagged.count++;
    printf("%d %u %u\n", tagged.colour, before, tagged.count);
}
