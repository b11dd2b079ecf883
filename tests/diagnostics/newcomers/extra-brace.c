int main(void)
{
    int x = 0;
    if (x)
        x++;
    }
    return x;
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 7:5: error: this is outside any function; a '{' is missing above, or there is an extra '}'
// next: 6:5: note: the function ends here
// not: extra-brace.c
