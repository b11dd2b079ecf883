#define VERSION "2"
#pragma message("version " VERSION)
// check: 2:2: note: #pragma message: version 2
#pragma GCC warning "mind"
// check: 4:2: warning: mind
#pragma GCC error "stop"
// check: 6:2: error: stop
#pragma push_macro
// check: 8:2: warning: this pragma needs a string
#pragma GCC diagnostic loud
// check: 10:2: warning: expected 'error', 'warning', 'ignored', 'push' or 'pop'
#include "inputs/quiet.h"
// not: quiet.h
int at @;
// check: 14:8: error: stray '@' in program
