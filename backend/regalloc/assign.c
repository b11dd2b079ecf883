/* The main loop: each bundle takes a free register, evicts lighter bundles, or is split.
 * It ends because a bundle evicts only lighter ones and splitting makes only smaller ones. */
#include "backend/regalloc/allocator.h"

#include "support/context.h"

/* Evicting more bundles than this at once rarely pays, and looking for them takes time. */
enum { MOST_VICTIMS = 12 };

/* Taking and leaving a register costs time by the point. */
enum { LONG_BUNDLE = 256 * POINTS_PER_POSITION };

/* How much a part prefers the register of its siblings, as a share of its cost. */
static const float SIBLING_PREFERENCE = 0.1f;

typedef struct Hints {
    RegisterSet registers;
    float savings[PHYSICAL_REGISTER_COUNT]; /* only for those in the set */
} Hints;

typedef struct Victims {
    Bundle *bundles[MOST_VICTIMS];
    unsigned count;
    float weight; /* of the heaviest */
} Victims;

void assign(Allocator *allocator, Bundle *bundle, PhysicalRegister physical)
{
    bundle->physical = physical;
    allocator->unsaved &= ~REGISTER_BIT(physical);
    for_each_segment (segment, bundle)
        occupy(occupancy_of(allocator, bundle), physical, segment);
    if (!bundle->is_temporary && bundle->cost >= bundle->web->hint_weight) {
        bundle->web->hint = physical;
        bundle->web->hint_weight = bundle->cost;
    }
}

static void unassign(Allocator *allocator, Bundle *bundle)
{
    for_each_segment (segment, bundle)
        vacate(occupancy_of(allocator, bundle), bundle->physical, segment);
    allocator->eviction_budget -= bundle->length;
    if (bundle->web->hint == bundle->physical)
        bundle->web->hint_weight = 0;
    bundle->physical = UNASSIGNED;
}

static Busy busy_during(Allocator *allocator, const Bundle *bundle)
{
    Busy all = {0};
    for_each_segment (segment, bundle) {
        Busy busy = busy_between(occupancy_of(allocator, bundle), segment->from, segment->to);
        all.occupied |= busy.occupied;
        all.reserved |= busy.reserved;
    }
    all.reserved = forbidden_registers(allocator, bundle, all);
    return all;
}

static void add_hint(Hints *hints, PhysicalRegister physical, float saving)
{
    if (physical == UNASSIGNED)
        return;
    if (hints->registers & REGISTER_BIT(physical))
        saving += hints->savings[physical];
    hints->registers |= REGISTER_BIT(physical);
    hints->savings[physical] = saving;
}

static void collect_hints(const Allocator *allocator, const Bundle *bundle, Hints *hints)
{
    hints->registers = 0;
    add_hint(hints, bundle->web->hint, bundle->cost * SIBLING_PREFERENCE);
    for_each_segment (segment, bundle) {
        for_each_occurrence (occurrence, segment) {
            const Web *partner = allocator->variables[occurrence->partner].web;
            if (occurrence->flags & OCCURRENCE_FIXED)
                add_hint(hints, occurrence->physical, occurrence->frequency);
            else if (partner && partner != bundle->web)
                add_hint(hints, partner->hint, occurrence->frequency);
        }
    }
}

/* The one of `candidates` that saves the most moves, or UNASSIGNED if none saves any. */
static PhysicalRegister best_hint(const Allocator *allocator, const Bundle *bundle,
                                  RegisterSet candidates)
{
    Hints hints;
    collect_hints(allocator, bundle, &hints);
    PhysicalRegister best = UNASSIGNED;
    for_each_register (physical, hints.registers & candidates)
        if (best == UNASSIGNED || hints.savings[physical] > hints.savings[best])
            best = physical;
    return best;
}

static PhysicalRegister choose_register(const Allocator *allocator, const Bundle *bundle,
                                        RegisterSet free)
{
    PhysicalRegister hinted = best_hint(allocator, bundle, free);
    if (hinted != UNASSIGNED)
        return hinted;
    const PhysicalRegister *next = allocator->order[bundle->web->register_class].registers;
    while (!(free & REGISTER_BIT(*next)))
        next++;
    return *next;
}

static bool add_victim(Victims *victims, Bundle *bundle)
{
    for (unsigned i = 0; i < victims->count; i++)
        if (victims->bundles[i] == bundle)
            return true;
    if (victims->count == MOST_VICTIMS)
        return false;
    victims->bundles[victims->count++] = bundle;
    victims->weight = MAX(victims->weight, bundle->weight);
    return true;
}

