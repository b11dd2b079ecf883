/* Calls whose result is returned at once, in a function whose frame no callee can see.
 *
 * The tail-recursion pass turns such calls of the function itself into a loop. One addition or
 * multiplication may follow the call, and is then gathered on the way down:
 *
 *     f(n): ... ret n * f(n - 1)    =>    loop: ... product *= n; n -= 1; jump loop
 *
 * The tail-calls pass marks the others, so that the back end jumps to them. */
#include "middle/analysis/alias.h"
#include "middle/pass.h"

enum { MAX_JUMPS_TO_RETURN = 3 };

typedef struct TailCall {
    Value call;
    Value combine; /* the operation between the call and the return, or NO_VALUE */
} TailCall;

typedef Vector(TailCall) TailCallList;

static Value skip_lifetime_ends(const Function *fn, Value value)
{
    while (opcode_of(fn, value) == OP_LIFETIME_END)
        value = instruction_of(fn, value)->next;
    return value;
}

/* Whether all that happens from `position` on is the return of `result`, or of nothing. */
static bool only_returns(const Function *fn, Value position, Value result)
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

static bool is_frame_hidden(Function *fn)
{
    Aliases aliases = begin_alias_analysis(fn);
    if (fn->calls_returns_twice || fn->signature->is_variadic)
        return false;
    for (uint32_t index = 0; index < fn->signature->parameter_count; index++)
        if (fn->signature->parameters[index].aggregate)
            return false;
    for (Value value = NO_VALUE + 1; value < fn->value_count; value++) {
        Opcode opcode = opcode_of(fn, value);
        if (opcode == OP_ALLOCA || opcode == OP_FRAME_ADDRESS || opcode == OP_RETURN_ADDRESS ||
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

/* Deletes what follows `last` in its block, and leaves the block open. */
static Builder cut_after(Function *fn, Value last)
{
    Block *block = block_of(fn, last);
    remove_terminator(fn, block);
    while (block->last != last)
        delete_instruction(fn, block->last);
    return builder_at_end(fn, block, instruction_of(fn, last)->origin);
}

/* Marking. */

static bool returns_alike(const Signature *caller, const Signature *callee)
{
    if (!caller->result_count || callee->result_count != 1)
        return !caller->result_count && callee->result_count <= 1 &&
               (!callee->result_count || callee->results[0].type != TYPE_F80);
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

/* Recursion. */

static bool can_gather(const Function *fn, Value combine, Value call)
{
    Opcode opcode = opcode_of(fn, combine);
    return (opcode == OP_ADD || opcode == OP_MUL) && is_integer(type_of(fn, combine)) &&
           is_used_once(fn, call) &&
           (operand(fn, combine, 0) == call || operand(fn, combine, 1) == call);
}

/* Pure instructions between the call and the operation that combines it can move above the call. */
static TailCall find_recursion(Function *fn, Block *block, Opcode gathering)
{
    Value call = instruction_of(fn, block->last)->previous, last = NO_VALUE;
    for (; is_speculatable(fn, call) || opcode_of(fn, call) == OP_LIFETIME_END;
         call = instruction_of(fn, call)->previous)
        if (!last && opcode_of(fn, call) != OP_LIFETIME_END)
            last = call;
    if (opcode_of(fn, call) != OP_CALL || direct_callee(fn, call) != fn->symbol ||
        !signatures_match(payload_of(fn, call)->signature, fn->signature) ||
        (last &&
         (!can_gather(fn, last, call) || (gathering && opcode_of(fn, last) != gathering))) ||
        !only_returns(fn, block->last, last ? last : call))
        return (TailCall){0};
    return (TailCall){call, last};
}

/* Makes a header after the entry, with a phi for each parameter, which it appends to `phis`. */
static Block *open_loop(Function *fn, ValueList *phis)
{
    Builder builder =
        builder_at_end(fn, entry_block(fn), instruction_of(fn, entry_block(fn)->first)->origin);
    Block *header = split_block_before(fn, entry_block(fn)->first);
    build_jump(&builder, header);
    for_each (parameter, &fn->parameters) {
        Value phi = create_phi(fn, header, type_of(fn, *parameter));
        instruction_of(fn, *parameter)->flags &= ~FLAG_DISTINCT;
        replace_uses(fn, *parameter, phi);
        set_operand(fn, phi, 0, *parameter);
        vector_push(scratch_of(fn), phis, phi);
    }
    return header;
}

static void jump_back(Function *fn, TailCall tail, Block *header, const ValueList *phis,
                      Value total)
{
    Value next_total = total;
    if (tail.combine) {
        set_operand(fn, tail.combine, operand(fn, tail.combine, 1) == tail.call, total);
        instruction_of(fn, tail.combine)->flags = 0;
        next_total = tail.combine;
    }
    Builder builder = cut_after(fn, tail.combine ? tail.combine : tail.call);
    build_jump(&builder, header);
    uint32_t edge = header->predecessors.count - 1;
    for (uint32_t index = 0; index < phis->count; index++)
        set_operand(fn, phis->items[index], edge, operand(fn, tail.call, index + 1));
    if (total)
        set_operand(fn, total, edge, next_total);
    replace_instruction(fn, tail.call,
                        is_used(fn, tail.call) ? undefined_value(fn, type_of(fn, tail.call))
                                               : NO_VALUE);
}

static void gather_into_returns(Function *fn, Opcode gathering, Value total)
{
    for_each_block (block, fn) {
        if (opcode_of(fn, block->last) == OP_RETURN) {
            Builder builder = builder_before(fn, block->last);
            set_operand(fn, block->last, 0,
                        build_binary(&builder, gathering, total, operand(fn, block->last, 0)));
        }
    }
}

bool run_tail_recursion(Function *fn)
{
    TailCallList calls = {0};
    Opcode gathering = OP_DELETED;
    for_each_block (block, fn) {
        TailCall tail =
            block->successors.count <= 1 ? find_recursion(fn, block, gathering) : (TailCall){0};
        if (tail.combine)
            gathering = opcode_of(fn, tail.combine);
        if (tail.call)
            vector_push(scratch_of(fn), &calls, tail);
    }
    if (!calls.count || fn->signature->returns_aggregate ||
        !has_final_definition(fn->module, fn->symbol) ||
        (gathering && !fn->signature->result_count) || !is_frame_hidden(fn))
        return false;
    ValueList phis = {0};
    Block *header = open_loop(fn, &phis);
    Value total = gathering ? create_phi(fn, header, fn->signature->results[0].type) : NO_VALUE;
    if (total)
        set_operand(fn, total, 0, integer_constant(fn, type_of(fn, total), gathering == OP_MUL));
    for_each (tail, &calls)
        jump_back(fn, *tail, header, &phis, total);
    if (total)
        gather_into_returns(fn, gathering, total);
    return true;
}
