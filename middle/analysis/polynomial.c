/* Arithmetic on polynomials. Each result is gathered term by term in a Sum, which keeps the terms
 * in order and remembers any failure. */
#include "middle/analysis/polynomial.h"

typedef struct Sum {
    Value base;
    uint32_t count;
    int64_t constant;
    Term terms[2 * MAX_TERMS]; /* with room for terms that will cancel */
    bool has_failed;
} Sum;

static void begin_sum(Sum *sum, Value base)
{
    sum->base = base;
    sum->count = 0;
    sum->constant = 0;
    sum->has_failed = false;
}

static const Polynomial *finish_sum(Arena *arena, const Sum *sum)
{
    if (sum->has_failed || sum->count > MAX_TERMS)
        return NULL;
    Polynomial *p = arena_reserve(arena, sizeof *p + sum->count * sizeof(Term));
    *p = (Polynomial){sum->base, sum->count, sum->constant};
    memcpy(p->terms, sum->terms, sum->count * sizeof(Term));
    return p;
}

/* The least int64_t counts as an overflow, so that each number can be negated. */
static int64_t checked(Sum *sum, Int128 number)
{
    sum->has_failed |= number > INT64_MAX || number < -INT64_MAX;
    return number;
}

static int compare_factors(const Term *a, const Term *b)
{
    for (int index = 0; index < MAX_DEGREE; index++)
        if (a->factors[index] != b->factors[index])
            return a->factors[index] < b->factors[index] ? -1 : 1;
    return 0;
}

/* Adds factor·term. A term without factors is a constant. */
static void add_term(Sum *sum, Term term, int64_t factor)
{
    term.coefficient = checked(sum, (Int128)term.coefficient * factor);
    if (!term.factors[0]) {
        sum->constant = checked(sum, (Int128)sum->constant + term.coefficient);
        return;
    }
    Term *place = sum->terms, *end = sum->terms + sum->count;
    while (place < end && compare_factors(place, &term) < 0)
        place++;
    if (place < end && compare_factors(place, &term) == 0) {
        place->coefficient = checked(sum, (Int128)place->coefficient + term.coefficient);
        if (!place->coefficient) {
            memmove(place, place + 1, (end - place - 1) * sizeof term);
            sum->count--;
        }
    } else if (sum->count == COUNT_OF(sum->terms)) {
        sum->has_failed = true;
    } else if (term.coefficient) {
        memmove(place + 1, place, (end - place) * sizeof term);
        *place = term;
        sum->count++;
    }
}

static Term constant_term(int64_t constant)
{
    return (Term){.coefficient = constant};
}

/* Adds factor·p, without its base. */
static void add_terms(Sum *sum, const Polynomial *p, int64_t factor)
{
    add_term(sum, constant_term(p->constant), factor);
    for_each_term (term, p)
        add_term(sum, *term, factor);
}

static void add_base_as_number(Sum *sum, Value base, int64_t factor)
{
    if (base)
        add_term(sum, (Term){1, {make_atom(ATOM_UNSIGNED, base)}}, factor);
}

static void multiply_by_atom(Sum *sum, Term *term, Atom atom)
{
    for (int index = 0; index < MAX_DEGREE; index++)
        if (atom > term->factors[index])
            SWAP(atom, term->factors[index]);
    sum->has_failed |= atom != 0;
}

static unsigned power_of(const Term *term, Atom atom)
{
    unsigned power = 0;
    for_each_factor (factor, term)
        power += *factor == atom;
    return power;
}

const Polynomial *constant_polynomial(Arena *arena, int64_t constant)
{
    Sum sum;
    begin_sum(&sum, NO_VALUE);
    add_term(&sum, constant_term(constant), 1);
    return finish_sum(arena, &sum);
}

const Polynomial *atom_polynomial(Arena *arena, Atom atom)
{
    Sum sum;
    begin_sum(&sum, NO_VALUE);
    add_term(&sum, (Term){1, {atom}}, 1);
    return finish_sum(arena, &sum);
}

