/* The types of constants, conversions and operators. */
#include <stdio.h>

#define NAME(expression) \
    _Generic((expression), _Bool: "bool", char: "char", short: "short", int: "int",          \
        unsigned: "unsigned", long: "long", unsigned long: "ulong", long long: "llong",      \
        unsigned long long: "ullong", __int128: "int128", float: "float", double: "double",  \
        long double: "ldouble", _Complex float: "cfloat", _Complex double: "cdouble",        \
        int *: "int*", const int *: "const int*", void *: "void*", const void *: "const void*", \
        char *: "char*", const char *: "const char*", int (*)[3]: "int(*)[3]",               \
        int (*)(void): "function*", default: "other")
#define SHOW(expression) printf("%s: %s\n", #expression, NAME(expression))

struct {
    unsigned narrow : 31, full : 32;
    long wide : 20;
} bits;
const struct {
    int member, array[3];
} fixed;
enum Plain { PLAIN } plain;
extern int grown[];
int grown[3];

int main(void)
{
    short small = 0;
    const int *constant = 0;
    void *any = 0;
    SHOW(2147483648);
    SHOW(0x80000000);
    SHOW(0x8000000000000000);
    SHOW(1llu);
    SHOW('a');
    SHOW(1.f + 1L);
    SHOW(0x1p3L);
    SHOW(1.0fi * 2.0);
    SHOW(1u + 1L);
    SHOW(1ul + 1LL);
    SHOW((__int128)1 + 1ull);
    SHOW(small << 1L);
    SHOW(small += 1.0);
    SHOW(+small);
    SHOW(bits.narrow + 0);
    SHOW(bits.full + 0);
    SHOW(bits.wide + 0);
    SHOW((bits.narrow = 1) + 0);
    SHOW((unsigned)bits.narrow + 0);
    SHOW(plain + 0);
    SHOW(PLAIN);
    SHOW(small ? constant : any);
    SHOW(small ? constant : (void *)0);
    SHOW(small ? grown : constant);
    SHOW(small ?: 1L);
    SHOW(&fixed.member);
    SHOW(fixed.array);
    SHOW(&grown);
    SHOW(grown - grown);
    SHOW(1 [grown]);
    SHOW(**main);
    SHOW((0, "text"));
    SHOW(__func__);
    SHOW(({ small; }));
    SHOW(__real__ 1.0fi);
}
