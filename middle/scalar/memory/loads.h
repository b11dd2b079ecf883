/* Finding what a load will read, from the accesses before it. */
#pragma once

#include "middle/analysis/alias.h"
#include "middle/ir/ssa_repair.h"

/* The value of `load` if every path to it has loaded or stored those bytes, or NO_VALUE.
 * May add phis, and instructions beside the earlier accesses. Keeps the CFG. */
Value find_loaded_value(Aliases *aliases, Value load);

/* Whether the store writes back what was loaded from there, with no change between. */
bool restores_loaded_value(Aliases *aliases, Value store);

/* The search itself, which load-pre drives edge by edge. */

enum { MAX_VISITED_BLOCKS = 32, MAX_JOINED_EDGES = 8 };

/* A block that the search has entered from its end. */
typedef struct Visit {
    Block *block;
    Footprint footprint;
    Value source; /* the last access that reveals the bytes; NO_VALUE if the block passes them on */
} Visit;

typedef struct LoadSearch {
    Function *fn;
    Aliases *aliases;
    Footprint footprint; /* of the bytes that are wanted */
    Type type;
    int budget;
    Block *top;   /* of the straight run of blocks that the search began in */
    Value source; /* the access in that run that reveals the bytes, after FOUND_SOURCE */
    uint32_t visit_count;
    Visit visits[MAX_VISITED_BLOCKS];
} LoadSearch;

typedef enum Finding { FOUND_NOTHING, FOUND_SOURCE, FOUND_OBSTACLE } Finding;

/* Whether the instruction is a load that may be replaced. */
static inline bool is_plain_load(const Function *fn, Value value)
{
    return opcode_of(fn, value) == OP_LOAD && !has_flag(fn, value, FLAG_VOLATILE | FLAG_DISTINCT);
}

/* Scans from a load or store up to the nearest join or block with phis, which becomes the top. */
Finding begin_load_search(LoadSearch *search, Aliases *aliases, Value access, Footprint footprint);

/* Whether the bytes are known on all paths through predecessor `index` of `to`. */
bool is_known_on_edge(LoadSearch *search, const Block *to, uint32_t index, Footprint footprint);

/* The same bytes, as predecessor `index` of `block` names them. False if it has no such name. */
bool translate_footprint(const LoadSearch *search, const Block *block, uint32_t index,
                         Footprint *footprint);

/* Builds the value of the bytes beside each source that the visits have found. */
SsaRepair define_sources(const LoadSearch *search);
