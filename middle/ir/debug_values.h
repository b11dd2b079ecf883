/* Where the source's variables are, as the IR changes.
 *
 * Each variable has an entry with the address of its memory. One that can become SSA values also
 * has an entry for each of its versions, and each source location knows which version is current
 * there. Instructions keep their locations wherever they move, so only the entries need care:
 * they follow a value that is replaced, and give up on one that is duplicated. The back end shows
 * a value only where it can prove that some register or slot holds it. */
#pragma once

#include "middle/ir/debug.h"
#include "middle/ir/function.h"

/* All zero: unknown. A constant or an address is spelled out, as making a Value for it could
 * change the code. */
typedef struct DebugValue {
    Value value;
    bool is_constant;
    uint64_t number;      /* the constant, or what is added to an address */
    const Symbol *symbol; /* the value is its address */
} DebugValue;

/* The variables of one function of the source: the function itself, or an inlined copy. */
typedef struct DebugInstance {
    DebugFunction *source;
    uint32_t inlined_call;
    Vector(DebugValue) entries; /* the variables' addresses by their index, then the versions */
} DebugInstance;

typedef struct DebugValues {
    Vector(DebugInstance) instances;
    Map successors; /* by value: what has taken its place */
    Map is_lost;    /* by value */
    Map repairs;    /* by value and source block: what stands for a lost value there */
    ValueList repairing_values;
    Map instance_by_call;
} DebugValues;

/* Adds an instance with `entry_count` unknown entries. It is valid until the next is added. */
DebugInstance *add_debug_instance(Function *fn, DebugFunction *source, uint32_t inlined_call,
                                  uint32_t entry_count);

/* These two give null if there is none. */
DebugInstance *find_debug_instance(const Function *fn, uint32_t inlined_call);
DebugPoint *find_debug_point(const DebugInstance *instance, Location location);

/* What `entry` has become, for code from source block `block` of the instance. */
DebugValue current_debug_value(const Function *fn, const DebugInstance *instance, uint32_t entry,
                               uint32_t block);

/* The rest do nothing without -g. */

/* `replacement` has taken over from `old`. */
void note_replacement(Function *fn, Value old, Value replacement);

/* `value` no longer tells what it did, at least on some paths. */
void note_loss(Function *fn, Value value);

/* A store to `object` is left out or delayed. If that is a slot, it is no longer shown. */
void note_stale_memory(Function *fn, Value object);

/* Where `user` is, or throughout `block`, `replacement` stands for the lost value `old`. */
void note_repair(Function *fn, Value old, Value user, Value replacement);
void note_repair_in_block(Function *fn, Value old, const Block *block, Value replacement);

/* Translates a value, or the number of an inlined call, to another function. */
typedef uint32_t DebugTranslation(void *translator, uint32_t number);

/* Gives `to` the instances of `from`, whose code it has received. A null `translate_call` keeps
 * the numbers of the inlined calls. */
void copy_debug_values(Function *to, const Function *from, DebugTranslation *translate_value,
                       DebugTranslation *translate_call, void *translator);
