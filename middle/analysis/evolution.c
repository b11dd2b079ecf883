/* Builds a value's polynomial from those of its operands.
 *
 * The wrapped view passes through all arithmetic. An exact view passes only through operations
 * that cannot wrap, as their flags or the loop's own test show; or else it is the wrapped view,
 * if the bounds of that lie within the type. So no polynomial depends on a flag that holds for
 * some other instruction. */
#include "middle/analysis/evolution.h"

#include "middle/analysis/trip_count.h"

enum { MAX_DEPTH = 24, MAX_INCREMENTS = 32 };

static const Polynomial *opaque(Evolutions *evolutions, Value value, View view)
{
    if (type_of(evolutions->fn, value) == TYPE_POINTER && view != VIEW_SIGNED)
        return address_polynomial(evolutions->arena, value);
    AtomKind kind = view == VIEW_UNSIGNED ? ATOM_UNSIGNED : ATOM_SIGNED;
    return atom_polynomial(evolutions->arena, make_atom(kind, value));
}

const Polynomial *evolution_at(Evolutions *evolutions, Value value, View view, const Block *block)
{
    const Loop *home = loop_of(evolutions->loops, block_of(evolutions->fn, value));
    if (loop_encloses(evolutions->region, home) && !loop_contains(evolutions->loops, home, block) &&
        has_evolution(type_of(evolutions->fn, value)))
        return opaque(evolutions, value, view);
    return evolution_of(evolutions, value, view);
}

static const Polynomial *evolve_operand(Evolutions *evolutions, Value value, uint32_t index,
                                        View view)
{
    const Function *fn = evolutions->fn;
    return evolution_at(evolutions, operand(fn, value, index), view, block_of(fn, value));
}

const Guards *guards_of(Evolutions *evolutions, const Loop *loop)
{
    MapValue *place = map_place(evolutions->arena, &evolutions->guards, loop->index);
    if (!place->pointer) {
        Guards guards = find_guards(evolutions->fn, evolutions->loops, loop);
        place->pointer = arena_copy(evolutions->arena, &guards, sizeof guards);
    }
    return place->pointer;
}

/* Wrapping. */

/* Whether the condition shows that `value` can move by `direction`, 1 or -1, without wrapping. */
static bool leaves_room(const Function *fn, Condition condition, Value value, int64_t direction,
                        View view)
{
    if (condition.opcode && condition.right == value)
        condition = commuted_condition(condition);
    if (!condition.opcode || condition.left != value)
        return false;
    if (view == VIEW_SIGNED)
        return condition.opcode == (direction > 0 ? OP_SLT : OP_SGT);
    if (direction > 0)
        return condition.opcode == OP_ULT;
    return condition.opcode == OP_UGT ||
           (condition.opcode == OP_NE && is_zero(fn, condition.right));
}

static bool starts_with_room(Evolutions *evolutions, const Loop *loop, Value start,
                             int64_t direction, View view)
{
    const Function *fn = evolutions->fn;
    if (is_integer_constant(fn, start))
        return signed_value(fn, start) + (Int128)direction >= 0 && signed_value(fn, start) >= 0 &&
               fits_signed(unsigned_value(fn, start) + 1, lane_bits(type_of(fn, start)));
    const Guards *guards = guards_of(evolutions, loop);
    for (uint32_t index = 0; index < guards->count; index++)
        if (leaves_room(fn, guards->conditions[index], start, direction, view))
            return true;
    return false;
}

/* Whether `value` steps a counter by one, and both ways into the loop leave room for that. */
static bool is_tested_increment(Evolutions *evolutions, Value value, View view)
{
    const Function *fn = evolutions->fn;
    if (opcode_of(fn, value) != OP_ADD || !is_integer_constant(fn, operand(fn, value, 1)))
        return false;
    Value phi = operand(fn, value, 0);
    int64_t direction = signed_value(fn, operand(fn, value, 1));
    const Loop *loop = loop_of(evolutions->loops, block_of(fn, phi));
    if (magnitude_of(direction) != 1 || opcode_of(fn, phi) != OP_PHI ||
        !loop_encloses(evolutions->region, loop) || loop->header != block_of(fn, phi) ||
        !loop->preheader || !loop->latch || phi_operand_from(fn, phi, loop->latch) != value)
        return false;
    Condition repeats = edge_condition(fn, loop->latch, successor(loop->latch, 0) != loop->header);
    return leaves_room(fn, repeats, value, direction, view) &&
           starts_with_room(evolutions, loop, phi_operand_from(fn, phi, loop->preheader), direction,
                            view);
}

