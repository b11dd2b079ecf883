// flags: -O2 -fno-delete-null-pointer-checks --emit-ir
void report(void);
__attribute__((nonnull)) int checked_late(int *pointer)
{
    int value = *pointer;
    if (!pointer)
        report();
    return value;
}
// check: call @report

int at_zero(void)
{
    return *(int *)0;
}
// check: @at_zero
// check: load
