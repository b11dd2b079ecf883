const char *text = "\x" "\x100" "\400" "\u12" "\ud800" "\q";
// check: 1:21: error: \x used with no following hex digits
// check: warning: hex escape sequence out of range
// check: warning: octal escape sequence out of range
// check: error: incomplete universal character name
// check: error: invalid universal character name
// check: warning: unknown escape sequence '\q'
int empty = '', two = 'ab', five = 'abcde';
// check: error: empty character constant
// check: warning: multi-character character constant
// check: warning: character constant too long for its type
_Static_assert(sizeof u"\U0001f600" == 6, "two surrogates and a zero");
// not: error
