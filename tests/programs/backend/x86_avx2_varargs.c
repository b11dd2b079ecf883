// targets: x86_64
// flags: -march=x86-64-v3
// processor: max
// A vector of 32 bytes takes a ymm register only if its parameter has a name.
#include <stdarg.h>
#include <stdio.h>

typedef float Wide __attribute__((vector_size(32)));

typedef struct Wrapped {
    Wide lanes;
} Wrapped;

__attribute__((noinline)) static void show(Wide named, ...)
{
    va_list list;
    va_start(list, named);
    Wide bare = va_arg(list, Wide);
    Wrapped wrapped = va_arg(list, Wrapped);
    printf("%g %g %g %g\n", named[7], bare[6], wrapped.lanes[5], va_arg(list, double));
    va_end(list);
}

int main(void)
{
    Wide lanes = {1, 2, 3, 4, 5, 6, 7, 8};
    show(lanes, lanes * 10, (Wrapped){lanes * 100}, 0.5);
}
