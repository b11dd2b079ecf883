// flags: -O0 -Rpass=inline
// status: 0
static inline __attribute__((always_inline)) int forced(int x)
{
    return x + 1;
}

static inline int hinted(int x)
{
    return x + 2;
}

int caller(int x)
{
    return hinted(x) + forced(x) + hinted(x);
}
// not: 'hinted'
// check: 'forced' inlined into 'caller'
// not: 'hinted'
