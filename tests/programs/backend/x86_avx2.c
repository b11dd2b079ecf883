// targets: x86_64
// flags: -march=x86-64-v3
// processor: max
// The same patterns with every extension.
#include "selection.c"
