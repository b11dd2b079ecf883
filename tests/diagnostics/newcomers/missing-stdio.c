int main(void)
{
    printf("hello\n");
}

// flags: -Wall -fno-diagnostics-show-caret
// status: 0
// check: 3:5: warning: implicit declaration of function 'printf'; add '#include <stdio.h>' [-Wimplicit-function-declaration]
// not: missing-stdio.c
