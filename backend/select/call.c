/* Function entry, calls and returns: moving values to and from the places that the lowered
 * signatures give them. */
#include "backend/select/internal.h"

/* Above this many bytes, an aggregate is copied by the target's `copy_memory`. */
enum { LARGEST_UNROLLED_COPY = 256, WIDEST_STEP = 16 };

/* No calling convention has more registers for the arguments or results of one call. */
enum { MOST_PASSED_REGISTERS = 24 };

typedef struct Passing {
    unsigned count;
    HiddenArgument registers[MOST_PASSED_REGISTERS];
} Passing;

static Argument guard_argument(const Selector *selector)
{
    return address_argument(frame_address(selector->function->frame.guard, 0));
}

void select_entry(Selector *selector)
{
    const Function *fn = selector->fn;
    MachineInstruction *entry = append_instruction(selector, MACHINE_ENTRY, fn->parameters.count);
    for_each (value, &fn->parameters)
        if (is_requested(selector, *value))
            add_fixed(entry, selector->values[*value].result, ROLE_DEF,
                      fn->signature->parameters[payload_of(fn, *value)->index].place.number);
    if (selector->function->frame.guard)
        emit(selector, selector->machine->store_guard, TYPE_I64, guard_argument(selector));
}

Value result_of(const Function *fn, Value call, uint32_t index)
{
    if (type_of(fn, call) != TYPE_VOID)
        return index == 0 ? call : NO_VALUE;
    for_each_use (use, fn, call)
        if (payload_of(fn, user_of(fn, use))->index == index)
            return user_of(fn, use);
    return NO_VALUE;
}

/* Whether the call leaves each value that `exit` returns where our caller expects it. */
static bool returns_results_of(const Function *fn, Value exit, Value call)
{
    const Signature *ours = fn->signature, *theirs = payload_of(fn, call)->signature;
    for (uint32_t index = 0; index < theirs->result_count; index++)
        if (theirs->results[index].type == TYPE_F80)
            return false;
    for (uint32_t index = 0; index < operand_count(fn, exit); index++) {
        const Parameter *result = &ours->results[index];
        if (index >= theirs->result_count ||
            operand(fn, exit, index) != result_of(fn, call, index) ||
            result->place.number != theirs->results[index].place.number)
            return false;
    }
    return true;
}

Value find_tail_call(const Selector *selector, const Block *block)
{
    const Function *fn = selector->fn;
    if (opcode_of(fn, block->last) != OP_RETURN || selector->function->frame.guard)
        return NO_VALUE;
    Value call = instruction_of(fn, block->last)->previous;
    while (opcode_of(fn, call) == OP_RESULT || opcode_of(fn, call) == OP_LIFETIME_END)
        call = instruction_of(fn, call)->previous;
    bool is_possible = opcode_of(fn, call) == OP_CALL && has_flag(fn, call, FLAG_TAIL) &&
                       payload_of(fn, call)->signature->stack_size == 0 &&
                       returns_results_of(fn, block->last, call);
    return is_possible ? call : NO_VALUE;
}

static void pass_in_register(Selector *selector, Passing *passing, const Parameter *parameter,
                             Value value)
{
    if (opcode_of(selector->fn, value) == OP_UNDEFINED)
        return;
    require(passing->count < MOST_PASSED_REGISTERS);
    passing->registers[passing->count++] =
        (HiddenArgument){local_register_of(selector, value), parameter->place.number};
}

static void add_passed(MachineInstruction *instruction, const Passing *passing)
{
    for (unsigned index = 0; index < passing->count; index++)
        add_fixed(instruction, passing->registers[index].source, ROLE_USE,
                  passing->registers[index].physical);
}

static Address outgoing_address(int32_t offset)
{
    return (Address){.parts = {.anchor = ANCHOR_OUTGOING, .offset = offset}};
}

static void copy_aggregate(Selector *selector, int32_t place, Value source, uint64_t size)
{
    const Machine *machine = selector->machine;
    if (size > LARGEST_UNROLLED_COPY && machine->copy_memory) {
        machine->copy_memory(selector, outgoing_address(place), register_of(selector, source),
                             size);
        return;
    }
    Address from = address_from(selector, source, 0);
    for (uint64_t done = 0; done < size;) {
        unsigned step = 1u << floor_log2(MIN(size - done, WIDEST_STEP));
        Type type = step == WIDEST_STEP ? vector_type(TYPE_I64, 2) : integer_of_size(step);
        from.parts.offset = done;
        Register piece = machine->load(selector, type, from);
        machine->store(selector, type, outgoing_address(place + done), register_argument(piece));
        done += step;
    }
}

