/* gcc rejects these. They compile, each with a warning, even under -Werror. */
enum { LAST = 2147483647, BEYOND };
enum e { E };
struct unnamed { int : 3; int rest[]; };
void aligned(int x __attribute__((aligned(16))));
int old(x) long x; { return x; }
int old(int);
struct { int field : 3; } bits;
void (*release)(int *);
typedef int Lanes __attribute__((vector_size(16)));
typedef unsigned Naturals __attribute__((vector_size(16)));

void declarations(void)
{
    for (typedef int T;;) break;
    for (extern int e;;) break;
    for (int g(void);;) break;
    int placed __attribute__((section("data")));
    int weak __attribute__((weak));
    int held __attribute__((cleanup(release)));
    __auto_type one = 1, two = 2;
    __auto_type field = bits.field;
    char name[] = __func__;
    int pair[2] = (int[2]){1, 2};
    __label__ late;
    { __label__ twice, twice; twice:; }
}

void expressions(Lanes lanes, Naturals naturals, long wide, _Bool *flag, enum e *choice)
{
    lanes = naturals;
    lanes += wide;
    naturals = (lanes < 3) + (lanes << wide);
    __builtin_complex(1.0f, 2.0);
    __atomic_fetch_add(flag, 1, 5);
    __builtin_add_overflow(1, 2, choice);
    __builtin_object_size(flag, 7);
    __builtin_prefetch(flag, wide);
    (void)__builtin_clz;
}

void assembly(register int x)
{
    __asm__ const("");
    __asm__("" : : : : end);
    __asm__("" : [a] "=r"(x) : [a] "r"(x));
    __asm__("" : : "m"(x));
end:;
}

extern int variable __attribute__((alias("old")));

// flags: -Werror -fno-diagnostics-show-caret
// status: 0
// check: warning: counting on overflows 'int'
// next: warning: the flexible array 'rest' should follow
// next: warning: 'aligned' is ignored on a parameter
// next: warning: the definition of 'old' takes 'long' as parameter 1, not 'int'
// next: warning: a 'for' loop should declare only local variables, and 'T'
// next: warning: a 'for' loop should declare only local variables, and 'e'
// next: warning: a 'for' loop should declare only local variables, and 'g'
// next: warning: 'section' is ignored
// next: warning: 'weak' is ignored
// next: warning: 'cleanup' should name a function
// next: warning: a type should be inferred for only one name
// next: warning: a type should not be inferred from a bit-field
// next: warning: '__func__' is a variable
// next: warning: an array should be initialized with a list
// next: warning: '__label__' should come first
// next: warning: label 'twice' is declared twice
// next: warning: converting 'Naturals'
// next: warning: 'long' is truncated to a lane
// next: warning: both parts should have the same type
// next: warning: atomic arithmetic is not meant for '_Bool'
// next: warning: the result should not go to an enum
// next: warning: the kind of size should be from 0 to 3
// next: warning: the hints for a prefetch should be constants
// next: warning: '__builtin_clz' has no address
// next: warning: 'const' is no qualifier of 'asm'
// next: warning: too many colons
// next: warning: two operands are named 'a'
// next: warning: register variable 'x' should not be
// next: warning: of the alias 'variable' and its target