const Polynomial *address_polynomial(Arena *arena, Value base)
{
    Sum sum;
    begin_sum(&sum, base);
    return finish_sum(arena, &sum);
}

const Polynomial *add_multiple(Arena *arena, const Polynomial *a, const Polynomial *b,
                               int64_t factor)
{
    if (!a || !b)
        return NULL;
    Sum sum;
    begin_sum(&sum, NO_VALUE);
    if (!b->base) {
        sum.base = a->base;
    } else if (!a->base && factor == 1) {
        sum.base = b->base;
    } else {
        add_base_as_number(&sum, a->base, 1);
        add_base_as_number(&sum, b->base, factor);
    }
    add_terms(&sum, a, 1);
    add_terms(&sum, b, factor);
    return finish_sum(arena, &sum);
}

const Polynomial *add_constant(Arena *arena, const Polynomial *p, int64_t constant)
{
    return constant ? add_polynomials(arena, p, &(Polynomial){.constant = constant}) : p;
}

const Polynomial *scale_polynomial(Arena *arena, const Polynomial *p, int64_t factor)
{
    return factor == 1 ? p : add_multiple(arena, &(Polynomial){0}, p, factor);
}

const Polynomial *multiply_polynomials(Arena *arena, const Polynomial *a, const Polynomial *b)
{
    if (!a || !b || a->base || b->base)
        return NULL;
    Sum sum;
    begin_sum(&sum, NO_VALUE);
    add_terms(&sum, b, a->constant);
    for_each_term (left, a) {
        add_term(&sum, *left, b->constant);
        for_each_term (right, b) {
            Term product = *left;
            for_each_factor (atom, right)
                multiply_by_atom(&sum, &product, *atom);
            add_term(&sum, product, right->coefficient);
        }
    }
    return finish_sum(arena, &sum);
}

static Polynomial *copy_polynomial(Arena *arena, const Polynomial *p)
{
    return arena_copy(arena, p, sizeof *p + p->count * sizeof(Term));
}

const Polynomial *divide_polynomial(Arena *arena, const Polynomial *p, int64_t divisor)
{
    if (!p || divisor == 1)
        return p;
    if (p->base || p->constant % divisor || (int64_t)common_coefficient(p) % divisor)
        return NULL;
    Polynomial *quotient = copy_polynomial(arena, p);
    quotient->constant /= divisor;
    for (uint32_t index = 0; index < p->count; index++)
        quotient->terms[index].coefficient /= divisor;
    return quotient;
}

const Polynomial *without_constant(Arena *arena, const Polynomial *p)
{
    return p ? add_constant(arena, p, -p->constant) : NULL;
}

const Polynomial *without_base(Arena *arena, const Polynomial *p)
{
    if (!p || !p->base)
        return p;
    Polynomial *offset = copy_polynomial(arena, p);
    offset->base = NO_VALUE;
    return offset;
}

const Polynomial *as_number(Arena *arena, const Polynomial *p)
{
    if (!p || !p->base)
        return p;
    return add_polynomials(arena, without_base(arena, p),
                           atom_polynomial(arena, make_atom(ATOM_UNSIGNED, p->base)));
}

const Polynomial *without_atom(Arena *arena, const Polynomial *p, Atom atom)
{
    if (!p || !mentions_atom(p, atom))
        return p;
    Sum sum;
    begin_sum(&sum, p->base);
    sum.constant = p->constant;
    for_each_term (term, p)
        if (!power_of(term, atom))
            add_term(&sum, *term, 1);
    return finish_sum(arena, &sum);
}

const Polynomial *coefficient_of(Arena *arena, const Polynomial *p, Atom atom)
{
    if (!p)
        return NULL;
    Sum sum;
    begin_sum(&sum, NO_VALUE);
    for_each_term (term, p) {
        unsigned power = power_of(term, atom);
        if (!power)
            continue;
        Term rest = constant_term(term->coefficient);
        for_each_factor (factor, term)
            if (*factor != atom)
                multiply_by_atom(&sum, &rest, *factor);
        add_term(&sum, rest, 1);
        sum.has_failed |= power > 1;
    }
    return finish_sum(arena, &sum);
}

