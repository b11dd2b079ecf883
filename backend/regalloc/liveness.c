/* Live segments and occurrences, from the live-out sets by one backward scan. */
#include "backend/regalloc/allocator.h"

typedef struct Liveness {
    Allocator *allocator;
    Register *feeds; /* by variable: the phi that it flows into, if any */

    /* The block being scanned. */
    Point start;
    float frequency;
} Liveness;

/* The backward scan takes a live variable to be live from the block's start, until it meets the
 * definition. */
static bool is_live(const Liveness *liveness, Register variable)
{
    const Segment *first = liveness->allocator->variables[variable].segments;
    return first && first->from == liveness->start;
}

static void make_live_until(Liveness *liveness, Register variable, Point to)
{
    Segment **first = &liveness->allocator->variables[variable].segments;
    if (*first && (*first)->from <= to) {
        (*first)->from = liveness->start;
        (*first)->to = MAX((*first)->to, to);
        return;
    }
    Segment *segment = arena_reserve(liveness->allocator->arena, sizeof *segment);
    *segment = (Segment){
        .from = liveness->start, .to = to, .variable = variable, .next_of_variable = *first};
    *first = segment;
}

static void define_at(Liveness *liveness, Register variable, Point point)
{
    make_live_until(liveness, variable, position_end(point));
    liveness->allocator->variables[variable].segments->from = point;
}

static Occurrence *add_occurrence(Liveness *liveness, Register variable, Point point,
                                  unsigned flags)
{
    Occurrence **first = &liveness->allocator->variables[variable].occurrences;
    Occurrence *occurrence = arena_reserve(liveness->allocator->arena, sizeof *occurrence);
    *occurrence = (Occurrence){*first, point, liveness->frequency, NO_REGISTER, flags, UNASSIGNED};
    return *first = occurrence;
}

static void reserve(Liveness *liveness, RegisterSet registers, Point from, Point to)
{
    for (int index = 0; index < REGISTER_CLASS_COUNT; index++)
        reserve_registers(&liveness->allocator->occupancy[index], registers, from, to);
}

static unsigned operand_flags(const MachineOperand *item)
{
    return OCCURRENCE_OPERAND | (item->flags & OPERAND_MAY_SPILL ? OCCURRENCE_MAY_SPILL : 0);
}

static void scan_definition(Liveness *liveness, const MachineInstruction *instruction,
                            const MachineOperand *item, Point start)
{
    Register variable = item->virtual_register;
    bool is_early = item->role == ROLE_EARLY_DEF || (item->flags & OPERAND_TIED);
    Point point = start + (is_early ? POINT_USE : POINT_DEF);
    if (item->flags & OPERAND_FIXED) {
        reserve(liveness, REGISTER_BIT(item->physical), MIN(point, start + POINT_CLOBBER),
                start + POINT_AFTER);
        if (is_live(liveness, variable)) {
            define_at(liveness, variable, start + POINT_AFTER);
            add_occurrence(liveness, variable, start + POINT_AFTER,
                           OCCURRENCE_WRITES | OCCURRENCE_FIXED)
                ->physical = item->physical;
        }
        liveness->allocator->variables[variable].recipe = NULL;
    } else if (liveness->allocator->variables[variable].recipe) {
        define_at(liveness, variable, point);
    } else {
        define_at(liveness, variable, point);
        Occurrence *occurrence =
            add_occurrence(liveness, variable, point, OCCURRENCE_WRITES | operand_flags(item));
        if (item->flags & OPERAND_TIED) {
            occurrence->flags |= OCCURRENCE_READS;
            occurrence->partner = instruction->operands[item->tied_use].virtual_register;
        }
    }
}

static void scan_operand_in_place(Liveness *liveness, const MachineOperand *item, Point start)
{
    Register variable = item->virtual_register;
    make_live_until(liveness, variable,
                    start + (item->role == ROLE_LATE_USE ? POINTS_PER_POSITION : POINT_CLOBBER));
    Occurrence *same = liveness->allocator->variables[variable].occurrences;
    if (same && same->point == start)
        same->flags &= ~OCCURRENCE_MAY_SPILL;
    else
        add_occurrence(liveness, variable, start, OCCURRENCE_READS | operand_flags(item));
}

static Occurrence *read_by_move(Liveness *liveness, Register variable, Point move)
{
    make_live_until(liveness, variable, move);
    return add_occurrence(liveness, variable, move - 1, OCCURRENCE_READS);
}

