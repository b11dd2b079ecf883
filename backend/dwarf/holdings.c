/* A forward dataflow analysis over the final machine code: see holdings.h. */
#include "backend/dwarf/holdings.h"

/* Each round can only remove facts. If that goes on for longer, all are given up. */
enum { MOST_ROUNDS = 16 };

bool holds_value(const Holdings *holdings, Site site, Register value)
{
    for (uint32_t i = 0; i < holdings->count; i++)
        if (holdings->items[i].site == site && holdings->items[i].value == value)
            return true;
    return false;
}

bool find_holding(const Holdings *holdings, Register value, Site *site)
{
    for (uint32_t i = holdings->count; i--;) {
        *site = holdings->items[i].site;
        if (holdings->items[i].value == value)
            return true;
    }
    return false;
}

static void add_holding(Holdings *holdings, Site site, Register value)
{
    if (holdings->count < MOST_HOLDINGS && !holds_value(holdings, site, value))
        holdings->items[holdings->count++] = (Holding){site, value};
}

/* Forgets what `site` and the registers in `clobbers` hold. */
static void forget(Holdings *holdings, Site site, RegisterSet clobbers)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < holdings->count; i++) {
        Site held = holdings->items[i].site;
        if (held != site && !(is_register_site(held) && (clobbers & REGISTER_BIT(held))))
            holdings->items[kept++] = holdings->items[i];
    }
    holdings->count = kept;
}

static void forget_value(Holdings *holdings, Register value)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < holdings->count; i++)
        if (holdings->items[i].value != value)
            holdings->items[kept++] = holdings->items[i];
    holdings->count = kept;
}

/* A value that turns up in a new place may be a later iteration's, where a block has been
 * duplicated. Then its other places are out of date. */
static void learn(const HoldingAnalysis *analysis, Holdings *holdings,
                  const MachineOperand *operand)
{
    Register value = operand->virtual_register;
    if (!analysis->is_wanted[value] || holds_value(holdings, site_of_operand(operand), value))
        return;
    forget_value(holdings, value);
    add_holding(holdings, site_of_operand(operand), value);
}

void learn_from_uses(const HoldingAnalysis *analysis, Holdings *holdings,
                     const MachineInstruction *instruction)
{
    for_each_machine_operand (item, instruction)
        if (!is_definition(item))
            learn(analysis, holdings, item);
}

void apply_clobbers(Holdings *holdings, const MachineInstruction *instruction)
{
    /* An epilogue restores the caller's registers. */
    bool leaves = instruction->opcode == MACHINE_RETURN || instruction->opcode == MACHINE_TAIL_CALL;
    if (leaves)
        holdings->count = 0;
    else if (instruction->clobbers)
        forget(holdings, SITE_NOWHERE, instruction->clobbers);
}

static void apply_copy(const MachineFunction *function, Holdings *holdings,
                       const MachineInstruction *copy)
{
    Site to = site_of_operand(&copy->operands[0]), from = site_of_operand(&copy->operands[1]);
    forget(holdings, to, 0);
    for (uint32_t i = 0, count = holdings->count; i < count; i++) {
        Holding held = holdings->items[i];
        if (held.site == from && function->registers.items[held.value].size <= copy_size(copy))
            add_holding(holdings, to, held.value);
    }
}

void apply_definitions(const HoldingAnalysis *analysis, Holdings *holdings,
                       const MachineInstruction *instruction)
{
    if (instruction->opcode == MACHINE_COPY) {
        apply_copy(analysis->function, holdings, instruction);
        return;
    }
    for_each_machine_operand (item, instruction)
        if (is_definition(item))
            forget(holdings, site_of_operand(item), 0);
    for_each_machine_operand (item, instruction)
        if (is_definition(item))
            learn(analysis, holdings, item);
}

/* Phis have left no definition. But a register that is used before the block writes it has held
 * its value since the start. */
static void learn_from_block(const HoldingAnalysis *analysis, Holdings *holdings,
                             const MachineBlock *block)
{
    RegisterSet written = 0;
    for_each (instruction, &block->code) {
        for_each_machine_operand (item, instruction)
            if (!is_definition(item) && !item->slot && !(written & REGISTER_BIT(item->physical)))
                learn(analysis, holdings, item);
        written |= written_by(instruction);
    }
}

void enter_block(const HoldingAnalysis *analysis, Holdings *holdings, const MachineBlock *block)
{
    holdings->count = 0;
    for_each (holding, &analysis->at_start[block->index])
        holdings->items[holdings->count++] = *holding;
    learn_from_block(analysis, holdings, block);
}

/* Returns whether the facts at the start of `block` changed. */
static bool meet(HoldingAnalysis *analysis, const Holdings *holdings, const MachineBlock *block)
{
    HoldingList *known = &analysis->at_start[block->index];
    if (!known->items) {
        known->items = arena_copy(analysis->function->arena, holdings->items,
                                  holdings->count * sizeof(Holding));
        known->count = holdings->count;
        return true;
    }
    uint32_t kept = 0, before = known->count;
    for (uint32_t i = 0; i < before; i++)
        if (holds_value(holdings, known->items[i].site, known->items[i].value))
            known->items[kept++] = known->items[i];
    known->count = kept;
    return kept != before;
}

static bool run_block(HoldingAnalysis *analysis, const MachineBlock *block, bool *is_stale)
{
    Holdings holdings;
    enter_block(analysis, &holdings, block);
    for_each (instruction, &block->code) {
        learn_from_uses(analysis, &holdings, instruction);
        apply_clobbers(&holdings, instruction);
        apply_definitions(analysis, &holdings, instruction);
    }
    bool changed = false;
    is_stale[block->index] = false;
    for_each (next, &block->successors)
        if (meet(analysis, &holdings, *next))
            changed = is_stale[(*next)->index] = true;
    return changed;
}

HoldingAnalysis analyze_holdings(const MachineFunction *function, const bool *is_wanted)
{
    uint32_t count = function->blocks.count;
    HoldingAnalysis analysis = {function, is_wanted,
                                arena_array(function->arena, HoldingList, count)};
    bool *is_stale = arena_array(function->arena, bool, count);
    bool changed = is_stale[0] = meet(&analysis, &(Holdings){0}, function->blocks.items[0]);
    for (int round = 0; changed && round < MOST_ROUNDS; round++) {
        changed = false;
        for_each (block, &function->blocks)
            if (is_stale[(*block)->index])
                changed |= run_block(&analysis, *block, is_stale);
    }
    if (changed)
        memset(analysis.at_start, 0, count * sizeof *analysis.at_start);
    return analysis;
}
