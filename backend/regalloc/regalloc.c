/* The order of the steps, and what they start from. */
#include "backend/regalloc/regalloc.h"

#include "backend/frame.h"
#include "backend/regalloc/allocator.h"
#include "middle/options.h"

/* Region splitting may look at this many pieces for each instruction, and this many besides. */
enum { SPLIT_BUDGET_PER_POSITION = 200, BASIC_SPLIT_BUDGET = 20000 };

/* The same for the points that bundles may be evicted from. */
enum { EVICTION_BUDGET_PER_POSITION = 400, BASIC_EVICTION_BUDGET = 200000 };

static void number_positions(Allocator *allocator)
{
    const MachineBlockList *blocks = &allocator->function->blocks;
    for_each (block, blocks)
        allocator->position_count += 1 + (*block)->code.count;
    allocator->positions = arena_array(allocator->arena, Position, allocator->position_count);
    allocator->block_starts = arena_array(allocator->arena, Point, blocks->count + 1);
    allocator->edge_indices = arena_array(allocator->arena, uint32_t, blocks->count);

    uint32_t count = 0;
    for_each (block, blocks) {
        uint32_t index = (*block)->index;
        allocator->positions[count++].block = index;
        for_each (instruction, &(*block)->code)
            allocator->positions[count++] = (Position){.instruction = instruction, .block = index};
        allocator->block_starts[index + 1] = count * POINTS_PER_POSITION;
        for (uint32_t i = 0; i < (*block)->predecessors.count; i++)
            allocator->edge_indices[(*block)->predecessors.items[i]->index] = i;
    }
}

static void choose_registers(Allocator *allocator, RegisterClass register_class)
{
    const Machine *machine = allocator->machine;
    const RegisterOrder *all = &machine->allocation_order[register_class];
    RegisterOrder *order = &allocator->order[register_class];
    for (unsigned i = 0; i < all->count; i++) {
        PhysicalRegister physical = all->registers[i];
        if (physical == machine->frame_pointer && allocator->function->frame.has_frame_pointer)
            continue;
        order->registers[order->count++] = physical;
        allocator->allocatable[register_class] |= REGISTER_BIT(physical);
    }
}

static void set_up_classes(Allocator *allocator)
{
    const MachineFunction *function = allocator->function;
    for_each (item, &function->registers)
        allocator->largest_size[item->register_class] =
            MAX(allocator->largest_size[item->register_class], item->size);

    for (int index = 0; index < REGISTER_CLASS_COUNT; index++) {
        choose_registers(allocator, index);
        Point count =
            allocator->largest_size[index] ? allocator->position_count * POINTS_PER_POSITION : 0;
        allocator->occupancy[index] = create_occupancy(allocator->arena, index, count);
    }
    allocator->unsaved = allocator->machine->callee_saved;
}

void allocate_registers(MachineFunction *function)
{
    Allocator allocator = {.function = function,
                           .machine = function->target->machine,
                           .arena = function->arena,
                           .scratch = scratch_of(function->source)};
    allocator.variables = arena_array(allocator.arena, Variable, function->registers.count);
    number_positions(&allocator);
    set_up_classes(&allocator);
    allocator.is_framed = predict_framed_blocks(function);
    if (is_optimizing(function))
        allocator.split_budget =
            BASIC_SPLIT_BUDGET + (int64_t)SPLIT_BUDGET_PER_POSITION * allocator.position_count;
    allocator.eviction_budget =
        BASIC_EVICTION_BUDGET + (int64_t)EVICTION_BUDGET_PER_POSITION * allocator.position_count;

    find_live_out(&allocator);
    arena_reset(allocator.scratch);
    compute_liveness(&allocator);
    coalesce(&allocator);
    arena_reset(allocator.scratch);
    assign_registers(&allocator);
    resolve(&allocator);
    rewrite_code(&allocator);
    if (function->options->verify_each)
        check_allocation(&allocator);
    for_each (block, &function->blocks)
        (*block)->phis.count = 0;
}
