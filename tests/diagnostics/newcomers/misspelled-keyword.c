int main(void)
{
    int x = 0;
    retrun x;
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 4:5: error: unknown type name 'retrun'; did you mean 'return'?
// not: misspelled-keyword.c
