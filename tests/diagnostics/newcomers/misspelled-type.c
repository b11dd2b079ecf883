int main(void)
{
    Double ratio = 0.5;
    return ratio > 1;
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 3:5: error: unknown type name 'Double'; did you mean 'double'?
// not: misspelled-type.c
