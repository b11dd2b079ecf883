// flags: -O2 -S -o - --target=x86_64 -fcf-protection
#include <setjmp.h>

// check: jumps:
// check: endbr64
// check: jmp *
// check: endbr64
// check: endbr64
// check: .size
int jumps(int which)
{
    static void *const places[] = {&&first, &&second};
    goto *places[which];
first:
    return 1;
second:
    return 2;
}

// check: call _setjmp
// next: endbr64
int returns_twice(jmp_buf buffer)
{
    return setjmp(buffer) ? 1 : 2;
}

// check: .note.gnu.property
// check: 0xc0000002,4,3,0
