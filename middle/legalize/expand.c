/* expand: rewrites the scalar operations that the target cannot select into ones that it can.
 *
 *     srem a, b    =>    sub a, (mul (sdiv a, b), b)
 *
 * Target.operation_cost decides, except for the two types that no target computes in: f128 goes to
 * the support library, and i128 is reduced to what split-wide can take apart. Also lowers the calls
 * that were added since lower-calls ran. */
#include "middle/legalize/expand.h"

#include "middle/legalize/calls.h"
#include "middle/pass.h"

/* Whether split-wide handles the operation when it involves i128. */
static bool splits_in_halves(Opcode opcode)
{
    switch (opcode) {
    case OP_ADD ... OP_MUL:
    case OP_AND ... OP_ASHR:
    case OP_EQ ... OP_ULE:
    case OP_SEXT ... OP_TRUNC:
    case OP_SELECT:
    case OP_BITCAST: return true;
    default: return false;
    }
}

static bool is_selectable(const Function *fn, Value value)
{
    const Target *target = fn->module->target;
    Opcode opcode = opcode_of(fn, value);
    Type type = type_of(fn, value), from = type_of(fn, operand(fn, value, 0));
    if (is_vector(type) || is_vector(from) || opcode == OP_BITCAST)
        return true;
    if (type == TYPE_I128 || from == TYPE_I128)
        return splits_in_halves(opcode);
    if (type == TYPE_F128 || from == TYPE_F128)
        return false;
    return target->operation_cost(target, opcode, type, from);
}

static Value select_by_branch(Builder *builder, Value select)
{
    Function *fn = builder->fn;
    Builder head = builder_at_end(fn, builder->block, builder->origin);
    Builder otherwise = builder_at_end(fn, create_block(fn), builder->origin);
    Block *join = split_block_before(fn, select);
    build_branch(&head, operand(fn, select, 0), join, otherwise.block);
    build_jump(&otherwise, join);
    Value phi = create_phi(fn, join, type_of(fn, select));
    set_operand(fn, phi, 0, operand(fn, select, 1));
    set_operand(fn, phi, 1, operand(fn, select, 2));
    return phi;
}

static Value expand_computation(Builder *builder, Value value)
{
    const Function *fn = builder->fn;
    if (opcode_of(fn, value) == OP_SELECT)
        return select_by_branch(builder, value);
    if (is_float(type_of(fn, value)) || is_float(type_of(fn, operand(fn, value, 0))))
        return expand_float_operation(builder, value);
    return expand_integer_operation(builder, value);
}

static bool is_wide_atomic(const Function *fn, Value atomic)
{
    Value data = opcode_of(fn, atomic) == OP_ATOMIC_STORE ? operand(fn, atomic, 1) : atomic;
    return type_of(fn, data) == TYPE_I128;
}

/* Returns whether it replaced the instruction. */
static bool expand_instruction(Function *fn, Value value)
{
    Builder builder = builder_before(fn, value);
    switch (opcode_of(fn, value)) {
    case OP_SELECT ... OP_BITCAST:
        if (is_selectable(fn, value))
            return false;
        replace_instruction(fn, value, expand_computation(&builder, value));
        return true;
    case OP_ATOMIC_LOAD ... OP_COMPARE_EXCHANGE:
        if (!is_wide_atomic(fn, value))
            return false;
        replace_instruction(fn, value, expand_wide_atomic(&builder, value));
        return true;
    case OP_COPY:
    case OP_FILL:
        expand_block_operation(&builder, value);
        delete_instruction(fn, value);
        return true;
    case OP_TYPE_TEST: /* left in the code of one file, which the linker warns of using */
        replace_instruction(fn, value, integer_constant(fn, TYPE_I1, true));
        return true;
    case OP_CALL:
        if (payload_of(fn, value)->signature->is_lowered)
            return false;
        legalize_call(fn, value);
        return true;
    default: return false;
    }
}

bool replace_until_stable(Function *fn, bool (*replace)(Function *fn, Value value))
{
    bool changed = false;
    for_each_block (block, fn) {
        /* Going backwards visits each replacement next, and keeps splitting blocks linear. */
        for (Value value = block->last; value;) {
            Value following = instruction_of(fn, value)->next;
            if (!replace(fn, value)) {
                value = instruction_of(fn, value)->previous;
                continue;
            }
            changed = true;
            bool was_split = block_of(fn, following) != block;
            value = was_split ? block->last : instruction_of(fn, following)->previous;
        }
    }
    return changed;
}

bool run_expand(Function *fn)
{
    return replace_until_stable(fn, expand_instruction);
}
