#include <stdarg.h>

typedef int Ints __attribute__((vector_size(16)));
struct pair { long a, b; } pair;
const int fixed;
float ratio;

void misuse(int number, Ints lanes)
{
    va_list list;
    va_start(list, lanes);
    // check: error: 'va_start' is used in a function without '...'
    __builtin_add_overflow(1, ratio, &number);
    // check: error: argument 2 of '__builtin_add_overflow' must be an integer, not 'float'
    __builtin_mul_overflow(1, 2, &fixed);
    // check: must be a pointer to a modifiable integer, not 'const int *'
    __builtin_isnan(number);
    // check: error: '__builtin_isnan' needs a floating-point argument
    __atomic_fetch_add(&ratio, 1, __ATOMIC_SEQ_CST);
    // check: must be a pointer to an integer or pointer, not 'float *'
    __atomic_load(&pair, &number, __ATOMIC_SEQ_CST);
    // check: must be a pointer to an object as large as the atomic one
    __sync_fetch_and_add(&number);
    // check: error: too few arguments to '__sync_fetch_and_add': it takes 2
    __builtin_return_address(number);
    // check: error: the number of frames must be a constant
    __builtin_shufflevector(lanes, lanes, 0, 8);
    // check: error: lane number is out of range
    __builtin_shuffle(lanes, lanes, 3);
    // check: error: the mask of a shuffle must be a vector
}
