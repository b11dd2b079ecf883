/* State machines: where a loop switches on a variable that its cases set to constants, give each
 * constant its own copy of the blocks from there round to the switch. Constant propagation then
 * makes each copy jump straight to its case.
 *
 *     head: s = phi ..., 2; switch s    =>    head.2: jump case_2
 *
 * The loop becomes irreducible, so this runs after the loop passes. */
#include "middle/analysis/dominators.h"
#include "middle/ir/clone.h"
#include "middle/pass.h"

enum {
    MAX_REGION_BLOCKS = 12,
    MAX_REGION_SIZE = 40, /* instructions */
    MAX_GROWTH = 600,     /* instructions, if the region were copied for each case */
    MAX_CASES = 40,
    MAX_CLIMB = 12,
    LARGEST_FUNCTION = 2000, /* blocks */
};

/* A block on the way to the switch, with the phi that chooses the state there, if any. */
typedef struct Stage {
    Block *block;
    Value phi;
} Stage;

typedef struct Machine {
    Function *fn;
    const Dominators *tree;
    const bool *is_header;
    Block *dispatch;
    Value state; /* the phi in the loop's header */
    uint32_t stage_count, size;
    Stage stages[MAX_REGION_BLOCKS]; /* each after those that lead to it */
    Map state_of_copy;               /* by block index */
} Machine;

/* The phi that a terminator switches on, through an extension if need be; or NO_VALUE. */
static Value switched_phi(const Function *fn, Value terminator)
{
    if (opcode_of(fn, terminator) != OP_SWITCH)
        return NO_VALUE;
    Value value = operand(fn, terminator, 0);
    if (extends_integer(opcode_of(fn, value)))
        value = operand(fn, value, 0);
    return opcode_of(fn, value) == OP_PHI ? value : NO_VALUE;
}

static bool has_stage(const Machine *machine, const Block *block)
{
    for (uint32_t index = 0; index < machine->stage_count; index++)
        if (machine->stages[index].block == block)
            return true;
    return false;
}

/* Adds the block to the size of the region. Returns false if it cannot be copied. */
static bool pay_for(Machine *machine, const Block *block)
{
    const Function *fn = machine->fn;
    for_each_instruction (value, fn, block) {
        Opcode opcode = opcode_of(fn, value);
        if (opcode == OP_ASM || opcode == OP_INDIRECT_JUMP ||
            (opcode != OP_PHI && ++machine->size > MAX_REGION_SIZE))
            return false;
    }
    for_each (edge, &block->successors)
        if (edge->block == block)
            return false;
    return !block->label;
}

static bool add_stages(Machine *machine, Block *block, Value phi);

/* The ways to the phis that feed `phi` are optional: without one, its states stay unknown. */
static void add_feeding_stages(Machine *machine, Value phi)
{
    const Function *fn = machine->fn;
    for (uint32_t index = 0; index < operand_count(fn, phi); index++) {
        Value input = operand(fn, phi, index);
        if (opcode_of(fn, input) != OP_PHI || machine->is_header[block_of(fn, input)->index])
            continue;
        uint32_t stage_count = machine->stage_count, size = machine->size;
        if (!add_stages(machine, predecessor(block_of(fn, phi), index), input)) {
            machine->stage_count = stage_count;
            machine->size = size;
        }
    }
}

/* Adds the blocks from that of `phi` to `block`. Returns false if they are too many, or a loop. */
static bool add_stages(Machine *machine, Block *block, Value phi)
{
    bool is_source = block == block_of(machine->fn, phi);
    if (has_stage(machine, block))
        return true;
    if ((machine->is_header[block->index] && !is_source) || !pay_for(machine, block))
        return false;
    if (is_source)
        add_feeding_stages(machine, phi);
    else
        for_each (edge, &block->predecessors)
            if (!add_stages(machine, edge->block, phi))
                return false;
    if (machine->stage_count == MAX_REGION_BLOCKS || has_stage(machine, block))
        return false;
    machine->stages[machine->stage_count++] = (Stage){block, is_source ? phi : NO_VALUE};
    return true;
}