static bool is_flagged(const Function *fn, Value value, View view)
{
    if (view == VIEW_WRAPPED)
        return true;
    if (opcode_of(fn, value) == OP_GEP)
        return view == VIEW_UNSIGNED && has_flag(fn, value, FLAG_IN_BOUNDS);
    return has_flag(fn, value, view == VIEW_SIGNED ? FLAG_NO_SIGNED_WRAP : FLAG_NO_UNSIGNED_WRAP);
}

/* Sums and recurrences. */

/* What an add, sub or gep adds to its operand number `from`; null if that may wrap. */
static const Polynomial *addend_of(Evolutions *evolutions, Value value, uint32_t from, View view)
{
    const Function *fn = evolutions->fn;
    Arena *arena = evolutions->arena;
    if (!is_flagged(fn, value, view))
        return is_tested_increment(evolutions, value, view)
                   ? evolve_operand(evolutions, value, 1, VIEW_SIGNED)
                   : NULL;
    if (opcode_of(fn, value) != OP_GEP)
        return scale_polynomial(arena, evolve_operand(evolutions, value, !from, view),
                                opcode_of(fn, value) == OP_SUB ? -1 : 1);
    const Polynomial *offset = constant_polynomial(arena, payload_of(fn, value)->gep.offset);
    if (operand_count(fn, value) == 1)
        return offset;
    View index_view = view == VIEW_WRAPPED ? VIEW_WRAPPED : VIEW_SIGNED;
    return add_multiple(arena, offset, evolve_operand(evolutions, value, 1, index_view),
                        payload_of(fn, value)->gep.scale);
}

/* The sum of the invariants that each iteration adds to a header's phi, or null. */
static const Polynomial *step_of(Evolutions *evolutions, const Loop *loop, Value phi, View view)
{
    const Function *fn = evolutions->fn;
    const Polynomial *step = constant_polynomial(evolutions->arena, 0);
    Value value = phi_operand_from(fn, phi, loop->latch);
    for (int length = 0; step && value != phi; length++) {
        Opcode opcode = opcode_of(fn, value);
        if (length == MAX_INCREMENTS || (opcode != OP_ADD && opcode != OP_SUB && opcode != OP_GEP))
            return NULL;
        uint32_t from =
            opcode == OP_ADD && !loop_defines(fn, evolutions->loops, loop, operand(fn, value, 0));
        if (operand_count(fn, value) > 1 &&
            loop_defines(fn, evolutions->loops, loop, operand(fn, value, !from)))
            return NULL;
        step = add_polynomials(evolutions->arena, step, addend_of(evolutions, value, from, view));
        value = operand(fn, value, from);
    }
    return step;
}

/* A phi that takes over another's last value is one step behind it, if it also starts so. */
static const Polynomial *evolve_follower(Evolutions *evolutions, const Loop *loop, Value phi,
                                         View view)
{
    const Function *fn = evolutions->fn;
    Arena *arena = evolutions->arena;
    Value leader = phi_operand_from(fn, phi, loop->latch);
    if (opcode_of(fn, leader) != OP_PHI || block_of(fn, leader) != loop->header)
        return NULL;
    const Polynomial *step = step_of(evolutions, loop, leader, view);
    const Polynomial *behind =
        step ? subtract_polynomials(arena, evolution_of(evolutions, leader, view), step) : NULL;
    const Polynomial *start =
        evolve_operand(evolutions, phi, predecessor_index(loop->header, loop->preheader), view);
    return polynomials_equal(start, without_atom(arena, behind, counter_of(loop))) ? behind : NULL;
}

