// The first IR carries what only the source can tell.
// flags: -O2 --passes= --emit-ir -o -

struct point { int x; char tag; short history[4]; };
union word { float real; int parts[1]; };
void use(int *);

// check: func @aliases(%1: ptr, %2: ptr, %3: ptr distinct)
// check: alias int member 1
// check: alias short member 7
// check: alias byte member 5
// check: alias pointer
// not: alias int
// check: alias pointer
// next: align 4 alias int
int aliases(struct point *point, union word *word, int *restrict own)
{
    return point->history[point->x] + point->tag + word->parts[0] + *own;
}

// check: func @wrapping(
// check: add nsw i32
// check: shl i32
// check: mul i32
int wrapping(int a, unsigned b)
{
    return ((a + 1) << 2) * b;
}

// check: func @lenient(
// not: alias
// check: add i32
__attribute__((optimize("-fwrapv", "no-strict-aliasing"))) int lenient(int *number)
{
    return *number + 1;
}

// check: func @conditions(
// not: zext
// check: branch %
// not: zext
// check: branch likely
void conditions(int a, int b)
{
    if (__builtin_expect(!(a < 0 || b), 0) == 0)
        return;
    use(0);
}

// check: func @lifetimes(
// check: lifetime_start
// check: call
// next: lifetime_end
// not: lifetime_start
void lifetimes(int where)
{
    {
        int entered_at_the_top[4];
        use(entered_at_the_top);
    }
    switch (where) {
        int bypassed[4];
    case 1:
        use(bypassed);
    }
}
