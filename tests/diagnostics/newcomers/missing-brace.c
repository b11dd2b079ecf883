int sign(int x)
{
    if (x < 0) {
        return -1;
    return 1;
}

int main(void)
{
    return sign(2);
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 6:1: error: expected another '}' before this one
// next: 3:16: note: judging by the indentation, this '{' is not closed
// not: missing-brace.c
