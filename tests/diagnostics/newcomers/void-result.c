void greet(void);

int main(void)
{
    int result = greet();
    return result;
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 5:18: error: incompatible types when initializing 'int' with 'void'; the function returns nothing
// not: void-result.c
