/* The walk that selects a function: its blocks, edges and phis. */
#include "backend/print/printer.h"
#include "backend/select/internal.h"
#include "middle/ir/edit.h"

/* Like -fstack-protector's least array size. */
enum { SMALLEST_PROTECTED_SLOT = 8 };

/* Learns what must be known before the first instruction is selected. */
static void survey(Selector *selector)
{
    Function *fn = selector->fn;
    bool *has_call = arena_array(selector->function->arena, bool, fn->blocks.count);
    uint32_t epoch = 0;
    for_each_block (block, fn) {
        for_each_instruction (value, fn, block) {
            selector->values[value].epoch = epoch;
            Opcode opcode = opcode_of(fn, value);
            if (opcode_has(opcode, OPCODE_WRITES | OPCODE_EFFECT | OPCODE_TERMINATES) ||
                has_flag(fn, value, FLAG_VOLATILE)) {
                epoch++;
                has_call[block->index] |= opcode == OP_CALL;
            }
        }
    }
    if (is_optimizing(selector->function))
        plan_hoisting(selector, has_call);
}

static bool needs_guard(const Selector *selector)
{
    StackProtector level = selector->function->options->stack_protector;
    if (selector->fn->symbol->flags & SYMBOL_NO_STACK_GUARD)
        return false;
    if (level == PROTECT_NONE || level == PROTECT_ALL)
        return level == PROTECT_ALL;
    const Function *fn = selector->fn;
    for_each (slot, &fn->slots)
        if (is_used(fn, *slot) && (level == PROTECT_STRONG ||
                                   payload_of(fn, *slot)->slot.size >= SMALLEST_PROTECTED_SLOT))
            return true;
    return selector->function->frame.is_dynamic;
}

/* Edges that join the same two blocks become one. */
static void link_block(Selector *selector, const Block *block)
{
    Arena *arena = selector->function->arena;
    MachineBlock *to = selector->blocks[block->index];
    vector_reserve(arena, &to->predecessors, block->predecessors.count);
    for_each (edge, &block->predecessors) {
        MachineBlock *from = selector->blocks[edge->block->index];
        if (to->predecessors.count && vector_last(&to->predecessors) == from)
            continue;
        vector_push(arena, &to->predecessors, from);
        if (opcode_of(selector->fn, edge->block->last) != OP_BRANCH)
            vector_push(arena, &from->successors, to);
    }
    if (opcode_of(selector->fn, block->last) == OP_BRANCH)
        for_each (edge, &block->successors)
            vector_push(arena, &to->successors, selector->blocks[edge->block->index]);
}

static void create_blocks(Selector *selector, const BlockList *order)
{
    Function *fn = selector->fn;
    MachineFunction *function = selector->function;
    const BlockEstimate *estimates = is_optimizing(selector->function) ? estimates_of(fn) : NULL;
    MachineBlock *blocks = arena_array(function->arena, MachineBlock, order->count);
    for (uint32_t index = 0; index < order->count; index++) {
        const Block *source = order->items[index];
        blocks[index] = (MachineBlock){
            .index = index,
            .loop_depth = loop_depth(loops_of(fn), source),
            .frequency = estimates ? estimates[source->index].frequency : 1,
            .probability = estimates ? estimates[source->index].probability : 0.5f,
            .label = source->label,
        };
        selector->blocks[source->index] = &blocks[index];
        vector_push(function->arena, &function->blocks, &blocks[index]);
    }
    for_each (block, order)
        link_block(selector, *block);
}

/* A phi with a single input is only another name, and gets no machine phi. */
static void create_phis(Selector *selector, const Block *block)
{
    Arena *arena = selector->function->arena;
    if (block->predecessors.count < 2)
        return;
    for_each_phi (phi, selector->fn, block) {
        Register *inputs = arena_array(arena, Register, block->predecessors.count);
        vector_push(arena, &selector->blocks[block->index]->phis,
                    (MachinePhi){register_of(selector, phi), inputs});
    }
}

static void select_jump(Selector *selector)
{
    const Function *fn = selector->fn;
    Edge edge = selector->block->successors.items[0];
    MachinePhi *machine_phi = selector->blocks[edge.block->index]->phis.items;
    if (selector->hoisting)
        emit_hoisted(selector);
    if (machine_phi) {
        for_each_phi (phi, fn, edge.block) {
            Value input = operand(fn, phi, edge.index);
            if (!needs_no_value(fn, input))
                machine_phi->inputs[edge.index] = local_register_of(selector, input);
            machine_phi++;
        }
    }
    if (has_flag(fn, selector->current, FLAG_STATEMENT)) {
        static const MachineAssembly nothing = {.text = "nop"};
        append_instruction(selector, MACHINE_ASSEMBLY, 0)->assembly = &nothing;
    }
    append_instruction(selector, MACHINE_JUMP, 0);
}

