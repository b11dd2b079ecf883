/* Changing a function. These keep use lists, edges and phi operands consistent with each other;
 * dominance and the terminators' successor counts are the caller's to keep. */
#pragma once

#include "middle/ir/function.h"

/* Floating values. Equal ones are the same Value. */

/* Bits beyond the type's width are dropped. Floats are given by their bits. */
Value constant_from_bits(Function *fn, Type type, Uint128 bits);

static inline Value integer_constant(Function *fn, Type type, int64_t value)
{
    return constant_from_bits(fn, type, (Uint128)value);
}

Value undefined_value(Function *fn, Type type);
Value symbol_address(Function *fn, Symbol *symbol);

Value create_slot(Function *fn, uint64_t size, uint64_t alignment);

/* A parameter value that is not yet in `fn->parameters`, for passes that change the signature. */
Value create_parameter(Function *fn, Type type, uint32_t index);

/* Instructions. */

/* A new instruction in no block. An operand may be NO_VALUE until it is set; a null `operands`
 * makes them all so. */
Value create_instruction(Function *fn, Opcode opcode, Type type, uint32_t count,
                         const Value *operands);

/* These also take the instruction out of the block that it was in. */
void place_before(Function *fn, Value value, Value position);
void place_at_end(Function *fn, Value value, Block *block);

/* Deletes an instruction that is unused, or whose users are about to be deleted too. */
void delete_instruction(Function *fn, Value value);

/* Deletes `value` if it is unused and removable, and then those of its operands that this frees.
 * Returns whether it did. */
bool delete_if_dead(Function *fn, Value value);

void set_use(Function *fn, Use use, Value value);

static inline void set_operand(Function *fn, Value user, uint32_t index, Value value)
{
    set_use(fn, instruction_of(fn, user)->operands + index, value);
}

/* May move the instruction's operands, which outdates its Use indices. */
void append_operand(Function *fn, Value user, Value value);

/* Keeps the first `count` operands. */
void truncate_operands(Function *fn, Value user, uint32_t count);

void replace_uses(Function *fn, Value old, Value replacement);

/* Redirects the uses of `old` and deletes it. */
void replace_instruction(Function *fn, Value old, Value replacement);

/* A phi at the start of `block`, with NO_VALUE for each present predecessor. */
Value create_phi(Function *fn, Block *block, Type type);

/* Blocks and edges. An edge is named by its source and its position among the successors. */

Block *create_block(Function *fn);

/* Adds a last successor to `from`. Each phi of `to` gains a last operand, NO_VALUE. */
void add_edge(Function *fn, Block *from, Block *to);

/* Lets an edge lead to `to` instead. Each phi of `to` gains a last operand, NO_VALUE. At the old
 * target, the last edge takes its position. */
void redirect_edge(Function *fn, Block *from, uint32_t index, Block *to);

/* The same, with that operand for each phi in turn. */
void redirect_edge_with(Function *fn, Block *from, uint32_t index, Block *to, const Value *inputs);

/* Gives the newest edge into `block` the phi operands of its predecessor number `model`. */
void copy_phi_operands(Function *fn, Block *block, uint32_t model);

/* Exchanges the successors of a branch, and its hint with them. The condition stays. */
void swap_successors(Function *fn, Block *block);

/* Puts a new block with a jump on the edge, and returns it. Phi operands keep their positions. */
Block *split_edge(Function *fn, Block *from, uint32_t index);

/* Moves `position`, what follows it and the successors to a new block, and returns that.
 * The old block is left open: without a terminator or successors. */
Block *split_block_before(Function *fn, Value position);

/* Replaces the terminator by a jump along edge `kept`, and removes the other edges. */
void keep_only_successor(Function *fn, Block *block, uint32_t kept);

/* Deletes the terminator and all successor edges, which leaves the block open. */
void remove_terminator(Function *fn, Block *block);

/* Appends to `block`, which ends in a jump, the successor that has no other predecessor. */
void merge_with_successor(Function *fn, Block *block);

/* Deletes a block with its edges to successors. Remaining uses of its values become undefined.
 * Its predecessors, if it has any, must be deleted too. */
void delete_block(Function *fn, Block *block);

/* Returns whether there were any. */
bool delete_unreachable_blocks(Function *fn);

/* Gives every edge from a block with several successors to one with several predecessors a block
 * of its own. */
void split_critical_edges(Function *fn);

/* Between passes: drops deleted blocks from `fn->blocks` and renumbers the others. */
void renumber_blocks(Function *fn);

static inline void forget_cfg_analyses(Function *fn)
{
    fn->analyses = (CfgAnalyses){0};
}
