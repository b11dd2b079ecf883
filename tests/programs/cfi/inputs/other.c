typedef struct {
    int x, y;
} Point;

int shared(int x)
{
    return x + 1;
}
int same_as_shared(int) __attribute__((alias("shared")));
static int hidden(int x)
{
    return x + 2;
}
int only_by_alias(int) __attribute__((alias("hidden")));
static int sum(const Point *point)
{
    return point->x + point->y;
}

int (*address_of_shared(void))(int)
{
    return shared;
}
int (*point_reader(void))(const Point *)
{
    return sum;
}
