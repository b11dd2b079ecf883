/* Expands a sum of products, with the common factor of its coefficients taken out. */
#include "middle/loop/expander.h"

static Value expand_atom(Builder *builder, Atom atom, Type type)
{
    require(atom_kind(atom) != ATOM_COUNTER);
    Value value = atom_number(atom);
    if (type_of(builder->fn, value) == TYPE_POINTER)
        value = build_convert(builder, OP_BITCAST, TYPE_I64, value);
    return build_resize(builder, type, value, atom_kind(atom) == ATOM_SIGNED);
}

static Value multiply_by(Builder *builder, Value value, int64_t factor)
{
    if (factor == 1)
        return value;
    if (factor > 0 && is_power_of_2(factor) &&
        floor_log2(factor) < lane_bits(type_of(builder->fn, value)))
        return build_with_constant(builder, OP_SHL, value, floor_log2(factor));
    return build_with_constant(builder, OP_MUL, value, factor);
}

/* The term's magnitude, divided by `divisor`. */
static Value expand_term(Builder *builder, const Term *term, int64_t divisor, Type type)
{
    Value product = NO_VALUE;
    for_each_factor (atom, term) {
        Value factor = expand_atom(builder, *atom, type);
        product = product ? build_binary(builder, OP_MUL, product, factor) : factor;
    }
    return multiply_by(builder, product, (int64_t)magnitude_of(term->coefficient) / divisor);
}

/* The sum of the terms, divided by `divisor`. */
static Value expand_terms(Builder *builder, const Polynomial *p, int64_t divisor, Type type)
{
    Value sum = NO_VALUE;
    for_each_term (term, p) {
        if (term->coefficient < 0)
            continue;
        Value addend = expand_term(builder, term, divisor, type);
        sum = sum ? build_binary(builder, OP_ADD, sum, addend) : addend;
    }
    if (!sum)
        sum = integer_constant(builder->fn, type, 0);
    for_each_term (term, p)
        if (term->coefficient < 0)
            sum = build_binary(builder, OP_SUB, sum, expand_term(builder, term, divisor, type));
    return sum;
}

Value expand_polynomial(Builder *builder, const Polynomial *p, Type type)
{
    Function *fn = builder->fn;
    if (type != TYPE_POINTER)
        p = wrap_polynomial(fn, as_number(scratch_of(fn), p), lane_bits(type));
    require(p && (type == TYPE_POINTER) == (p->base != NO_VALUE));
    if (!p->count && !p->base)
        return integer_constant(fn, type, p->constant);
    if (!p->count)
        return p->constant ? build_gep(builder, p->base, NO_VALUE, 0, p->constant) : p->base;

    int64_t scale = common_coefficient(p);
    Value sum = expand_terms(builder, p, scale, p->base ? TYPE_I64 : type);
    if (p->base)
        return build_gep(builder, p->base, sum, scale, p->constant);
    sum = multiply_by(builder, sum, scale);
    return p->constant ? build_with_constant(builder, OP_ADD, sum, p->constant) : sum;
}

Value expand_count(Builder *builder, const ExitCount *count)
{
    Value value = expand_polynomial(builder, count->distance, count->distance_type);
    value = build_resize(builder, TYPE_I64, value, false);
    if (count->stride > 1)
        value = is_power_of_2(count->stride)
                    ? build_with_constant(builder, OP_LSHR, value, floor_log2(count->stride))
                    : build_with_constant(builder, OP_UDIV, value, count->stride);
    if (count->adds_one)
        value = build_with_constant(builder, OP_ADD, value, 1);
    if (!count->guard)
        return value;
    Value first = expand_polynomial(builder, count->first, count->guard_type);
    Value bound = expand_polynomial(builder, count->bound, count->guard_type);
    return build_select(builder, build_binary(builder, count->guard, first, bound), value,
                        integer_constant(builder->fn, TYPE_I64, 0));
}

const Polynomial *value_polynomial(Function *fn, Value value)
{
    if (type_of(fn, value) == TYPE_POINTER)
        return address_polynomial(scratch_of(fn), value);
    return atom_polynomial(scratch_of(fn), make_atom(ATOM_SIGNED, value));
}

const Polynomial *count_as_polynomial(Builder *builder, const ExitCount *count)
{
    const Polynomial *plain = count_polynomial(count);
    return plain ? plain : value_polynomial(builder->fn, expand_count(builder, count));
}

Value expand_iterations(Builder *builder, const ExitCount *count)
{
    const Polynomial *one = constant_polynomial(scratch_of(builder->fn), 1);
    return expand_recurrence(builder, (Recurrence){one, one}, count_as_polynomial(builder, count),
                             TYPE_I64);
}

Value expand_recurrence(Builder *builder, Recurrence recurrence, const Polynomial *count, Type type)
{
    Function *fn = builder->fn;
    Arena *arena = scratch_of(fn);
    const Polynomial *sum = add_polynomials(arena, recurrence.start,
                                            multiply_polynomials(arena, recurrence.step, count));
    sum = wrap_polynomial(fn, type == TYPE_POINTER ? sum : as_number(arena, sum), lane_bits(type));
    if (sum)
        return expand_polynomial(builder, sum, type);

    Type step_type = type == TYPE_POINTER ? TYPE_I64 : type;
    Value start = expand_polynomial(builder, recurrence.start, type);
    Value step = expand_polynomial(builder, recurrence.step, step_type);
    Value steps = expand_polynomial(builder, count, step_type);
    return build_increment(builder, start, build_binary(builder, OP_MUL, step, steps));
}

Value build_increment(Builder *builder, Value value, Value step)
{
    const Function *fn = builder->fn;
    if (type_of(fn, value) != TYPE_POINTER)
        return build_binary(builder, OP_ADD, value, step);
    if (is_constant(fn, step))
        return build_gep(builder, value, NO_VALUE, 0, signed_value(fn, step));
    return build_gep(builder, value, step, 1, 0);
}
