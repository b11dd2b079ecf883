/* Rewriting: one forward pass gives each operand its place, adds the moves for fixed operands, ties
 * and phis, and emits all moves. */
#include "backend/regalloc/parallel_move.h"

typedef struct Rewriter {
    Allocator *allocator;
    Segment **current; /* by variable: the segment that the pass has come to */
    Sequencer sequencer;
} Rewriter;

/* From here on, a temporary is a fixed register that the allocator chose. */
static void fix_temporary(const Allocator *allocator, const Bundle *temporary)
{
    const Segment *segment = temporary->first;
    MachineInstruction *instruction = position_at(allocator, segment->from)->instruction;
    for_each_machine_operand (item, instruction) {
        if (item->virtual_register == segment->variable && !(item->flags & OPERAND_FIXED) &&
            !tied_definition(instruction, item)) {
            item->flags |= OPERAND_FIXED;
            item->physical = temporary->physical;
        }
    }
}

static const Segment *segment_at(Rewriter *rewriter, Register variable, Point point)
{
    Segment **current = &rewriter->current[variable];
    if (!*current)
        *current = rewriter->allocator->variables[variable].segments;
    while ((*current)->to <= point)
        *current = (*current)->next_of_variable;
    return *current;
}

static void move_before(Rewriter *rewriter, Point start, Site to, Register variable)
{
    Allocator *allocator = rewriter->allocator;
    move_from_segment(allocator, &position_at(allocator, start)->before, to,
                      segment_at(rewriter, variable, start - 1));
}

static void store_if_due(Allocator *allocator, Position *position, Register index, Site from)
{
    const Variable *variable = &allocator->variables[index];
    if (variable->is_stored_at_definition)
        add_move(allocator, &position->after, slot_site(variable->web), from, index);
}

/* Returns false if the instruction is not needed, because its value is made where it is used. */
static bool place_definition(Rewriter *rewriter, MachineInstruction *instruction,
                             MachineOperand *item, Point start)
{
    Allocator *allocator = rewriter->allocator;
    Position *position = position_at(allocator, start);
    Register variable = item->virtual_register;
    const Segment *first = allocator->variables[variable].segments;
    if (!(item->flags & OPERAND_FIXED)) {
        if (site_of(first) == SITE_NOWHERE)
            return false;
        put_operand_at(item, site_of(first));
    } else if (first) {
        add_move(allocator, &position->after, site_of(first), item->physical, variable);
    }
    store_if_due(allocator, position, variable, site_of_operand(item));

    if (item->flags & OPERAND_TIED) {
        MachineOperand *input = &instruction->operands[item->tied_use];
        put_operand_at(input, site_of_operand(item));
        if (repeats_tied_input(instruction))
            put_operand_at(&instruction->operands[2], site_of_operand(item));
        move_before(rewriter, start, site_of_operand(item), input->virtual_register);
    }
    return true;
}

/* Moves come first, because they ask about the point before the instruction. */
static bool place_operands(Rewriter *rewriter, MachineInstruction *instruction, Point start)
{
    bool is_needed = true;
    for_each_machine_operand (item, instruction) {
        if (is_definition(item))
            is_needed &= place_definition(rewriter, instruction, item, start);
        else if (item->flags & OPERAND_FIXED)
            move_before(rewriter, start, item->physical, item->virtual_register);
    }
    for_each_machine_operand (item, instruction)
        if (!is_definition(item) && !(item->flags & OPERAND_FIXED) &&
            !tied_definition(instruction, item))
            put_operand_at(item, site_of(segment_at(rewriter, item->virtual_register, start)));
    return is_needed;
}

static void add_phi_moves(Rewriter *rewriter, const MachineBlock *block, Move **moves)
{
    Allocator *allocator = rewriter->allocator;
    for_each (phi, &block->successors.items[0]->phis) {
        Register input = phi->inputs[allocator->edge_indices[block->index]];
        if (!input)
            continue;
        const Move *earlier = *moves;
        move_from_segment(allocator, moves, site_of(allocator->variables[phi->result].segments),
                          segment_at(rewriter, input, block_end(allocator, block) - 1));
        if (*moves != earlier)
            (*moves)->size =
                MIN((*moves)->size, allocator->function->registers.items[phi->result].size);
    }
}

static void emit_moves(Rewriter *rewriter, Move *moves, Point destination)
{
    if (moves)
        emit_parallel_move(&rewriter->sequencer, moves, destination);
}

static void rewrite_instruction(Rewriter *rewriter, const MachineBlock *block,
                                MachineInstruction *instruction, Point start)
{
    Allocator *allocator = rewriter->allocator;
    Position *position = position_at(allocator, start);
    bool is_needed = place_operands(rewriter, instruction, start);
    bool is_terminator = instruction == &vector_last(&block->code);
    rewriter->sequencer.origin = instruction->origin;
    emit_moves(rewriter, position->before, start);
    if (is_terminator && block->successors.count == 1 &&
        block->successors.items[0]->predecessors.count > 1) {
        add_phi_moves(rewriter, block, &position->after);
        emit_moves(rewriter, position->after, block_start(allocator, block->successors.items[0]));
    }
    if (is_needed)
        vector_push(allocator->arena, &rewriter->sequencer.code, *instruction);
    if (!is_terminator)
        emit_moves(rewriter, position->after, start + POINT_AFTER);
}

static void rewrite_block(Rewriter *rewriter, MachineBlock *block)
{
    Allocator *allocator = rewriter->allocator;
    Point point = block_start(allocator, block);
    Position *label = position_at(allocator, point);
    for_each (phi, &block->phis)
        store_if_due(allocator, label, phi->result,
                     site_of(allocator->variables[phi->result].segments));

    rewriter->sequencer.code.count = 0;
    rewriter->sequencer.origin = block->code.items[0].origin;
    emit_moves(rewriter, label->before, point);
    emit_moves(rewriter, label->after, point);
    for_each (instruction, &block->code)
        rewrite_instruction(rewriter, block, instruction, point += POINTS_PER_POSITION);

    /* The old code stays as it is, since recipes point into it. */
    const MachineCode *code = &rewriter->sequencer.code;
    block->code =
        (MachineCode){arena_copy(allocator->arena, code->items, code->count * sizeof *code->items),
                      code->count, code->count};
}

void rewrite_code(Allocator *allocator)
{
    for_each (bundle, &allocator->bundles)
        if ((*bundle)->is_temporary)
            fix_temporary(allocator, *bundle);

    Rewriter rewriter = {
        allocator,
        arena_array(allocator->arena, Segment *, allocator->function->registers.count),
        {.allocator = allocator}};
    for_each (block, &allocator->function->blocks)
        rewrite_block(&rewriter, *block);
}
