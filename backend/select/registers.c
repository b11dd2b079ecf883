/* The registers of IR values. Uses are selected before definitions, so a use gets a provisional
 * register, which becomes an alias of the one that the definition ends up in. */
#include "backend/select/internal.h"

enum { SMALLEST_REGISTER_SIZE = 4 };

Register new_register(Selector *selector, Type type)
{
    return create_register(selector->function, class_of_type(type),
                           MAX(type_size(type), SMALLEST_REGISTER_SIZE));
}

Register undefined_register(Selector *selector, Type type)
{
    Register result = new_register(selector, type);
    MachineInstruction *instruction = append_instruction(selector, MACHINE_UNDEFINED, 1);
    add_operand(instruction, result, ROLE_DEF);
    instruction->flags = MACHINE_REMATERIALIZABLE;
    return result;
}

void alias_register(Selector *selector, Register name, Register source)
{
    vector_extend(scratch_of(selector->fn), &selector->aliases, name + 1);
    selector->aliases.items[name] = source;
}

Register widened_register(Selector *selector, Type type, Register source)
{
    Register name = new_register(selector, type);
    alias_register(selector, name, source);
    return name;
}

void define_value(Selector *selector, Value value, Register source)
{
    if (value && is_requested(selector, value))
        alias_register(selector, selector->values[value].result, source);
}

/* Resolving aliases. */

Register source_of(Selector *selector, Register name)
{
    vector_extend(scratch_of(selector->fn), &selector->aliases,
                  selector->function->registers.count);
    Register *aliases = selector->aliases.items;
    Register source = name;
    while (aliases[source])
        source = aliases[source];
    while (aliases[name]) {
        Register next = aliases[name];
        aliases[name] = source;
        name = next;
    }
    return source;
}

/* Returns the new number of each old register. A source keeps as many bytes as its largest alias
 * needs, so that an extension that costs nothing survives a spill. */
static Register *renumber_registers(Selector *selector)
{
    MachineFunction *function = selector->function;
    VirtualRegister *registers = function->registers.items;
    uint32_t count = function->registers.count;
    for (Register name = 1; name < count; name++) {
        VirtualRegister *source = &registers[source_of(selector, name)];
        require(source->register_class == registers[name].register_class);
        source->size = MAX(source->size, registers[name].size);
    }
    const Register *aliases = selector->aliases.items;
    Register *numbers = arena_array(scratch_of(selector->fn), Register, count);
    function->registers.count = 1;
    for (Register name = 1; name < count; name++) {
        if (!aliases[name]) {
            numbers[name] = function->registers.count++;
            registers[numbers[name]] = registers[name];
        }
    }
    for (Register name = 1; name < count; name++)
        if (aliases[name])
            numbers[name] = numbers[aliases[name]];
    return numbers;
}

static void rename_operands(const MachineFunction *function, MachineInstruction *instruction,
                            const Register *numbers)
{
    for_each_machine_operand (item, instruction) {
        item->virtual_register = numbers[item->virtual_register];
        /* In memory, a narrow result would not clear the bytes above it as in a register. */
        if ((item->flags & OPERAND_MAY_SPILL) && is_definition(item) &&
            function->registers.items[item->virtual_register].size >
                MAX(type_size(instruction->type), SMALLEST_REGISTER_SIZE))
            item->flags &= ~OPERAND_MAY_SPILL;
    }
}

/* A phi keeps the bytes that its users rely on only if its inputs do. */
static void widen_phi_inputs(MachineFunction *function)
{
    typedef struct Inputs {
        const Register *items;
        uint32_t count;
    } Inputs;
    VirtualRegister *registers = function->registers.items;
    Inputs *inputs = arena_array(scratch_of(function->source), Inputs, function->registers.count);
    Vector(Register) worklist = {0};
    for_each (block, &function->blocks) {
        for_each (phi, &(*block)->phis) {
            inputs[phi->result] = (Inputs){phi->inputs, (*block)->predecessors.count};
            if (registers[phi->result].register_class == CLASS_GENERAL)
                vector_push(scratch_of(function->source), &worklist, phi->result);
        }
    }
    while (worklist.count) {
        Register result = vector_pop(&worklist);
        for_each (input, &inputs[result]) {
            if (*input && registers[*input].size < registers[result].size) {
                registers[*input].size = registers[result].size;
                vector_push(scratch_of(function->source), &worklist, *input);
            }
        }
    }
}

static void record_places(Selector *selector, const Register *numbers)
{
    const Function *fn = selector->fn;
    SelectedPlace *places = arena_array(selector->function->arena, SelectedPlace, fn->value_count);
    for (Value value = NO_VALUE + 1; value < selector->value_count; value++) {
        places[value].name = numbers[selector->values[value].result];
        if (selector->values[value].object && points_into_frame(fn, value))
            places[value].object = selector->values[value].object;
    }
    selector->function->places = places;
}

void resolve_aliases(Selector *selector)
{
    const Register *numbers = renumber_registers(selector);
    if (selector->fn->debug)
        record_places(selector, numbers);
    for_each (block, &selector->function->blocks) {
        for_each (phi, &(*block)->phis) {
            phi->result = numbers[phi->result];
            for (uint32_t index = 0; index < (*block)->predecessors.count; index++)
                phi->inputs[index] = numbers[phi->inputs[index]];
        }
    }
    widen_phi_inputs(selector->function);
    for_each (block, &selector->function->blocks)
        for_each (instruction, &(*block)->code)
            rename_operands(selector->function, instruction, numbers);
}
