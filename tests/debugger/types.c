#include <stdbool.h>
#include <stddef.h>

typedef enum { RED, GREEN = 5, BLUE = -1 } Colour;
typedef float Lanes __attribute__((vector_size(16)));

struct node {
    struct node *next;
    const char name[6];
    unsigned small : 3;
    int wide : 20;
    union {
        short half;
        unsigned char bytes[2];
    };
};

int matrix[2][3] = {{1, 2, 3}, {4, 5, 6}};
static struct node last = {NULL, "last", 5, -7, {0x4142}};
_Thread_local int own = 9;

static void stop(void)
{
}

static long look(struct node first, size_t rows, int (*callback)(const char *, ...), Colour colour)
{
    static volatile double kept = 2.5;
    _Complex double number = 1 + 2i;
    Lanes lanes = {1, 2, 3, 4};
    long double precise = 0.25;
    bool is_set = callback == NULL;
    short grid[rows][rows + 1];
    for (size_t i = 0; i < rows * (rows + 1); i++)
        grid[i / 3][i % 3] = i;
    stop();
    return first.wide + grid[1][1] + kept + number + lanes[0] + precise + is_set + colour + own;
}

int main(void)
{
    return !look((struct node){&last, "first", 1, 100000, {0}}, 2, NULL, BLUE);
}

// gdb: break stop
// gdb: continue
// gdb: up
// gdb: print *first.next
// check: name = "last\000", small = 5, wide = -7, {half = 16706, bytes = "BA"}}
// gdb: print first.wide
// next: = 100000
// gdb: print colour
// next: = BLUE
// gdb: whatis callback
// next: type = int (*)(const char *, ...)
// gdb: whatis rows
// next: type = size_t
// gdb: print matrix
// next: = {{1, 2, 3}, {4, 5, 6}}
// gdb: info locals
// next: kept = 2.5
// next: number = 1 + 2i
// next: lanes = {1, 2, 3, 4}
// next: precise = 0.25
// next: is_set = true
// next: grid = {{0, 1, 2}, {3, 4, 5}}
