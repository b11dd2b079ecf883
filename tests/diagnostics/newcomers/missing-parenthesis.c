int main(void)
{
    int x = 1;
    if ((x > 0) && (x < 9) {
        x++;
    }
    return x;
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 4:28: error: expected ')' before '{'
// next: 4:8: note: to match this '('
// not: missing-parenthesis.c
