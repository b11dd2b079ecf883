/* Delays a counter's step until its old value has been used, so that both share a register.
 *
 *     q = gep p + 1; x = load p; ... phi q    =>    x = load p; q = gep p + 1; ... phi q
 *
 * `*p++` has the first order, and would otherwise cost a copy in each iteration. Keeps the CFG. */
#include "middle/pass.h"

/* A back end may compute this many levels of an address in the access itself. */
enum { FOLDED_DEPTH = 3 };

typedef struct Delayer {
    Function *fn;
    bool *is_step;       /* by value */
    Value *last_readers; /* by value: in the current block, or else stale */
} Delayer;

static bool adds_constant(const Function *fn, Value value)
{
    return is_fixed_offset(fn, value) || is_by_constant(fn, value, OP_ADD) ||
           is_by_constant(fn, value, OP_SUB);
}

/* The scan runs backwards, so the first reader that it meets is the last. */
static void note_reader(Delayer *delayer, Value value, Value reader, int depth)
{
    const Function *fn = delayer->fn;
    for_each_operand (input, fn, value) {
        if (block_of(fn, delayer->last_readers[input]) != block_of(fn, reader))
            delayer->last_readers[input] = reader;
        Opcode opcode = opcode_of(fn, input);
        if (depth && (opcode == OP_GEP || extends_integer(opcode)) && !delayer->is_step[input])
            note_reader(delayer, input, reader, depth - 1);
    }
}

/* Whether `step` can move to just after `reader`, and stay before its own users. */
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

static bool delay_in_block(Delayer *delayer, const Block *block)
{
    Function *fn = delayer->fn;
    bool changed = false;
    for_each_instruction_reversed (value, fn, block) {
        if (opcode_of(fn, value) == OP_PHI)
            break;
        Value reader =
            delayer->is_step[value] ? delayer->last_readers[operand(fn, value, 0)] : NO_VALUE;
        if (reader && can_follow(fn, value, reader)) {
            place_before(fn, value, builder_after(fn, reader).before);
            changed = true;
        }
        note_reader(delayer, value, value, FOLDED_DEPTH);
    }
    return changed;
}

bool run_delay_steps(Function *fn)
{
    Delayer delayer = {fn, arena_array(scratch_of(fn), bool, fn->value_count),
                       arena_array(scratch_of(fn), Value, fn->value_count)};
    bool *has_step = arena_array(scratch_of(fn), bool, fn->blocks.count);
    for_each_block (block, fn)
        for_each_phi (phi, fn, block)
            for_each_operand (input, fn, phi)
                if (adds_constant(fn, input))
                    delayer.is_step[input] = has_step[block_of(fn, input)->index] = true;

    bool changed = false;
    for_each_block (block, fn)
        changed |= has_step[block->index] && delay_in_block(&delayer, block);
    return changed;
}
