const char *greet(const char *name)
{
    return "Hello, " + name;
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 3:22: error: invalid operands to '+' ('char *' and 'const char *'); join strings with strcat or snprintf
// not: string-addition.c
