/* The object that a pointer leads into, and who else can reach it. alias.h builds on this. */
#pragma once

#include "middle/ir/function.h"

/* How far a search follows addresses that are computed from each other. */
enum { MAX_GEP_CHAIN = 32 };

/* What has been found out about one function so far. */
typedef struct Aliases {
    Function *fn;
    Map merged_objects;    /* by phi or select */
    Map escapes;           /* by object */
    Map library_functions; /* by symbol */
} Aliases;

static inline Aliases begin_alias_analysis(Function *fn)
{
    return (Aliases){.fn = fn};
}

/* The address at the start of a chain of geps, or a gep far along a very long one. */
Value strip_geps(const Function *fn, Value address);

/* The pointer that `address` is derived from, through geps and through phis and selects that
 * agree: a slot, a symbol, a parameter, or the result of an instruction such as a load. */
Value object_of(Aliases *aliases, Value address);

/* Whether the object is a slot, an alloca or fresh from malloc, and only pointers that are visibly
 * derived from it can reach it. */
bool is_private_object(Aliases *aliases, Value object);

/* Whether no pointer derived from one can touch what a pointer derived from the other changes. */
bool are_distinct_objects(Aliases *aliases, Value first, Value second);

/* Whether the object did not exist before this activation. */
bool is_new_object(Aliases *aliases, Value object);

/* The symbol that defines a global object, or null for any other. */
const Symbol *global_of(const Function *fn, Value object);

/* Zero if it is not known. */
uint64_t object_size(const Function *fn, Value object);

/* The library_effects of a call, looked up once for each callee. */
unsigned known_effects(Aliases *aliases, Value call);
