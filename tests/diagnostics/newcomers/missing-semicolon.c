int main(void)
{
    int count = 3
    count++;
    return count
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 3:18: error: expected ';' before 'count'
// next: 5:17: error: expected ';' before '}'
// not: missing-semicolon.c
