int main(void)
{
    return 0;

// flags: -Wall -fno-diagnostics-show-caret
// check: 3:14: error: expected '}' before the end of the file
// next: 2:1: note: to match this '{'
// not: missing-brace-at-end.c