/* The state, if `block` lies in one case of the switch alone; or NO_VALUE. */
static Value state_in_case(const Machine *machine, const Block *block)
{
    Function *fn = machine->fn;
    for (int step = 0; block && step < MAX_CLIMB; step++) {
        Edge entry = block->predecessors.count == 1 ? block->predecessors.items[0] : (Edge){0};
        if (entry.block == machine->dispatch && entry.index > 0) {
            SwitchCase taken = payload_of(fn, entry.block->last)->cases[entry.index - 1];
            return taken.low == taken.high
                       ? integer_constant(fn, type_of(fn, machine->state), taken.low)
                       : NO_VALUE;
        }
        block = immediate_dominator(machine->tree, block);
    }
    return NO_VALUE;
}

/* Whether any case chooses a constant for the next round. */
static bool has_transition(const Machine *machine)
{
    const Function *fn = machine->fn;
    for (uint32_t position = 0; position < machine->stage_count; position++) {
        Stage stage = machine->stages[position];
        for (uint32_t index = 0; index < operand_count(fn, stage.phi); index++)
            if (is_constant(fn, operand(fn, stage.phi, index)) &&
                dominates(machine->tree, machine->dispatch, predecessor(stage.block, index)))
                return true;
    }
    return false;
}

/* A case that keeps the state keeps a constant. */
static void name_unchanged_states(const Machine *machine)
{
    Function *fn = machine->fn;
    for_each_use (use, fn, machine->state) {
        Value user = user_of(fn, use);
        if (opcode_of(fn, user) != OP_PHI || !has_stage(machine, block_of(fn, user)))
            continue;
        Value state = state_in_case(machine, block_of_use(fn, use));
        if (state)
            set_use(fn, use, state);
    }
}

/* The constant state that predecessor `index` brings to the stage, or NO_VALUE. */
static Value state_on_edge(const Machine *machine, Stage stage, uint32_t index)
{
    if (stage.phi && is_constant(machine->fn, operand(machine->fn, stage.phi, index)))
        return operand(machine->fn, stage.phi, index);
    return map_get(&machine->state_of_copy, predecessor(stage.block, index)->index).number;
}

/* Leads all edges that bring `state` to a copy of the stage. */
static void copy_stage(Machine *machine, Stage stage, Value state)
{
    Function *fn = machine->fn;
    Cloner cloner = {.from = fn, .to = fn};
    clone_blocks(&cloner, &stage.block, 1);
    Block *copy = mapped_block(&cloner, stage.block);
    copy->loop_hints = 0;
    for (uint32_t index = stage.block->predecessors.count; index-- > 0;) {
        Edge edge = stage.block->predecessors.items[index];
        if (state_on_edge(machine, stage, index) != state)
            continue;
        ValueList inputs = {0};
        for_each_phi (phi, fn, stage.block)
            vector_push(scratch_of(fn), &inputs, operand(fn, phi, index));
        redirect_edge_with(fn, edge.block, edge.index, copy, inputs.items);
    }
    map_place(scratch_of(fn), &machine->state_of_copy, copy->index)->number = state;
    repair_copied_values(&cloner, stage.block, copy);
}

static void copy_stages(Machine *machine)
{
    for (uint32_t position = 0; position < machine->stage_count; position++) {
        Stage stage = machine->stages[position];
        for (uint32_t index = 0, copies = 0;
             index < stage.block->predecessors.count && copies <= MAX_CASES;) {
            Value state = state_on_edge(machine, stage, index);
            if (state) {
                copy_stage(machine, stage, state); /* another edge takes this position */
                copies++;
            } else {
                index++;
            }
        }
    }
}

static bool thread_machine(Machine *machine)
{
    const Function *fn = machine->fn;
    Value state = machine->state;
    uint32_t case_count = machine->dispatch->successors.count;
    if (!machine->is_header[block_of(fn, state)->index] || case_count > MAX_CASES ||
        !add_stages(machine, machine->dispatch, state) || machine->size * case_count > MAX_GROWTH ||
        !has_transition(machine))
        return false;
    name_unchanged_states(machine);
    copy_stages(machine);
    return true;
}

/* One machine in a function: its copies outdate the analyses. */
bool run_thread_states(Function *fn)
{
    if (fn->calls_returns_twice || fn->blocks.count > LARGEST_FUNCTION ||
        fn->module->options->optimize_size)
        return false;
    const bool *is_header = NULL;
    for_each_block (block, fn) {
        Value state = switched_phi(fn, block->last);
        if (!state)
            continue;
        is_header = is_header ? is_header : find_headers(fn);
        Machine machine = {fn, dominators_of(fn), is_header, .dispatch = block, .state = state};
        if (thread_machine(&machine))
            return true;
    }
    return false;
}
