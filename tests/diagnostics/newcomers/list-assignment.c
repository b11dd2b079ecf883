int main(void)
{
    int values[3];
    values = {1, 2, 3};
    return values[0];
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 4:14: error: expected an expression before '{'; a list in braces can only initialize a variable as it is declared
// not: list-assignment.c
