/* The two ways in which the compiler stops through no fault of its input. */
#include "support/common.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void internal_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("minicc: internal error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    abort();
}

void *reallocate(void *memory, size_t size)
{
    void *result = realloc(memory, size ? size : 1);
    if (!result) {
        fputs("minicc: error: out of memory\n", stderr);
        exit(1);
    }
    return result;
}
