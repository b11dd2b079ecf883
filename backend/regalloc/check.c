/* The symbolic checker. It runs the allocated code on names instead of values: each register and
 * slot holds a set of variables, a move copies the set, and a join keeps what all paths agree on.
 * Every use must then find its variable, whatever decisions the allocator made. */
#include "backend/regalloc/allocator.h"

typedef struct Fact {
    Site site;
    Register variable;
} Fact;

typedef Vector(Fact) Facts;

typedef struct Checker {
    const Allocator *allocator;
    Facts *at_entry; /* by block */
    bool *is_reached;
    Facts facts;                     /* while running a block */
    const MachineBlock **left_block; /* by variable: the last block that it was seen to leave */
} Checker;

static bool holds(const Facts *facts, Site site, Register variable)
{
    for_each (fact, facts)
        if (fact->site == site && fact->variable == variable)
            return true;
    return false;
}

/* Forgets what `site` holds, and where `variable` is. */
static void forget(Facts *facts, Site site, Register variable)
{
    uint32_t kept = 0;
    for_each (fact, facts)
        if (fact->site != site && fact->variable != variable)
            facts->items[kept++] = *fact;
    facts->count = kept;
}

static void run_copy(Checker *checker, Site to, Site from)
{
    Facts *facts = &checker->facts;
    if (to == from)
        return;
    forget(facts, to, NO_REGISTER);
    for (uint32_t i = 0, count = facts->count; i < count; i++)
        if (facts->items[i].site == from)
            vector_push(checker->allocator->arena, facts, (Fact){to, facts->items[i].variable});
}

static void check_uses(const Checker *checker, const MachineBlock *block,
                       const MachineInstruction *instruction, Role role)
{
    for_each_machine_operand (item, instruction)
        if (item->role == role &&
            !holds(&checker->facts, site_of_operand(item), item->virtual_register))
            internal_error(
                "register allocation lost v%u at instruction %td (opcode %u) of block %u",
                item->virtual_register, instruction - block->code.items, instruction->opcode,
                block->index);
}

static void run_definitions(Checker *checker, const MachineInstruction *instruction, Role role)
{
    for_each_machine_operand (item, instruction) {
        if (item->role != role)
            continue;
        Register variable = item->virtual_register;
        bool is_constant = checker->allocator->variables[variable].recipe;
        forget(&checker->facts, site_of_operand(item), is_constant ? NO_REGISTER : variable);
        vector_push(checker->allocator->arena, &checker->facts,
                    (Fact){site_of_operand(item), variable});
    }
}

static void run_clobbers(Checker *checker, const MachineInstruction *instruction)
{
    const MachineFunction *function = checker->allocator->function;
    uint32_t kept = 0;
    for_each (fact, &checker->facts) {
        VirtualRegister shape = function->registers.items[fact->variable];
        bool is_too_wide = instruction->opcode == MACHINE_CALL &&
                           shape.register_class == CLASS_VECTOR &&
                           shape.size > checker->allocator->machine->callee_saved_vector_size;
        if (!is_register_site(fact->site) ||
            !(is_too_wide || (instruction->clobbers & REGISTER_BIT(fact->site))))
            checker->facts.items[kept++] = *fact;
    }
    checker->facts.count = kept;
}

static void check_constraints(const MachineInstruction *instruction)
{
    unsigned slots = 0;
    for_each_machine_operand (item, instruction) {
        bool is_tied_input = tied_definition(instruction, item);
        require(!item->slot || (item->flags & OPERAND_MAY_SPILL) || is_tied_input);
        slots += item->slot && !is_tied_input;
        if (item->flags & OPERAND_TIED)
            require(site_of_operand(item) ==
                    site_of_operand(&instruction->operands[item->tied_use]));
        for_each_machine_operand (other, instruction)
            if (item->role == ROLE_EARLY_DEF && other != item &&
                site_of_operand(other) == site_of_operand(item))
                require((item->flags & other->flags & OPERAND_FIXED) ||
                        tied_definition(instruction, other) == item);
    }
    require(slots <= 1);
}

