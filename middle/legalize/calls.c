/* lower-calls: gives each parameter, argument and result its register or its place on the stack.
 *
 *     call @f(%s: {i64, f64})    =>    %a = load i64 %s; %b = load f64 %s + 8; call @f(%a, %b)
 *
 * An aggregate that arrives in registers is stored in a new slot, which scalar replacement then
 * removes. A function or call that is lowered already is left alone. */
#include "middle/legalize/calls.h"

#include "middle/pass.h"
#include "support/context.h"

static void add_placed(Function *fn, PlacedValues *list, Value value, Parameter parameter)
{
    vector_push(scratch_of(fn), &list->values, value);
    vector_push(scratch_of(fn), &list->parameters, parameter);
}

static void pass_scalar(Function *fn, PlacedValues *list, Value value, ArgumentPlace place)
{
    add_placed(fn, list, value, (Parameter){.type = type_of(fn, value), .place = place});
}

static const Parameter *keep_parameters(Module *module, const Parameter *parameters, uint32_t count)
{
    return count ? arena_copy(&module->arena, parameters, count * sizeof *parameters) : NULL;
}

/* Fills `results` with what comes back in registers, and returns how many those are. */
static uint32_t lowered_results(const Module *module, const CallPlan *plan, Parameter *results)
{
    const CallingConvention *convention = module->target->calling_convention;
    const Transfer *result = &plan->result;
    if (result->is_indirect) {
        ArgumentPlace place = {PLACE_REGISTER, convention->results[BANK_GENERAL].registers[0]};
        results[0] = (Parameter){.type = TYPE_POINTER, .place = place};
        return convention->returns_result_address;
    }
    for (uint32_t i = 0; i < result->class.piece_count; i++)
        results[i] = (Parameter){.type = result->class.pieces[i].type, .place = result->places[i]};
    return result->class.piece_count;
}

static const Signature *lowered_signature(Module *module, const Signature *original,
                                          const CallPlan *plan, const PlacedValues *placed)
{
    Parameter results[MAX_PIECES];
    uint32_t result_count = lowered_results(module, plan, results);
    Signature *signature = arena_new(&module->arena, Signature);
    *signature = (Signature){
        .parameters = keep_parameters(module, placed->parameters.items, placed->parameters.count),
        .parameter_count = placed->parameters.count,
        .results = keep_parameters(module, results, result_count),
        .result_count = result_count,
        .is_variadic = original->is_variadic,
        .is_lowered = true,
        .stack_size = plan->stack_size,
        .stack_alignment = plan->stack_alignment,
    };
    return signature;
}

/* Whether a value on the stack is stored there by one instruction that every back end has. */
static bool is_simple_scalar(const Parameter *value)
{
    return !value->aggregate && !is_vector(passed_type(value)) && value->type != TYPE_I128;
}

/* `value` as bytes in memory. */
static Parameter as_aggregate(Module *module, const Parameter *value, ArgumentPlace place)
{
    const Aggregate *aggregate = value->aggregate;
    if (!aggregate) {
        Aggregate bytes = {.size = parameter_size(value), .alignment = parameter_alignment(value)};
        bytes.member_alignment = bytes.alignment;
        aggregate = arena_copy(&module->arena, &bytes, sizeof bytes);
    }
    return (Parameter){.type = TYPE_POINTER, .place = place, .aggregate = aggregate};
}

/* Callers. */

static Value copy_to_slot(Builder *builder, const Parameter *value, Value whole)
{
    Value slot = create_value_slot(builder->fn, value);
    store_whole(builder, value, slot, whole);
    return slot;
}

