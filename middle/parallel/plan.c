/* Finding a region's blocks, what it captures, and which captured pointers are distinct. */
#include "middle/parallel/plan.h"

#include "middle/analysis/alias.h"
#include "middle/analysis/dominators.h"

/* They are compared in all pairs. */
enum { MOST_COMPARED_CAPTURES = 256 };

/* ---- Blocks ---- */

typedef struct Planner {
    Function *fn;
    PlanList plans;
    Vector(uint32_t) owners; /* by block: the number of its plan from 1, or zero */
} Planner;

static Block *split_before(Function *fn, Value position)
{
    Builder builder =
        builder_at_end(fn, block_of(fn, position), instruction_of(fn, position)->origin);
    Block *rest = split_block_before(fn, position);
    build_jump(&builder, rest);
    return rest;
}

static uint32_t *owner_of(Planner *planner, const Block *block)
{
    vector_extend(scratch_of(planner->fn), &planner->owners, planner->fn->blocks.count);
    return &planner->owners.items[block->index];
}

static void add_plan(Planner *planner, Value enter)
{
    Function *fn = planner->fn;
    Plan plan = {.enter = enter, .exit = find_exit(fn, enter)};
    Block *first = split_before(fn, builder_after(fn, enter).before);
    plan.after = split_before(fn, plan.exit);

    uint32_t number = planner->plans.count + 1;
    *owner_of(planner, first) = number;
    vector_push(scratch_of(fn), &plan.blocks, first);
    for (uint32_t i = 0; i < plan.blocks.count; i++) {
        for_each (edge, &plan.blocks.items[i]->successors) {
            if (edge->block != plan.after && !*owner_of(planner, edge->block)) {
                *owner_of(planner, edge->block) = number;
                vector_push(scratch_of(fn), &plan.blocks, edge->block);
            }
        }
    }
    vector_push(scratch_of(fn), &planner->plans, plan);
}

/* In reverse postorder a region comes before those within it. */
static void find_regions(Planner *planner)
{
    Function *fn = planner->fn;
    ValueList enters = {0};
    for_each (block, reverse_postorder(fn))
        for_each_instruction (value, fn, *block)
            if (opcode_of(fn, value) == OP_REGION_ENTER)
                vector_push(scratch_of(fn), &enters, value);
    for_each (enter, &enters)
        if (!*owner_of(planner, block_of(fn, *enter)))
            add_plan(planner, *enter);
}

/* ---- Captures ---- */

typedef enum Role { ROLE_UNKNOWN, ROLE_SHARED, ROLE_PRIVATE, ROLE_CAPTURED } Role;

static bool is_inside(Planner *planner, const Plan *plan, Value value)
{
    const Block *block = block_of(planner->fn, value);
    return block && *owner_of(planner, block) == plan - planner->plans.items + 1;
}

static bool is_private_slot(Planner *planner, const Plan *plan, Value slot)
{
    for_each_use (use, planner->fn, slot)
        if (!is_inside(planner, plan, user_of(planner->fn, use)))
            return false;
    return true;
}

static uint32_t argument_count(const Function *fn, Value enter)
{
    return region_info[region_of(fn, enter).kind].argument_count;
}

/* The outer region reaches the others by pointers, which need no keeping in memory. */
static void keep_private_slots(Planner *planner, const Plan *plan, Value inner_enter)
{
    Function *fn = planner->fn;
    uint32_t kept = argument_count(fn, inner_enter);
    for (uint32_t i = kept; i < operand_count(fn, inner_enter); i++) {
        Value slot = operand(fn, inner_enter, i);
        if (is_private_slot(planner, plan, slot))
            set_operand(fn, inner_enter, kept++, slot);
    }
    truncate_operands(fn, inner_enter, kept);
}

static bool is_global_address(const Function *fn, Value value)
{
    return opcode_of(fn, value) == OP_GEP && operand_count(fn, value) == 1 &&
           opcode_of(fn, operand(fn, value, 0)) == OP_SYMBOL;
}

