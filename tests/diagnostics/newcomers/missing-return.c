int sign(int x)
{
    if (x < 0)
        return -1;
    else if (x > 0)
        return 1;
}

// flags: -Wall -fno-diagnostics-show-caret
// status: 0
// check: 7:1: warning: 'sign' can reach its end without returning a value of type 'int' [-Wreturn-type]
// not: missing-return.c
