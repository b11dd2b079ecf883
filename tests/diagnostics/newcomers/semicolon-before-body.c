int twice(int x);
{
    return 2 * x;
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 2:1: error: a body must follow its function's ')' directly, without a ';'
// not: semicolon-before-body.c
