/* Each statement breaks one rule about operands. */
struct Pair { int a, bits : 3; } pair, make_pair(void);
struct Fixed { const int a; } fixed;
struct Hidden *hidden;
void nothing(void);

void operands(int n, int *p, long *q, double d, _Complex double z)
{
    register int in_register;
    pair = pair + 1;
    pair++;
    n = pair == pair;
    n = !pair;
    n = (int)pair;
    n = n ? pair : 1;
    fixed = fixed;
    make_pair().a = 1;
    p = &pair.bits;
    p = &in_register;
    p = &1;
    n = sizeof pair.bits;
    n = sizeof *hidden;
    n = sizeof(int) n;
    n = hidden->a;
    hidden++;
    n = *n;
    n = n[1];
    n = p[d];
    n = n();
    n = n.a;
    (long)n = 1;
    n = p - q;
    p = p * 2;
    p -= p;
    p = d;
    d = (double)p;
    n = ~d;
    n = z < z;
    nothing(1);
    n = _Generic(n, long: 1);
    n = _Generic(n, int: 1, signed: 2);
    n = __builtin_va_arg(n, int);
    n = __builtin_offsetof(struct Pair, bits);
    n = __builtin_unheard_of(n);
    n = 08;
    n = 1lL;
    n = 0x1.8;
    n = 99999999999999999999;
    p = u"a" U"b";
}

// flags: -fmax-errors=0 -fno-diagnostics-show-caret
// check: 10:17: error: invalid operands to '+' ('struct Pair' and 'int')
// next: 11:5: error: cannot increment a value of type 'struct Pair'
// next: 12:14: error: invalid operands to '==' ('struct Pair' and 'struct Pair'); compare the members one by one
// next: 13:10: error: a condition must be a number or a pointer, but this has type 'struct Pair'
// next: 14:14: error: cannot cast 'struct Pair' to 'int'
// next: 15:11: error: the results of '?:' have incompatible types ('struct Pair' and 'int')
// next: 16:5: error: cannot assign to 'struct Fixed', which has a read-only member
// next: 17:17: error: cannot assign to this expression, which is not an lvalue
// next: 18:15: error: cannot take the address of a bit-field
// next: 19:10: error: cannot take the address of register variable 'in_register'
// next: 20:10: error: cannot take the address of a temporary value of type 'int'
// next: 21:21: error: cannot take the size or type of a bit-field
// next: 22:9: error: cannot apply 'sizeof' to the incomplete type 'struct Hidden'
// next: 23:15: error: expected an operator or ';' after the type in parentheses
// next: 24:17: error: 'struct Hidden' is incomplete, so it has no member 'a'
// next: 4:8: note: it is declared here, without its members
// next: 25:5: error: arithmetic on a pointer to the incomplete type 'struct Hidden'
// next: 26:10: error: only a pointer can be dereferenced, but this has type 'int'
// next: 27:9: error: only an array or a pointer can be subscripted, but this has type 'int'
// next: 28:11: error: a subscript must be an integer, but this has type 'double'
// next: 29:9: error: only a function can be called, but this has type 'int'
// next: 30:9: error: '.' needs a struct or union, but this has type 'int'
// next: 31:5: error: cannot assign to this expression, which is not an lvalue
// next: 32:11: error: invalid operands to '-' ('int *' and 'long *')
// next: 33:11: error: invalid operands to '*' ('int *' and 'int')
// next: 34:7: error: the result of '-=' has type 'long', which does not fit 'int *'
// next: 35:9: error: incompatible types when assigning to 'int *' from 'double'
// next: 36:17: error: cannot cast 'int *' to 'double'
// next: 37:10: error: invalid operand to unary '~' ('double')
// next: 38:11: error: invalid operands to '<' ('_Complex double' and '_Complex double')
// next: 39:13: error: too many arguments to 'nothing': expected 0, but there is 1
// next: 5:6: note: 'nothing' is declared here
// next: 40:18: error: '_Generic' has no choice for 'int'
// next: 41:29: error: '_Generic' has two choices for 'int'
// next: 41:21: note: the other is here
// next: 42:26: error: expected a 'va_list', but this has type 'int'
// next: 43:41: error: cannot take the offset of a bit-field
// next: 44:9: error: builtin '__builtin_unheard_of' is not supported
// next: 45:9: error: invalid number '08': a leading 0 means octal, which has no digit 8 or 9
// next: 46:9: error: invalid number '1lL': its suffix is unknown
// next: 47:9: error: invalid number '0x1.8': its exponent is missing
// next: 48:9: error: invalid number '99999999999999999999': it is too large for any integer type
// next: 49:14: error: cannot join string literals with different prefixes
// next: 49:9: warning: incompatible pointer types when assigning to 'int *' from 'unsigned short *' [-Wincompatible-pointer-types]
// not: expressions.c
