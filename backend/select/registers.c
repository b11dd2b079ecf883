/* The registers of IR values. Uses are selected before definitions, so a use gets a provisional
 * register, which becomes an alias of the one that the definition ends up in.
 *
 * What is the same everywhere (constants, addresses of symbols and slots, stack parameters) has no
 * one definition. It is computed at each use, or once before a loop that makes no calls. */
#include "backend/select/internal.h"
#include "middle/ir/edit.h"

/* A call on a path this much rarer than the loop's header does not count. */
static const float RARE_CALL = 1.0f / 16;

typedef struct HoistedValue {
    Value value; /* or NO_VALUE for the address of a jump table */
    uint32_t table;
    Register result;
} HoistedValue;

typedef Vector(HoistedValue) HoistedList;

typedef struct Hoisting {
    const Loops *loops;
    const BlockEstimate *estimates;
    bool *loop_has_call;  /* by loop index */
    HoistedList *pending; /* by block index */
    Map register_by_place;
} Hoisting;

Register new_register(Selector *selector, Type type)
{
    RegisterClass register_class = is_float(type) || is_vector(type) ? CLASS_VECTOR : CLASS_GENERAL;
    return create_register(selector->function, register_class, MAX(type_size(type), 4));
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
    vector_extend(selector->function->arena, &selector->aliases, name + 1);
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

static bool is_invariant(const Function *fn, Value value)
{
    const Instruction *instruction = instruction_of(fn, value);
    if (instruction->opcode == OP_GEP && instruction->operand_count == 1) {
        Value base = operand(fn, value, 0);
        return opcode_of(fn, base) == OP_SLOT ||
               (opcode_of(fn, base) == OP_SYMBOL &&
                binds_locally(fn->module, payload_of(fn, base)->symbol));
    }
    if (instruction->opcode == OP_SPLAT || instruction->opcode == OP_VECTOR) {
        uint8_t bytes[LARGEST_CONSTANT];
        return get_constant_bytes(fn, value, bytes);
    }
    if (instruction->opcode == OP_PARAMETER)
        return stack_parameter(fn, value);
    return opcode_has(instruction->opcode, OPCODE_FLOATING);
}

static Register read_stack_parameter(Selector *selector, Value value)
{
    Address address = address_in_frame(selector, value);
    if (stack_parameter(selector->fn, value)->aggregate)
        return selector->machine->load_address(selector, address);
    Register result = selector->machine->load(selector, type_of(selector->fn, value), address);
    /* Nothing writes there. */
    if (last_emitted(selector)->operand_count == 1)
        last_emitted(selector)->flags |= MACHINE_REMATERIALIZABLE;
    return result;
}

static Register compute_invariant(Selector *selector, Value value)
{
    const Machine *machine = selector->machine;
    Type type = type_of(selector->fn, value);
    switch (opcode_of(selector->fn, value)) {
    case OP_UNDEFINED:
        if (type == TYPE_I1)
            return machine->materialize(selector, integer_constant(selector->fn, type, 0));
        return undefined_register(selector, type);
    case OP_PARAMETER: return read_stack_parameter(selector, value);
    case OP_SLOT: return machine->load_address(selector, address_in_frame(selector, value));
    case OP_GEP:
    case OP_SPLAT:
    case OP_VECTOR: return machine->select(selector, value);
    default: return machine->materialize(selector, value);
    }
}

Register local_register_of(Selector *selector, Value value)
{
    if (is_invariant(selector->fn, value))
        return compute_invariant(selector, value);
    Register *result = &selector->values[value].result;
    if (!*result)
        *result = new_register(selector, type_of(selector->fn, value));
    return *result;
}

/* Across calls, a constant takes a callee-saved register. That pays for a dear one which most
 * iterations use. */
static bool may_leave(const Selector *selector, const Loop *loop, Value value)
{
    const Hoisting *hoisting = selector->hoisting;
    if (!hoisting->loop_has_call[loop->index])
        return true;
    return selector->machine->is_dear && selector->machine->is_dear(selector->fn, value) &&
           hoisting->estimates[selector->block->index].frequency >=
               hoisting->estimates[loop->header->index].frequency / 2;
}

/* The rarest preheader around the current block that `value` may go to, or null. */
static const Block *hoisting_place(const Selector *selector, Value value)
{
    const Hoisting *hoisting = selector->hoisting;
    const Block *best = NULL;
    float least = hoisting->estimates[selector->block->index].frequency / 2;
    for (const Loop *loop = loop_of(hoisting->loops, selector->block);
         loop && may_leave(selector, loop, value); loop = loop->parent) {
        if (loop->preheader && hoisting->estimates[loop->preheader->index].frequency < least) {
            best = loop->preheader;
            least = hoisting->estimates[best->index].frequency;
        }
    }
    return best;
}

bool is_hoisted_here(const Selector *selector)
{
    return selector->hoisting && hoisting_place(selector, NO_VALUE);
}

Register register_of(Selector *selector, Value value)
{
    const Function *fn = selector->fn;
    Hoisting *hoisting = selector->hoisting;
    const Block *place = NULL;
    if (hoisting && is_invariant(fn, value) && opcode_of(fn, value) != OP_UNDEFINED)
        place = hoisting_place(selector, value);
    if (!place)
        return local_register_of(selector, value);
    Arena *arena = selector->function->arena;
    MapValue *known =
        map_place(arena, &hoisting->register_by_place, (uint64_t)place->index << 32 | value);
    if (!known->number) {
        known->number = new_register(selector, type_of(fn, value));
        vector_push(arena, &hoisting->pending[place->index],
                    (HoistedValue){.value = value, .result = known->number});
    }
    return known->number;
}

void plan_hoisting(Selector *selector, const bool *has_call)
{
    Function *fn = selector->fn;
    Arena *arena = selector->function->arena;
    const Loops *loops = loops_of(fn);
    if (!loops->all.count)
        return;
    Hoisting *hoisting = selector->hoisting = arena_new(arena, Hoisting);
    hoisting->loops = loops;
    hoisting->estimates = estimates_of(fn);
    hoisting->loop_has_call = arena_array(arena, bool, loops->all.count);
    hoisting->pending = arena_array(arena, HoistedList, fn->blocks.count);
    for_each (loop, &loops->all) {
        float calls = 0;
        for_each (block, &(*loop)->blocks)
            calls += has_call[(*block)->index] ? block_frequency(fn, *block) : 0;
        hoisting->loop_has_call[(*loop)->index] =
            calls > RARE_CALL * block_frequency(fn, (*loop)->header);
    }
}

static Register load_table_address(Selector *selector, uint32_t table)
{
    Address address = {.parts = {.anchor = ANCHOR_TABLE, .number = table}};
    return selector->machine->load_address(selector, address);
}

Register jump_table_register(Selector *selector)
{
    MachineFunction *function = selector->function;
    MachineBlockList entries = {0};
    for_each (edge, &selector->block->successors)
        vector_push(function->arena, &entries, selector->blocks[edge->block->index]);
    uint32_t table = function->jump_tables.count;
    vector_push(function->arena, &function->jump_tables, entries);
    if (!is_hoisted_here(selector))
        return load_table_address(selector, table);
    Register result = new_register(selector, TYPE_POINTER);
    vector_push(function->arena,
                &selector->hoisting->pending[hoisting_place(selector, NO_VALUE)->index],
                (HoistedValue){.table = table, .result = result});
    return result;
}

void emit_hoisted(Selector *selector)
{
    for_each (hoisted, &selector->hoisting->pending[selector->block->index])
        alias_register(selector, hoisted->result,
                       hoisted->value ? compute_invariant(selector, hoisted->value)
                                      : load_table_address(selector, hoisted->table));
}

bool can_absorb(const Selector *selector, Value value)
{
    Function *fn = selector->fn;
    const Block *block = block_of(fn, value);
    if (!is_used_once(fn, value))
        return false;
    return block == selector->block ||
           (block && loop_of(loops_of(fn), block) == loop_of(loops_of(fn), selector->block));
}

bool is_foldable_load(const Selector *selector, Value value)
{
    const Function *fn = selector->fn;
    return opcode_of(fn, value) == OP_LOAD && !has_flag(fn, value, FLAG_VOLATILE) &&
           is_used_once(fn, value) && !is_requested(selector, value) &&
           selector->values[value].epoch == selector->values[selector->current].epoch;
}

/* Resolving aliases. */

static Register find_source(Register *aliases, Register name)
{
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
    vector_extend(function->arena, &selector->aliases, count);
    Register *aliases = selector->aliases.items;
    for (Register name = 1; name < count; name++) {
        VirtualRegister *source = &registers[find_source(aliases, name)];
        require(source->register_class == registers[name].register_class);
        source->size = MAX(source->size, registers[name].size);
    }
    Register *numbers = arena_array(function->arena, Register, count);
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
                MAX(type_size(instruction->type), 4))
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
    Inputs *inputs = arena_array(function->arena, Inputs, function->registers.count);
    Vector(Register) worklist = {0};
    for_each (block, &function->blocks) {
        for_each (phi, &(*block)->phis) {
            inputs[phi->result] = (Inputs){phi->inputs, (*block)->predecessors.count};
            if (registers[phi->result].register_class == CLASS_GENERAL)
                vector_push(function->arena, &worklist, phi->result);
        }
    }
    while (worklist.count) {
        Register result = vector_pop(&worklist);
        for_each (input, &inputs[result]) {
            if (*input && registers[*input].size < registers[result].size) {
                registers[*input].size = registers[result].size;
                vector_push(function->arena, &worklist, *input);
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
        if (!selector->values[value].object)
            continue;
        const Parameter *parameter = stack_parameter(fn, value);
        if (opcode_of(fn, value) == OP_SLOT || (parameter && parameter->aggregate))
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
