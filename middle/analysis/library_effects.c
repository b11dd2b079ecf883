/* The table of library functions whose effects on memory are known. */
#include "middle/analysis/library_effects.h"

#include "middle/options.h"

#include <stdlib.h>

enum {
    MATH = LIBRARY_KNOWN | LIBRARY_SETS_ERRNO,
    EXACT_MATH = LIBRARY_KNOWN,
    SCANS = LIBRARY_KNOWN | LIBRARY_READS_ARGUMENTS,
    FINDS = SCANS | LIBRARY_RETURNS_FIRST,
    COPIES = FINDS | LIBRARY_WRITES_FIRST,
    ALLOCATES = LIBRARY_KNOWN | LIBRARY_SETS_ERRNO | LIBRARY_ALLOCATES,
    RELEASES = LIBRARY_KNOWN | LIBRARY_SETS_ERRNO | LIBRARY_WRITES_FIRST,
};

typedef struct LibraryRow {
    const char *name;
    unsigned effects;
} LibraryRow;

/* Sorted by name. */
static const LibraryRow library[] = {
    {"acos", MATH},        {"acosf", MATH},        {"aligned_alloc", ALLOCATES},
    {"asin", MATH},        {"asinf", MATH},        {"atan", MATH},
    {"atan2", MATH},       {"atan2f", MATH},       {"atanf", MATH},
    {"calloc", ALLOCATES}, {"cbrt", MATH},         {"cbrtf", MATH},
    {"ceil", EXACT_MATH},  {"ceilf", EXACT_MATH},  {"cos", MATH},
    {"cosf", MATH},        {"cosh", MATH},         {"coshf", MATH},
    {"exp", MATH},         {"exp2", MATH},         {"exp2f", MATH},
    {"expf", MATH},        {"expm1", MATH},        {"expm1f", MATH},
    {"floor", EXACT_MATH}, {"floorf", EXACT_MATH}, {"fmax", EXACT_MATH},
    {"fmaxf", EXACT_MATH}, {"fmin", EXACT_MATH},   {"fminf", EXACT_MATH},
    {"fmod", MATH},        {"fmodf", MATH},        {"free", RELEASES},
    {"hypot", MATH},       {"hypotf", MATH},       {"log", MATH},
    {"log10", MATH},       {"log10f", MATH},       {"log1p", MATH},
    {"log1pf", MATH},      {"log2", MATH},         {"log2f", MATH},
    {"logf", MATH},        {"malloc", ALLOCATES},  {"memchr", FINDS},
    {"memcmp", SCANS},     {"memcpy", COPIES},     {"memmove", COPIES},
    {"memset", COPIES},    {"pow", MATH},          {"powf", MATH},
    {"round", EXACT_MATH}, {"roundf", EXACT_MATH}, {"sin", MATH},
    {"sinf", MATH},        {"sinh", MATH},         {"sinhf", MATH},
    {"sqrt", MATH},        {"sqrtf", MATH},        {"strcat", COPIES},
    {"strchr", FINDS},     {"strcmp", SCANS},      {"strcpy", COPIES},
    {"strcspn", SCANS},    {"strlen", SCANS},      {"strncmp", SCANS},
    {"strncpy", COPIES},   {"strnlen", SCANS},     {"strrchr", FINDS},
    {"strspn", SCANS},     {"strstr", FINDS},      {"tan", MATH},
    {"tanf", MATH},        {"tanh", MATH},         {"tanhf", MATH},
    {"trunc", EXACT_MATH}, {"truncf", EXACT_MATH},
};

static int compare_with_row(const void *name, const void *row)
{
    return strcmp(name, ((const LibraryRow *)row)->name);
}

unsigned library_effects(const Module *module, const Symbol *callee)
{
    if (module->options->freestanding || callee->flags & (SYMBOL_NO_BUILTIN | SYMBOL_DEFINED))
        return 0;
    const LibraryRow *row =
        bsearch(callee->name->text, library, COUNT_OF(library), sizeof *library, compare_with_row);
    return row ? row->effects : 0;
}
