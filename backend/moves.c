/* Improving the moves that allocation leaves, with the liveness of physical registers. */
#include "backend/layout.h"

enum { MOST_HOISTED_MOVES = 6 };

/* What a jump is worth in moves, when it runs and merely by being there. */
static const float JUMP_TIME = 2, JUMP_SPACE = 0.5f;

/* Only this likely an edge is worth parting a comparison from its branch, with which it fuses. */
static const float PARTING_PROBABILITY = 0.8f;

static RegisterSet live_before(const MachineInstruction *instruction, RegisterSet live)
{
    return (live & ~written_by(instruction)) | read_by(instruction);
}

/* By block index. Each block is revisited at most once for each register. */
static RegisterSet *find_live_registers(const MachineFunction *function)
{
    uint32_t count = function->blocks.count;
    RegisterSet *live_in = arena_array(function->arena, RegisterSet, count);
    RegisterSet *written = arena_array(function->arena, RegisterSet, count);
    MachineBlockList worklist = {0};
    vector_reserve(function->arena, &worklist, count);
    for_each (block, &function->blocks) {
        uint32_t index = (*block)->index;
        for_each (instruction, &(*block)->code) {
            live_in[index] |= read_by(instruction) & ~written[index];
            written[index] |= written_by(instruction);
        }
        vector_push(function->arena, &worklist, *block);
    }
    while (worklist.count) {
        const MachineBlock *block = vector_pop(&worklist);
        for_each (from, &block->predecessors) {
            uint32_t index = (*from)->index;
            RegisterSet added = live_in[block->index] & ~written[index] & ~live_in[index];
            live_in[index] |= added;
            if (added)
                vector_push(function->arena, &worklist, *from);
        }
    }
    return live_in;
}

static bool is_simple_move(const MachineInstruction *instruction)
{
    return is_register_copy(instruction) ||
           ((instruction->flags & MACHINE_REMATERIALIZABLE) && !instruction->operands[0].slot &&
            instruction->address.anchor != ANCHOR_FRAME);
}

/* Sinking. */

/* The one successor that reads `registers`, if it is entered only from `block`. */
static MachineBlock *only_reader(const MachineBlock *block, const RegisterSet *live_in,
                                 RegisterSet registers)
{
    MachineBlock *reader = NULL;
    for_each (next, &block->successors) {
        if (!(live_in[(*next)->index] & registers))
            continue;
        if (reader || (*next)->predecessors.count != 1)
            return NULL;
        reader = *next;
    }
    return reader;
}

/* Lets the rest of the block read a copy's source instead, and returns whether that leaves the
 * copy unread there and both of its registers unchanged. */
static bool bypass_copy(MachineBlock *block, MachineInstruction *copy)
{
    PhysicalRegister to = copy->operands[0].physical, from = copy->operands[1].physical;
    for (const MachineInstruction *later = copy + 1; later <= terminator_of(block); later++) {
        if (written_by(later) & (REGISTER_BIT(to) | REGISTER_BIT(from)))
            return false;
        for_each_machine_operand (item, later)
            if (!item->slot && item->physical == to && (item->flags & OPERAND_FIXED))
                return false;
    }
    for (MachineInstruction *later = copy + 1; later <= terminator_of(block); later++)
        for_each_machine_operand (item, later)
            if (!item->slot && item->physical == to)
                item->physical = from;
    return true;
}

static void sink_from(MachineFunction *function, MachineBlock *block, RegisterSet *live_in)
{
    enum { LONGEST_WAY = 24 };
    uint32_t count = block->code.count;
    for (uint32_t index = count - 1; index-- > 0 && count - index <= LONGEST_WAY;) {
        MachineInstruction *copy = &block->code.items[index];
        if (!is_register_copy(copy))
            continue;
        MachineBlock *reader = only_reader(block, live_in, written_by(copy));
        if (!reader || !bypass_copy(block, copy))
            continue;
        live_in[reader->index] = live_before(copy, live_in[reader->index]);
        insert_code(function, reader, 0, copy, 1);
        memmove(copy, copy + 1, (--block->code.count - index) * sizeof *copy);
    }
}

void sink_entry_copies(MachineFunction *function)
{
    enum { DEEPEST_BLOCK = 16 };
    if (function->blocks.count < 3)
        return;
    RegisterSet *live_in = find_live_registers(function);
    for (uint32_t index = 0; index < MIN(function->blocks.count, DEEPEST_BLOCK); index++) {
        MachineBlock *block = function->blocks.items[index];
        if (!block->loop_depth && block->successors.count == 2)
            sink_from(function, block, live_in);
    }
}

/* Hoisting. */

/* Moves the code of `edge`, which `block` branches to with `probability`, ahead of the branch. */
static bool hoist_edge(MachineFunction *function, MachineBlock *block, MachineBlock *edge,
                       float probability, RegisterSet live_otherwise)
{
    uint32_t count = edge->code.count - 1;
    bool pays = count * (1 - probability) <= JUMP_TIME * probability + JUMP_SPACE;
    if (!ends_in_jump(edge) || edge == function->prologue_block || !count ||
        count > MOST_HOISTED_MOVES || !pays)
        return false;
    RegisterSet reads = 0, writes = 0;
    for (uint32_t index = 0; index < count; index++) {
        if (!is_simple_move(&edge->code.items[index]))
            return false;
        reads |= read_by(&edge->code.items[index]);
        writes |= written_by(&edge->code.items[index]);
    }
    const MachineInstruction *branch = terminator_of(block), *place = branch;
    if (writes & live_before(branch, live_otherwise))
        return false;
    if (has_property(function, branch, INSTRUCTION_READS_FLAGS) && block->code.count > 1) {
        if (!(writes & read_by(branch - 1)) && !((reads | writes) & written_by(branch - 1)))
            place--;
        else if (probability < PARTING_PROBABILITY)
            return false;
    }
    insert_code(function, block, place - block->code.items, edge->code.items, count);
    edge->code.items += count;
    edge->code.count = edge->code.capacity = 1;
    return true;
}

void hoist_edge_moves(MachineFunction *function)
{
    if (function->blocks.count < 3)
        return;
    const RegisterSet *live_in = find_live_registers(function);
    for_each (item, &function->blocks) {
        MachineBlock *block = *item;
        if (!ends_in_branch(function, block))
            continue;
        for (int turn = 0; turn < 2; turn++) {
            int side = turn ^ likelier_side(block);
            MachineBlock *edge = block->successors.items[side];
            if (edge->predecessors.count == 1 &&
                hoist_edge(function, block, edge,
                           side ? 1 - block->probability : block->probability,
                           live_in[block->successors.items[!side]->index]))
                break;
        }
    }
}
