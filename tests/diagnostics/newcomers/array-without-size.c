int main(void)
{
    int values[];
    return values[0];
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 3:9: error: array 'values' needs a size or an initializer
// not: array-without-size.c
