/* Folding one instruction: constants are evaluated, and the rules of fold.rules applied.
 *
 *     Value sum = folded(fn, build_with_constant(&builder, OP_ADD, index, 1));
 *
 * What folding builds goes just before the instruction. No edge is added or removed. */
#pragma once

#include "middle/analysis/dominators.h"
#include "middle/ir/builder.h"

/* Replaces the instruction, and deletes it, if there is something simpler. Returns what stands for
 * it now. Deletes no other old value, so the caller may hold some that are not yet used. */
Value folded(Function *fn, Value value);

/* The same for a sweep over finished code: also deletes the instruction if it is dead, when it
 * returns NO_VALUE, and the operands that either leaves dead. Sets `*changed` if it did anything.
 * Never deletes an instruction that comes later. */
Value fold_and_prune(Function *fn, Value value, bool *changed);

/* Replaces the instruction, and deletes the operands that this leaves dead. Never deletes an
 * instruction that comes later. `replacement` may be NO_VALUE if there are no uses. */
void replace_and_prune(Function *fn, Value value, Value replacement);

/* The one value that a phi merges with itself and with undefined ones. That is the phi itself if
 * there is none, and NO_VALUE if there are several. */
Value only_defined_input(const Function *fn, Value phi);

/* Whether `value` may stand in for an undefined one. Poison may not: analyses take it to lie in
 * bounds that it breaks, so a mask that keeps it from a neighbouring member would be dropped.
 * Clears the flags that are in the way, where nothing else relies on them. */
bool rule_out_poison(Function *fn, Value value);

/* Turns the block's terminator into a jump if its operand decides it. Returns whether it did. */
bool fold_terminator(Function *fn, Block *block);

/* For a walk in the tree's preorder that folds terminators: deletes the block, and those that it
 * dominates, if all ways into them are gone. Returns whether the block is deleted. */
bool delete_if_cut_off(Function *fn, const Dominators *tree, Block *block);

/* Building with folding. Each may return a constant or an older value. */

Value fold_binary(Builder *builder, Opcode opcode, Value left, Value right);
Value fold_with_constant(Builder *builder, Opcode opcode, Value left, int64_t right);
Value fold_convert(Builder *builder, Opcode opcode, Type type, Value input);
Value fold_offset(Builder *builder, Value base, int64_t offset);

/* Truncates an integer, or widens it by `extension`, as its width and that of `type` require. */
Value fold_resize(Builder *builder, Opcode extension, Type type, Value input);

/* The bytes of `whole` from `offset` on, read as a `type`. See can_extract. */
Value extract_bytes(Builder *builder, Value whole, uint64_t offset, Type type);

/* `whole` with the bytes from `offset` on replaced by `part`. See can_extract. */
Value insert_bytes(Builder *builder, Value whole, uint64_t offset, Value part);

/* Whether a `part` at `offset` lies in a `whole`, and is cheap to reach in a register. */
bool can_extract(Type whole, uint64_t offset, Type part);

/* A value whose bytes all equal `byte`, which must be constant for a long double. */
Value repeat_byte(Builder *builder, Value byte, Type type);
