// flags: -O2 -Rpass=inline -Rpass-missed=inline
// status: 0
#include <setjmp.h>
#include <stdarg.h>

void use(int);
extern jmp_buf landing;

#define FIVE(x) use(x), use(x + 1), use(x + 2), use(x + 3), use(x + 4)

int small(int x)
{
    return x + 1;
}

void wordy(int x, int is_verbose)
{
    if (is_verbose)
        FIVE(x), FIVE(2 * x), FIVE(3 * x);
}

static void only_once(int x)
{
    FIVE(x), FIVE(2 * x), FIVE(3 * x);
}

__attribute__((weak)) void replaceable(void)
{
}

__attribute__((noinline)) void forbidden(void)
{
    use(0);
}

void variadic(int count, ...)
{
    use(count);
}

void catches(void)
{
    setjmp(landing);
}

void allocates(int length)
{
    volatile char bytes[length];
    bytes[0] = 0;
}

// The calls are taken from last to first.
void caller(int x)
{
    allocates(x);
    catches();
    variadic(1, 2);
    forbidden();
    replaceable();
    only_once(x);
    wordy(x, x);
    wordy(x, 0);
    use(small(x));
}
// check: remarks.c:63:9: remark: 'small' inlined into 'caller'
// check: 'wordy' inlined into 'caller'
// check: 'wordy' not inlined: it adds over
// check: 'only_once' inlined into 'caller'
// check: 'replaceable' not inlined: the linker may replace its definition
// check: 'forbidden' not inlined: it is marked noinline
// check: 'variadic' not inlined: it is variadic
// check: 'catches' not inlined: it calls a function that returns twice
// check: 'allocates' not inlined: it allocates on the stack at run time
