struct point {
    int x, y;
}

int main(void)
{
    struct point origin = {0, 0};
    return origin.x;
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 3:2: error: expected ';' after the definition of 'struct point'
// not: missing-semicolon-after-struct.c