/* A tie is free if its input dies, and best if that input is the phi that the result returns to. */
static void choose_tied_input(Liveness *liveness, MachineInstruction *instruction)
{
    Register *first = &instruction->operands[1].virtual_register,
             *second = &instruction->operands[2].virtual_register;
    Register phi = liveness->feeds[instruction->operands[0].virtual_register];
    if (!is_live(liveness, *second) && (is_live(liveness, *first) || *second == phi)) {
        SWAP(*first, *second);
        instruction->condition = negated(instruction->condition);
    }
    if (!liveness->feeds[*first])
        liveness->feeds[*first] = phi;
    if (repeats_tied_input(instruction))
        instruction->operands[0].flags &= ~OPERAND_MAY_SPILL;
}

/* Occurrences are listed backwards, so the operands in place come before the moves. */
static void scan_instruction(Liveness *liveness, MachineInstruction *instruction, Point start)
{
    if (instruction->flags & MACHINE_COMMUTES)
        choose_tied_input(liveness, instruction);
    if (instruction->clobbers)
        reserve(liveness, instruction->clobbers, start + POINT_CLOBBER, start + POINT_DEF);

    bool has_moves = false;
    for_each_machine_operand (item, instruction) {
        has_moves |= item->flags & (OPERAND_FIXED | OPERAND_TIED);
        if (is_definition(item))
            scan_definition(liveness, instruction, item, start);
        else if (!(item->flags & OPERAND_FIXED) && !tied_definition(instruction, item))
            scan_operand_in_place(liveness, item, start);
    }
    if (!has_moves)
        return;
    for_each_machine_operand (item, instruction) {
        if (item->flags & OPERAND_TIED) {
            read_by_move(liveness, instruction->operands[item->tied_use].virtual_register, start)
                ->partner = item->virtual_register;
        } else if ((item->flags & OPERAND_FIXED) && !is_definition(item)) {
            reserve(liveness, REGISTER_BIT(item->physical), start,
                    start + (item->role == ROLE_LATE_USE ? POINT_AFTER : POINT_CLOBBER));
            Occurrence *occurrence = read_by_move(liveness, item->virtual_register, start);
            occurrence->flags |= OCCURRENCE_FIXED;
            occurrence->physical = item->physical;
        }
    }
}

static void scan_phi_results(Liveness *liveness, const MachineBlock *block)
{
    for_each (phi, &block->phis) {
        define_at(liveness, phi->result, liveness->start);
        for (uint32_t i = 0; i < block->predecessors.count; i++) {
            if (!phi->inputs[i])
                continue;
            Occurrence *occurrence =
                add_occurrence(liveness, phi->result, liveness->start, OCCURRENCE_WRITES);
            occurrence->partner = phi->inputs[i];
            occurrence->frequency = block->predecessors.items[i]->frequency;
        }
    }
}

static void scan_block(Liveness *liveness, const MachineBlock *block)
{
    Allocator *allocator = liveness->allocator;
    Point point = block_end(allocator, block);
    liveness->start = block_start(allocator, block);
    liveness->frequency = block->frequency;
    for_each (variable, &allocator->live_out[block->index])
        make_live_until(liveness, *variable, point);
    if (block->successors.count == 1) {
        for_each (phi, &block->successors.items[0]->phis) {
            Register input = phi->inputs[allocator->edge_indices[block->index]];
            if (input)
                read_by_move(liveness, input, point)->partner = phi->result;
        }
    }
    for_each_reversed (instruction, &block->code)
        scan_instruction(liveness, instruction, point -= POINTS_PER_POSITION);
    scan_phi_results(liveness, block);
}

/* The scan has seen only parts of such a life. */
static void stretch_to_horizon(Variable *variable)
{
    variable->segments->to = variable->horizon;
    variable->segments->next_of_variable = NULL;
}

void compute_liveness(Allocator *allocator)
{
    const MachineFunction *function = allocator->function;
    Liveness liveness = {.allocator = allocator,
                         .feeds =
                             arena_array(allocator->arena, Register, function->registers.count)};
    for_each (block, &function->blocks)
        for_each (phi, &(*block)->phis)
            for (uint32_t i = 0; i < (*block)->predecessors.count; i++)
                liveness.feeds[phi->inputs[i]] = phi->result;
    for_each_reversed (block, &function->blocks)
        scan_block(&liveness, *block);
    for (Register index = 0; index < function->registers.count; index++)
        if (allocator->variables[index].horizon)
            stretch_to_horizon(&allocator->variables[index]);
}
