#define INNER 1 / 0
#define OUTER (INNER)
#if OUTER
#endif
// check: macro_notes.c:3:5: error: division by zero
// next:     3 | #if OUTER
// next:       |     ^~~~~
// next: macro_notes.c:2:16: note: expanded from macro 'OUTER'
// check: macro_notes.c:1:17: note: expanded from macro 'INNER'
// next:     1 | #define INNER 1 / 0
// next:       |                 ^
