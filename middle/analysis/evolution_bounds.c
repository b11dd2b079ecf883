/* Bounds on polynomials: interval arithmetic over their atoms, helped by the guards of a loop. */
#include "middle/analysis/range.h"
#include "middle/analysis/trip_count.h"

static const Interval unbounded = {-INTERVAL_LIMIT, INTERVAL_LIMIT};

static Interval value_interval(const Function *fn, Value value, bool is_signed)
{
    Type type = type_of(fn, value);
    Range range =
        is_word(type) ? range_from_bits(type, known_bits(fn, value)) : full_range(TYPE_I64);
    return is_signed ? (Interval){range.signed_low, range.signed_high}
                     : (Interval){range.low, range.high};
}

static Interval atom_interval(Evolutions *evolutions, Atom atom)
{
    if (atom_kind(atom) != ATOM_COUNTER)
        return value_interval(evolutions->fn, atom_number(atom), atom_kind(atom) == ATOM_SIGNED);
    const Loop *loop = evolutions->loops->all.items[atom_number(atom)];
    return (Interval){0, count_loop(evolutions, loop)->maximum};
}

static unsigned magnitude_bits(Interval interval)
{
    Uint128 magnitude = MAX(-interval.low, interval.high) | 1;
    return magnitude >> 64 ? 65 + floor_log2(magnitude >> 64) : 1 + floor_log2(magnitude);
}

static Interval multiply_intervals(Interval a, Interval b)
{
    if (magnitude_bits(a) + magnitude_bits(b) >= magnitude_bits(unbounded))
        return (Interval){a.low >= 0 && b.low >= 0 ? 0 : unbounded.low,
                          a.high <= 0 && b.low >= 0 ? 0 : unbounded.high};
    Int128 corners[] = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
    Interval product = {corners[0], corners[0]};
    for (size_t index = 1; index < COUNT_OF(corners); index++)
        product = (Interval){MIN(product.low, corners[index]), MAX(product.high, corners[index])};
    return product;
}

Interval interval_of(Evolutions *evolutions, const Polynomial *p)
{
    p = as_number(evolutions->arena, p);
    if (!p)
        return unbounded;
    Interval sum = {p->constant, p->constant};
    for_each_term (term, p) {
        Interval product = {term->coefficient, term->coefficient};
        for_each_factor (atom, term)
            product = multiply_intervals(product, atom_interval(evolutions, *atom));
        sum.low =
            MIN(sum.low, product.low) <= unbounded.low ? unbounded.low : sum.low + product.low;
        sum.high = MAX(sum.high, product.high) >= unbounded.high ? unbounded.high
                                                                 : sum.high + product.high;
    }
    return sum;
}

/* A polynomial that is at least zero when the condition holds, or null. */
static const Polynomial *slack_of(Evolutions *evolutions, Condition guard, const Block *block)
{
    if (guard.opcode == OP_NE && is_zero(evolutions->fn, guard.right))
        guard.opcode = OP_UGT;
    if (guard.opcode == OP_EQ || guard.opcode == OP_NE)
        return NULL;
    if (!is_less_comparison(guard.opcode))
        guard = commuted_condition(guard);
    View view = view_of_comparison(guard.opcode);
    const Polynomial *gap =
        subtract_polynomials(evolutions->arena, evolution_at(evolutions, guard.right, view, block),
                             evolution_at(evolutions, guard.left, view, block));
    return add_constant(evolutions->arena, gap, -is_strict_comparison(guard.opcode));
}

bool is_nonnegative_on_entry(Evolutions *evolutions, const Polynomial *p, const Loop *loop)
{
    if (!p || interval_of(evolutions, p).low >= 0)
        return p;
    const Guards *guards = guards_of(evolutions, loop);
    int64_t scale = MAX(common_coefficient(p), 1);
    for (uint32_t index = 0; index < guards->count; index++) {
        const Polynomial *slack = slack_of(evolutions, guards->conditions[index], loop->preheader);
        if (!slack || !slack->count)
            continue;
        int64_t ratio = MAX(scale / (int64_t)common_coefficient(slack), 1);
        if (interval_of(evolutions, add_multiple(evolutions->arena, p, slack, -ratio)).low >= 0)
            return true;
    }
    return false;
}
