#include <stdio.h>

int main(void)
{
    double mean = 2.5;
    printf("%d\n", mean);
    scanf("%f", &mean);
    printf("%f %f\n", mean);
}

// flags: -Wall -fno-diagnostics-show-caret
// status: 0
// check: 6:20: warning: '%d' needs 'int', but the argument has type 'double'; use '%f' [-Wformat]
// next: 7:17: warning: '%f' needs 'float *', but the argument has type 'double *'; use '%lf' [-Wformat]
// next: 8:12: warning: '%f' in the format has no argument left for it [-Wformat]
// not: wrong-format.c
