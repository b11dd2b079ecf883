int main(void)
{
    int sum = 0;
    for (int i = 0, i < 9, i++) {
        sum += i;
    }
    return sum;
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 4:21: error: redefinition of 'i'; the three parts of a 'for' are separated by ';'
// next: 4:14: note: the first declaration is here
// next: 4:23: error: expected ';' before '<'
// not: commas-in-for.c
