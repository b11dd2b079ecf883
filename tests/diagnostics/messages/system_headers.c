// flags: -Wall -Wextra -isystem inputs
// status: 0
#include <library.h>
#include <stddef.h>
int quiet(int x) { return COMPARE(x); }
int loud(void) { return NULL; }
// not: warning
// check: system_headers.c:6:25: warning:
// check: note: expanded from macro 'NULL'
// not: warning
