/* Each function has one brace too few, and gets one error. */
static int missing_closing(int a, int b)
{
    if (a > 0 &&
        b > 0) {
        a++;
    }
    while (a < b) {
        a *= 2;
    return a;
}

static int next(void)
{
    return missing_closing(1, 2);
}

int missing_opening(int a)
{
    for (int i = 0; i < 3; i++)
        a += next();
    }
    if (a)
        return 1;
    return 0;
}

int missing_first(int a)
    int b = a * 2;
    if (b > 3)
        return b;
    return a;
}

struct unfinished {
    int member;

int after_struct(void)
{
    return 0;
}

int still_checked(void)
{
    return unknown;
}

// flags: -fmax-errors=0 -fno-diagnostics-show-caret
// check: 11:1: error: expected another '}' before this one
// next: 8:19: note: judging by the indentation, this '{' is not closed
// next: 23:5: error: this is outside any function; a '{' is missing above, or there is an extra '}'
// next: 22:5: note: the function ends here
// next: 28:25: error: expected '{' to begin the body of 'missing_first', or ';'
// next: 38:5: error: expected '}' before this function
// next: 35:19: note: to match this '{'
// next: 45:12: error: 'unknown' is undeclared
// not: braces.c
