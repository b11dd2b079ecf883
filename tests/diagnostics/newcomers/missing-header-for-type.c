int main(void)
{
    FILE *input = 0;
    uint32_t word = 1;
    return input && word;
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 3:5: error: unknown type name 'FILE'; add '#include <stdio.h>'
// next: 4:5: error: unknown type name 'uint32_t'; add '#include <stdint.h>'
// not: missing-header-for-type.c
