// Corners of GNU C that few programs use: transparent unions, modes, pragmas and wide switches.
#include <stdarg.h>
#include <stdio.h>

typedef union {
    int *number;
    const char *text;
} Argument __attribute__((transparent_union));

static int first_byte(Argument argument)
{
    return argument.text ? *argument.text : -1;
}

int doubled(Argument);
int doubled(int *number)
{
    return 2 * *number;
}

typedef unsigned Byte __attribute__((mode(QI)));
typedef float Double __attribute__((mode(DF)));
typedef _Complex double SmallComplex __attribute__((mode(SC)));
enum __attribute__((mode(HI))) Short { SHORT };

#pragma GCC visibility push(hidden)
int answer(void)
{
    return 42;
}
#pragma GCC visibility pop
#pragma weak other_answer = answer
int other_answer(void);
#pragma redefine_extname renamed answer
int renamed(void);

#pragma pack(push, outer, 2)
#pragma pack(push, 1)
#pragma pack(pop, outer)
struct Unpacked {
    char a;
    long b;
};

static int classify(unsigned __int128 wide, unsigned narrow)
{
    switch (wide) {
    case 1: return 1;
    case (unsigned __int128)1 << 64 ...(unsigned __int128) 1 << 65: return 2;
    }
    switch (narrow) {
    case 0x7ffffff0 ... 0x80000010: return 3;
    default: return 4;
    }
}

typedef struct {
    char letter;
} Small;
typedef Small Aligned __attribute__((aligned(64)));

static int is_aligned(Aligned copy)
{
    return (unsigned long)&copy % __alignof__(copy) == 0 && copy.letter == 'x';
}

static int second_row(int columns, ...)
{
    va_list list;
    va_start(list, columns);
    int value = va_arg(list, int(*)[columns])[1][0];
    va_end(list);
    return value;
}

static int labelled(int value)
{
    if (value++, value > 1)
        __attribute__((unused)) spare : value *= 2;
    return value;
}

int main(void)
{
    int number = 65;
    printf("%d %d %d %d\n", first_byte(&number), first_byte("B"), first_byte(0), doubled(&number));
    printf("%d %zu %zu %zu\n", (Byte)-1, sizeof(Double), sizeof(SmallComplex), sizeof(enum Short));
    printf("%d %d %zu\n", other_answer(), renamed(), sizeof(struct Unpacked));
    printf("%d %d %d %d\n", classify(1, 0), classify((unsigned __int128)3 << 63, 0),
           classify(0, 0x80000001), classify(-1, -1));
    int rows[2][3] = {{1}, {7}}, columns = 3;
    printf("%d %d %d\n", is_aligned((Small){'x'}), second_row(columns, rows), labelled(1));
    printf("%d\n", (int(*[])[columns]){rows}[0][1][0]);
    _Atomic(long) counter = 1;
    struct {
        _Alignas(8) char byte;
    } holder;
    printf("%ld %zu %zu\n", counter <<= 2, __alignof__(holder.byte), __alignof__(rows[0]));
}
