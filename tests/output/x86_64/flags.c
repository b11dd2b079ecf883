// flags: -O2 -S -o - --target=x86_64
void less(void), greater(void);

// check: three_ways:
// check: cmpl
// not: cmpl
// check: .size
void three_ways(int left, int right)
{
    if (left < right)
        less();
    else if (left > right)
        greater();
}

// check: release:
// not: test
// check: .size
void release(int *count)
{
    if (--*count == 0)
        less();
}

// check: wide_sum:
// not: cmp
// check: adcq
unsigned __int128 wide_sum(unsigned __int128 left, unsigned __int128 right)
{
    return left + right;
}

// check: both_results:
// check: divq
// not: div
// check: ret
unsigned long both_results(unsigned long left, unsigned long right)
{
    return left / right ^ left % right;
}

// The addition clears the upper half by itself.
// check: free_extension:
// not: mov
// check: ret
unsigned long free_extension(unsigned left, unsigned right)
{
    return left + right;
}
