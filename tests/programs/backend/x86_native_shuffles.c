// targets: x86_64
// flags: -fwrapv -march=native
// The same with the widest vectors that this processor has.
#include "shuffles.c"
