int is_digit(int x)
{
    return 0 <= x <= 9;
}

// flags: -Wall -fno-diagnostics-show-caret
// status: 0
// check: 3:19: warning: '<=' compares the result of '<=', which is 0 or 1; join comparisons with '&&' [-Wparentheses]
// not: chained-comparison.c
