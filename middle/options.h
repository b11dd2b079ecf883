/* What the command line says about optimization and code generation. */
#pragma once

#include "middle/pass_id.h"
#include "support/text.h"

typedef enum CodeModel {
    CODE_PIE, /* for a position-independent executable: the default */
    CODE_PIC, /* for a shared library: another module may replace an exported symbol */
    CODE_FIXED,
} CodeModel;

typedef enum StackProtector {
    PROTECT_NONE,
    PROTECT_CHARACTER_ARRAYS,
    PROTECT_STRONG,
    PROTECT_ALL,
} StackProtector;

typedef struct CodeOptions {
    int level; /* 0 to 3 */
    bool optimize_size;
    CodeModel model;
    StackProtector stack_protector;
    bool probe_stack;         /* touch each page that the stack grows by */
    bool mark_branch_targets; /* Intel's IBT, Arm's BTI */
    bool protect_returns;     /* Intel's shadow stack, Arm's pointer authentication */
    bool keep_frame_pointer;
    bool function_sections, data_sections;
    bool math_errno;          /* library functions such as sqrt must set errno */
    bool freestanding;        /* assume nothing of library functions but memcpy and memset */
    bool ignore_vector_costs; /* vectorize wherever that is right */
    bool debug_info;
    StringList debug_prefix_maps; /* each OLD=NEW, for remap_path */

    bool check_indirect_calls; /* -fsanitize=cfi-icall */
    bool is_whole_program;     /* the module is all the IR of a link */

    bool is_disabled[PASS_COUNT], print_after[PASS_COUNT];
    bool verify_each;
    bool time_report;
    bool bisect;           /* whether to stop optimizing... */
    uint32_t bisect_limit; /* ...after this many runs of optional passes */
} CodeOptions;
