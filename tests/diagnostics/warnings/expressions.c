/* The second function has the same constructs, written so that they need no warning. */
int old(void) __attribute__((deprecated("use new")));
int must_use(void) __attribute__((warn_unused_result));
void take(char *);

int suspicious(int n, unsigned u, const char *text, unsigned char *bytes, long *wide, int *p)
{
    char small = 300;
    n += n / 0 + (n << 32) + (n >> -1) + (2147483647 + 1);
    n += n & 1 == 0;
    n += 1 << n + 1;
    n += n || n && u;
    n += !n == 2;
    n += n < u;
    n += u >= 0;
    n += p == wide;
    n += (int)p + *(int *)n;
    if (must_use)
        p = wide;
    take(text);
    take(bytes);
    must_use();
    *p++;
    return old() + small;
}

int deliberate(int n, unsigned u, unsigned char byte, int *p)
{
    char small = 0xff;
    n += sizeof(int) > 4 ? 1 << 40 : 0;
    n += 0 && n / 0;
    n += (n & 1) == 0;
    n += byte < u || (n & 7) < u || n == 1u;
    if ((n = *p))
        (void)*p++;
    (void)must_use();
    return small;
}

// flags: -Wall -Wextra -fno-diagnostics-show-caret
// status: 0
// check: 8:18: warning: conversion to 'char' changes the value from 300 to 44 [-Woverflow]
// next: 9:12: warning: division by zero [-Wdiv-by-zero]
// next: 9:21: warning: the shift count is not below 32, the width of 'int' [-Wshift-count-overflow]
// next: 9:33: warning: the shift count is negative [-Wshift-count-negative]
// next: 9:54: warning: the result overflows 'int' and becomes -2147483648 [-Woverflow]
// next: 10:12: warning: '==' is evaluated before '&'; add parentheses to show which is meant [-Wparentheses]
// next: 11:12: warning: '+' is evaluated before '<<'; add parentheses to show which is meant [-Wparentheses]
// next: 12:17: warning: '&&' is evaluated before '||'; add parentheses to show which is meant [-Wparentheses]
// next: 13:10: warning: '!' applies only to the left side of this comparison [-Wlogical-not-parentheses]
// next: 14:12: warning: comparison of integers with different signs ('int' and 'unsigned int') [-Wsign-compare]
// next: 15:12: warning: this is always true, since 'unsigned int' is never negative [-Wtype-limits]
// next: 16:12: warning: comparison of distinct pointer types ('int *' and 'long *')
// next: 17:15: warning: cast from a pointer to 'int', which has another size [-Wpointer-to-int-cast]
// next: 17:27: warning: cast to a pointer from 'int', which has another size [-Wint-to-pointer-cast]
// next: 18:9: warning: the address of 'must_use' is always true; call it with '()' [-Waddress]
// next: 19:13: warning: incompatible pointer types when assigning to 'int *' from 'long *' [-Wincompatible-pointer-types]
// next: 20:10: warning: qualifiers are discarded when passing 'const char *' as argument 1 of 'take', which has type 'char *' [-Wdiscarded-qualifiers]
// next: 4:6: note: 'take' is declared here
// next: 21:10: warning: pointer targets differ in sign when passing 'unsigned char *' as argument 1 of 'take', which has type 'char *' [-Wpointer-sign]
// next: 4:6: note: 'take' is declared here
// next: 22:5: warning: the result of 'must_use' should not be ignored [-Wunused-result]
// next: 23:5: warning: this value is not used; to change what is pointed to, write '(*p)++' [-Wunused-value]
// next: 24:12: warning: 'old' is deprecated: use new [-Wdeprecated-declarations]
// next: 2:5: note: it is declared here
// not: expressions.c
