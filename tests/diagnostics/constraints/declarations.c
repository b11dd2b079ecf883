/* Each line breaks one rule about declarations, and gets one error. */
int twice = 1, twice = 2;
int retyped; double retyped;
static int relinked; int relinked;
int promoted(char); int promoted();
int counted(a, b) int a, b; { return a + b; } int counted(int);
int mismatched(int, int); int mismatched(a) int a; { return a; }
typedef int Alias; typedef long Alias;
enum { TAKEN }; int TAKEN;
void defined(void) {} void defined(void) {}
auto int automatic;
register int pinned __asm__("rbx");
static extern int both;
long long long longest;
unsigned float unsigned_float;
restrict int restricted;
typedef int Triple[3]; _Atomic Triple atomic_array;
_Alignas(3) int odd;
_Alignas(1) int loose;
_Thread_local int per_thread(void);
static int weak __attribute__((weak));
int negative[-1];
int sized[twice];
int rows[3][];
int functions[3](void);
int returns_array(void)[3];
char huge[0x7fffffffffffffff][2];
void void_among(void, int);
void repeated(int a, int a);
void stored(static int a);
void starred(int a[*]) {}
int outside[static 3];
int unlisted(a) int b; { return a; }
typedef int Initialized = 1;
__auto_type uninferred;
constexpr char narrow = 300;
_Static_assert(sizeof(int) == 2, "int has 16 bits");
int lanes __attribute__((vector_size(12)));
void foreign(void) __attribute__((ms_abi));
void locals(int n)
{
    int n;
    static int inner(void);
    extern int elsewhere = 1;
    _Thread_local int each;
    static int kept[n];
    void nothing;
    int nested(void) { return 1; }
}
struct Never never;

// flags: -fmax-errors=0 -fno-diagnostics-show-caret
// check: 2:16: error: redefinition of 'twice'
// next: 2:5: note: the first definition is here
// next: 3:21: error: conflicting declarations of 'retyped': the type 'double' differs from 'int'
// next: 3:5: note: the earlier declaration is here
// next: 4:26: error: conflicting declarations of 'relinked': it is declared both with and without 'static'
// next: 4:12: note: the earlier declaration is here
// next: 5:25: error: conflicting declarations of 'promoted': the type 'int ()' differs from 'int (char)'
// next: 5:5: note: the earlier declaration is here
// next: 6:51: error: conflicting declarations of 'counted': its definition has another number of parameters
// next: 6:5: note: the earlier declaration is here
// next: 7:31: error: the parameters of 'mismatched' do not match its prototype, 'int (int, int)'
// next: 8:33: error: redefinition of 'Alias'
// next: 8:13: note: the first declaration is here
// next: 9:21: error: redefinition of 'TAKEN'
// next: 9:8: note: the first declaration is here
// next: 10:28: error: redefinition of 'defined'
// next: 10:6: note: the first definition is here
// next: 11:10: error: 'automatic' is no local variable, so it cannot be 'auto' or 'register'
// next: 12:14: error: global register variables are not supported
// next: 13:8: error: 'extern' cannot be combined with the storage class before it
// next: 14:11: error: 'long' cannot be combined with the type before it
// next: 15:10: error: 'float' cannot be combined with the type before it
// next: 16:1: error: 'restrict' needs a pointer to an object, not 'int'
// next: 17:24: error: 'Triple' (aka 'int[3]') cannot be '_Atomic'
// next: 18:10: error: an alignment must be a power of two, at most 268435456
// next: 19:17: error: '_Alignas' cannot lower the alignment of 'loose'
// next: 20:19: error: 'per_thread' is no variable, so it cannot be thread-local, 'constexpr' or '_Alignas'
// next: 21:12: error: 'weak' is static, so it cannot be weak
// next: 22:14: error: the size of an array cannot be negative
// next: 23:11: error: the size of an array outside a function must be a constant
// next: 24:9: error: only the first size of an array can be left out; its elements have the incomplete type 'int[]'
// next: 25:14: error: an array cannot hold functions, of type 'int (void)'
// next: 26:18: error: a function can return a pointer, but not 'int[3]'
// next: 27:11: error: the array is too large
// next: 28:17: error: 'void' must be the only parameter, without a name or qualifiers
// next: 29:26: error: duplicate parameter 'a'
// next: 29:19: note: the other is here
// next: 30:13: error: a parameter can have only a type, qualifiers and 'register'
// next: 31:19: error: a definition cannot have '[*]'
// next: 32:12: error: 'static' and qualifiers belong only in the first brackets of a parameter
// next: 33:21: error: there is no parameter named 'b'
// next: 33:14: warning: no type is given for 'a', so it is 'int' [-Wimplicit-int]
// next: 34:27: error: 'Initialized' is a typedef, so it cannot be initialized
// next: 35:13: error: a type can be inferred only for a plain name with an initializer
// next: 36:25: warning: conversion to 'char' changes the value from 300 to 44 [-Woverflow]
// next: 36:25: error: this value does not fit the type 'const char'
// next: 37:28: error: static assertion failed: int has 16 bits
// next: 38:26: error: attribute 'vector_size' needs the size of the element times a power of two
// next: 39:35: error: attribute 'ms_abi' is not supported
// next: 42:9: error: redefinition of 'n'
// next: 40:17: note: the first declaration is here
// next: 43:16: error: function 'inner' cannot be declared 'static' inside another
// next: 44:28: error: 'elsewhere' is 'extern', so it cannot be initialized
// next: 45:23: error: a thread-local variable in a function must be 'static' or 'extern'
// next: 46:16: error: the size of static array 'kept' must be a constant
// next: 47:10: error: variable 'nothing' has the incomplete type 'void'
// next: 48:9: error: nested functions are not supported; define 'nested' at file scope
// next: 50:14: error: variable 'never' has the incomplete type 'struct Never'
// not: declarations.c
