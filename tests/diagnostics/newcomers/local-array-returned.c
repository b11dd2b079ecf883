char *name(void)
{
    char text[8] = "Ada";
    return text;
}

// flags: -Wall -fno-diagnostics-show-caret
// status: 0
// check: 4:12: warning: this returns the address of local variable 'text', which ceases to exist as the function returns [-Wreturn-local-addr]
// not: local-array-returned.c
