/* Selection for x86-64: the helpers of scalar.rules, and the way to the other selectors. */
#include "backend/x86_64/select.h"

static bool is_scale(int64_t shift)
{
    return shift >= 1 && shift <= 3;
}

static bool in_registers(const Selector *selector, Value first, Value second)
{
    return !is_constant(selector->fn, second) && !is_foldable_load(selector, first) &&
           !is_foldable_load(selector, second);
}

/* `base` may be NO_VALUE. */
static Register lea(Selector *selector, Value base, Value index, unsigned scale, int32_t offset)
{
    if (!base && scale == 2)
        return lea(selector, index, index, 1, offset);
    Register base_register = base ? register_of(selector, base) : NO_REGISTER;
    Address address = indexed_address(base_register, register_of(selector, index), scale, offset);
    return emit(selector, LEA, promoted(type_of(selector->fn, index)), address_argument(address));
}

/* Sets the carry for an addition or a subtraction. */
static Argument carry_if_below(Selector *selector, Value left, Value right)
{
    emit(selector, CMP, type_of(selector->fn, left), value_argument(left), value_argument(right));
    return condition_argument(IF_BELOW);
}

static Register absolute_value(Selector *selector, Value value)
{
    Type type = type_of(selector->fn, value);
    Register negated = emit(selector, NEG, type, value_argument(value));
    return emit(selector, CMOV, type, condition_argument(IF_SIGN), register_argument(negated),
                value_argument(value));
}

static Register reinterpret(Selector *selector, Type type, Value value)
{
    Type from = type_of(selector->fn, value);
    bool to_vector = class_of_type(type) == CLASS_VECTOR;
    if (class_of_type(type) == class_of_type(from))
        return register_of(selector, value);
    if (is_foldable_load(selector, value) || type == TYPE_F80 || from == TYPE_F80)
        return x86_load(selector, type,
                        x86_in_memory(selector, from, value_argument(value)).address);
    unsigned opcode = type_size(type) == 8 ? (to_vector ? TO_VECTOR_64 : FROM_VECTOR_64)
                                           : (to_vector ? TO_VECTOR_32 : FROM_VECTOR_32);
    return emit(selector, opcode, type, value_argument(value));
}

static Register store(Selector *selector, Value pointer, Value value)
{
    Type type = type_of(selector->fn, value);
    if (opcode_of(selector->fn, value) != OP_UNDEFINED ||
        has_flag(selector->fn, selector->current, FLAG_VOLATILE))
        x86_store(selector, type, x86_select_address(selector, pointer, type),
                  value_argument(value));
    return NO_REGISTER;
}

static Register modify(Selector *selector, unsigned opcode, Type type, Value pointer, Argument by)
{
    return emit(selector, opcode, type, memory_argument(selector, pointer, type), by);
}

static bool is_plain_update(const Function *fn, Value store)
{
    return !has_flag(fn, store, FLAG_VOLATILE) && is_integer(type_of(fn, operand(fn, store, 1)));
}

static bool is_plain_step(const Function *fn, Value store, Value gep)
{
    return !has_flag(fn, store, FLAG_VOLATILE) && fits_signed(payload_of(fn, gep)->gep.offset, 32);
}

static Register update_memory(Selector *selector, Opcode opcode, Value pointer, Value by)
{
    static const uint16_t instructions[] = {
        [OP_ADD] = ADD_TO, [OP_SUB] = SUB_FROM, [OP_AND] = AND_INTO,
        [OP_OR] = OR_INTO, [OP_XOR] = XOR_INTO,
    };
    return modify(selector, instructions[opcode], type_of(selector->fn, by), pointer,
                  value_argument(by));
}

static Register step_in_memory(Selector *selector, Value pointer, Value gep)
{
    return modify(selector, ADD_TO, TYPE_POINTER, pointer,
                  immediate_argument(payload_of(selector->fn, gep)->gep.offset));
}

/* Loads are acquires and stores are releases already: only sequential consistency costs more. */
static bool is_sequential(const Function *fn, Value access)
{
    return payload_of(fn, access)->access.ordering == ORDER_SEQUENTIAL;
}

static Register exchange(Selector *selector, unsigned opcode, Value pointer, Value value)
{
    Type type = type_of(selector->fn, value);
    return emit(selector, opcode, type, value_argument(value),
                memory_argument(selector, pointer, type));
}

static Register load_return_address(Selector *selector)
{
    FrameIndex object = create_incoming_object(selector->function, -POINTER_SIZE);
    return x86_load(selector, TYPE_POINTER, frame_address(object, 0));
}

/* Gives the call or return just emitted the type of a 32-byte value that it passes, if any. */
static void note_wide_operands(Selector *selector, Value root)
{
    for_each_operand (input, selector->fn, root)
        if (type_size(type_of(selector->fn, input)) == YMM_SIZE)
            last_emitted(selector)->type = type_of(selector->fn, input);
}

static Register call(Selector *selector, Value root)
{
    const Signature *signature = payload_of(selector->fn, root)->signature;
    HiddenArgument vector_count = {NO_REGISTER, RAX};
    if (signature->is_variadic) {
        unsigned count = 0;
        for (uint32_t index = 0; index < signature->parameter_count; index++) {
            ArgumentPlace place = signature->parameters[index].place;
            count += place.kind == PLACE_REGISTER && place.number >= XMM0;
        }
        vector_count.source = x86_integer(selector, TYPE_I32, count);
    }
    select_call(selector, vector_count);
    note_wide_operands(selector, root);
    x86_take_x87_results(selector, root);
    return NO_REGISTER;
}

static Register leave(Selector *selector, Value root)
{
    x86_give_x87_results(selector, root);
    select_return(selector);
    if (!selector->tail_call)
        note_wide_operands(selector, root);
    return NO_REGISTER;
}

static Register jump_through_table(Selector *selector, Value index)
{
    Register table = jump_table_register(selector);
    Address entry = indexed_address(table, register_of(selector, index), sizeof(int32_t), 0);
    Register distance = emit(selector, SIGN_EXTEND_32, TYPE_I64, address_argument(entry));
    Register target =
        emit(selector, ADD, TYPE_POINTER, register_argument(distance), register_argument(table));
    return emit(selector, JUMP_INDIRECT, TYPE_POINTER, register_argument(target));
}

#include "backend/x86_64/scalar.rules.inc"

Register x86_select(Selector *selector, Value root)
{
    const Function *fn = selector->fn;
    Opcode opcode = opcode_of(fn, root);
    if (opcode_has(opcode, OPCODE_PURE) && operand_count(fn, root) && opcode != OP_BITCAST) {
        Type type = type_of(fn, root), from = type_of(fn, operand(fn, root, 0));
        if (opcode == OP_EXTRACT || (is_vector(type) && from != TYPE_I1))
            return x86_select_vector(selector, root);
    }
    return select_scalar(selector, root);
}
