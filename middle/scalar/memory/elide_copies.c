/* Copy elision: a slot that only stands in for other memory gives way to it.
 *
 *     copy t, @constants, 64 ... load t+i    =>    load @constants+i
 *     store t+8, x ... copy result, t; ret    =>    store result+8, x; ret
 *
 * A fill that clears a block from malloc gives way to calloc. Keeps the CFG. */
#include "middle/pass.h"
#include "middle/scalar/control/tail_calls.h"
#include "middle/scalar/fold/evaluate.h"
#include "middle/scalar/library/library.h"

enum {
    MAX_GEP_DEPTH = 8,
    MAX_DISTANCE = 32,        /* instructions between a malloc and its clearing */
    LEAST_CALLOC_SIZE = 1024, /* smaller blocks come faster from malloc's cache */
};

static bool is_whole_copy(const Function *fn, Value copy, Value slot)
{
    return is_nonvolatile(fn, copy, OP_COPY) && is_nonvolatile(fn, slot, OP_SLOT) &&
           is_constant(fn, operand(fn, copy, 2)) &&
           unsigned_value(fn, operand(fn, copy, 2)) == payload_of(fn, slot)->slot.size;
}

static void replace_slot(Function *fn, Value slot, Value memory)
{
    for_each_use (use, fn, slot)
        if (is_lifetime_mark(opcode_of(fn, user_of(fn, use))))
            delete_instruction(fn, user_of(fn, use));
    replace_uses(fn, slot, memory);
}

/* Whether nothing but `initializer` writes through the address, and it does not escape. */
static bool is_only_read(const Function *fn, Value address, Value initializer, int depth)
{
    for_each_use (use, fn, address) {
        Value user = user_of(fn, use);
        Opcode opcode = opcode_of(fn, user);
        bool reads = opcode == OP_LOAD || (opcode == OP_COPY && operand_index(fn, use) == 1);
        if (reads || user == initializer || is_lifetime_mark(opcode))
            continue;
        if (opcode != OP_GEP || depth == MAX_GEP_DEPTH ||
            !is_only_read(fn, user, initializer, depth + 1))
            return false;
    }
    return true;
}

static bool elide_constant_copy(Function *fn, Value slot)
{
    for_each_use (use, fn, slot) {
        Value copy = user_of(fn, use);
        if (!is_whole_copy(fn, copy, slot) || opcode_of(fn, operand(fn, copy, 1)) != OP_SYMBOL)
            continue;
        Value source = operand(fn, copy, 1);
        Symbol *symbol = payload_of(fn, source)->symbol;
        if (!has_constant_data(symbol) || !has_final_definition(fn->module, symbol) ||
            symbol->section || !is_only_read(fn, slot, copy, 0))
            return false;
        if (symbol->alignment < payload_of(fn, slot)->slot.alignment) {
            symbol->alignment = payload_of(fn, slot)->slot.alignment;
            symbol->flags &= ~SYMBOL_MERGEABLE;
        }
        delete_instruction(fn, copy);
        replace_slot(fn, slot, source);
        return true;
    }
    return false;
}

/* Nothing else can reach the destination of an aggregate result, so it can be built there. */
static bool elide_result_copies(Function *fn)
{
    Value result = fn->parameters.items[0], slot = NO_VALUE;
    for_each_use (use, fn, result) {
        Value copy = user_of(fn, use);
        if (opcode_of(fn, copy) != OP_COPY || (slot && operand(fn, copy, 1) != slot))
            return false;
        slot = operand(fn, copy, 1);
        if (!is_whole_copy(fn, copy, slot) ||
            !only_returns(fn, instruction_of(fn, copy)->next, NO_VALUE) ||
            payload_of(fn, slot)->slot.alignment > payload_of(fn, copy)->access.alignment)
            return false;
    }
    if (!slot)
        return false;
    for_each_use (use, fn, result)
        delete_instruction(fn, user_of(fn, use));
    replace_slot(fn, slot, result);
    return true;
}

/* Whether only `fill` may write to memory after `call`, on the one path between them. */
static bool is_first_write(const Function *fn, Value call, Value fill)
{
    Value value = previous_on_only_path(fn, fill);
    for (int steps = 0; value && steps < MAX_DISTANCE && !may_write_memory(fn, value); steps++)
        value = previous_on_only_path(fn, value);
    return value == call;
}

/* calloc knows when the memory is fresh from the system, and zero already. */
static bool elide_clearing(Function *fn, Value fill)
{
    Value call = operand(fn, fill, 0), size = operand(fn, fill, 2);
    bool clears_new_block = is_library_call(fn, call, "malloc", 1) &&
                            operand(fn, call, 1) == size && is_zero(fn, operand(fn, fill, 1));
    bool is_small = is_constant(fn, size) && unsigned_value(fn, size) < LEAST_CALLOC_SIZE;
    if (!clears_new_block || is_small || !is_first_write(fn, call, fill) ||
        !is_left_to_library(fn->module, "calloc"))
        return false;
    Builder builder = builder_before(fn, call);
    Value arguments[] = {size, integer_constant(fn, TYPE_I64, 1)};
    replace_instruction(fn, call, build_named_call(&builder, "calloc", TYPE_POINTER, 2, arguments));
    delete_instruction(fn, fill);
    return true;
}

bool run_elide_copies(Function *fn)
{
    bool changed = false;
    for_each (slot, &fn->slots)
        changed |= elide_constant_copy(fn, *slot);
    for_each_value (value, fn)
        changed |= is_nonvolatile(fn, value, OP_FILL) && elide_clearing(fn, value);
    if (fn->signature->returns_aggregate && !fn->signature->is_lowered && !fn->calls_returns_twice)
        changed |= elide_result_copies(fn);
    return changed;
}
