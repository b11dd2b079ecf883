int twice(int x)

int main(void)
{
    return twice(0);
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 1:17: error: expected ';' before 'int'
// not: missing-semicolon-after-prototype.c
