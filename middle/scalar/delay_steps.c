/* Delays a counter's step until its old value has been used, so that both share a register.
 *
 *     q = gep p + 1; x = load p; ... phi q    =>    x = load p; q = gep p + 1; ... phi q
 *
 * `*p++` has the first order, and would otherwise cost a copy in each iteration. Keeps the CFG. */
#include "middle/pass.h"

/* A back end may compute this many levels of an address in the access itself. */
enum { FOLDED_DEPTH = 3 };

static bool is_step(const Function *fn, Value value)
{
    Opcode opcode = opcode_of(fn, value);
    if (opcode == OP_GEP
            ? operand_count(fn, value) != 1
            : (opcode != OP_ADD && opcode != OP_SUB) || !is_constant(fn, operand(fn, value, 1)))
        return false;
    for_each_use (use, fn, value)
        if (opcode_of(fn, user_of(fn, use)) == OP_PHI)
            return true;
    return false;
}

/* The scan runs backwards, so the first reader that it meets is the last. */
static void note_reader(const Function *fn, Value *last_readers, Value value, Value reader,
                        int depth)
{
    for_each_operand (input, fn, value) {
        if (block_of(fn, last_readers[input]) != block_of(fn, reader))
            last_readers[input] = reader;
        Opcode opcode = opcode_of(fn, input);
        if (depth && (opcode == OP_GEP || opcode == OP_SEXT || opcode == OP_ZEXT) &&
            !is_step(fn, input))
            note_reader(fn, last_readers, input, reader, depth - 1);
    }
}

static bool can_follow(const Function *fn, Value step, Value reader)
{
    const Block *block = block_of(fn, step);
    if (block_of(fn, reader) != block || reader == block->last)
        return false;
    for_each_use (use, fn, step) {
        Value user = user_of(fn, use);
        if (opcode_of(fn, user) != OP_PHI && block_of(fn, user) == block &&
            !comes_before(fn, reader, user))
            return false;
    }
    return true;
}

bool run_delay_steps(Function *fn)
{
    Value *last_readers = arena_array(scratch_of(fn), Value, fn->value_count);
    bool changed = false;
    for_each_block (block, fn) {
        for_each_instruction_reversed (value, fn, block) {
            if (opcode_of(fn, value) == OP_PHI)
                break;
            Value reader = is_step(fn, value) ? last_readers[operand(fn, value, 0)] : NO_VALUE;
            if (reader && can_follow(fn, value, reader)) {
                place_before(fn, value, builder_after(fn, reader).before);
                changed = true;
            }
            note_reader(fn, last_readers, value, value, FOLDED_DEPTH);
        }
    }
    return changed;
}
