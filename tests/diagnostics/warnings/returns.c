// flags: -Wall
// status: 0
struct Point { int x, y; };

int *member_of_element(void)
{
    struct Point points[2] = {0};
    return &points[1].y;
    // check: returns the address of local variable 'points'
}

int *member_of_argument(struct Point *points)
{
    return &points[1].y;
    // not: returns the address
}

int nothing(void)
{
    return;
    // check: 'nothing' should return a value of type 'int' [-Wreturn-type]
}

void something(void)
{
    return 1;
    // check: is a void function, so it should not return a value [-Wreturn-type]
}

static int measured(void), called(void);
// not: 'measured' is used
// check: static function 'called' is used but never defined

int use(void)
{
    return sizeof measured() + called();
}
