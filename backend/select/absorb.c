/* Which operands an instruction may look through. */
#include "backend/select/internal.h"

bool can_absorb(const Selector *selector, Value value)
{
    Function *fn = selector->fn;
    const Block *block = block_of(fn, value);
    if (!is_used_once(fn, value))
        return false;
    return block == selector->block ||
           (block && loop_of(loops_of(fn), block) == loop_of(loops_of(fn), selector->block));
}

bool can_repeat(const Selector *selector, Value value)
{
    return block_of(selector->fn, value) == selector->block || can_absorb(selector, value);
}

/* One with an immediate keeps no more alive than its result would. */
bool is_repeated_comparison(const Selector *selector, Value value)
{
    const Function *fn = selector->fn;
    const Target *target = selector->function->target;
    if (!is_comparison(opcode_of(fn, value)))
        return false;
    Value right = operand(fn, value, 1);
    return can_repeat(selector, value) ||
           (is_integer_constant(fn, right) &&
            target->is_legal_immediate(target, opcode_of(fn, value), signed_value(fn, right)));
}

bool strip_negations(const Function *fn, Value *condition)
{
    bool is_negated = false;
    for (; opcode_of(fn, *condition) == OP_XOR; *condition = operand(fn, *condition, 0)) {
        Value mask = operand(fn, *condition, 1);
        if (!is_constant(fn, mask))
            break;
        is_negated ^= !is_zero(fn, mask);
    }
    return is_negated;
}

bool is_foldable_load(const Selector *selector, Value value)
{
    const Function *fn = selector->fn;
    return opcode_of(fn, value) == OP_LOAD && !has_flag(fn, value, FLAG_VOLATILE) &&
           is_used_once(fn, value) && !is_requested(selector, value) &&
           selector->values[value].epoch == selector->values[selector->current].epoch;
}

Value shift_count_source(const Selector *selector, Value count, Type type)
{
    const Function *fn = selector->fn;
    uint64_t read = MAX(lane_bits(type), 32) - 1;
    for (;; count = operand(fn, count, 0)) {
        Opcode opcode = opcode_of(fn, count);
        bool is_resize = (opcode == OP_ZEXT || opcode == OP_SEXT || opcode == OP_TRUNC) &&
                         type_of(fn, operand(fn, count, 0)) != TYPE_I1;
        bool is_mask = opcode == OP_AND && is_constant(fn, operand(fn, count, 1)) &&
                       (unsigned_value(fn, operand(fn, count, 1)) & read) == read;
        if (!(is_resize || is_mask) || !can_absorb(selector, count))
            return count;
    }
}
