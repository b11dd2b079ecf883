// status: 0
#define ONE 1
 #if ONE > 1
#error
　#endif
int x = 1 + ONE;
// check: 6:6: warning: treating the non-ASCII space before this
// not: warning
// not: error
