// flags: --target=aarch64
// check: exist only on x86-64
#include <emmintrin.h>