static void note_operand(Planner *planner, Plan *plan, Map *roles, Value value)
{
    Function *fn = planner->fn;
    Opcode opcode = opcode_of(fn, value);
    if ((is_floating(fn, value) && opcode != OP_SLOT && opcode != OP_PARAMETER) ||
        is_inside(planner, plan, value) || value == plan->enter ||
        (opcode == OP_RESULT && operand(fn, value, 0) == plan->enter))
        return;
    uint64_t *role = &map_place(scratch_of(fn), roles, value)->number;
    if (*role >= ROLE_PRIVATE)
        return;
    bool is_copy = opcode == OP_SLOT && *role != ROLE_SHARED;
    *role = is_copy && is_private_slot(planner, plan, value) ? ROLE_PRIVATE : ROLE_CAPTURED;
    if (is_global_address(fn, value))
        vector_push(scratch_of(fn), &plan->addresses, value);
    else if (*role == ROLE_CAPTURED)
        vector_push(scratch_of(fn), &plan->captures, (Capture){.value = value, .is_copy = is_copy});
}

static void find_captures(Planner *planner, Plan *plan)
{
    Function *fn = planner->fn;
    Map roles = {0};
    uint32_t arguments = argument_count(fn, plan->enter);
    for (uint32_t i = arguments; i < operand_count(fn, plan->enter); i++)
        map_place(scratch_of(fn), &roles, operand(fn, plan->enter, i))->number = ROLE_SHARED;
    for_each (block, &plan->blocks) {
        for_each_instruction (value, fn, *block) {
            if (opcode_of(fn, value) == OP_REGION_ENTER)
                keep_private_slots(planner, plan, value);
            for_each_operand (input, fn, value)
                note_operand(planner, plan, &roles, input);
        }
    }
    truncate_operands(fn, plan->enter, arguments);
}

/* ---- Distinct pointers ---- */

static bool finds_no_pointer(const Function *fn, Value instruction)
{
    Opcode opcode = opcode_of(fn, instruction);
    return opcode != OP_ASM && (type_of(fn, instruction) != TYPE_POINTER || opcode == OP_GEP ||
                                opcode == OP_PHI || opcode == OP_SELECT || opcode == OP_CALL);
}

/* Whether every pointer that the region uses is captured, or is to a global or a new object. */
static bool uses_only_visible_pointers(const Function *fn, const Plan *plan)
{
    for_each (block, &plan->blocks)
        for_each_instruction (value, fn, *block)
            if (!holds_through_calls(fn, value, finds_no_pointer))
                return false;
    return true;
}

static bool is_pointer_capture(const Function *fn, const Capture *capture)
{
    return !capture->is_copy && type_of(fn, capture->value) == TYPE_POINTER;
}

static void find_distinct_captures(Aliases *aliases, Plan *plan)
{
    Function *fn = aliases->fn;
    if (plan->captures.count > MOST_COMPARED_CAPTURES)
        return;
    /* An object must be distinct from all that the region might come by otherwise. The marker
     * stands for a pointer from anywhere, and an undefined value for one that is in plain sight. */
    Value stranger =
        uses_only_visible_pointers(fn, plan) ? undefined_value(fn, TYPE_POINTER) : plan->enter;
    for_each (capture, &plan->captures) {
        if (!is_pointer_capture(fn, capture))
            continue;
        Value object = object_of(aliases, capture->value);
        capture->is_distinct = opcode_of(fn, object) != OP_SYMBOL &&
                               opcode_of(fn, object) != OP_THREAD_ADDRESS &&
                               are_distinct_objects(aliases, object, stranger);
        for_each (other, &plan->captures)
            if (capture->is_distinct && other != capture && is_pointer_capture(fn, other))
                capture->is_distinct =
                    are_distinct_objects(aliases, object, object_of(aliases, other->value));
    }
}

PlanList plan_regions(Function *fn)
{
    Planner planner = {.fn = fn};
    find_regions(&planner);
    for_each (plan, &planner.plans)
        find_captures(&planner, plan);
    /* Ask now, while no pointer has yet escaped into a record of captures. */
    fn->has_regions = false;
    Aliases aliases = begin_alias_analysis(fn);
    if (fn->module->options->level > 0)
        for_each (plan, &planner.plans)
            find_distinct_captures(&aliases, plan);
    return planner.plans;
}
