// flags: -O2
volatile int input = 6;

__attribute__((noipa)) static void stop(int *array)
{
    input = *array;
}

static inline int inner(int kept, int gone)
{
    int array[2] = {kept, gone + 1};
    const int constant = 42;
    stop(array);
    return kept + constant;
}

static inline int outer(int number)
{
    double half = number / 2.0;
    number += 1;
    return inner(number * 2, input) + half;
}

int main(void)
{
    int total = 0, limit = input;
    for (int round = 0; round < limit; round++)
        total += outer(round) * round;
    return total == 0;
}

// gdb: break stop
// gdb: ignore 1 3
// gdb: continue
// gdb: backtrace
// check: #0  stop (array=) at optimized.c:6
// next: #1  inner (kept=8, gone=<optimized out>) at optimized.c:13
// next: #2  outer (number=4) at optimized.c:21
// next: #3  main () at optimized.c:28
// gdb: up
// gdb: info locals
// check: array = {8, 7}
// next: constant = 42
// gdb: up
// gdb: print half
// check: = 1.5
// gdb: up
// gdb: info locals
// check: round = 3
// next: total = 144
