/* Only the functions named wrong_* deserve a warning. */
#include <assert.h>
#include <stdlib.h>

enum Side { LEFT, RIGHT, BOTH };
void fill(int *);

int wrong_read_in_loop(int n) { int total; while (n--) total += n; return total; }
int wrong_read_before_write(void) { int a, b = a; a = 1; return a + b; }
int wrong_chain(int n) { int a; if (n > 0) a = 1; else if (n < 0) a = 2; return a; }
int wrong_break(int n) { for (;;) if (n++) break; }
int wrong_switch(int n) { switch (n) { case 0: return 1; } }
int wrong_cases(enum Side side) { switch (side) { case LEFT: return 1; } return 0; }
int wrong_index(void) { int a[2][3] = {0}; return a[1][-1]; }

int set_last_time(int n) { int last, sum = 0; for (int i = 0; i < n; i++) { if (i) sum += last; last = i; } return sum; }
int set_first_time(int n) { int a, sum = 0; for (int i = 0; i < n; i++) { if (!i) a = n; sum += a; } return sum; }
int set_below_label(int n) { int a; again: if (!n) return a; a = n--; goto again; }
int set_by_address(void) { int a; fill(&a); return a; }
int set_when_needed(int n) { int a; if (n) a = 1; if (!n) return 0; return a; }
int set_in_both(int n) { int a; if (n) a = 1; else a = 2; return a; }
int ends_in_loop(int n) { while (1) if (n++) return n; }
int ends_in_exit(int n) { if (n) return n; exit(1); }
int ends_in_assertion(int n) { if (n) return n; assert(0); }
int ends_in_switch(int n) { switch (n) { case 0: return 1; default: abort(); } }
int ends_in_do(int n) { do { return n; } while (0); }
int ends_by_pointer(void (*die)(void) __attribute__((noreturn))) { die(); }
int index_never_used(void) { int a[2] = {0}; return sizeof a > 8 ? a[2] : &a[2] - a; }

// flags: -Wall -Wextra -fno-diagnostics-show-caret
// status: 0
// check: 8:56: warning: 'total' is used before it is given a value [-Wuninitialized]
// next: 8:37: note: it is declared here, without an initializer
// next: 9:48: warning: 'a' is used before it is given a value [-Wuninitialized]
// next: 9:41: note: it is declared here, without an initializer
// next: 10:81: warning: 'a' may be used before it is given a value [-Wmaybe-uninitialized]
// next: 10:56: note: it has none when this condition is false
// next: 11:51: warning: 'wrong_break' can reach its end without returning a value of type 'int' [-Wreturn-type]
// next: 12:60: warning: 'wrong_switch' can reach its end without returning a value of type 'int' [-Wreturn-type]
// next: 13:43: warning: this 'switch' has no 'default', and no case for 'RIGHT', 'BOTH' [-Wswitch]
// next: 14:56: warning: index -1 is outside the array, whose indices are 0 to 2 [-Warray-bounds]
// not: flow.c
