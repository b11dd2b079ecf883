/* Shifts and extensions that arithmetic does on the way, as in `add x0, x1, w2, sxtw 3`. */
#include "backend/aarch64/select.h"

/* The low `type` of `input`, extended as by `opcode`. */
static ModifiedOperand extended(Opcode opcode, Type type, Value input)
{
    Modifier of_byte = opcode == OP_SEXT ? EXTEND_SIGNED_BYTE : EXTEND_UNSIGNED_BYTE;
    return (ModifiedOperand){.value = input, .modifier = of_byte + (type - TYPE_I8)};
}

/* A load extends for nothing, and an extended operand is slower than a plain one. */
static ModifiedOperand fold_extension(const Selector *selector, Value value)
{
    const Function *fn = selector->fn;
    Opcode opcode = opcode_of(fn, value);
    if ((opcode == OP_SEXT || opcode == OP_ZEXT) && can_absorb(selector, value)) {
        Value input = operand(fn, value, 0);
        if (type_of(fn, input) != TYPE_I1 && opcode_of(fn, input) != OP_LOAD)
            return extended(opcode, type_of(fn, input), input);
    } else if (opcode == OP_AND && is_constant(fn, operand(fn, value, 1)) &&
               can_absorb(selector, value)) {
        for (Type type = TYPE_I8; type < type_of(fn, value); type++)
            if (unsigned_value(fn, operand(fn, value, 1)) == low_bits_mask(lane_bits(type)))
                return extended(OP_ZEXT, type, operand(fn, value, 0));
    }
    return (ModifiedOperand){.value = value};
}

ModifiedOperand fold_word_extension(Selector *selector, Value value)
{
    const Function *fn = selector->fn;
    Opcode opcode = opcode_of(fn, value);
    bool is_extension =
        (opcode == OP_SEXT || opcode == OP_ZEXT) && type_of(fn, operand(fn, value, 0)) == TYPE_I32;
    if (is_extension && can_repeat(selector, value))
        return extended(opcode, TYPE_I32, operand(fn, value, 0));
    return (ModifiedOperand){.value = value};
}

ModifiedOperand fold_operand(Selector *selector, unsigned opcode, Value value)
{
    const Function *fn = selector->fn;
    Opcode shift = opcode_of(fn, value);
    bool extends = instruction_has(opcode, EXTENDS);
    if (shift < OP_SHL || shift > OP_ROTR)
        return extends ? fold_extension(selector, value) : (ModifiedOperand){.value = value};

    Value count = operand(fn, value, 1);
    if (!is_constant(fn, count) || !can_absorb(selector, value) ||
        (shift == OP_ROTR && !instruction_has(opcode, LOGICAL)))
        return (ModifiedOperand){.value = value};
    ModifiedOperand folded = {.value = operand(fn, value, 0)};
    unsigned amount = unsigned_value(fn, count) % register_bits(type_of(fn, value));
    if (extends && shift == OP_SHL && amount <= LARGEST_EXTENDED_SHIFT)
        folded = fold_extension(selector, folded.value);
    if (!folded.modifier)
        folded.modifier = SHIFT_LEFT + (shift - OP_SHL);
    folded.amount = amount;
    return folded;
}

Value masked_operand(const Selector *selector, Value value, Value mask)
{
    const Function *fn = selector->fn;
    Opcode opcode = opcode_of(fn, value);
    if ((opcode != OP_SEXT && opcode != OP_ZEXT) || !is_constant(fn, mask) ||
        !can_absorb(selector, value))
        return value;
    Value input = operand(fn, value, 0);
    return unsigned_value(fn, mask) >> lane_bits(type_of(fn, input)) ? value : input;
}

Register emit_modified(Selector *selector, unsigned opcode, Type type, Register left,
                       ModifiedOperand right)
{
    Argument uses[] = {register_argument(left), in_register(selector, right.value)};
    Register result =
        emit_instruction(selector, opcode, type, left ? 2 : 1, left ? uses : uses + 1);
    last_emitted(selector)->immediates[1] = right.modifier << MODIFIER_SHIFT | right.amount;
    return result;
}

Register emit_folding_instruction(Selector *selector, unsigned opcode, Type type, unsigned count,
                                  const Argument *uses)
{
    if (!instruction_has(opcode, SHIFTS | EXTENDS) || is_vector(type) ||
        uses[count - 1].kind != IS_VALUE)
        return emit_instruction(selector, opcode, type, count, uses);
    Argument left = uses[0], right = uses[count - 1];
    ModifiedOperand folded = fold_operand(selector, opcode, right.value);
    if (!folded.modifier && instruction_has(opcode, INSTRUCTION_COMMUTES) &&
        left.kind == IS_VALUE && !is_constant(selector->fn, right.value)) {
        folded = fold_operand(selector, opcode, left.value);
        left = right;
    }
    if (!folded.modifier)
        return emit_instruction(selector, opcode, type, count, uses);
    Register first = count == 1              ? NO_REGISTER
                     : left.kind == IS_VALUE ? register_of(selector, left.value)
                                             : left.source;
    return emit_modified(selector, opcode, type, first, folded);
}
