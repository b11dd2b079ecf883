int main(void)
{
    int x = 1;
    if x > 0 {
        x++;
    }
    return x;
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 4:8: error: expected '(' before 'x'; the condition needs parentheses
// not: condition-without-parentheses.c
