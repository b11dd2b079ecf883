// targets: x86_64
// flags: -march=native
// The same patterns with every extension that this processor has.
#include "selection.c"
