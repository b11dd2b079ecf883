int main(void)
{
    int counter = 0;
    conter++;
    return counter + conter;
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 4:5: error: 'conter' is undeclared; did you mean 'counter'?
// not: misspelled-variable.c
