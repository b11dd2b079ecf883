/* Getting a value into a register. What is the same everywhere (constants, addresses of symbols and
 * slots, stack parameters) has no one definition: it is computed at each use, or before a loop. */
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

bool is_same_everywhere(const Function *fn, Value value)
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
    Address address = frame_address(frame_object_of(selector, value), 0);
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
    if (points_into_frame(selector->fn, value))
        return machine->load_address(selector, address_from(selector, value, 0));
    switch (opcode_of(selector->fn, value)) {
    case OP_UNDEFINED:
        if (!needs_no_value(selector->fn, value))
            return machine->materialize(selector, integer_constant(selector->fn, type, 0));
        return undefined_register(selector, type);
    case OP_PARAMETER: return read_stack_parameter(selector, value);
    case OP_GEP:
    case OP_SPLAT:
    case OP_VECTOR: return machine->select(selector, value);
    default: return machine->materialize(selector, value);
    }
}

Register local_register_of(Selector *selector, Value value)
{
    if (is_same_everywhere(selector->fn, value))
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
    if (hoisting && is_same_everywhere(fn, value) && opcode_of(fn, value) != OP_UNDEFINED)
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
