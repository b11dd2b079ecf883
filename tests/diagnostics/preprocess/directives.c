#inclde <stdio.h>
// check: directives.c:1:2: error: invalid preprocessing directive #inclde; did you mean #include?
#define 5 x
// check: 3:9: error: expected a macro name after 'define'
#define F(a, a) a
// check: 5:14: error: duplicate macro parameter
#define G(a) #b
// check: 7:14: error: '#' is not followed by a macro parameter
#define H a ##
// check: 9:11: error: '##' cannot appear at either end
#else
// check: 11:2: error: #else without #if
#if 1 +
#endif
// check: 13:8: error: expected a value before the end of the line
#if 1 / 0
#endif
// check: 16:7: error: division by zero
#error don't "go" on
// check: 19:2: error: #error don't "go" on
#include stdio.h
// check: 21:10: error: expected "FILENAME" or <FILENAME>
// check: 24:2: error: this conditional has no #endif
#ifdef OPEN
