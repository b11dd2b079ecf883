/* The table of library functions whose effects on memory are known. */
#include "middle/analysis/library_effects.h"

#include "middle/options.h"

#include <stdlib.h>

enum {
    /* Like gcc, we count the functions that fail only for an infinity as total. */
    TOTAL_MATH = LIBRARY_KNOWN | LIBRARY_MATH,
    MATH = TOTAL_MATH | LIBRARY_SETS_ERRNO,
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
    {"asin", MATH},        {"asinf", MATH},        {"atan", TOTAL_MATH},
    {"atan2", MATH},       {"atan2f", MATH},       {"atanf", TOTAL_MATH},
    {"calloc", ALLOCATES}, {"cbrt", TOTAL_MATH},   {"cbrtf", TOTAL_MATH},
    {"ceil", TOTAL_MATH},  {"ceilf", TOTAL_MATH},  {"cos", TOTAL_MATH},
    {"cosf", TOTAL_MATH},  {"cosh", MATH},         {"coshf", MATH},
    {"exp", MATH},         {"exp2", MATH},         {"exp2f", MATH},
    {"expf", MATH},        {"expm1", MATH},        {"expm1f", MATH},
    {"floor", TOTAL_MATH}, {"floorf", TOTAL_MATH}, {"fmax", TOTAL_MATH},
    {"fmaxf", TOTAL_MATH}, {"fmin", TOTAL_MATH},   {"fminf", TOTAL_MATH},
    {"fmod", MATH},        {"fmodf", MATH},        {"free", RELEASES},
    {"hypot", MATH},       {"hypotf", MATH},       {"log", MATH},
    {"log10", MATH},       {"log10f", MATH},       {"log1p", MATH},
    {"log1pf", MATH},      {"log2", MATH},         {"log2f", MATH},
    {"logf", MATH},        {"malloc", ALLOCATES},  {"memchr", FINDS},
    {"memcmp", SCANS},     {"memcpy", COPIES},     {"memmove", COPIES},
    {"memset", COPIES},    {"pow", MATH},          {"powf", MATH},
    {"round", TOTAL_MATH}, {"roundf", TOTAL_MATH}, {"sin", TOTAL_MATH},
    {"sinf", TOTAL_MATH},  {"sinh", MATH},         {"sinhf", MATH},
    {"sqrt", MATH},        {"sqrtf", MATH},        {"strcat", COPIES},
    {"strchr", FINDS},     {"strcmp", SCANS},      {"strcpy", COPIES},
    {"strcspn", SCANS},    {"strlen", SCANS},      {"strncmp", SCANS},
    {"strncpy", COPIES},   {"strnlen", SCANS},     {"strrchr", FINDS},
    {"strspn", SCANS},     {"strstr", FINDS},      {"tan", TOTAL_MATH},
    {"tanf", TOTAL_MATH},  {"tanh", TOTAL_MATH},   {"tanhf", TOTAL_MATH},
    {"trunc", TOTAL_MATH}, {"truncf", TOTAL_MATH},
};

static int compare_with_row(const void *name, const void *row)
{
    return strcmp(name, ((const LibraryRow *)row)->name);
}

static bool has_only_floats(const Function *fn, Value call)
{
    for (uint32_t index = 1; index < operand_count(fn, call); index++)
        if (!is_float(type_of(fn, operand(fn, call, index))))
            return false;
    return is_float(type_of(fn, call));
}

unsigned library_effects(const Function *fn, Value call)
{
    const Symbol *callee = direct_callee(fn, call);
    if (!callee || callee->flags & (SYMBOL_NO_BUILTIN | SYMBOL_DEFINED) ||
        fn->module->options->freestanding)
        return 0;
    const LibraryRow *row =
        bsearch(callee->name->text, library, COUNT_OF(library), sizeof *library, compare_with_row);
    /* A program without <math.h> may well have a `log` or a `round` of its own. */
    if (!row || (row->effects & LIBRARY_MATH && !has_only_floats(fn, call)))
        return 0;
    return row->effects;
}
