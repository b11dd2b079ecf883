// flags: -E -Wundef -fmax-errors=0
#if 99999999999999999999
// check: 2:5: error: no integer type can hold
#elif 09
// check: error: expected an integer constant, not '09'
#elif defined 1
// check: error: expected a macro name before '1'
#elif defined(A
// check: error: expected ')' before the end of the line
#elif UNKNOWN
// check: warning: 'UNKNOWN' is not defined, and counts as 0
#elif __has_builtin(1)
// check: error: '__has_builtin' takes a name in parentheses
#elif __has_include
// check: error: expected '(' after '__has_include'
#else extra
// check: warning: extra tokens at the end of #else
#else
// check: error: #else after #else
#endif
#define A(1)
// check: error: expected a parameter name
#define A(x y)
// check: error: expected ')' to end the macro's parameters
#define A(...) __VA_OPT__(__VA_OPT__())
// check: error: __VA_OPT__ cannot be nested
#define A(...) __VA_OPT__
// check: error: expected '(' after __VA_OPT__
#define A(...) __VA_OPT__(
// check: error: unterminated __VA_OPT__
#define A ## x
// check: error: '##' cannot appear at either end
#define defined
// check: error: 'defined' cannot be used as a macro name
#undef 1
// check: error: expected a macro name after 'undef'
#line x
// check: error: expected a line number
#embed __FILE__ other::clause(1)
// check: error: unknown parameter 'other' of #embed
#embed __FILE__ prefix(
// check: error: expected ')'
_Pragma(1)
// check: error: _Pragma takes a string literal
#line 1 x
// check: error: expected a file name in double quotes
