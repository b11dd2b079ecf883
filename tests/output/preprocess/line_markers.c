// flags: -E -isystem inputs/second
#include "inputs/guarded.h"
#include <layered.h>
four __LI\
NE__
#line 100 "other \"name\".c"
hundred __LINE__ __FILE__
// check: # 1 "inputs/guarded.h" 1
// check: guarded
// next: # 3 "line_markers.c" 2
// next: # 1 "inputs/second/layered.h" 1 3
// check: # 4 "line_markers.c" 2
// next: four 4
// next: # 100 "other \"name\".c"
// next: hundred 100 "other \"name\".c"
