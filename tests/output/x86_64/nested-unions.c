// flags: --target=x86_64 -O2 -S -o -
// A union within a union is classified on its own first. The places are those of gcc and clang.

// A float and an x87 number make memory, whatever integers come before them.
union mixed {
    long words[2];
    union {
        float single;
        long double extended;
    } inner;
};

long after_mixed(union mixed value, long next)
{
    return next;
}
// check: after_mixed:
// check: %rdi,%rax

// So does the upper half of an x87 number that has lost its lower half to an integer.
union halved {
    long words[2];
    union {
        int number;
        long double extended;
    } inner;
};

long after_halved(union halved value, long next)
{
    return next;
}
// check: after_halved:
// check: %rdi,%rax

// Integers that cover an x87 number hide it from an earlier float.
union covered {
    double real;
    union {
        long double extended;
        long words[2];
    } inner;
};

long after_covered(union covered value, long next)
{
    return next;
}
// check: after_covered:
// check: %rdx,%rax

// Integers that cover a float hide it from an earlier x87 number.
union hidden {
    long double extended;
    union {
        double real;
        long words[2];
    } inner;
};

long after_hidden(union hidden value, long next)
{
    return next;
}
// check: after_hidden:
// check: %rdx,%rax
