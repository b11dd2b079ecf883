/* Declarations of one entity in several places, and the pragmas that act on symbols. */
#include <stdio.h>

#pragma weak absent_before
void absent_before(void);
void absent_after(void);
#pragma weak absent_after

int original(void)
{
    return 7;
}
#pragma weak other_name = original
int other_name(void);

#pragma redefine_extname renamed original
int renamed(void);

extern inline __attribute__((gnu_inline)) int replaced(void)
{
    return 1;
}
int replaced(void)
{
    return 2;
}

struct Tail {
    int count;
    char rest[];
};
static const struct Tail model = {3, "abcdefg"};
static struct Tail heads[2] = {model}; /* C17 6.7.2.1p25; gcc 12 copies `rest` too */

static int hidden = 5;
int tentative[];

int main(void)
{
    int hidden_sum = hidden + undeclared(1);
    int (*declared_by_call)() = undeclared;
    {
        extern int hidden, tentative[3];
        hidden_sum += hidden + sizeof tentative;
    }
    printf("%d %d\n", absent_before ? 1 : 0, absent_after != 0);
    printf("%d %d %d\n", other_name(), renamed(), replaced());
    printf("%d %d %d %d\n", heads[0].count, heads[1].count, hidden_sum, declared_by_call(2));
}

int tentative[3];
int undeclared(int n)
{
    return 10 * n;
}
