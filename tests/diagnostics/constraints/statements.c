/* Each statement breaks one rule about control flow. */
void release(int *);

void jumps(int n, double d)
{
    continue;
    case 1:;
    switch (d) {}
    switch (n) {
    case 1 ... 5:
    case 3:
    case n:
    default:
    default:;
        int varying[n];
    case 7:;
    }
    for (static int i;;) {}
    __asm__("" : "r"(n));
    __asm__("" : : "m"(1));
    __asm__("" : "memory");
again:
again:
    goto agian;
    goto inside;
    goto guarded;
    ({ inside:; });
    int sized[n], resource __attribute__((cleanup(release)));
guarded:;
}

// flags: -fmax-errors=0 -fno-diagnostics-show-caret
// check: 6:5: error: 'continue' is not inside a loop
// next: 7:5: error: 'case' is not inside a 'switch'
// next: 8:13: error: 'switch' needs an integer, but this has type 'double'
// next: 12:10: error: a case label must be an integer constant expression
// next: 14:5: error: this 'switch' has two 'default' labels
// next: 13:5: note: the other is here
// next: 16:5: error: cannot jump into the scope of 'varying', which has a variable size
// next: 15:13: note: 'varying' is declared here
// next: 11:10: error: duplicate case value 3
// next: 10:10: note: the other is here
// next: 18:21: error: a 'for' loop cannot declare a static variable
// next: 19:22: error: the constraint of an output must start with '=' or '+'
// next: 20:24: error: an operand in memory must be an lvalue
// next: 21:18: error: an 'asm' has outputs, inputs, clobbers and labels, in that order, between colons
// next: 23:1: error: redefinition of label 'again'
// next: 22:1: note: the first definition is here
// next: 24:10: error: this function has no label 'agian'; did you mean 'again'?
// next: 25:10: error: cannot jump into a statement expression
// next: 27:6: note: it starts here
// next: 26:10: error: cannot jump into the scope of 'sized', which has a variable size
// next: 28:9: note: 'sized' is declared here
// not: statements.c
