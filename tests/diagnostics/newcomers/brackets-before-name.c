int main(void)
{
    int[3] values = {1, 2, 3};
    return values[0];
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 3:8: error: expected a name before '['; an array's brackets go after its name
// not: brackets-before-name.c