static void run_instruction(Checker *checker, const MachineBlock *block,
                            const MachineInstruction *instruction)
{
    if (instruction->opcode == MACHINE_COPY) {
        run_copy(checker, site_of_operand(&instruction->operands[0]),
                 site_of_operand(&instruction->operands[1]));
        return;
    }
    check_constraints(instruction);
    check_uses(checker, block, instruction, ROLE_USE);
    if (instruction->clobbers)
        run_clobbers(checker, instruction);
    run_definitions(checker, instruction, ROLE_EARLY_DEF);
    run_definitions(checker, instruction, ROLE_DEF);
    check_uses(checker, block, instruction, ROLE_LATE_USE);
}

/* Each phi is now wherever its input is, and nowhere else. One that any value suits is in its own
 * place. */
static void run_phis(Checker *checker, const MachineBlock *from, const MachineBlock *to)
{
    const Allocator *allocator = checker->allocator;
    Facts *facts = &checker->facts;
    Facts results = {0};
    for_each (phi, &to->phis) {
        Register input = phi->inputs[allocator->edge_indices[from->index]];
        if (!input)
            vector_push(allocator->arena, &results,
                        (Fact){site_of(allocator->variables[phi->result].segments), phi->result});
        for_each (fact, facts)
            if (fact->variable == input)
                vector_push(allocator->arena, &results, (Fact){fact->site, phi->result});
    }
    for_each (phi, &to->phis)
        forget(facts, SITE_NOWHERE, phi->result);
    for_each (fact, &results)
        vector_push(allocator->arena, facts, *fact);
}

/* Returns whether the facts at the entry of `to` changed. */
static bool meet(Checker *checker, const MachineBlock *to)
{
    const Facts *facts = &checker->facts;
    Facts *entry = &checker->at_entry[to->index];
    if (!checker->is_reached[to->index]) {
        checker->is_reached[to->index] = true;
        *entry = (Facts){
            arena_copy(checker->allocator->arena, facts->items, facts->count * sizeof(Fact)),
            facts->count, facts->count};
        return true;
    }
    uint32_t kept = 0, before = entry->count;
    for_each (fact, entry)
        if (holds(facts, fact->site, fact->variable))
            entry->items[kept++] = *fact;
    entry->count = kept;
    return kept != before;
}

/* Only to keep the sets small: a mistake in liveness still shows as a lost variable. */
static void forget_dead(Checker *checker, const MachineBlock *block)
{
    for_each (variable, &checker->allocator->live_out[block->index])
        checker->left_block[*variable] = block;
    uint32_t kept = 0;
    for_each (fact, &checker->facts)
        if (checker->left_block[fact->variable] == block ||
            checker->allocator->variables[fact->variable].horizon)
            checker->facts.items[kept++] = *fact;
    checker->facts.count = kept;
}

/* Returns whether the facts of an earlier block changed. */
static bool run_block(Checker *checker, const MachineBlock *block)
{
    checker->facts.count = 0;
    for_each (fact, &checker->at_entry[block->index])
        vector_push(checker->allocator->arena, &checker->facts, *fact);
    for_each (instruction, &block->code)
        run_instruction(checker, block, instruction);
    forget_dead(checker, block);

    bool changed = false;
    for_each (next, &block->successors) {
        run_phis(checker, block, *next);
        changed |= meet(checker, *next) && (*next)->index <= block->index;
    }
    return changed;
}

/* Facts only shrink from round to round, so a use that fails in one would fail in the last. */
void check_allocation(Allocator *allocator)
{
    const MachineFunction *function = allocator->function;
    Checker checker = {.allocator = allocator,
                       .at_entry = arena_array(allocator->arena, Facts, function->blocks.count),
                       .is_reached = arena_array(allocator->arena, bool, function->blocks.count),
                       .left_block = arena_array(allocator->arena, const MachineBlock *,
                                                 function->registers.count)};
    for (bool changed = true; changed;) {
        changed = false;
        for_each (block, &function->blocks)
            changed |= run_block(&checker, *block);
    }
}
