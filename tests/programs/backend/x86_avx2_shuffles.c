// targets: x86_64
// flags: -fwrapv -march=x86-64-v3
// processor: max
// The same with the widest vectors.
#include "shuffles.c"
