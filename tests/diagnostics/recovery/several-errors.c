/* After each syntax error the parser goes on, and reports nothing that the error itself caused. */
typedef int Count;

struct Shape {
    int width height;
    int depth;
};

enum Colour { RED GREEN, BLUE };

int broken_header(int a int b)
{
    return a + b;
}

int statements(struct Shape *shape, enum Colour colour)
{
    int total = (1 + ;
    int table[] = {1, 2 3};
    for (int Count = 0; Count < 3; Count++ ++ 1) {
        total += Count;
    }
    Count again = total + table[0];
    if (total >) {
        total++;
    } else {
        total--;
    }
    do {
        total = * / 2;
    } while (total)
    return broken_header(again, shape->height + colour + BLUE) + truly_unknown;
}

int last(void) { return 1 +; }

// flags: -fmax-errors=0 -fno-diagnostics-show-caret
// check: 5:15: error: expected ';' before 'height'; is a ',' or an operator missing?
// next: 9:19: error: expected ',' or '}' before 'GREEN'
// next: 11:25: error: expected ')' before 'int'
// next: 11:18: note: to match this '('
// next: 18:22: error: expected an expression before ';'
// next: 19:25: error: expected ',' or '}' before '3'
// next: 20:41: error: cannot assign to this expression, which is not an lvalue
// next: 20:47: error: expected ')' before '1'
// next: 20:9: note: to match this '('
// next: 24:16: error: expected an expression before ')'
// next: 30:19: error: expected an expression before '/'
// next: 31:20: error: expected ';' before 'return'
// next: 32:66: error: 'truly_unknown' is undeclared
// next: 35:28: error: expected an expression before ';'
// not: several-errors.c
