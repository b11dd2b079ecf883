/* The preprocessor: translation phases 1 to 4, pulled one token at a time. */
#pragma once

#include "frontend/lex/token.h"
#include "frontend/options.h"
#include "support/context.h"

typedef struct Preprocessor Preprocessor;

/* The next token, with directives obeyed and macros expanded; TOKEN_END ever after the last.
 * Stray characters are reported and dropped.
 *
 * Pragmas that the preprocessor does not obey itself arrive between TOKEN_PRAGMA and
 * TOKEN_PRAGMA_END, from #pragma and _Pragma alike, if they begin with one of: omp (when OpenMP
 * is on), pack, weak, redefine_extname, unroll, nounroll, GCC visibility, GCC unroll, GCC ivdep.
 * The others are dropped. Macros are expanded in omp, pack and the unroll pragmas. */
Token preprocess_next(Preprocessor *preprocessor);

/* What `__has_builtin`, `__has_attribute` and `__has_c_attribute` ask the parser. The last gives
 * a date such as 202311, or zero. */
typedef struct FeatureQueries {
    bool (*has_builtin)(const char *name);
    bool (*has_attribute)(const char *name);
    long (*c_attribute_version)(const char *name);
} FeatureQueries;
