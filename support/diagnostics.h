/* Messages to the user: errors, warnings, notes and the optimizer's remarks.
 *
 *     highlight(context, left_range);
 *     highlight(context, right_range);
 *     error_at(context, operator, "invalid operands to '%s'", spelling);
 *     note_at(context, declaration, "declared here");
 *
 * A message at NO_LOCATION begins with the program's name. */
#pragma once

#include "support/buffer.h"
#include "support/source.h"

#include <regex.h>
#include <setjmp.h>

typedef struct Context Context;

typedef enum Warning {
#define WARNING(identifier, name, group) WARNING_##identifier,
#include "support/warnings.def"
#undef WARNING
    WARNING_COUNT
} Warning;

typedef enum RemarkKind {
    REMARK_PASSED, /* -Rpass: what was done */
    REMARK_MISSED, /* -Rpass-missed: why not */
    REMARK_KIND_COUNT
} RemarkKind;

typedef struct Remark {
    RemarkKind kind;
    Location location;
    const char *pass, *message;
} Remark;

/* What the options, or the pragmas up to some place, say of each warning. */
typedef struct WarningSettings {
    uint8_t enabled[WARNING_COUNT], is_error[WARNING_COUNT]; /* each a Choice */
    uint8_t groups;                                          /* bit for each enabled group */
} WarningSettings;

typedef struct WarningChange {
    Location location;
    WarningSettings settings;
} WarningChange;

enum { MAX_HIGHLIGHTS = 4, DEFAULT_ERROR_LIMIT = 20 };

/* Zeroed, it prints to standard error without colour and with the default warnings. */
typedef struct Diagnostics {
    /* Set by the driver. */
    Buffer *capture;      /* if set, messages go here */
    jmp_buf *fatal_exit;  /* where a fatal error jumps; without it the process exits */
    uint32_t error_limit; /* zero: none */
    bool use_colour;
    bool hide_source;     /* -fno-diagnostics-show-caret */
    bool ignore_warnings; /* -w */
    bool warnings_are_errors, warn_in_system_headers;
    bool keep_remarks; /* collect all of them in `remarks`, for --explain */
    const regex_t *remark_patterns[REMARK_KIND_COUNT]; /* over pass names, or NULL */
    WarningSettings settings;

    uint32_t error_count;
    Vector(Remark) remarks;
    Vector(WarningChange) changes; /* by pragmas, in source order */
    Vector(WarningSettings) pushed;

    /* For the next message. */
    SourceRange highlights[MAX_HIGHLIGHTS];
    uint32_t highlight_count;
    const char *suggestion;
    bool drop_notes;
    const SourceFile *last_file;
} Diagnostics;

void error_at(Context *context, Location location, const char *format, ...) PRINTF_LIKE(3);
void error_at_list(Context *context, Location location, const char *format, va_list arguments);

/* Returns whether it was shown. Warnings about a system header's tokens are not. */
bool warning_at(Context *context, Warning warning, Location location, const char *format, ...)
    PRINTF_LIKE(4);

/* Belongs to the message before it, and is dropped if that one was. */
void note_at(Context *context, Location location, const char *format, ...) PRINTF_LIKE(3);

void remark_at(Context *context, RemarkKind kind, const char *pass, Location location,
               const char *format, ...) PRINTF_LIKE(5);
void remark_at_list(Context *context, RemarkKind kind, const char *pass, Location location,
                    const char *format, va_list arguments);

/* An error that ends the compilation, by a jump to `fatal_exit`. */
_Noreturn void fatal_at(Context *context, Location location, const char *format, ...)
    PRINTF_LIKE(3);

/* Underlines `range` in the next message. */
void highlight(Context *context, SourceRange range);

/* Shows `text` below the next message's caret, as what to write there. */
void suggest(Context *context, const char *text);

/* For skipping the work behind a message that nobody would see. */
bool warning_is_enabled(const Context *context, Warning warning, Location location);
bool remark_is_enabled(const Context *context, RemarkKind kind, const char *pass);

/* Applies -W`option`: "all", "no-switch", "error=format" ... False if the name is unknown. */
bool apply_warning_option(Diagnostics *diagnostics, const char *option);

/* `#pragma GCC diagnostic ACTION "-WNAME"`, from `location` on. False if the action is unknown. */
bool apply_warning_pragma(Context *context, Location location, const char *action,
                          const char *name);

const char *warning_name(Warning warning);
