// Thread-local variables keep their identity when modules are merged, also under one static name.
// flags: -flto inputs/other-thread-locals.c
#include <stdio.h>

static _Thread_local long own = 10;
extern _Thread_local long shared;
long step_other(void);

int main(void)
{
    own += step_other();
    shared *= 2;
    long other = step_other();
    printf("%ld %ld %ld\n", own, other, shared);
    return 0;
}
