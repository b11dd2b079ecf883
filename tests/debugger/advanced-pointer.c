// flags: -O2
// AArch64 advances the pointer in the load, two lines before the source does.
volatile long sink;

__attribute__((noipa)) static const char *skip(const char *text)
{
    long letter = (unsigned char)*text;
    sink = letter * letter;
    return text + 1;
}

int main(void)
{
    return *skip("abc") != 'b';
}

// gdb: break 8
// gdb: continue
// gdb: info args
// check: line 8
// not: "bc"
// gdb: print letter
// check: = 97
