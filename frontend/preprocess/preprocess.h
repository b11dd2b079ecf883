/* The preprocessor: translation phases 1 to 4, pulled one token at a time. */
#pragma once

#include "frontend/lex/token.h"
#include "frontend/options.h"
#include "middle/target.h"
#include "support/context.h"
#include "support/text.h"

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

/* Where #include looks, in this order. */
typedef struct IncludePath {
    StringList quoted; /* only for "file", after the includer's own folder */
    StringList user;
    StringList system;
} IncludePath;

typedef struct PreprocessOptions {
    const LanguageOptions *language;
    const Target *target;
    FeatureQueries features;
    IncludePath path;
    const char *command_line; /* lines of #define and #undef */
    StringList forced_includes;
    StringList macro_prefix_maps; /* each OLD=NEW, for __FILE__ */
    const char *prelude;          /* the path of Mini-C's prelude, or NULL */
    bool is_preprocessed;         /* nothing is predefined */
    bool is_assembly;             /* unknown directives and stray characters are text */
    bool omit_target_macros;      /* -undef */
    bool allow_missing_headers;   /* -MG */
    bool has_trigraphs;
} PreprocessOptions;

/* Starts on the file at `path`, or on standard input for "-". It is a fatal error if the file
 * cannot be read. `options` must outlive the preprocessor, whose memory is in `arena`. */
Preprocessor *preprocessor_create(Context *context, Arena *arena, const PreprocessOptions *options,
                                  const char *path);

/* What the output of -E holds besides tokens. */
typedef struct PrintOptions {
    bool omit_line_markers; /* -P */
    bool keep_comments;     /* -C: all but those in directives and in macros' arguments */
    bool keep_definitions;  /* -dD */
} PrintOptions;

/* Appends the rest of the input as text. */
void print_preprocessed(Preprocessor *preprocessor, Buffer *out, PrintOptions options);

/* Reads the rest of the input only for its macros and its dependencies. */
void skip_preprocessed(Preprocessor *preprocessor);

/* Appends a #define for each macro. */
void print_macros(const Preprocessor *preprocessor, Buffer *out);

/* Whether the file at `path`, under any name, has been read. */
bool has_read_file(Preprocessor *preprocessor, const char *path);

typedef struct DependencyOptions {
    const char *targets; /* as make must see them */
    bool has_system_headers;
    bool has_phony_targets; /* an empty rule for each header, so that deleting one does no harm */
} DependencyOptions;

/* Appends a make rule for the files that have been read. */
void print_dependencies(const Preprocessor *preprocessor, Buffer *out,
                        const DependencyOptions *options);

/* Appends `path` with make's special characters quoted. */
void print_make_word(Buffer *out, const char *path);
