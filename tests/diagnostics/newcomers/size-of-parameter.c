int length(int values[])
{
    return sizeof values / sizeof values[0];
}

// flags: -Wall -fno-diagnostics-show-caret
// status: 0
// check: 3:19: warning: 'values' is a parameter, so 'sizeof' gives the size of the pointer 'int *', not of an array [-Wsizeof-array-argument]
// next: 1:16: note: 'values' is declared here
// not: size-of-parameter.c
