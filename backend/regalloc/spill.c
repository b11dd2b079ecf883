/* Leaving a bundle in memory. Each operand that cannot work on the slot gets a temporary: a bundle
 * of its own, which holds a register for that one instruction. */
#include "backend/regalloc/allocator.h"

static void add_temporary(Allocator *allocator, const Segment *segment,
                          const Occurrence *occurrence)
{
    const MachineInstruction *instruction = position_at(allocator, occurrence->point)->instruction;
    bool outlasts_uses = occurrence->flags & OCCURRENCE_WRITES;
    for_each_machine_operand (item, instruction)
        outlasts_uses |= item->virtual_register == segment->variable && item->role == ROLE_LATE_USE;

    Segment *temporary = arena_reserve(allocator->arena, sizeof *temporary);
    *temporary =
        (Segment){.from = occurrence->point,
                  .to = outlasts_uses ? position_end(occurrence->point) : occurrence->point + 1,
                  .variable = segment->variable,
                  .occurrences = (Occurrence *)occurrence};
    Bundle *bundle = create_bundle(allocator, segment->bundle->web);
    bundle->is_temporary = true;
    append_segment(bundle, temporary);
    weigh_bundle(bundle);
    enqueue(allocator, bundle);
}

/* A tied pair can work in the slot only if its input, the segment before, is there already. */
static bool can_use_slot(const Segment *previous, const Segment *segment,
                         const Occurrence *occurrence)
{
    if (!(occurrence->flags & OCCURRENCE_MAY_SPILL) || segment->bundle->web->is_rematerialized)
        return false;
    return !occurrence->partner ||
           (previous && previous->variable == occurrence->partner && previous->to == segment->from);
}

void spill_bundle(Allocator *allocator, Bundle *bundle)
{
    bundle->web->needs_slot = !bundle->web->is_rematerialized;
    const Segment *previous = NULL;
    for_each_segment (segment, bundle) {
        for_each_occurrence (occurrence, segment) {
            Position *position = position_at(allocator, occurrence->point);
            if (!(occurrence->flags & OCCURRENCE_OPERAND))
                continue;
            if (!position->has_slot_operand && can_use_slot(previous, segment, occurrence))
                position->has_slot_operand = true;
            else
                add_temporary(allocator, segment, occurrence);
        }
        previous = segment;
    }
}
