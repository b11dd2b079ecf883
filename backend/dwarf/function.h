/* What is collected while one function is printed: a tree of frames and scopes, the code that
 * each covers, and where its variables are. */
#pragma once

#include "backend/dwarf/holdings.h"
#include "backend/dwarf/writer.h"
#include "support/source.h"

/* Where a debugger finds a value: `number` plus what the kind says. */
typedef struct Whereabouts {
    enum { NOWHERE, IN_SITE, IS_CONSTANT, IS_SYMBOL, IS_FRAME_ADDRESS } kind;
    Site site;
    int64_t number;
    const Symbol *symbol;
    bool is_address; /* of the variable, rather than its value */
} Whereabouts;

/* A place in the code: `extra` bytes after a label. */
typedef struct CodePlace {
    uint32_t label, extra;
} CodePlace;

typedef struct Stay {
    CodePlace begin, end; /* the last stay of a variable may be open: without an end */
    Whereabouts where;
} Stay;

typedef struct Track {
    Vector(Stay) stays;
    uint32_t generation; /* of the last list of watches that it was in */
} Track;

typedef struct CodeRange {
    uint32_t begin, end; /* labels */
} CodeRange;

/* A scope of the function, or of one inlined copy of another. */
typedef struct ScopeNode {
    struct ScopeNode *parent;
    uint32_t depth;
    uint32_t inlined_call;
    const DebugInstance *instance; /* these two are null if nothing describes the function */
    const DebugScope *scope;
    Vector(struct ScopeNode *) children;
    Vector(CodeRange) ranges;
    Track *tracks; /* one for each of the scope's variables */
} ScopeNode;

/* A variable that is in scope, and what holds its value or address. */
typedef struct Watch {
    Track *track;
    Register value; /* or if there is none, `where` is complete */
    Whereabouts where;
} Watch;

typedef Vector(Watch) WatchList;

struct FunctionWriter {
    const MachineFunction *function;
    uint32_t first_label;
    uint32_t label; /* of the current place in the code, or zero if it has none yet */
    Origin origin;
    SourcePosition position; /* in the last .loc directive */
    bool has_left_prologue;
    bool starts_block; /* nothing of the current block has been printed */
    Map nodes;         /* by inlined call and scope */
    ScopeNode *root, *node;

    HoldingAnalysis analysis;
    Holdings holdings;
    WatchList watches, old_watches;
    uint32_t generation;
};

/* scopes.c */

/* The label of the current place in the code. */
uint32_t label_here(Dwarf *dwarf);

ScopeNode *scope_node_at(Dwarf *dwarf, Origin origin);

/* variables.c */

void begin_tracking(Dwarf *dwarf);

/* Chooses the variables to watch from here on: those in scope at `origin`. */
void watch_variables(Dwarf *dwarf, Origin origin);

/* Notes the moves of the watched variables, as of `extra` bytes after the current place. */
void update_tracks(Dwarf *dwarf, uint32_t extra);

void write_variables(Dwarf *dwarf, const ScopeNode *node, DwarfTag parameter_tag);

/* function_entry.c */

void write_function(Dwarf *dwarf, uint32_t last_label);
