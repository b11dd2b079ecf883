int main(void)
{
    int total = 0;
    int total = 1;
    return total;
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 4:9: error: redefinition of 'total'
// next: 3:9: note: the first declaration is here
// not: declared-twice.c
