int main(void)
{
    int a = 1, b = 2, sum;
    a + b = sum;
    return sum;
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 4:7: error: cannot assign to this expression, which is not an lvalue
// not: reversed-assignment.c