/* Small aggregates go word by word, so that they too can stay out of memory until the call. */
static void pass_bytes_on_stack(Builder *builder, PlacedValues *list, const Transfer *transfer,
                                Value whole)
{
    Function *fn = builder->fn;
    ArgumentPlace place = transfer->places[0];
    Parameter bytes = as_aggregate(fn->module, &transfer->value, place);
    Value address =
        transfer->value.aggregate ? whole : copy_to_slot(builder, &transfer->value, whole);
    if (bytes.aggregate->size > LARGEST_DESCRIBED_AGGREGATE) {
        add_placed(fn, list, address, bytes);
        return;
    }
    for (uint32_t offset = 0; offset < bytes.aggregate->size; offset += STACK_WORD) {
        Value word = take_piece(builder, &bytes, address, general_piece(&bytes, offset));
        pass_scalar(fn, list, word, (ArgumentPlace){PLACE_STACK, place.number + offset});
    }
}

static void pass_pieces(Builder *builder, PlacedValues *list, const Transfer *transfer, Value whole)
{
    for (uint32_t i = 0; i < transfer->class.piece_count; i++) {
        Value part = take_piece(builder, &transfer->value, whole, transfer->class.pieces[i]);
        pass_scalar(builder->fn, list, part, transfer->places[i]);
    }
}

/* A copy that lives only during the call, so that such copies can share their memory. */
static Value temporary_copy(Builder *builder, const Parameter *value, Value whole)
{
    Value slot = create_value_slot(builder->fn, value);
    Builder after = builder_after(builder->fn, builder->before);
    build_instruction(builder, OP_LIFETIME_START, TYPE_VOID, 1, &slot);
    store_whole(builder, value, slot, whole);
    build_instruction(&after, OP_LIFETIME_END, TYPE_VOID, 1, &slot);
    return slot;
}

static void pass_argument(Builder *builder, PlacedValues *list, const Transfer *transfer,
                          Value whole)
{
    Function *fn = builder->fn;
    const Parameter *value = &transfer->value;
    bool is_extended = fn->module->target->calling_convention->extends_arguments &&
                       value->extension != EXTEND_NONE && value->type < TYPE_I32;
    if (transfer->is_indirect)
        pass_scalar(fn, list, temporary_copy(builder, value, whole), transfer->places[0]);
    else if (is_extended)
        pass_scalar(fn, list,
                    build_resize(builder, TYPE_I32, whole, value->extension == EXTEND_SIGN),
                    transfer->places[0]);
    else if (is_simple_scalar(value))
        pass_scalar(fn, list, whole, transfer->places[0]);
    else if (transfer->is_on_stack)
        pass_bytes_on_stack(builder, list, transfer, whole);
    else
        pass_pieces(builder, list, transfer, whole);
}

/* Returns the scalar or vector that the lowered `call` gives, or stores it at `destination`. */
static Value collect_result(Builder *builder, const Transfer *result, Value call, Value destination)
{
    if (result->is_indirect)
        return whole_at(builder, &result->value, destination);
    const Classification *class = &result->class;
    Value parts[MAX_PIECES] = {call};
    for (uint32_t i = 0; class->piece_count > 1 && i < class->piece_count; i++)
        parts[i] = build_indexed(builder, OP_RESULT, class->pieces[i].type, call, i);
    if (!destination)
        return join_pieces(builder, result->value.type, class->piece_count, parts);
    for (uint32_t i = 0; i < class->piece_count; i++)
        store_piece(builder, &result->value, destination, class->pieces[i], parts[i]);
    return destination;
}

/* A wide vector may travel through memory, which even a const function then reads or writes. */
static void admit_memory_use(Symbol *callee, const CallPlan *plan)
{
    bool uses_memory = plan->result.is_indirect;
    for (uint32_t i = 0; i < plan->argument_count; i++)
        uses_memory |=
            plan->arguments[i].is_indirect ||
            (plan->arguments[i].is_on_stack && is_vector(passed_type(&plan->arguments[i].value)));
    if (callee && uses_memory)
        callee->flags &= ~(SYMBOL_CONST | SYMBOL_PURE);
}

