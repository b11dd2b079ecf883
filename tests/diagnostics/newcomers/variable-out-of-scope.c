int main(void)
{
    for (int i = 0; i < 3; i++) {
    }
    return i;
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 5:12: error: 'i' is undeclared here
// next: 3:14: note: this 'i' exists only in its own block or loop
// not: variable-out-of-scope.c
