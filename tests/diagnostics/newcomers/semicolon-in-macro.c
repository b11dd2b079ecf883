#define LIMIT 10;

int main(void)
{
    int values[LIMIT];
    return values[0];
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 5:16: error: expected ']' before ';'
// next: 1:17: note: expanded from macro 'LIMIT'
// next: 5:15: note: to match this '['
// not: semicolon-in-macro.c
