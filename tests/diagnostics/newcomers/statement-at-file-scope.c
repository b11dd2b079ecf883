#include <stdio.h>

int count;
count = 5;
printf("%d\n", count);

// flags: -Wall -fno-diagnostics-show-caret
// check: 4:1: warning: no type is given for 'count', so it is 'int'; statements belong inside a function [-Wimplicit-int]
// next: 5:8: error: expected ')' before a string literal; a call must be inside a function
// next: 5:7: note: to match this '('
// not: statement-at-file-scope.c
