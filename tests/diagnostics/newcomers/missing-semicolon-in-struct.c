struct point {
    int x
    int y;
};

int height(struct point p)
{
    return p.x + p.y;
}

// flags: -Wall -fno-diagnostics-show-caret
// check: 2:10: error: expected ';' before 'int'
// not: missing-semicolon-in-struct.c
