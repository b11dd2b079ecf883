/* The source table: what each 32-bit Location stands for.
 *
 * Every inclusion of a file owns a run of locations, one for each byte, and so does every
 * expansion of a macro, one for each byte of its body. A location within a token is therefore the
 * token's plus an offset. A macro's arguments keep the locations that they were written at. */
#pragma once

#include "support/location.h"
#include "support/name.h"
#include "support/vector.h"

/* From the start of the token at `first` to the end of the token at `last`. */
typedef struct SourceRange {
    Location first, last;
} SourceRange;

/* Of one token. */
static inline SourceRange range_at(Location location)
{
    return (SourceRange){location, location};
}

/* A place as users see it, after #line. Lines and byte columns count from 1. */
typedef struct SourcePosition {
    const Name *path; /* NULL for NO_LOCATION */
    uint32_t line, column;
} SourcePosition;

/* A file's contents with continued lines joined. All inclusions of the file share it. */
typedef struct SourceText {
    const char *bytes; /* followed by a newline and a zero */
    uint32_t length;
    Vector(uint32_t) splices;     /* the offsets at which a backslash and newline were removed */
    Vector(uint32_t) line_starts; /* built on first use */
} SourceText;

/* The effect of #line, a line marker or `#pragma GCC system_header`. */
typedef struct LineMark {
    uint32_t offset; /* of the first byte that it applies to */
    uint32_t line;
    const Name *path;
    bool is_system;
} LineMark;

/* One inclusion of a file. */
typedef struct SourceFile {
    Location start;
    Location included_at; /* NO_LOCATION for a main file */
    const Name *path;
    SourceText *text;
    const SourcePosition *positions; /* instead of a path and a text; one for each location */
    bool is_system;
    Vector(LineMark) marks;
} SourceFile;

typedef struct MacroExpansion {
    Location start;
    Location body; /* the first token of the macro's body, in its definition */
    Location site; /* the macro's name, where it is used */
    const Name *macro;
} MacroExpansion;

/* A zeroed table is empty and ready. */
typedef struct SourceTable {
    Arena arena;
    Vector(SourceFile *) files;
    Vector(MacroExpansion) expansions;
    uint32_t file_locations_used, macro_locations_used;
} SourceTable;

#define FIRST_MACRO_LOCATION UINT32_C(0x80000000)

/* Adding. */

/* Makes a text of a copy of `bytes`, without a byte-order mark and with continued lines joined. */
SourceText *source_text_create(SourceTable *table, const char *bytes, size_t length);

/* Returns NULL when the locations have run out. */
SourceFile *source_add_file(SourceTable *table, const Name *path, SourceText *text,
                            Location included_at, bool is_system);

/* Gives consecutive locations to places whose text is not at hand, as in stored IR. Returns the
 * first, or NO_LOCATION when the locations have run out. `positions` must outlive the table. */
Location source_add_positions(SourceTable *table, const SourcePosition *positions, uint32_t count);

/* Marks must be added in the order of their offsets. */
void source_add_line_mark(SourceTable *table, SourceFile *file, LineMark mark);

/* Returns the location that stands for `body` in this expansion, with `length` more after it, or
 * NO_LOCATION when the locations have run out. */
Location source_add_expansion(SourceTable *table, const Name *macro, Location site, Location body,
                              uint32_t length);

void source_table_free(SourceTable *table);

/* Asking. Each costs a few binary searches. */

/* Whether the token at `location` comes from a macro's body. */
static inline bool location_is_in_macro(Location location)
{
    return location >= FIRST_MACRO_LOCATION;
}

/* `location` must be in a macro. */
const MacroExpansion *source_expansion_of(const SourceTable *table, Location location);

/* Where the outermost macro around `location` is used; otherwise `location` itself. */
Location source_expansion_site(const SourceTable *table, Location location);

/* Where the token at `location` is written: for one from a macro, in the definition. */
Location source_spelling(const SourceTable *table, Location location);

/* The next four look at the expansion site. */

/* NULL for NO_LOCATION. */
SourceFile *source_file_of(const SourceTable *table, Location location);
SourcePosition source_position(SourceTable *table, Location location);

/* Whether `a` is read before `b` in the translation unit. */
bool source_precedes(const SourceTable *table, Location a, Location b);

/* The line that holds `location`, without its ending. Its file must have a text. */
typedef struct SourceLine {
    const char *bytes;
    uint32_t length;
    Location start;
} SourceLine;

SourceLine source_line_of(SourceTable *table, Location location);

/* Whether the token at `location` is written in a system header. */
bool source_is_system(const SourceTable *table, Location location);
