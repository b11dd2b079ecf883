int add(int a, int b);

int main(void)
{
    int x = 1;
    return add(int x, int x);
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 6:16: error: expected an expression before 'int'; arguments are written without their types
// not: types-in-call.c
