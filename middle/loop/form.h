/* The shape that the loop passes work on, and the edits that they share.
 *
 * This folder holds their tools. The passes are in the folders below it:
 *
 *     control/   change how a loop tests and repeats
 *     motion/    take loads, stores and arithmetic out of a loop
 *     nest/      reorder the iterations of two loops
 *     address/   choose counters and address modes */
#pragma once

#include "middle/analysis/alias.h"
#include "middle/analysis/loops.h"
#include "middle/ir/clone.h"

/* The hints for a fallback, a remainder or another loop that is not worth more code. */
enum { LOOP_LEFT_ALONE = LOOP_NO_UNROLL | LOOP_NO_VECTORIZE };

/* Gives each loop a preheader, and exit blocks that are entered from that loop alone. Only the
 * edges of a computed goto stay as they are. Phis of a header that merge only one value go. None of
 * this counts as a change: the last clean-up of the CFG takes away the blocks that stay empty. */
Loops *canonical_loops(Function *fn);

/* One loop, as a pass is given it. */
typedef struct LoopVisit {
    Function *fn;
    Loops *loops;
    Aliases *aliases;
    const Loop *loop;
} LoopVisit;

/* Offers `transform` each shallow nest in canonical form, from the outside in, but no loop inside
 * one that it has changed. Adopts the blocks that it adds. Returns whether it changed any. */
bool transform_loops(Function *fn, bool (*transform)(const LoopVisit *visit));

/* Whether the loop has a preheader, a latch and such exit blocks. */
bool has_canonical_form(const Function *fn, const Loop *loop);

static inline bool ends_only_at_latch(const Function *fn, const Loops *loops, const Loop *loop)
{
    LoopExitList exits = loop_exits(fn, loops, loop);
    return exits.count == 1 && exits.items[0].from == loop->latch;
}

/* Whether the first iteration cannot end or take an exit before it reaches `block`. */
bool is_sure_to_run(const Loops *loops, const Loop *loop, const Block *block);

/* A pass that visits all the blocks of each loop keeps to these, so that it stays linear. */
static inline bool is_shallow_nest(const Loop *loop)
{
    enum { MAX_HEIGHT = 6 };
    return loop->height <= MAX_HEIGHT;
}

/* Builds at the end of the preheader. */
static inline Builder preheader_builder(Function *fn, const Loop *loop)
{
    Builder builder = builder_before(fn, loop->preheader->last);
    builder.origin = instruction_of(fn, loop->header->last)->origin;
    return builder;
}

/* Where a latch that ends in a branch goes when it does not repeat the loop. */
static inline Block *latch_exit(const Loop *loop)
{
    return successor(loop->latch, successor(loop->latch, 0) == loop->header);
}

/* Fills in a new phi of a header that has only its latch and one other predecessor. */
static inline void set_recurrence(Function *fn, const Loop *loop, Value phi, Value first,
                                  Value next)
{
    uint32_t back_edge = predecessor_index(loop->header, loop->latch);
    set_operand(fn, phi, back_edge, next);
    set_operand(fn, phi, !back_edge, first);
}

static inline bool is_used_outside(const Function *fn, const Loops *loops, const Loop *loop,
                                   Use use)
{
    return !loop_defines(fn, loops, loop, user_of(fn, use));
}

/* Of a load or store. */
static inline Type accessed_type(const Function *fn, Value access)
{
    return type_of(fn, opcode_of(fn, access) == OP_STORE ? operand(fn, access, 1) : access);
}

/* The type that a load or store accesses, if `use` is its address; or TYPE_VOID. */
Type type_accessed_through(const Function *fn, Use use);

bool has_use_outside(const Function *fn, const Loops *loops, const Loop *loop, Value value);

/* Lets the loop's values leave it only through phis in its exit blocks. */
void close_loop(Function *fn, const Loops *loops, const Loop *loop);

bool can_duplicate(const Function *fn, Value instruction);
bool can_duplicate_loop(const Function *fn, const Loop *loop);

/* Roughly how many machine instructions the instruction or the loop will become. */
unsigned instruction_size(const Function *fn, Value instruction);
unsigned loop_size(const Function *fn, const Loop *loop);

/* Copies a closed loop, with its exit edges. Nothing enters the copy yet. */
Cloner clone_loop(Function *fn, const Loop *loop);

/* Sets the operands that the phis of `header` have just gained with an edge. Each is the operand
 * that the matching phi of `model` has from `from`, as `cloner` maps it if that is given. */
void set_entry_operands(Function *fn, Block *header, const Block *model, const Block *from,
                        Cloner *cloner);

/* Turns the jump that ends `block` into a branch that goes to `target` if `condition` holds. */
void branch_aside(Function *fn, Block *block, Value condition, Block *target);

/* Copies a closed loop, and lets the preheader branch to the copy if `condition` holds. */
Cloner version_loop(Function *fn, const Loop *loop, Value condition);

/* Whether the test is made before the loop, or is a comparison of values that are. */
bool is_invariant_test(const Function *fn, const Loops *loops, const Loop *loop, Value test);

/* Lets the blocks from number `first` on count as part of the loop around `loop`. */
void adopt_new_blocks(Function *fn, Loops *loops, const Loop *loop, uint32_t first);

/* Skips a loop with one exit, none of whose values is used after it. */
void bypass_loop(Function *fn, const Loop *loop, LoopExit exit);

/* Gives a loop a new counter that starts at zero, and makes it end after `steps` back edges.
 * Returns the counter. */
Value recount_loop(Function *fn, const Loop *loop, Value steps);
