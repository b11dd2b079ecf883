/* Tail recursion: a function's last calls of itself become a loop. One addition or multiplication
 * may follow the call, and is then gathered on the way down:
 *
 *     f(n): ... ret n * f(n - 1)    =>    loop: ... product *= n; n -= 1; jump loop */
#include "middle/pass.h"
#include "middle/scalar/control/tail_calls.h"

typedef struct TailCall {
    Value call;
    Value combine; /* the operation between the call and the return, or NO_VALUE */
} TailCall;

typedef Vector(TailCall) TailCallList;

static bool can_gather(const Function *fn, Value combine, Value call)
{
    Opcode opcode = opcode_of(fn, combine);
    return (opcode == OP_ADD || opcode == OP_MUL) && is_integer(type_of(fn, combine)) &&
           is_used_once(fn, call) &&
           (operand(fn, combine, 0) == call || operand(fn, combine, 1) == call);
}

/* Pure instructions between the call and the operation that combines it can move above the call.
 * All calls of one function must be combined alike, by `gathering` if that is settled. */
static TailCall find_recursion(Function *fn, Block *block, Opcode gathering)
{
    Value call = instruction_of(fn, block->last)->previous, last = NO_VALUE;
    for (; is_speculatable(fn, call) || opcode_of(fn, call) == OP_LIFETIME_END;
         call = instruction_of(fn, call)->previous)
        if (!last && opcode_of(fn, call) != OP_LIFETIME_END)
            last = call;
    if (!is_recursive_call(fn, call) || !only_returns(fn, block->last, last ? last : call))
        return (TailCall){0};
    if (last && (!can_gather(fn, last, call) || (gathering && opcode_of(fn, last) != gathering)))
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

/* Replaces the call by a jump to `header`. `total` is the phi that gathers, or NO_VALUE. */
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
    if (is_used(fn, tail.call))
        replace_uses(fn, tail.call, undefined_value(fn, type_of(fn, tail.call)));
    delete_instruction(fn, tail.call);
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
