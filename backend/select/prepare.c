/* The last changes to the IR before selection. */
#include "backend/frame.h"
#include "backend/select/internal.h"
#include "middle/ir/builder.h"
#include "middle/ir/debug_values.h"

static bool have_same_inputs(const Function *fn, const Block *block, uint32_t first,
                             uint32_t second)
{
    for_each_phi (phi, fn, block)
        if (operand(fn, phi, first) != operand(fn, phi, second))
            return false;
    return true;
}

/* Edges of a jump table that agree in every phi share one new block. `latest` holds, for each
 * target, the last such block. */
static void split_edges_from(Function *fn, Block *block, Block **latest)
{
    for (uint32_t index = 0; index < block->successors.count; index++) {
        Edge edge = block->successors.items[index];
        if (edge.block->predecessors.count == 1)
            continue;
        Block *middle = latest[edge.block->index];
        if (middle && predecessor(middle, 0) == block &&
            have_same_inputs(fn, edge.block, edge.index, middle->successors.items[0].index))
            redirect_edge(fn, block, index, middle);
        else
            latest[edge.block->index] = split_edge(fn, block, index);
    }
}

static void split_edges(Function *fn)
{
    uint32_t count = fn->blocks.count;
    Block **latest = arena_array(scratch_of(fn), Block *, count);
    for (uint32_t index = 0; index < count; index++) {
        Block *block = fn->blocks.items[index];
        if (!block->is_deleted && block->successors.count && opcode_of(fn, block->last) != OP_JUMP)
            split_edges_from(fn, block, latest);
    }
}

/* The stack is never realigned: a slot that needs more gets spare room and a rounded address. */
static void align_slot(Function *fn, Value slot)
{
    Payload *payload = payload_of(fn, slot);
    int64_t alignment = payload->slot.alignment;
    payload->slot.size += alignment - STACK_ALIGNMENT;
    payload->slot.alignment = STACK_ALIGNMENT;

    Builder builder = builder_after(fn, slot);
    Value end = build_offset(&builder, slot, alignment - STACK_ALIGNMENT);
    Value bits = build_convert(&builder, OP_BITCAST, TYPE_I64, end);
    Value rounded = build_with_constant(&builder, OP_AND, bits, -alignment);
    Value address = build_convert(&builder, OP_BITCAST, TYPE_POINTER, rounded);
    for_each_use (use, fn, slot) {
        Opcode opcode = opcode_of(fn, user_of(fn, use));
        if (user_of(fn, use) != end && opcode != OP_LIFETIME_START && opcode != OP_LIFETIME_END)
            set_use(fn, use, address);
    }
    note_replacement(fn, slot, address);
}

/* An empty alloca aligns the stack pointer for the length of the call. */
static void align_call(Function *fn, Value call)
{
    Builder builder = builder_before(fn, call);
    Value saved = build_instruction(&builder, OP_STACK_SAVE, TYPE_POINTER, 0, NULL);
    Value size = integer_constant(fn, TYPE_I64, 0);
    Value alloca = build_instruction(&builder, OP_ALLOCA, TYPE_POINTER, 1, &size);
    payload_of(fn, alloca)->slot.alignment = payload_of(fn, call)->signature->stack_alignment;
    builder = builder_after(fn, call);
    build_instruction(&builder, OP_STACK_RESTORE, TYPE_VOID, 1, &saved);
}

void prepare_for_selection(Function *fn)
{
    delete_unreachable_blocks(fn);
    split_edges(fn);
    if (fn->module->options->level > 0)
        place_steps(fn);
    for_each (slot, &fn->slots)
        if (is_used(fn, *slot) && payload_of(fn, *slot)->slot.alignment > STACK_ALIGNMENT)
            align_slot(fn, *slot);
    for (Value value = 1; value < fn->value_count; value++)
        if (opcode_of(fn, value) == OP_CALL && block_of(fn, value) &&
            payload_of(fn, value)->signature->stack_alignment > STACK_ALIGNMENT)
            align_call(fn, value);
}
