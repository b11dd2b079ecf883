/* Tail calls: mark a call whose result is returned at once, in a function whose frame no callee can
 * see, so that the back end jumps to the callee. */
#include "middle/scalar/control/tail_calls.h"

#include "middle/analysis/objects.h"
#include "middle/pass.h"

enum { MAX_JUMPS_TO_RETURN = 3 };

static Value skip_lifetime_ends(const Function *fn, Value value)
{
    while (opcode_of(fn, value) == OP_LIFETIME_END)
        value = instruction_of(fn, value)->next;
    return value;
}

bool only_returns(const Function *fn, Value position, Value result)
{
    for (int jumps = 0; jumps <= MAX_JUMPS_TO_RETURN; jumps++) {
        position = skip_lifetime_ends(fn, position);
        if (opcode_of(fn, position) == OP_RETURN)
            return !operand_count(fn, position) ||
                   (operand_count(fn, position) == 1 && operand(fn, position, 0) == result);
        if (opcode_of(fn, position) != OP_JUMP)
            return false;
        Edge edge = block_of(fn, position)->successors.items[0];
        Value arriving = result;
        for_each_phi (phi, fn, edge.block)
            if (operand(fn, phi, edge.index) == arriving)
                result = phi;
        position = first_after_phis(fn, edge.block);
    }
    return false;
}

bool is_frame_hidden(Function *fn)
{
    Aliases aliases = begin_alias_analysis(fn);
    if (fn->calls_returns_twice || fn->signature->is_variadic)
        return false;
    for (uint32_t index = 0; index < fn->signature->parameter_count; index++)
        if (fn->signature->parameters[index].aggregate)
            return false;
    for_each_value (value, fn) {
        Opcode opcode = opcode_of(fn, value);
        if (needs_own_frame(opcode) ||
            (opcode == OP_SLOT && is_used(fn, value) && !is_private_object(&aliases, value)))
            return false;
    }
    return true;
}

/* A library function may be handed a slot without its escaping. */
static bool may_be_handed_slot(Function *fn, Value call)
{
    Aliases aliases = begin_alias_analysis(fn);
    for_each_operand (argument, fn, call)
        if (type_of(fn, argument) == TYPE_POINTER &&
            opcode_of(fn, object_of(&aliases, argument)) == OP_SLOT)
            return true;
    return false;
}

Builder cut_after(Function *fn, Value last)
{
    Block *block = block_of(fn, last);
    remove_terminator(fn, block);
    while (block->last != last)
        delete_instruction(fn, block->last);
    return builder_at_end(fn, block, instruction_of(fn, last)->origin);
}

/* Whether the callee leaves its result as the caller's own callers expect. */
static bool returns_alike(const Signature *caller, const Signature *callee)
{
    if (callee->result_count != 1)
        return !caller->result_count && !callee->result_count;
    if (!caller->result_count)
        return callee->results[0].type != TYPE_F80; /* which would stay on the x87 stack */
    const Parameter *ours = caller->results, *theirs = callee->results;
    return ours->extension == theirs->extension && ours->place.number == theirs->place.number;
}

bool run_tail_calls(Function *fn)
{
    ValueList calls = {0};
    for_each_block (block, fn) {
        Value call = instruction_of(fn, block->last)->previous;
        while (opcode_of(fn, call) == OP_LIFETIME_END)
            call = instruction_of(fn, call)->previous;
        if (opcode_of(fn, call) == OP_CALL && only_returns(fn, block->last, call) &&
            !payload_of(fn, call)->signature->stack_size &&
            returns_alike(fn->signature, payload_of(fn, call)->signature) &&
            !may_be_handed_slot(fn, call))
            vector_push(scratch_of(fn), &calls, call);
    }
    if (!calls.count || !is_frame_hidden(fn))
        return false;
    for_each (call, &calls) {
        Builder builder = cut_after(fn, with_flags(fn, *call, FLAG_TAIL));
        build_return(&builder, fn->signature->result_count ? *call : NO_VALUE);
    }
    return true;
}
