/* A move can be made once nothing still has to read its destination. What then remains are cycles,
 * each broken by setting one value aside. */
#include "backend/regalloc/parallel_move.h"

typedef struct SiteState {
    Move *writer;
    uint32_t readers;
} SiteState;

static void emit_copy(Sequencer *sequencer, Site to, Site from, unsigned size)
{
    MachineOperand target = {.role = ROLE_DEF}, source = {.role = ROLE_USE};
    put_operand_at(&target, to);
    put_operand_at(&source, from);
    MachineInstruction copy = allocated_copy(sequencer->allocator->function, target, source, size);
    copy.origin = sequencer->origin;
    vector_push(sequencer->allocator->arena, &sequencer->code, copy);
}

/* One end of the move is a register. */
static void emit_simple_move(Sequencer *sequencer, const Move *move, Site to)
{
    if (move->from != SITE_NOWHERE) {
        emit_copy(sequencer, to, move->from, move->size);
        return;
    }
    Allocator *allocator = sequencer->allocator;
    MachineInstruction twin =
        duplicate_instruction(allocator->function, allocator->variables[move->variable].recipe);
    put_operand_at(&twin.operands[0], to);
    twin.origin = sequencer->origin;
    vector_push(allocator->arena, &sequencer->code, twin);
}

static RegisterClass class_of_move(const Sequencer *sequencer, const Move *move)
{
    return sequencer->allocator->function->registers.items[move->variable].register_class;
}

/* SITE_NOWHERE if none is free. */
static Site find_scratch(const Sequencer *sequencer, RegisterClass register_class)
{
    const Allocator *allocator = sequencer->allocator;
    Busy busy = busy_between(&allocator->occupancy[register_class], sequencer->destination,
                             sequencer->destination + 1);
    RegisterSet free = allocator->allocatable[register_class] &
                       ~(busy.occupied | busy.reserved | sequencer->involved | allocator->unsaved);
    RegisterSet best = free & ~allocator->machine->callee_saved;
    return free ? (Site)__builtin_ctzll(best ? best : free) : SITE_NOWHERE;
}

static Site spare_slot(Sequencer *sequencer, Site *slots, RegisterClass register_class)
{
    unsigned size = sequencer->allocator->largest_size[register_class];
    if (!slots[register_class])
        slots[register_class] =
            SITE_OF_SLOTS + create_spill_slot(sequencer->allocator->function, size);
    return slots[register_class];
}

static void emit_move(Sequencer *sequencer, const Move *move)
{
    if (is_register_site(move->to) || is_register_site(move->from)) {
        emit_simple_move(sequencer, move, move->to);
        return;
    }
    const Allocator *allocator = sequencer->allocator;
    RegisterClass register_class = class_of_move(sequencer, move);
    Site scratch = find_scratch(sequencer, register_class), saved = SITE_NOWHERE;
    if (scratch == SITE_NOWHERE) {
        scratch = allocator->order[register_class].registers[0];
        saved = spare_slot(sequencer, sequencer->borrow_slots, register_class);
        emit_copy(sequencer, saved, scratch, allocator->largest_size[register_class]);
    }
    emit_simple_move(sequencer, move, scratch);
    emit_copy(sequencer, move->to, scratch, move->size);
    if (saved != SITE_NOWHERE)
        emit_copy(sequencer, scratch, saved, allocator->largest_size[register_class]);
}

static SiteState *state_of(Sequencer *sequencer, Site site)
{
    vector_extend(sequencer->allocator->arena, &sequencer->sites, site + 1);
    return &sequencer->sites.items[site];
}

/* Makes `move` if it can be made, then the move into its source if that now can, and so on. */
static void emit_chain(Sequencer *sequencer, Move *move)
{
    while (move && !move->is_done && !state_of(sequencer, move->to)->readers) {
        emit_move(sequencer, move);
        move->is_done = true;
        state_of(sequencer, move->to)->writer = NULL;
        state_of(sequencer, move->from)->readers--;
        move = state_of(sequencer, move->from)->writer;
    }
}

static void break_cycle(Sequencer *sequencer, Move *move)
{
    RegisterClass register_class = class_of_move(sequencer, move);
    RegisterSet involved = sequencer->involved;
    Move aside = *move;
    aside.to = find_scratch(sequencer, register_class);
    if (aside.to == SITE_NOWHERE)
        aside.to = spare_slot(sequencer, sequencer->cycle_slots, register_class);
    else
        sequencer->involved |= REGISTER_BIT(aside.to);
    emit_move(sequencer, &aside);

    move->from = aside.to;
    state_of(sequencer, aside.to)->readers++;
    state_of(sequencer, aside.from)->readers--;
    emit_chain(sequencer, state_of(sequencer, aside.from)->writer);
    sequencer->involved = involved;
}

void emit_parallel_move(Sequencer *sequencer, Move *moves, Point destination)
{
    sequencer->destination = destination;
    sequencer->involved = 0;
    for (Move *move = moves; move; move = move->next) {
        move->is_done = state_of(sequencer, move->to)->writer; /* the same value, asked for twice */
        if (move->is_done)
            continue;
        state_of(sequencer, move->to)->writer = move;
        state_of(sequencer, move->from)->readers++;
        sequencer->involved |= is_register_site(move->to) ? REGISTER_BIT(move->to) : 0;
        sequencer->involved |= is_register_site(move->from) ? REGISTER_BIT(move->from) : 0;
    }
    for (Move *move = moves; move; move = move->next)
        emit_chain(sequencer, move);
    for (Move *move = moves; move; move = move->next)
        if (!move->is_done)
            break_cycle(sequencer, move);
}
