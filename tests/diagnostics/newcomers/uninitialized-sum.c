int main(void)
{
    int sum;
    for (int i = 0; i < 9; i++)
        sum += i;
    return sum;
}

// flags: -Wall -fno-diagnostics-show-caret
// status: 0
// check: 5:9: warning: 'sum' is used before it is given a value [-Wuninitialized]
// next: 3:9: note: it is declared here, without an initializer
// not: uninitialized-sum.c