Register cannot_select(const Selector *selector, Value value)
{
    const Instruction *instruction = instruction_of(selector->fn, value);
    internal_error("no instruction for '%s' on %u lanes of %u bits",
                   opcode_info[instruction->opcode].text, lane_count(instruction->type),
                   lane_bits(instruction->type));
}

static Register select_value(Selector *selector, Value value)
{
    switch (opcode_of(selector->fn, value)) {
    case OP_PHI:
        if (selector->block->predecessors.count == 1)
            return register_of(selector, operand(selector->fn, value, 0));
        return NO_REGISTER;
    case OP_RESULT:
    case OP_LIFETIME_START:
    case OP_LIFETIME_END: return NO_REGISTER;
    case OP_ASM: select_assembly(selector); return NO_REGISTER;
    case OP_JUMP: select_jump(selector); return NO_REGISTER;
    case OP_UNREACHABLE: append_instruction(selector, MACHINE_UNREACHABLE, 0); return NO_REGISTER;
    default: return selector->machine->select(selector, value);
    }
}

/* Puts the code of the current instruction ahead of what its block has so far. */
static void flush_sequence(Selector *selector)
{
    MachineCode *reversed = &selector->reversed, *sequence = &selector->sequence;
    vector_reserve(selector->function->arena, reversed, reversed->count + sequence->count);
    while (sequence->count)
        reversed->items[reversed->count++] = vector_pop(sequence);
}

static bool is_needed(const Selector *selector, Value value)
{
    Opcode opcode = opcode_of(selector->fn, value);
    if (is_requested(selector, value))
        return true;
    if (opcode == OP_CALL || opcode == OP_ASM)
        return true;
    return !opcode_has(opcode, OPCODE_PURE) && !is_removable(selector->fn, value);
}

static void select_block(Selector *selector, Block *block)
{
    const Function *fn = selector->fn;
    selector->block = block;
    selector->tail_call = find_tail_call(selector, block);
    for_each_instruction_reversed (value, fn, block) {
        if (!is_needed(selector, value))
            continue;
        selector->current = value;
        Register result = select_value(selector, value);
        if (result)
            define_value(selector, value, result);
        flush_sequence(selector);
    }
    if (block == entry_block(fn)) {
        selector->current = NO_VALUE;
        select_entry(selector);
        flush_sequence(selector);
    }
    MachineCode *code = &selector->blocks[block->index]->code;
    vector_reserve(selector->function->arena, code, selector->reversed.count);
    while (selector->reversed.count)
        code->items[code->count++] = vector_pop(&selector->reversed);
}

static MachineFunction *create_machine_function(Arena *arena, Function *fn, Frame frame)
{
    MachineFunction *function = arena_new(arena, MachineFunction);
    function->source = fn;
    function->target = fn->module->target;
    function->options = fn->module->options;
    function->arena = arena;
    function->frame = frame;
    vector_reserve(arena, &function->registers, 2 * fn->value_count);
    vector_extend(arena, &function->registers, NO_REGISTER + 1);
    vector_extend(arena, &function->frame_objects, NO_FRAME_OBJECT + 1);
    return function;
}

MachineFunction *select_instructions(Emitter *emitter, Function *fn)
{
    delete_unreachable_blocks(fn);
    Frame frame = lower_stack_operations(fn);
    split_edges(fn);
    if (fn->module->options->level > 0)
        place_steps(fn);

    Selector selector = {
        .fn = fn,
        .function = create_machine_function(&emitter->function_arena, fn, frame),
        .machine = fn->module->target->machine,
        .emitter = emitter,
        .value_count = fn->value_count,
        .values = arena_array(scratch_of(fn), SelectedValue, fn->value_count),
        .blocks = arena_array(scratch_of(fn), MachineBlock *, fn->blocks.count),
    };
    survey(&selector);
    if (needs_guard(&selector))
        selector.function->frame.guard =
            create_frame_object(selector.function, POINTER_SIZE, POINTER_SIZE);
    if (is_optimizing(selector.function) && !fn->calls_returns_twice)
        share_slots(&selector);

    const BlockList *order = &loops_of(fn)->order;
    create_blocks(&selector, order);
    for_each (block, order)
        create_phis(&selector, *block);
    for_each_reversed (block, order)
        select_block(&selector, *block);
    if (is_optimizing(selector.function))
        reuse_results(&selector);
    resolve_aliases(&selector);
    arena_reset(scratch_of(fn));
    return selector.function;
}