static void pass_on_stack(Selector *selector, const Parameter *parameter, Value value)
{
    Address address = outgoing_address(parameter->place.number);
    if (parameter->aggregate)
        copy_aggregate(selector, parameter->place.number, value, parameter->aggregate->size);
    else if (opcode_of(selector->fn, value) != OP_UNDEFINED)
        selector->machine->store(selector, parameter->type, address, value_argument(value));
}

static void pass_arguments(Selector *selector, Passing *passing, Value call)
{
    const Function *fn = selector->fn;
    const Signature *signature = payload_of(fn, call)->signature;
    for (uint32_t index = 0; index < signature->parameter_count; index++)
        if (signature->parameters[index].place.kind == PLACE_STACK)
            pass_on_stack(selector, &signature->parameters[index], operand(fn, call, index + 1));
    for (uint32_t index = 0; index < signature->parameter_count; index++)
        if (signature->parameters[index].place.kind == PLACE_REGISTER)
            pass_in_register(selector, passing, &signature->parameters[index],
                             operand(fn, call, index + 1));
}

static void receive_results(Selector *selector, MachineInstruction *instruction, Value call)
{
    const Function *fn = selector->fn;
    const Signature *signature = payload_of(fn, call)->signature;
    for (uint32_t index = 0; index < signature->result_count; index++) {
        const Parameter *result = &signature->results[index];
        if (result->type == TYPE_F80)
            continue;
        Register name = new_register(selector, result->type);
        add_fixed(instruction, name, ROLE_DEF, result->place.number);
        define_result(selector, call, index, name);
    }
}

void define_result(Selector *selector, Value call, uint32_t index, Register source)
{
    const Function *fn = selector->fn;
    if (type_of(fn, call) != TYPE_VOID) {
        define_value(selector, call, source);
        return;
    }
    for_each_use (use, fn, call)
        if (payload_of(fn, user_of(fn, use))->index == index)
            define_value(selector, user_of(fn, use), source);
}

Register select_call(Selector *selector, HiddenArgument hidden)
{
    const Function *fn = selector->fn;
    Value call = selector->current;
    bool is_tail = call == selector->tail_call;
    Passing passing;
    passing.count = hidden.source != NO_REGISTER;
    passing.registers[0] = hidden;
    pass_arguments(selector, &passing, call);
    const Symbol *callee = direct_callee(fn, call);
    Register pointer = callee ? NO_REGISTER : register_of(selector, operand(fn, call, 0));

    MachineInstruction *instruction =
        append_instruction(selector, is_tail ? MACHINE_TAIL_CALL : MACHINE_CALL,
                           1 + passing.count + payload_of(fn, call)->signature->result_count);
    instruction->type = TYPE_POINTER;
    instruction->argument_count = 1;
    if (callee) {
        instruction->arguments[0] = ARGUMENT_ADDRESS;
        instruction->address = symbol_plus_offset(callee, 0).parts;
    } else if (is_tail) {
        add_fixed(instruction, pointer, ROLE_USE, selector->machine->tail_call_register);
    } else {
        add_operand(instruction, pointer, ROLE_USE);
    }
    add_passed(instruction, &passing);
    if (is_tail)
        return NO_REGISTER;
    instruction->clobbers = selector->machine->call_clobbers;
    selector->function->frame.has_calls = true;
    receive_results(selector, instruction, call);
    return NO_REGISTER;
}

Register select_return(Selector *selector)
{
    const Function *fn = selector->fn;
    if (selector->tail_call)
        return NO_REGISTER;
    if (selector->function->frame.guard) {
        emit(selector, selector->machine->check_guard, TYPE_I64, guard_argument(selector));
        selector->function->frame.has_calls = true;
    }
    Passing passing;
    passing.count = 0;
    for (uint32_t index = 0; index < operand_count(fn, selector->current); index++)
        if (fn->signature->results[index].type != TYPE_F80)
            pass_in_register(selector, &passing, &fn->signature->results[index],
                             operand(fn, selector->current, index));
    add_passed(append_instruction(selector, MACHINE_RETURN, passing.count), &passing);
    return NO_REGISTER;
}