static const Polynomial *evolve_phi(Evolutions *evolutions, Value phi, View view)
{
    const Function *fn = evolutions->fn;
    Arena *arena = evolutions->arena;
    const Loop *loop = loop_of(evolutions->loops, block_of(fn, phi));
    if (!loop_encloses(evolutions->region, loop) || loop->header != block_of(fn, phi) ||
        !loop->preheader || !loop->latch)
        return NULL;
    const Polynomial *step = step_of(evolutions, loop, phi, view);
    if (!step)
        return evolve_follower(evolutions, loop, phi, view);
    uint32_t entry = predecessor_index(loop->header, loop->preheader);
    return add_polynomials(
        arena, evolve_operand(evolutions, phi, entry, view),
        multiply_polynomials(arena, step, atom_polynomial(arena, counter_of(loop))));
}

/* An `or` adds a constant if that fills only low bits that are known to be zero. */
static const Polynomial *evolve_or(Evolutions *evolutions, Value value, View view)
{
    const Function *fn = evolutions->fn;
    if (!is_integer_constant(fn, operand(fn, value, 1)))
        return NULL;
    const Polynomial *left = evolve_operand(evolutions, value, 0, view);
    uint64_t multiples = common_coefficient(left) | left->constant;
    int64_t bits = signed_value(fn, operand(fn, value, 1));
    if (bits < 0 || (uint64_t)bits >= (multiples & -multiples))
        return NULL;
    return add_constant(evolutions->arena, left, bits);
}

static const Polynomial *evolve_product(Evolutions *evolutions, Value value, View view)
{
    const Function *fn = evolutions->fn;
    if (!is_flagged(fn, value, view))
        return NULL;
    const Polynomial *left = evolve_operand(evolutions, value, 0, view);
    if (opcode_of(fn, value) == OP_MUL)
        return multiply_polynomials(evolutions->arena, left,
                                    evolve_operand(evolutions, value, 1, view));
    Value count = operand(fn, value, 1);
    if (!is_integer_constant(fn, count) ||
        unsigned_value(fn, count) >= lane_bits(type_of(fn, value)) - 1)
        return NULL;
    return scale_polynomial(evolutions->arena, left, INT64_C(1) << unsigned_value(fn, count));
}

static const Polynomial *evolve_constant(Evolutions *evolutions, Value value, View view)
{
    const Function *fn = evolutions->fn;
    int64_t number =
        view == VIEW_UNSIGNED ? (int64_t)unsigned_value(fn, value) : signed_value(fn, value);
    if (type_of(fn, value) == TYPE_POINTER || (view == VIEW_UNSIGNED && number < 0))
        return NULL;
    return constant_polynomial(evolutions->arena, number);
}

/* Null if the operation says nothing in this view. */
static const Polynomial *evolve_operation(Evolutions *evolutions, Value value, View view)
{
    const Function *fn = evolutions->fn;
    switch (opcode_of(fn, value)) {
    case OP_CONSTANT: return evolve_constant(evolutions, value, view);
    case OP_PHI: return evolve_phi(evolutions, value, view);
    case OP_ADD:
    case OP_SUB:
    case OP_GEP: {
        const Polynomial *addend = addend_of(evolutions, value, 0, view);
        return addend ? add_polynomials(evolutions->arena,
                                        evolve_operand(evolutions, value, 0, view), addend)
                      : NULL;
    }
    case OP_MUL:
    case OP_SHL: return evolve_product(evolutions, value, view);
    case OP_OR: return evolve_or(evolutions, value, view);
    case OP_SEXT:
        return view == VIEW_UNSIGNED ? NULL : evolve_operand(evolutions, value, 0, VIEW_SIGNED);
    case OP_ZEXT: return evolve_operand(evolutions, value, 0, VIEW_UNSIGNED);
    case OP_TRUNC: return view == VIEW_WRAPPED ? evolve_operand(evolutions, value, 0, view) : NULL;
    case OP_BITCAST:
        if (type_of(fn, value) == TYPE_POINTER || view == VIEW_SIGNED)
            return NULL;
        return as_number(evolutions->arena, evolve_operand(evolutions, value, 0, view));
    default: return NULL;
    }
}

