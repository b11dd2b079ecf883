int main(void)
{
    return half(3) > 1;
}

double half(int x)
{
    return x / 2.0;
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 3:12: warning: implicit declaration of function 'half' [-Wimplicit-function-declaration]
// next: 6:8: error: conflicting declarations of 'half': the type 'double (int)' differs from 'int ()'
// next: 3:12: note: it is called here before any declaration; declare it earlier
// not: called-before-declared.c