/* Refuses a plan that departs from the ABI. `callee` is null for an indirect call. */
static void check_plan(Module *module, const CallPlan *plan, const Symbol *callee,
                       Location location)
{
    if (plan->missing_option && !(callee && is_internal(callee)))
        error_at(module->context, location,
                 "passing or returning a vector of this size in a register needs '%s'",
                 plan->missing_option);
}

void legalize_call(Function *fn, Value call)
{
    const Signature *signature = payload_of(fn, call)->signature;
    CallPlan plan = plan_call(fn->module, signature);
    check_plan(fn->module, &plan, direct_callee(fn, call),
               instruction_of(fn, call)->origin.location);
    admit_memory_use(direct_callee(fn, call), &plan);
    Builder builder = builder_before(fn, call);
    Value following = instruction_of(fn, call)->next;
    PlacedValues list = {0};

    Value destination = signature->returns_aggregate ? operand(fn, call, 1) : NO_VALUE;
    if (plan.result.is_indirect) {
        if (!destination)
            destination = create_value_slot(fn, &plan.result.value);
        pass_scalar(fn, &list, destination, plan.result.places[0]);
    }
    for (uint32_t i = 0; i < plan.argument_count; i++)
        pass_argument(&builder, &list, &plan.arguments[i],
                      operand(fn, call, 1 + plan.first_argument + i));

    Value lowered = build_call(&builder, lowered_signature(fn->module, signature, &plan, &list),
                               operand(fn, call, 0), list.values.items);
    Value result =
        plan.has_result ? collect_result(&builder, &plan.result, lowered, destination) : lowered;
    with_flags(fn, lowered, instruction_of(fn, call)->flags);
    replace_instruction(fn, call, result);
    if (instruction_of(fn, lowered)->next != following)
        instruction_of(fn, lowered)->flags &= ~FLAG_TAIL;
}

/* Callees. */

Value receive_parameter(Function *fn, PlacedValues *incoming, Parameter parameter)
{
    Value value = create_parameter(fn, parameter.type, incoming->values.count);
    add_placed(fn, incoming, value, parameter);
    return value;
}

static Value receive_scalar(Function *fn, PlacedValues *incoming, Type type, ArgumentPlace place)
{
    return receive_parameter(fn, incoming, (Parameter){.type = type, .place = place});
}

static Value receive_bytes_on_stack(Builder *builder, PlacedValues *incoming,
                                    const Transfer *transfer)
{
    Function *fn = builder->fn;
    const Parameter *value = &transfer->value;
    Value address =
        receive_parameter(fn, incoming, as_aggregate(fn->module, value, transfer->places[0]));
    if (parameter_alignment(value) <= transfer->class.stack_alignment)
        return whole_at(builder, value, address);
    Value slot = create_value_slot(fn, value);
    build_copy(builder, slot, address, integer_constant(fn, TYPE_I64, parameter_size(value)),
               transfer->class.stack_alignment);
    return whole_at(builder, value, slot);
}

static Value receive_pieces(Builder *builder, PlacedValues *incoming, const Transfer *transfer)
{
    const Classification *class = &transfer->class;
    Value parts[MAX_PIECES];
    for (uint32_t i = 0; i < class->piece_count; i++)
        parts[i] =
            receive_scalar(builder->fn, incoming, class->pieces[i].type, transfer->places[i]);
    if (!transfer->value.aggregate)
        return join_pieces(builder, transfer->value.type, class->piece_count, parts);
    Value slot = create_value_slot(builder->fn, &transfer->value);
    for (uint32_t i = 0; i < class->piece_count; i++)
        store_piece(builder, &transfer->value, slot, class->pieces[i], parts[i]);
    return slot;
}

