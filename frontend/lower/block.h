/* The flow from block to block. Each block that can be reached must be started once. */
#pragma once

#include "frontend/lower/lowering.h"

/* Goes on in `block`, falling into it from the current block if there is one. */
void start_block(Lowering *lowering, Block *block);

/* The block in `*place`, made on first use. */
Block *block_in(Lowering *lowering, Block **place);

/* Goes on in `block`, unless that is null because nothing has asked for it. */
void start_if_needed(Lowering *lowering, Block *block);

/* These end the current block, and leave none. jump_to does nothing if there is none already. */
void jump_to(Lowering *lowering, Block *target);
void branch_to(Lowering *lowering, Value condition, Block *if_true, Block *if_false);

/* Starts a block that nothing leads to, unless there is a current one. */
void ensure_block(Lowering *lowering);

/* Ends the block by a trap or unreachable, and goes on in one that nothing leads to. */
void stop_control(Lowering *lowering, Opcode terminator);

/* Jumps to `join` and gives `value` to the phis of `*result`, which starts as zero. */
void jump_with_value(Lowering *lowering, Block *join, RValue *result, RValue value);
