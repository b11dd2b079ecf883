// flags: -E
#define PAIR(a, b) a##b
PAIR(1)
// check: 3:1: error: macro 'PAIR' takes 2 arguments, but 1 was given
// check: 2:9: note: macro 'PAIR' is defined here
PAIR(+, /)
// check: 6:6: error: pasting '+' and '/' does not give a valid preprocessing token
#define PAIR(a, b) a b
// check: 8:9: warning: macro 'PAIR' is redefined [-Wmacro-redefined]
// check: 11:1: error: unterminated argument list invoking macro 'PAIR'
PAIR(1, (2)
