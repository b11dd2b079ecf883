int main(void)
{
    int x = 1;
    if (x > 0); {
        x++;
    } else {
        x--;
    }
    return x;
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 6:7: error: 'else' does not follow an 'if'; look for a ';' after the condition, or for missing braces
// next: 4:15: warning: this ';' is the whole body of the 'if'; what follows is not part of it [-Wmisleading-indentation]
// not: semicolon-before-else.c
