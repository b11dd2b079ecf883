#define COPY 1
enum { MOVE, COPY };
int sizes[] = {1, 2, , 4};

// flags: -fno-diagnostics-show-caret
// check: 2:14: error: expected a name before '1'
// next: 1:14: note: expanded from macro 'COPY'
// check: 3:22: error: expected an expression before ','
// not: warning
