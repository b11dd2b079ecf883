void reset(int *value);

int main(void)
{
    int count = 1;
    reset(count);
    return count;
}

// flags: -Wall -fno-diagnostics-show-caret
// status: 0
// check: 6:11: warning: an integer becomes a pointer when passing 'int' as argument 1 of 'reset', which has type 'int *'; take the address with '&' [-Wint-conversion]
// next: 1:6: note: 'reset' is declared here
// not: missing-ampersand.c
