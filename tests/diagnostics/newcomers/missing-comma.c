#include <stdio.h>

int main(void)
{
    int x = 1;
    printf("%d\n" x);
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 6:19: error: expected ')' before 'x'; is a ',' or an operator missing?
// next: 6:11: note: to match this '('
// not: missing-comma.c