/* Returns what stands for the parameter `original` from now on. */
static Value receive_argument(Builder *builder, PlacedValues *incoming, const Transfer *transfer,
                              Value original)
{
    Function *fn = builder->fn;
    const Parameter *value = &transfer->value;
    if (transfer->is_indirect) {
        Value address = receive_scalar(fn, incoming, TYPE_POINTER, transfer->places[0]);
        return whole_at(builder, value, with_flags(fn, address, FLAG_DISTINCT));
    }
    if (is_simple_scalar(value))
        return with_flags(fn, receive_scalar(fn, incoming, value->type, transfer->places[0]),
                          instruction_of(fn, original)->flags);
    if (transfer->is_on_stack)
        return receive_bytes_on_stack(builder, incoming, transfer);
    return receive_pieces(builder, incoming, transfer);
}

/* `destination` is where the function builds a result that is an aggregate or goes in memory. */
static void lower_return(Function *fn, Value exit, const Transfer *result, Value destination)
{
    Builder builder = builder_before(fn, exit);
    Value whole = operand_count(fn, exit) ? operand(fn, exit, 0) : destination;
    PlacedValues list = {0};
    if (result->is_indirect) {
        if (whole != destination)
            store_whole(&builder, &result->value, destination, whole);
        if (fn->module->target->calling_convention->returns_result_address)
            pass_scalar(fn, &list, destination, result->places[0]);
    } else {
        pass_pieces(&builder, &list, result, whole);
    }
    truncate_operands(fn, exit, 0);
    for_each (value, &list.values)
        append_operand(fn, exit, *value);
}

static void lower_result(Function *fn, const Transfer *result, PlacedValues *incoming)
{
    Value destination = NO_VALUE;
    if (result->is_indirect)
        destination = with_flags(fn, receive_scalar(fn, incoming, TYPE_POINTER, result->places[0]),
                                 FLAG_DISTINCT);
    else if (result->value.aggregate)
        destination = create_value_slot(fn, &result->value);
    if (result->value.aggregate)
        replace_uses(fn, fn->parameters.items[0], destination);
    for_each_block (block, fn)
        if (opcode_of(fn, block->last) == OP_RETURN)
            lower_return(fn, block->last, result, destination);
}

static void lower_entry_and_exits(Function *fn, const ValueList *list_starts)
{
    CallPlan plan = plan_call(fn->module, fn->signature);
    check_plan(fn->module, &plan, fn->symbol, fn->symbol->location);
    PlacedValues incoming = {0};
    if (plan.has_result && (plan.result.is_indirect || !is_simple_scalar(&plan.result.value)))
        lower_result(fn, &plan.result, &incoming);

    Builder builder = builder_before(fn, entry_block(fn)->first);
    builder.origin = (Origin){.location = fn->symbol->location};
    for (uint32_t i = 0; i < plan.argument_count; i++) {
        Value original = fn->parameters.items[plan.first_argument + i];
        replace_uses(fn, original,
                     receive_argument(&builder, &incoming, &plan.arguments[i], original));
    }
    if (list_starts->count) {
        UnnamedArguments unnamed = receive_unnamed_arguments(&builder, &plan, &incoming);
        for_each (start, list_starts)
            lower_va_start(fn, *start, &unnamed);
    }

    fn->signature = lowered_signature(fn->module, fn->signature, &plan, &incoming);
    fn->parameters.count = 0;
    for_each (value, &incoming.values)
        vector_push(&fn->arena, &fn->parameters, *value);
}

bool run_lower_calls(Function *fn)
{
    if (fn->signature->is_lowered)
        return false;
    ValueList list_starts = {0};
    for_each_block (block, fn) {
        /* Backwards, so that splitting a block moves each instruction only once. */
        for_each_instruction_reversed (value, fn, block) {
            Opcode opcode = opcode_of(fn, value);
            if (opcode == OP_CALL && !payload_of(fn, value)->signature->is_lowered)
                legalize_call(fn, value);
            else if (opcode == OP_VA_ARG)
                legalize_va_arg(fn, value);
            else if (opcode == OP_VA_START)
                vector_push(scratch_of(fn), &list_starts, value);
        }
    }
    lower_entry_and_exits(fn, &list_starts);
    return true;
}
