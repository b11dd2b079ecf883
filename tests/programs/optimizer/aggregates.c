/* Aggregates that are taken apart: through copies, fills, unions and accesses of mixed widths. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define OPAQUE __attribute__((noinline))

typedef struct {
    float x, y;
} Point;

typedef struct {
    char tag;
    union {
        double number;
        const char *text;
        uint32_t halves[2];
        uint8_t bytes[8];
    };
    short extra;
} Cell;

typedef struct {
    unsigned low : 3, middle : 11;
    int high : 18;
    long double wide;
    char name[40];
} Record;

static Point add(Point a, Point b)
{
    return (Point){a.x + b.x, a.y + b.y};
}

OPAQUE static Point walk(Point step, int count)
{
    Point position = {0};
    while (count--)
        position = count % 3 ? add(position, step) : add(step, (Point){position.y, position.x});
    return position;
}

OPAQUE static uint64_t pun(double number, int which)
{
    Cell cell, copy;
    memset(&cell, 0x5a, sizeof cell);
    cell.number = number;
    if (which)
        cell.bytes[1] ^= 0xff;
    else
        cell.halves[1] += 1;
    copy = cell;
    return copy.halves[0] + (uint64_t)copy.halves[1] * 3 + copy.extra + copy.tag;
}

OPAQUE static void swap(Cell *a, Cell *b)
{
    Cell kept = *a;
    *a = *b;
    *b = kept;
}

OPAQUE static uint64_t patch(uint64_t word, const char *bytes)
{
    memcpy((char *)&word + 1, bytes, 3);
    memset((char *)&word + 6, 0xee, 1);
    return word;
}

OPAQUE static Record update(const Record *old, int x)
{
    Record record = *old;
    record.middle += x;
    record.high = -x;
    record.wide *= 2;
    return record;
}

OPAQUE static int shift_within(int x)
{
    struct {
        int first[2], second[2];
    } pair = {{x, 2}, {3, 4}};
    memcpy(pair.second, pair.first, sizeof pair.first);
    memmove(pair.first + 1, pair.first, sizeof(int));
    return pair.first[1] * 100 + pair.second[0] * 10 + pair.second[1];
}

int main(void)
{
    Point point = walk((Point){1.5f, -2}, 10);
    printf("%g %g\n", point.x, point.y);
    printf("%lx %lx\n", pun(3.14159, 0), pun(-2.5e10, 1));
    Cell a = {'a', {.text = "text"}, 1}, b = {'b', {.number = 0.5}, 2};
    swap(&a, &b);
    swap(&a, &a);
    printf("%c %g %d %c %s %d\n", a.tag, a.number, a.extra, b.tag, b.text, b.extra);
    printf("%lx\n", patch(0x1122334455667788, "abc"));
    Record record = {5, 2040, 0, 1.25L, "record"};
    record = update(&record, 9);
    printf("%d %d %d %Lg %s\n", record.low, record.middle, record.high, record.wide, record.name);
    printf("%d\n", shift_within(7));
}