static bool fits_view(Interval interval, Type type, View view)
{
    Int128 size = (Int128)1 << lane_bits(type);
    Int128 lowest = view == VIEW_SIGNED ? -size / 2 : 0;
    return interval.low >= lowest && interval.high < lowest + size;
}

/* An exact view that the bounds of another view give, or null. */
static const Polynomial *evolve_by_bounds(Evolutions *evolutions, Value value, View view)
{
    Type type = type_of(evolutions->fn, value);
    if (type == TYPE_POINTER)
        return NULL;
    if (view == VIEW_UNSIGNED) {
        const Polynomial *p = evolution_of(evolutions, value, VIEW_SIGNED);
        if (interval_of(evolutions, p).low >= 0)
            return p;
    }
    const Polynomial *p = evolution_of(evolutions, value, VIEW_WRAPPED);
    return fits_view(interval_of(evolutions, p), type, view) ? p : NULL;
}

static bool is_within_reach(const Evolutions *evolutions, Value value)
{
    const Function *fn = evolutions->fn;
    if (evolutions->reach == REACH_FAR ||
        loop_defines(fn, evolutions->loops, evolutions->region, value))
        return true;
    switch (opcode_of(fn, value)) {
    case OP_CONSTANT:
    case OP_SEXT:
    case OP_ZEXT: return true;
    case OP_ADD: return is_constant(fn, operand(fn, value, 1));
    case OP_GEP: return operand_count(fn, value) == 1;
    default: return false;
    }
}

static uint64_t key_of(Value value, View view)
{
    return (uint64_t)value * VIEW_COUNT + view;
}

const Polynomial *evolution_of(Evolutions *evolutions, Value value, View view)
{
    Type type = type_of(evolutions->fn, value);
    if (!has_evolution(type))
        return NULL;
    uint64_t key = key_of(value, view);
    const Polynomial *p = map_get(&evolutions->polynomials, key).pointer;
    if (p)
        return p;
    if (evolutions->depth < MAX_DEPTH && is_within_reach(evolutions, value)) {
        evolutions->depth++;
        p = evolve_operation(evolutions, value, view);
        if (view == VIEW_WRAPPED)
            p = wrap_polynomial(evolutions->fn, p, lane_bits(type));
        else if (!p)
            p = evolve_by_bounds(evolutions, value, view);
        evolutions->depth--;
        /* A failure is not final while the bounds of a counter are still being sought. */
        if (!p && evolutions->open_counts && view != VIEW_WRAPPED &&
            !is_flagged(evolutions->fn, value, view))
            return opaque(evolutions, value, view);
    }
    if (!p)
        p = opaque(evolutions, value, view);
    map_place(evolutions->arena, &evolutions->polynomials, key)->pointer = (void *)p;
    return p;
}

void assume_evolution(Evolutions *evolutions, Value value, const Polynomial *p)
{
    for (View view = 0; view < VIEW_COUNT; view++)
        map_place(evolutions->arena, &evolutions->polynomials, key_of(value, view))->pointer =
            (void *)p;
}

bool is_invariant_polynomial(const Evolutions *evolutions, const Polynomial *p, const Loop *loop)
{
    const Function *fn = evolutions->fn;
    const Loops *loops = evolutions->loops;
    if (!p || loop_defines(fn, loops, loop, p->base))
        return false;
    for_each_term (term, p)
        for_each_factor (atom, term)
            if (atom_kind(*atom) == ATOM_COUNTER
                    ? loop_encloses(loop, loops->all.items[atom_number(*atom)])
                    : loop_defines(fn, loops, loop, atom_number(*atom)))
                return false;
    return true;
}

bool as_recurrence(Evolutions *evolutions, const Polynomial *p, const Loop *loop,
                   Recurrence *recurrence)
{
    recurrence->start = without_atom(evolutions->arena, p, counter_of(loop));
    if (!is_invariant_polynomial(evolutions, recurrence->start, loop))
        return false;
    recurrence->step = coefficient_of(evolutions->arena, p, counter_of(loop));
    return is_invariant_polynomial(evolutions, recurrence->step, loop);
}
