/* A program's own declarations and macros hide the prelude's. */
// flags: -DBUFSIZ=3 -Dlabs(x)=-1
typedef enum { false, true } bool;
enum token { WORD, EOF };
double y1 = 2.5, round = 1;
const double M_PI = 3;
typedef struct { int descriptor, isnan; } FILE;
#define RAND_MAX 10
#define NULL 0

static int div(int a, int b)
{
    return a / b;
}

static void assert(int holds, const char *what)
{
    printf("%s %d\n", what, holds);
}

int abs(int x)
{
    return x < 0 ? 100 : x;
}

int main(void)
{
    int INT_MAX = 5, exp = 6;
    FILE file = {7};
    assert(sizeof(bool) == sizeof(int), "own bool");
    printf("%d %.1f %.0f %.0f %d %d %d %d\n", EOF, y1, round, M_PI, RAND_MAX, INT_MAX, exp, file.descriptor);
    printf("%d %d %d %d %d\n", div(9, 2), abs(-1), BUFSIZ, labs(4), isnan(y1) + file.isnan);
}