const Polynomial *substitute_atom(Arena *arena, const Polynomial *p, Atom atom,
                                  const Polynomial *replacement)
{
    if (!p || !mentions_atom(p, atom))
        return p;
    return add_polynomials(
        arena, without_atom(arena, p, atom),
        multiply_polynomials(arena, coefficient_of(arena, p, atom), replacement));
}

const Polynomial *rename_atoms(Arena *arena, const Polynomial *p,
                               Atom (*rename)(void *context, Atom atom), void *context)
{
    Sum sum;
    begin_sum(&sum,
              p->base ? atom_number(rename(context, make_atom(ATOM_UNSIGNED, p->base))) : NO_VALUE);
    sum.constant = p->constant;
    for_each_term (term, p) {
        Term renamed = constant_term(term->coefficient);
        for_each_factor (atom, term)
            multiply_by_atom(&sum, &renamed, rename(context, *atom));
        add_term(&sum, renamed, 1);
    }
    return finish_sum(arena, &sum);
}

/* How an atom is extended does not matter if it has all the bits that count. */
static Atom wrap_atom(const Function *fn, Atom atom, unsigned bits)
{
    if (atom_kind(atom) == ATOM_UNSIGNED && lane_bits(type_of(fn, atom_number(atom))) >= bits)
        return make_atom(ATOM_SIGNED, atom_number(atom));
    return atom;
}

static bool is_wrapped(const Function *fn, const Polynomial *p, unsigned bits)
{
    for_each_term (term, p) {
        if (!fits_signed(term->coefficient, bits))
            return false;
        for_each_factor (atom, term)
            if (wrap_atom(fn, *atom, bits) != *atom)
                return false;
    }
    return fits_signed(p->constant, bits);
}

const Polynomial *wrap_polynomial(const Function *fn, const Polynomial *p, unsigned bits)
{
    if (!p || is_wrapped(fn, p, bits))
        return p;
    Sum sum;
    begin_sum(&sum, p->base);
    sum.constant = sign_extend(p->constant, bits);
    for_each_term (term, p) {
        Term wrapped = constant_term(sign_extend(term->coefficient, bits));
        for_each_factor (atom, term)
            multiply_by_atom(&sum, &wrapped, wrap_atom(fn, *atom, bits));
        add_term(&sum, wrapped, 1);
    }
    return finish_sum(scratch_of(fn), &sum);
}

bool mentions_atom(const Polynomial *p, Atom atom)
{
    for_each_term (term, p)
        if (power_of(term, atom))
            return true;
    return false;
}

/* Whether the terms of `a` are those of `b` times `ratio`. */
static bool terms_match(const Polynomial *a, const Polynomial *b, int64_t ratio)
{
    if (a->base != b->base || a->count != b->count)
        return false;
    for (uint32_t index = 0; index < a->count; index++)
        if (a->terms[index].coefficient != (Int128)b->terms[index].coefficient * ratio ||
            compare_factors(&a->terms[index], &b->terms[index]))
            return false;
    return true;
}

bool differ_by_constant(const Polynomial *a, const Polynomial *b)
{
    return a && b && terms_match(a, b, 1);
}

int64_t polynomial_ratio(const Polynomial *a, const Polynomial *b)
{
    if (a->count != b->count || is_zero_polynomial(b))
        return 0;
    int64_t ratio =
        b->count ? a->terms[0].coefficient / b->terms[0].coefficient : a->constant / b->constant;
    return terms_match(a, b, ratio) && a->constant == (Int128)b->constant * ratio ? ratio : 0;
}

uint64_t common_coefficient(const Polynomial *p)
{
    uint64_t divisor = 0;
    for_each_term (term, p)
        divisor = greatest_common_divisor(divisor, magnitude_of(term->coefficient));
    return divisor;
}
