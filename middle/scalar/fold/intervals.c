/* Joining two tests of one value. A comparison with a constant says that the value lies on an arc
 * of the circle of integers, and any arc takes one unsigned comparison.
 *
 *     and (sgt c, 47), (slt c, 58)    =>    ult (add c, -48), 10 */
#include "middle/analysis/known_bits.h"
#include "middle/scalar/fold/folder.h"

/* `value` is one of the `length` integers from `start` on, wrapping around. */
typedef struct Arc {
    Value value;
    uint64_t start, length;
} Arc;

/* `mask` has all bits of the type. */
static Arc complement(Arc arc, uint64_t mask)
{
    return (Arc){arc.value, (arc.start + arc.length) & mask, -arc.length & mask};
}

/* The length is zero if `test` is no such comparison, or is always true or always false. */
static Arc arc_of(const Function *fn, Value test, bool holds)
{
    Opcode opcode = opcode_of(fn, test);
    if (!is_integer_comparison(opcode) || !is_word(type_of(fn, operand(fn, test, 0))) ||
        !is_constant(fn, operand(fn, test, 1)))
        return (Arc){0};
    Value value = operand(fn, test, 0);
    uint64_t mask = type_mask(type_of(fn, value)), limit = unsigned_value(fn, operand(fn, test, 1));
    uint64_t least = is_signed_comparison(opcode) ? sign_bit(type_of(fn, value)) : 0;
    bool is_inclusive =
        opcode == OP_SLE || opcode == OP_SGT || opcode == OP_ULE || opcode == OP_UGT;
    bool is_below = opcode == OP_SLT || opcode == OP_SLE || opcode == OP_ULT || opcode == OP_ULE;
    Arc arc = {value, least, (limit - least + is_inclusive) & mask};
    if (tests_equality(opcode))
        arc = (Arc){value, limit, 1};
    if (is_by_constant(fn, value, OP_ADD)) {
        arc.value = operand(fn, value, 0);
        arc.start = (arc.start - unsigned_value(fn, operand(fn, value, 1))) & mask;
    }
    return (is_below || opcode == OP_EQ) == holds ? arc : complement(arc, mask);
}

/* Returns false if the arcs meet in two pieces. */
static bool intersect_arcs(Arc a, Arc b, uint64_t mask, Arc *both)
{
    Uint128 start = (b.start - a.start) & mask, end = start + b.length, circle = (Uint128)mask + 1;
    bool starts_inside = start < a.length;
    bool wraps_inside = end > circle;
    *both = (Arc){a.value, a.start, 0};
    if (starts_inside)
        *both = (Arc){a.value, b.start, MIN(end, a.length) - start};
    else if (wraps_inside)
        both->length = MIN(end - circle, a.length);
    return !(starts_inside && wraps_inside);
}

Value fold_interval_tests(Folder *folder, Value root)
{
    Function *fn = folder->builder.fn;
    bool is_and = opcode_of(fn, root) == OP_AND;
    Arc a = arc_of(fn, operand(fn, root, 0), is_and), b = arc_of(fn, operand(fn, root, 1), is_and);
    if (!a.length || !b.length || a.value != b.value)
        return NO_VALUE;
    Type type = type_of(fn, a.value);
    Arc both;
    if (!intersect_arcs(a, b, type_mask(type), &both))
        return NO_VALUE;

    /* Test the shorter of the arc and its complement: its bounds make smaller immediates. */
    bool is_inside = is_and;
    if (both.length > sign_bit(type)) {
        both = complement(both, type_mask(type));
        is_inside = !is_inside;
    }
    Value distance =
        make(folder, OP_ADD, type, 0, a.value, integer_constant(fn, type, -both.start));
    return make(folder, is_inside ? OP_ULT : OP_UGE, TYPE_I1, 0, distance,
                integer_constant(fn, type, both.length));
}
