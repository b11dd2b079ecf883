#define COMPARE(a) ((a) < sizeof(int))
static int unused_here(void) { int unused; return 0; }
