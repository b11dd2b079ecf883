/* Subscripts of type `unsigned`, such as a[i * n + j], are affine only if they do not wrap around.
 * The plan assumes that, and leaves it to a check before the loop. */
#include "middle/vector/plan.h"

/* An atom of 32 bits may be read either way, as only the low 32 bits of the sum count. */
static Atom read_as_unsigned(void *context, Atom atom)
{
    const Function *fn = context;
    bool is_whole = atom_kind(atom) != ATOM_COUNTER && type_of(fn, atom_number(atom)) == TYPE_I32;
    return is_whole ? make_atom(ATOM_UNSIGNED, atom_number(atom)) : atom;
}

static bool is_subscript(const Function *fn, Value value)
{
    if (opcode_of(fn, value) != OP_ZEXT || type_of(fn, operand(fn, value, 0)) != TYPE_I32)
        return false;
    for_each_use (use, fn, value)
        if (opcode_of(fn, user_of(fn, use)) == OP_GEP)
            return true;
    return false;
}

/* That `p` is not negative. A check in 64 bits must not let a negative number pass. */
static bool require_sign(Plan *plan, Hazards *hazards, const Polynomial *p)
{
    Int128 low = interval_of(&plan->evolutions, p).low;
    return low >= 0 || (low >= INT64_MIN && require_nonnegative(plan->arena, hazards, p));
}

/* That `p`, which is affine in `loop`, stays within 32 bits throughout the nest. */
static bool require_no_wrap(Plan *plan, Hazards *hazards, const Polynomial *p, const Loop *loop)
{
    Nest nest = {.evolutions = plan->evolutions}; /* handed back below, with what it has learnt */
    Assumptions assumptions = {0};
    Extent extent;
    bool is_bounded =
        find_extent(&nest, &(LoopAccess){.loop = loop, .address = p}, &assumptions, &extent);
    plan->evolutions = nest.evolutions;
    if (!is_bounded || !require_assumptions(plan->arena, hazards, &assumptions) ||
        !require_sign(plan, hazards, extent.low))
        return false;
    /* The checks have 64 bits, in which a number of 2^63 or more must not pass for a small one. */
    Int128 highest = interval_of(&plan->evolutions, extent.high).high;
    const Polynomial *room = room_below(plan->arena, extent.high, UINT32_MAX);
    return highest <= UINT64_MAX &&
           (highest <= INT64_MAX || require_nonnegative(plan->arena, hazards, extent.high)) &&
           require_nonnegative(plan->arena, hazards, room);
}

void assume_unwrapped_subscripts(Plan *plan, Evolutions *far)
{
    Function *fn = plan->fn;
    Evolutions *near = &plan->evolutions;
    for_each_in_loop (value, fn, plan->loop) {
        const Loop *loop = loop_of(plan->loops, block_of(fn, value));
        if (!is_subscript(fn, value) ||
            is_affine(near, evolution_of(near, value, VIEW_WRAPPED), loop))
            continue;
        const Polynomial *wrapped = accessed_address(near, value);
        const Polynomial *exact = rename_atoms(plan->arena, wrapped, read_as_unsigned, fn);
        if (is_affine(near, exact, loop) && require_no_wrap(plan, &plan->hazards, exact, loop)) {
            assume_evolution(near, value, exact);
            assume_evolution(far, value, exact);
        }
    }
}
