int main(void)
{
    int x = 0;
    if (x)
        x++;
    }
    return x;
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 7:5: error: a statement must be inside a function; is there an extra '}' above?
// next: 8:1: error: this '}' closes nothing
// not: extra-brace.c
