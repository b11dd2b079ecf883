#include <stdio.h>

int main(void)
{
    int age = 0;
    scanf("%d", age);
    return age;
}

// flags: -Wall -fno-diagnostics-show-caret
// status: 0
// check: 6:17: warning: '%d' needs 'int *', but the argument has type 'int'; pass the variable's address, with '&' [-Wformat]
// not: scanf-without-ampersand.c
