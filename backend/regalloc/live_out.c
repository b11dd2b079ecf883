/* The variables that are live at the end of each block.
 *
 * In SSA form a variable is live exactly on the paths from its uses back to its definition, so a
 * walk along those finds the sets in time proportional to their size. With thousands of variables
 * across thousands of blocks even that is too much. Then the least used of the long-lived variables
 * get only a bound on their life, a horizon, and stay in memory. */
#include "backend/regalloc/allocator.h"

#include <stdlib.h>

/* Blocks that all walks together may visit, and that each may visit beyond that. */
enum { BASIC_WALK_BUDGET = 50000, WALK_BUDGET_PER_POSITION = 16, SHORT_WALK = 64 };

/* A block that needs a variable from another block, or at its own end. */
typedef struct Demand {
    struct Demand *next;
    const MachineBlock *block;
    bool is_at_end;
} Demand;

/* A variable that has demands. */
typedef struct Walk {
    Register variable;
    float frequency; /* of those demands */
} Walk;

typedef struct Walker {
    Allocator *allocator;
    Demand **demands;             /* by variable */
    Register *last_in, *last_out; /* by block: the latest variable found live there */
    MachineBlockList pending;
    int64_t budget;
} Walker;

static void add_demand(Walker *walker, Register variable, const MachineBlock *block, bool is_at_end)
{
    Demand *latest = walker->demands[variable];
    if (latest && latest->block == block && latest->is_at_end == is_at_end)
        return;
    walker->demands[variable] =
        arena_copy(walker->allocator->scratch, &(Demand){latest, block, is_at_end}, sizeof(Demand));
}

static void collect_demands(Walker *walker, const MachineBlock *block)
{
    Variable *variables = walker->allocator->variables;
    for_each (phi, &block->phis) {
        variables[phi->result].block = block->index;
        for (uint32_t i = 0; i < block->predecessors.count; i++)
            if (phi->inputs[i])
                add_demand(walker, phi->inputs[i], block->predecessors.items[i], true);
    }
    for_each (instruction, &block->code) {
        for_each_machine_operand (item, instruction) {
            if (is_definition(item))
                variables[item->virtual_register].block = block->index;
            else if (variables[item->virtual_register].block != block->index)
                add_demand(walker, item->virtual_register, block, false);
        }
        if (instruction->flags & MACHINE_REMATERIALIZABLE)
            variables[instruction->operands[0].virtual_register].recipe = instruction;
    }
}

static void mark_live_in(Walker *walker, Register variable, const MachineBlock *block)
{
    Allocator *allocator = walker->allocator;
    if (allocator->variables[variable].block == block->index ||
        walker->last_in[block->index] == variable)
        return;
    walker->last_in[block->index] = variable;
    vector_push(allocator->scratch, &walker->pending, (MachineBlock *)block);
}

static void mark_live_out(Walker *walker, Register variable, const MachineBlock *block)
{
    if (walker->last_out[block->index] == variable)
        return;
    walker->last_out[block->index] = variable;
    walker->budget--;
    vector_push(walker->allocator->arena, &walker->allocator->live_out[block->index], variable);
    mark_live_in(walker, variable, block);
}

/* False if the budget ran out on the way. */
static bool walk_to_definition(Walker *walker, Register variable)
{
    walker->budget = MAX(walker->budget, SHORT_WALK);
    for (const Demand *demand = walker->demands[variable]; demand; demand = demand->next)
        (demand->is_at_end ? mark_live_out : mark_live_in)(walker, variable, demand->block);
    while (walker->pending.count) {
        const MachineBlock *block = vector_pop(&walker->pending);
        if (block->predecessors.count > walker->budget) {
            walker->pending.count = 0;
            return false;
        }
        for_each (from, &block->predecessors)
            mark_live_out(walker, variable, *from);
    }
    return true;
}

/* By block: a point after which no path leads back to it. */
static Point *find_horizons(const Allocator *allocator)
{
    const MachineBlockList *blocks = &allocator->function->blocks;
    Point *horizons = arena_array(allocator->scratch, Point, blocks->count);
    Point horizon = 0;
    uint32_t earliest_target = blocks->count; /* of the edges from later blocks */
    for_each_reversed (block, blocks) {
        if (earliest_target > (*block)->index)
            horizon = block_end(allocator, *block);
        horizons[(*block)->index] = horizon;
        for_each (next, &(*block)->successors)
            earliest_target = MIN(earliest_target, (*next)->index);
    }
    return horizons;
}

static void set_horizon(Walker *walker, Register index, const Point *horizons)
{
    Allocator *allocator = walker->allocator;
    Variable *variable = &allocator->variables[index];
    mark_live_out(walker, index, allocator->function->blocks.items[variable->block]);
    for (const Demand *demand = walker->demands[index]; demand; demand = demand->next)
        variable->horizon = MAX(variable->horizon, horizons[demand->block->index]);
}

static int compare_walks(const void *left, const void *right)
{
    const Walk *a = left, *b = right;
    if (a->frequency != b->frequency)
        return a->frequency > b->frequency ? -1 : 1;
    return a->variable < b->variable ? -1 : 1;
}

static void walk_all(Walker *walker)
{
    Allocator *allocator = walker->allocator;
    const MachineFunction *function = allocator->function;
    Vector(Walk) walks = {0};
    for (Register index = NO_REGISTER + 1; index < function->registers.count; index++) {
        Walk walk = {.variable = index};
        for (const Demand *demand = walker->demands[index]; demand; demand = demand->next)
            walk.frequency += demand->block->frequency;
        if (walker->demands[index])
            vector_push(allocator->scratch, &walks, walk);
    }
    if ((int64_t)walks.count * function->blocks.count > walker->budget)
        qsort(walks.items, walks.count, sizeof(Walk), compare_walks);

    const Point *horizons = NULL;
    for_each (walk, &walks) {
        if (walk_to_definition(walker, walk->variable))
            continue;
        horizons = horizons ? horizons : find_horizons(allocator);
        set_horizon(walker, walk->variable, horizons);
    }
}

void find_live_out(Allocator *allocator)
{
    const MachineFunction *function = allocator->function;
    Arena *scratch = allocator->scratch;
    allocator->live_out = arena_array(allocator->arena, RegisterList, function->blocks.count);
    Walker walker = {
        .allocator = allocator,
        .demands = arena_array(scratch, Demand *, function->registers.count),
        .last_in = arena_array(scratch, Register, function->blocks.count),
        .last_out = arena_array(scratch, Register, function->blocks.count),
        .budget = BASIC_WALK_BUDGET + (int64_t)WALK_BUDGET_PER_POSITION * allocator->position_count,
    };
    for_each (block, &function->blocks)
        collect_demands(&walker, *block);
    walk_all(&walker);
}
