/* The command line, parsed. */
#pragma once

#include "frontend/preprocess/preprocess.h"
#include "middle/options.h"

/* Where to stop. Of several, the earliest wins. */
typedef enum Goal {
    GOAL_EXECUTABLE,
    GOAL_OBJECT,
    GOAL_ASSEMBLY,
    GOAL_IR,
    GOAL_SYNTAX,
    GOAL_PREPROCESSED,
    GOAL_DEPENDENCIES,
} Goal;

typedef enum InputKind {
    INPUT_BY_NAME, /* -x none */
    INPUT_MINI_C,
    INPUT_C,
    INPUT_HEADER,
    INPUT_PREPROCESSED,
    INPUT_IR,
    INPUT_RAW_ASSEMBLY, /* needs preprocessing */
    INPUT_ASSEMBLY,
    INPUT_LINKER_FILE,
    INPUT_LIBRARY,       /* -lNAME */
    INPUT_LINKER_OPTION, /* kept among the inputs because their order matters */
} InputKind;

typedef struct InputFile {
    InputKind kind;
    const char *path;
} InputFile;

typedef Vector(InputFile) InputList;

typedef enum Query {
    QUERY_NONE,
    QUERY_HELP,
    QUERY_MANUAL,
    QUERY_COMPLETION,
    QUERY_VERSION,
    QUERY_VERSION_NUMBER,
    QUERY_MACHINE,
    QUERY_PASSES,
    QUERY_SEARCH_FOLDERS,
    QUERY_FILE,
    QUERY_PROGRAM,
    QUERY_LIBGCC,
    QUERY_SYSROOT,
    QUERY_MULTILIB_FOLDER,
    QUERY_MULTILIB_OS_FOLDER,
    QUERY_MULTILIBS,
} Query;

/* For an option whose default depends on others. */
typedef enum Setting { SETTING_DEFAULT, SETTING_OFF, SETTING_ON } Setting;

static inline bool is_on(Setting setting, bool by_default)
{
    return setting ? setting == SETTING_ON : by_default;
}

typedef enum DependencyKind {
    DEPENDENCIES_NONE,
    DEPENDENCIES_USER,
    DEPENDENCIES_ALL
} DependencyKind;

typedef struct LinkOptions {
    bool is_shared, is_static, is_static_pie, is_relocatable;
    bool is_pie;
    bool omit_start_files, omit_libraries;
    bool export_dynamic, strip;
    bool uses_libgomp, has_static_libgcc;
    const char *linker; /* -fuse-ld= */
    StringList folders;
} LinkOptions;

typedef struct Options {
    Context *context; /* the driver's own, for messages and memory */

    Goal goal;
    Query query;
    const char *query_subject;
    InputList inputs;
    InputKind forced_kind; /* by the last -x */
    const char *output;
    bool run;
    StringList run_arguments;
    bool is_verbose, is_dry_run;

    const char *target_name, *sysroot;
    StringList machine_options;      /* each without its -m */
    StringList tool_prefixes;        /* -B */
    StringList preprocessor_options; /* from -Wp, and -Xpreprocessor, until they are parsed */
    StringList assembler_options;

    LanguageOptions language;
    Setting signed_char, strict_aliasing, omit_frame_pointer;
    Setting fast_math, math_errno, contract_floats;
    bool is_level_fast;    /* -Ofast, under which -ffast-math is the default */
    bool limits_fast_math; /* a later option took one of its permissions back */
    CodeOptions code;
    const char *passes; /* --passes=: run just these */
    Setting lto;
    const char *explanation; /* the path of --explain's page */
    Diagnostics diagnostics;
    Setting colour;
    const char *remark_patterns[REMARK_KIND_COUNT];
    regex_t remark_matchers[REMARK_KIND_COUNT];

    PreprocessOptions preprocess;
    StringList late_folders; /* -idirafter */
    Buffer macro_commands;
    PrintOptions printing;
    bool omit_standard_folders, print_macros, is_reentrant;
    DependencyKind dependencies;
    const char *dependency_file;
    Buffer dependency_targets;
    bool phony_dependencies;

    LinkOptions link;
} Options;

/* Whether objects get a section with their IR. */
static inline bool keeps_ir(const Options *options)
{
    return options->lto == SETTING_ON || options->code.check_indirect_calls;
}

/* Reports mistakes through `context`. `arguments[0]` is the program's name. */
void parse_options(Options *options, Context *context, int count, char **arguments);
void free_options(Options *options);
