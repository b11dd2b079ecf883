/* Polynomials over SSA values and loop counters: the language of scalar evolution.
 *
 * The address of a[i * n + j], for doubles in a nest of two loops, is a + 8·n·#outer + 8·#inner.
 * Polynomials are immutable. An operation gives null if an operand is null, if a coefficient
 * overflows or if the result is too long, so that a chain of them needs one check at its end. */
#pragma once

#include "middle/analysis/loops.h"

typedef enum AtomKind {
    ATOM_SIGNED,   /* a value, read as a signed number */
    ATOM_UNSIGNED, /* a value, read as an unsigned number */
    ATOM_COUNTER,  /* how often a loop has taken its back edge since it was entered */
} AtomKind;

/* A kind, and the number of a value or a loop. Never zero. */
typedef uint32_t Atom;

enum { ATOM_KIND_BITS = 2, MAX_DEGREE = 3, MAX_TERMS = 10 };

static inline Atom make_atom(AtomKind kind, uint32_t number)
{
    return number << ATOM_KIND_BITS | kind;
}

static inline AtomKind atom_kind(Atom atom)
{
    return atom & low_bits_mask(ATOM_KIND_BITS);
}

static inline uint32_t atom_number(Atom atom)
{
    return atom >> ATOM_KIND_BITS;
}

static inline Atom counter_of(const Loop *loop)
{
    return make_atom(ATOM_COUNTER, loop->index);
}

typedef struct Term {
    int64_t coefficient;
    Atom factors[MAX_DEGREE]; /* falling, and padded with zeros */
} Term;

typedef struct Polynomial {
    Value base; /* for an address: the pointer that the rest is added to */
    uint32_t count;
    int64_t constant;
    Term terms[]; /* ordered by their factors */
} Polynomial;

#define for_each_term(term, polynomial)                                                            \
    for (const Term *term = (polynomial)->terms; term < (polynomial)->terms + (polynomial)->count; \
         term++)

#define for_each_factor(atom, term) \
    for (const Atom *atom = (term)->factors; atom < (term)->factors + MAX_DEGREE && *atom; atom++)

static inline unsigned degree_of(const Term *term)
{
    unsigned degree = 0;
    for_each_factor (atom, term)
        degree++;
    return degree;
}

const Polynomial *constant_polynomial(Arena *arena, int64_t constant);
const Polynomial *atom_polynomial(Arena *arena, Atom atom);
const Polynomial *address_polynomial(Arena *arena, Value base);

static inline bool is_constant_polynomial(const Polynomial *p)
{
    return p && !p->base && !p->count;
}

static inline bool is_zero_polynomial(const Polynomial *p)
{
    return is_constant_polynomial(p) && !p->constant;
}

/* a + factor·b. A base survives if the result is an address; equal bases cancel in a difference;
 * any other base becomes a number. */
const Polynomial *add_multiple(Arena *arena, const Polynomial *a, const Polynomial *b,
                               int64_t factor);

static inline const Polynomial *add_polynomials(Arena *arena, const Polynomial *a,
                                                const Polynomial *b)
{
    return add_multiple(arena, a, b, 1);
}

static inline const Polynomial *subtract_polynomials(Arena *arena, const Polynomial *a,
                                                     const Polynomial *b)
{
    return add_multiple(arena, a, b, -1);
}

const Polynomial *add_constant(Arena *arena, const Polynomial *p, int64_t constant);
const Polynomial *scale_polynomial(Arena *arena, const Polynomial *p, int64_t factor);
const Polynomial *multiply_polynomials(Arena *arena, const Polynomial *a, const Polynomial *b);

/* limit - p, which is not negative if p <= limit. */
static inline const Polynomial *room_below(Arena *arena, const Polynomial *p, int64_t limit)
{
    return add_constant(arena, scale_polynomial(arena, p, -1), limit);
}

/* Null unless `divisor` divides the constant and each coefficient. */
const Polynomial *divide_polynomial(Arena *arena, const Polynomial *p, int64_t divisor);

const Polynomial *without_constant(Arena *arena, const Polynomial *p);
const Polynomial *without_base(Arena *arena, const Polynomial *p);

/* An address as the number that it is. */
const Polynomial *as_number(Arena *arena, const Polynomial *p);

/* p is without_atom(p) + atom·coefficient_of(p). The coefficient is null if the atom is squared. */
const Polynomial *without_atom(Arena *arena, const Polynomial *p, Atom atom);
const Polynomial *coefficient_of(Arena *arena, const Polynomial *p, Atom atom);

/* The same two parts for a loop's counter: `p` in the first iteration, and what each one adds. */
static inline const Polynomial *without_counter(Arena *arena, const Polynomial *p, const Loop *loop)
{
    return without_atom(arena, p, counter_of(loop));
}

static inline const Polynomial *counter_stride(Arena *arena, const Polynomial *p, const Loop *loop)
{
    return coefficient_of(arena, p, counter_of(loop));
}

const Polynomial *substitute_atom(Arena *arena, const Polynomial *p, Atom atom,
                                  const Polynomial *replacement);

/* Replaces each atom, and the base as if it were one, by what `rename` gives for it. */
const Polynomial *rename_atoms(Arena *arena, const Polynomial *p,
                               Atom (*rename)(void *context, Atom atom), void *context);

/* The one form of all polynomials that are equal modulo 2 to the `bits`. */
const Polynomial *wrap_polynomial(const Function *fn, const Polynomial *p, unsigned bits);

bool mentions_atom(const Polynomial *p, Atom atom);
bool differ_by_constant(const Polynomial *a, const Polynomial *b);

static inline bool polynomials_equal(const Polynomial *a, const Polynomial *b)
{
    return differ_by_constant(a, b) && a->constant == b->constant;
}

/* The whole number r with a = r·b, or zero if there is none. */
int64_t polynomial_ratio(const Polynomial *a, const Polynomial *b);

/* The greatest common divisor of the coefficients, the constant aside; zero if there are none. */
uint64_t common_coefficient(const Polynomial *p);

static inline uint64_t magnitude_of(int64_t number)
{
    return number < 0 ? -(uint64_t)number : (uint64_t)number;
}

static inline uint64_t greatest_common_divisor(uint64_t a, uint64_t b)
{
    while (b) {
        a %= b;
        SWAP(a, b);
    }
    return a;
}