/* Whether all that stands in the bundle's way in this register is lighter than `limit`. */
static bool find_victims(Allocator *allocator, const Bundle *bundle, PhysicalRegister physical,
                         float limit, Victims *victims)
{
    victims->count = 0;
    victims->weight = 0;
    for_each_segment (segment, bundle) {
        const Segment *other;
        for (Point from = segment->from;
             (other = first_occupant(occupancy_of(allocator, bundle), physical, from, segment->to));
             from = other->to)
            if (other->bundle->weight >= limit || !add_victim(victims, other->bundle))
                return false;
    }
    return true;
}

/* Takes the one of `candidates` whose occupants are lightest, if they are lighter than the bundle.
 */
static bool try_evicting(Allocator *allocator, Bundle *bundle, RegisterSet candidates)
{
    Victims best = {.weight = bundle->weight}, victims;
    PhysicalRegister chosen = UNASSIGNED;
    for_each_register (physical, candidates) {
        if (find_victims(allocator, bundle, physical, best.weight, &victims)) {
            best = victims;
            chosen = physical;
        }
    }
    if (chosen == UNASSIGNED)
        return false;
    for (unsigned i = 0; i < best.count; i++) {
        unassign(allocator, best.bundles[i]);
        enqueue(allocator, best.bundles[i]);
    }
    assign(allocator, bundle, chosen);
    return true;
}

static _Noreturn void report_impossible_constraints(const Allocator *allocator,
                                                    const Bundle *temporary)
{
    const MachineInstruction *instruction =
        position_at(allocator, temporary->first->from)->instruction;
    require(instruction->opcode == MACHINE_ASSEMBLY);
    fatal_at(allocator->function->source->module->context, instruction->origin.location,
             "the inline assembly needs more registers than there are");
}

/* Gives the bundle a register, or puts it or its parts back in the queue, or spills it. */
static void place_bundle(Allocator *allocator, Bundle *bundle)
{
    if (bundle->web->is_rematerialized && bundle->cost == 0 && !bundle->is_temporary) {
        spill_bundle(allocator, bundle);
        return;
    }
    if (allocator->eviction_budget < 0 && bundle->length > LONG_BUNDLE) {
        split_into_runs(allocator, bundle);
        return;
    }
    Busy busy = busy_during(allocator, bundle);
    RegisterSet free = ~(busy.occupied | busy.reserved);
    bool crosses_call = !(~busy.reserved & ~allocator->machine->callee_saved);
    if (crosses_call && !bundle->is_temporary && split_at_prologue(allocator, bundle))
        return;
    if (free & ~allocator->unsaved) {
        assign(allocator, bundle, choose_register(allocator, bundle, free & ~allocator->unsaved));
    } else if (free) {
        if (bundle->web->is_rematerialized && bundle->cost < SAVE_COST && !bundle->is_temporary)
            split_into_runs(allocator, bundle);
        else
            assign(allocator, bundle, choose_register(allocator, bundle, free));
    } else if (try_evicting(allocator, bundle, ~busy.reserved)) {
        return;
    } else if (bundle->is_temporary) {
        report_impossible_constraints(allocator, bundle);
    } else if (!bundle->has_waited) {
        bundle->has_waited = true;
        enqueue(allocator, bundle);
    } else {
        split_bundle(allocator, bundle);
    }
}

/* Takes the register that saves the most moves, if that is free and costs no save. */
static bool follow_hint(Allocator *allocator, Bundle *bundle)
{
    RegisterSet usable = allocator->allocatable[bundle->web->register_class] & ~allocator->unsaved;
    PhysicalRegister wanted = best_hint(allocator, bundle, usable);
    if (wanted == UNASSIGNED || wanted == bundle->physical)
        return false;
    Busy busy = busy_during(allocator, bundle);
    if ((busy.occupied | busy.reserved) & REGISTER_BIT(wanted))
        return false;
    if (bundle->physical != UNASSIGNED)
        unassign(allocator, bundle);
    assign(allocator, bundle, wanted);
    return true;
}

void assign_registers(Allocator *allocator)
{
    /* Those with a wish go first, before another takes that register by chance. */
    for (uint32_t index = 0, count = allocator->bundles.count; index < count; index++) {
        Bundle *bundle = allocator->bundles.items[index];
        weigh_bundle(bundle);
        if (allocator->variables[bundle->first->variable].horizon)
            spill_bundle(allocator, bundle);
        else if (bundle->web->is_rematerialized || !follow_hint(allocator, bundle))
            enqueue(allocator, bundle);
    }
    while (allocator->queue.count)
        place_bundle(allocator, dequeue(allocator));

    /* Wishes that depend on a partner's register are known only now. */
    for_each (item, &allocator->bundles)
        if ((*item)->physical != UNASSIGNED)
            follow_hint(allocator, *item);
}
