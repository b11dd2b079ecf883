// flags: -O2 -fPIC --emit-ir
const int exported = 41;
__attribute__((weak)) const int replaceable = 7;

// check: func @folded
// not: load
// check: ret i32 42
int folded(void)
{
    return exported + 1;
}

// check: func @loaded
// check: load i32 @replaceable
int loaded(void)
{
    return replaceable;
}
