int add(int a, int b);

int main(void)
{
    return add(1);
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 5:17: error: too few arguments to 'add': expected 2, but there is 1
// next: 1:5: note: 'add' is declared here
// not: too-few-arguments.c
