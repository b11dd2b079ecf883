#include <stdio.h>

int main(void)
{
    prinft("hello\n");
}

// flags: -Wall -fno-diagnostics-show-caret
// status: 0
// check: 5:5: warning: implicit declaration of function 'prinft'; did you mean 'printf'? [-Wimplicit-function-declaration]
// not: misspelled-function.c
