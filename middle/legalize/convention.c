/* Hands out registers and stack bytes to the values of a call, as their classes ask. */
#include "middle/legalize/convention.h"

bool has_field(const Aggregate *aggregate, uint32_t offset, Type type)
{
    for (uint32_t i = 0; i < aggregate->field_count; i++)
        if (aggregate->fields[i].offset == offset)
            return aggregate->fields[i].type == type;
    return false;
}

Piece general_piece(const Parameter *value, uint32_t offset)
{
    /* A pointer keeps its type, so that alias analysis can still follow it. */
    if (value->aggregate ? has_field(value->aggregate, offset, TYPE_POINTER)
                         : value->type == TYPE_POINTER)
        return (Piece){offset, TYPE_POINTER, BANK_GENERAL};
    uint64_t size = MIN(parameter_size(value) - offset, POINTER_SIZE);
    return (Piece){offset, integer_of_size(2 * size - 1), BANK_GENERAL};
}

Piece vector_piece(Type type, uint32_t offset)
{
    /* Every back end can pass these floats, whichever vector types it lacks. */
    if (type_size(type) == type_size(TYPE_F64))
        type = TYPE_F64;
    else if (type_size(type) == type_size(TYPE_F128))
        type = TYPE_F128;
    return (Piece){offset, type, BANK_VECTOR};
}

uint32_t pieces_in_bank(const Classification *class, Bank bank)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < class->piece_count; i++)
        count += class->pieces[i].bank == bank;
    return count;
}

static void take_registers(Transfer *transfer, const RegisterSequence *sequences, uint32_t *used)
{
    for (uint32_t i = 0; i < transfer->class.piece_count; i++) {
        Bank bank = transfer->class.pieces[i].bank;
        transfer->places[i] =
            (ArgumentPlace){PLACE_REGISTER, sequences[bank].registers[used[bank]++]};
    }
}

/* Whether enough registers are left. Skips those that the convention then leaves unused. */
static bool find_registers(const CallingConvention *convention, CallPlan *plan,
                           const Classification *class)
{
    uint32_t *used = plan->used_registers;
    if (class->starts_at_even_register)
        used[BANK_GENERAL] = align_up(used[BANK_GENERAL], 2);
    for (Bank bank = 0; bank < BANK_COUNT; bank++) {
        if (used[bank] + pieces_in_bank(class, bank) <= convention->arguments[bank].count)
            continue;
        if (convention->overflow_closes_bank)
            used[bank] = convention->arguments[bank].count;
        return false;
    }
    return true;
}

static Classification classify(const Target *target, CallPlan *plan, const Parameter *value,
                               Usage usage)
{
    Classification class = target->calling_convention->classify(target, value, usage);
    if (class.missing_option)
        plan->missing_option = class.missing_option;
    return class;
}

static void place_argument(const Target *target, CallPlan *plan, Transfer *transfer)
{
    const CallingConvention *convention = target->calling_convention;
    Parameter passed = transfer->is_indirect ? (Parameter){.type = TYPE_POINTER} : transfer->value;
    Classification *class = &transfer->class;
    *class = classify(target, plan, &passed, passed.is_unnamed ? AS_UNNAMED_ARGUMENT : AS_ARGUMENT);
    if (class->passing == PASS_BY_REFERENCE) {
        transfer->is_indirect = true;
        place_argument(target, plan, transfer);
    } else if (class->passing == PASS_AS_PIECES && find_registers(convention, plan, class)) {
        take_registers(transfer, convention->arguments, plan->used_registers);
    } else {
        uint32_t offset = align_up(plan->stack_size, class->stack_alignment);
        transfer->is_on_stack = true;
        transfer->places[0] = (ArgumentPlace){PLACE_STACK, offset};
        plan->stack_size = offset + align_up(parameter_size(&passed), STACK_WORD);
        plan->stack_alignment = MAX(plan->stack_alignment, class->stack_alignment);
    }
}

static void place_result(const Target *target, CallPlan *plan, Parameter value)
{
    const CallingConvention *convention = target->calling_convention;
    Transfer *result = &plan->result;
    plan->has_result = true;
    result->value = value;
    result->class = classify(target, plan, &value, AS_RESULT);
    if (result->class.passing == PASS_AS_PIECES) {
        take_registers(result, convention->results, (uint32_t[BANK_COUNT]){0});
        return;
    }
    result->is_indirect = true;
    if (convention->result_address.kind == PLACE_NONE)
        place_argument(target, plan, result);
    else
        result->places[0] = convention->result_address;
}

CallPlan plan_call(Module *module, const Signature *signature)
{
    CallPlan plan = {.first_argument = signature->returns_aggregate, .stack_alignment = STACK_WORD};
    if (signature->returns_aggregate)
        place_result(module->target, &plan, signature->parameters[0]);
    else if (signature->result_count)
        place_result(module->target, &plan, signature->results[0]);

    plan.argument_count = signature->parameter_count - plan.first_argument;
    plan.arguments = arena_array(&module->scratch, Transfer, plan.argument_count);
    for (uint32_t i = 0; i < plan.argument_count; i++) {
        plan.arguments[i].value = signature->parameters[plan.first_argument + i];
        place_argument(module->target, &plan, &plan.arguments[i]);
    }
    return plan;
}
