int main(void)
{
    int i, sum = 0;
    for (i = 0; i < 9; i++);
        sum += i;
    return sum;
}

// flags: -Wall -fno-diagnostics-show-caret
// status: 0
// check: 4:28: warning: this ';' is the whole body of the 'for'; what follows is not part of it [-Wmisleading-indentation]
// not: semicolon-after-for.c
