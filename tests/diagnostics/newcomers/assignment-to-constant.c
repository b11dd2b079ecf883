int main(void)
{
    const int limit = 3;
    limit = 4;
    return limit;
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 4:5: error: cannot assign to 'limit', which has the read-only type 'const int'
// next: 3:15: note: 'limit' is declared here
// not: assignment-to-constant.c
