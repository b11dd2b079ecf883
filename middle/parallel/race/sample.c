/* Evaluating an access, and the branches that lead to it, for given values of the loops' counters.
 *
 * A value is a polynomial in the loop's invariants, or null if it is not known. Scalar evolution
 * gives the linear part. With the counters known, the rest often folds: `i / 2`, `i > 0`, or a
 * counter that might wrap. A row `m[i]` is a new atom, the same for each load from that address.
 *
 * A count that is not constant is taken to be large, so `i + 1 < n` holds. Widening or narrowing a
 * value that is not constant is taken to leave it as it is. */
#include "middle/parallel/race/race.h"
#include "middle/scalar/fold/evaluate.h"

enum { MOST_STEPS = 100000, MOST_DEPTH = 64 };
enum { UNKNOWN_SIGN = 2, NO_EDGE = UINT32_MAX };

static const Polynomial *value_at(Sampler *sampler, const Instance *instance, Value value);
static bool is_reached(Sampler *sampler, const Instance *instance, const Block *block);

/* The sign of `p`, given that the counts are large. */
static int sign_of(Arena *arena, const Instance *instance, const Polynomial *p)
{
    if (is_constant_polynomial(p))
        return (p->constant > 0) - (p->constant < 0);
    for (uint32_t level = 0; p && level < instance->depth; level++) {
        int64_t ratio = instance->large[level]
                            ? polynomial_ratio(without_constant(arena, p), instance->large[level])
                            : 0;
        if (ratio)
            return ratio > 0 ? 1 : -1;
    }
    return UNKNOWN_SIGN;
}

/* ---- Branches ---- */

/* The successor that `block` goes on to, or null. */
static const Block *successor_at(Sampler *sampler, const Instance *instance, const Block *block)
{
    Function *fn = sampler->memory->fn;
    Opcode opcode = opcode_of(fn, block->last);
    if (opcode != OP_BRANCH && opcode != OP_SWITCH)
        return opcode == OP_JUMP ? successor(block, 0) : NULL;
    Value condition = operand(fn, block->last, 0);
    const Polynomial *known = value_at(sampler, instance, condition);
    if (!is_constant_polynomial(known))
        return NULL;
    Value constant = integer_constant(fn, type_of(fn, condition), known->constant);
    return successor(block, taken_successor(fn, block->last, constant));
}

/* The block that has the loop's only exit, if each iteration comes to it; or null. */
static const Block *test_of(Sampler *sampler, const Loop *loop)
{
    const LoopExitList *exits = &count_loop(sampler->evolutions, loop)->exits;
    const Block *test = exits->count == 1 ? exits->items->from : NULL;
    return test && runs_every_iteration(sampler->memory->loops, loop, test) ? test : NULL;
}

static bool takes_edge(Sampler *sampler, const Instance *instance, const Block *from,
                       const Block *to)
{
    const Loop *loop = loop_of(sampler->memory->loops, to);
    const Loop *inner = loop_of(sampler->memory->loops, from);
    if (inner != loop)
        return inner->parent == loop && inner->preheader && test_of(sampler, inner) &&
               is_reached(sampler, instance, inner->preheader);
    /* Whether the loop's own test lets the iteration pass is asked apart. */
    return (from == test_of(sampler, loop) || successor_at(sampler, instance, from) == to) &&
           is_reached(sampler, instance, from);
}

/* By which of its predecessors the iteration surely enters `block`, which is no header. */
static uint32_t find_taken_edge(Sampler *sampler, const Instance *instance, const Block *block)
{
    if (--sampler->budget < 0 || sampler->depth == MOST_DEPTH)
        return NO_EDGE;
    sampler->depth++;
    uint32_t edge = 0, count = block->predecessors.count;
    while (edge < count && !takes_edge(sampler, instance, predecessor(block, edge), block))
        edge++;
    sampler->depth--;
    return edge < count ? edge : NO_EDGE;
}

/* Whether an iteration of the block's own loop surely comes to it. */
static bool is_reached(Sampler *sampler, const Instance *instance, const Block *block)
{
    const Loops *loops = sampler->memory->loops;
    return runs_every_iteration(loops, loop_of(loops, block), block) ||
           find_taken_edge(sampler, instance, block) != NO_EDGE;
}

/* ---- Values ---- */

/* The result for constant operands, or null. */
static const Polynomial *fold(Sampler *sampler, Value value, const Polynomial *left,
                              const Polynomial *right)
{
    Function *fn = sampler->memory->fn;
    if (!is_constant_polynomial(left) || !is_constant_polynomial(right))
        return NULL;
    Type type = type_of(fn, operand(fn, value, 0));
    Value operands[] = {integer_constant(fn, type, left->constant),
                        integer_constant(fn, type, right->constant)};
    Value result = evaluate(fn, opcode_of(fn, value), type_of(fn, value), operands);
    return result ? constant_polynomial(scratch_of(fn), signed_value(fn, result)) : NULL;
}

static const Polynomial *compare(Sampler *sampler, const Instance *instance, Value comparison,
                                 const Polynomial *left, const Polynomial *right)
{
    Arena *arena = sampler->evolutions->arena;
    Opcode opcode = opcode_of(sampler->memory->fn, comparison);
    int sign = sign_of(arena, instance, subtract_polynomials(arena, left, right));
    bool wraps = opcode >= OP_ULT &&
                 (sign_of(arena, instance, left) < 0 || sign_of(arena, instance, right) < 0);
    if (sign == UNKNOWN_SIGN || wraps)
        return NULL;
    return fold(sampler, comparison, constant_polynomial(arena, 1 + sign),
                constant_polynomial(arena, 1));
}

static const Polynomial *compute(Sampler *sampler, const Instance *instance, Value value)
{
    Function *fn = sampler->memory->fn;
    Opcode opcode = opcode_of(fn, value);
    uint32_t count = operand_count(fn, value);
    if (count < 1 || count > 2 || opcode == OP_GEP)
        return NULL;
    const Polynomial *left = value_at(sampler, instance, operand(fn, value, 0));
    const Polynomial *right =
        left && count == 2 ? value_at(sampler, instance, operand(fn, value, 1)) : left;
    if (!right || (is_constant_polynomial(left) && is_constant_polynomial(right)))
        return fold(sampler, value, left, right);
    if (is_comparison(opcode))
        return compare(sampler, instance, value, left, right);
    bool is_small_remainder = (opcode == OP_SREM || opcode == OP_UREM) &&
                              is_constant_polynomial(left) && left->constant >= 0 &&
                              sign_of(scratch_of(fn), instance, right) == 1;
    return opcode == OP_SEXT || opcode == OP_ZEXT || opcode == OP_TRUNC || is_small_remainder
               ? left
               : NULL;
}

static const Polynomial *load_at(Sampler *sampler, const Instance *instance, Value load)
{
    Function *fn = sampler->memory->fn;
    Cell cell = {value_at(sampler, instance, operand(fn, load, 0)), type_of(fn, load)};
    sampler->budget -= sampler->memory->writes.count;
    if (!cell.address || !is_steady_load(sampler->memory, load))
        return NULL;
    uint32_t index = 0;
    while (index < sampler->cells.count &&
           !(sampler->cells.items[index].type == cell.type &&
             polynomials_equal(sampler->cells.items[index].address, cell.address)))
        index++;
    if (index == sampler->cells.count)
        vector_push(scratch_of(fn), &sampler->cells, cell);
    return atom_polynomial(scratch_of(fn), make_atom(ATOM_SIGNED, sampler->first_cell + index));
}

static const Polynomial *invariant_at(Sampler *sampler, const Instance *instance, Value value)
{
    Function *fn = sampler->memory->fn;
    /* The count is written as `first < limit ? limit - first : 0`, and the loop does run. */
    if (value == operand(fn, sampler->memory->checked->enter, 0) &&
        opcode_of(fn, value) == OP_PHI && operand_count(fn, value) == 2 &&
        is_zero(fn, operand(fn, value, 1)))
        return value_at(sampler, instance, operand(fn, value, 0));
    if (type_of(fn, value) == TYPE_I1 && is_comparison(opcode_of(fn, value)))
        return compute(sampler, instance, value);
    return atom_polynomial(scratch_of(fn), make_atom(ATOM_SIGNED, value));
}

/* Takes a header's phi through the iterations so far, if they are few. */
static const Polynomial *replay_phi(Sampler *sampler, Instance instance, Value phi)
{
    Function *fn = sampler->memory->fn;
    const Loop *loop = loop_of(sampler->memory->loops, block_of(fn, phi));
    uint32_t level = loop->depth - sampler->memory->loop->depth;
    int64_t iteration = instance.counters[level];
    if (!loop->preheader || !loop->latch || iteration >= SAMPLED_ITERATIONS)
        return NULL;
    instance.depth = level + 1;
    const Polynomial *p = value_at(sampler, &instance, phi_operand_from(fn, phi, loop->preheader));
    instance.carried = phi;
    for (int64_t earlier = 0; p && earlier < iteration; earlier++) {
        instance.counters[level] = earlier;
        instance.carried_value = p;
        p = value_at(sampler, &instance, phi_operand_from(fn, phi, loop->latch));
    }
    return p;
}

/* A value that scalar evolution does not take apart. */
static const Polynomial *opaque_at(Sampler *sampler, const Instance *instance, Value value)
{
    const LoopMemory *memory = sampler->memory;
    Function *fn = memory->fn;
    if (is_integer_constant(fn, value))
        return constant_polynomial(scratch_of(fn), signed_value(fn, value));
    if (!loop_defines(fn, memory->loops, memory->loop, value))
        return invariant_at(sampler, instance, value);
    const Block *block = block_of(fn, value);
    if (!loop_encloses(loop_of(memory->loops, block), instance->loops[instance->depth - 1]))
        return NULL;
    Opcode opcode = opcode_of(fn, value);
    if (opcode == OP_LOAD)
        return load_at(sampler, instance, value);
    if (opcode_has(opcode, OPCODE_PURE))
        return compute(sampler, instance, value);
    if (opcode != OP_PHI)
        return NULL;
    if (is_loop_header(memory->loops, block))
        return value == instance->carried ? instance->carried_value
                                          : replay_phi(sampler, *instance, value);
    uint32_t edge = find_taken_edge(sampler, instance, block);
    return edge == NO_EDGE ? NULL : value_at(sampler, instance, operand(fn, value, edge));
}

static const Polynomial *atom_at(Sampler *sampler, const Instance *instance, Atom atom)
{
    Function *fn = sampler->memory->fn;
    if (atom_kind(atom) == ATOM_COUNTER) {
        for (uint32_t level = 0; level < instance->depth; level++)
            if (counter_of(instance->loops[level]) == atom)
                return constant_polynomial(scratch_of(fn), instance->counters[level]);
        return NULL;
    }
    const Polynomial *p = value_at(sampler, instance, atom_number(atom));
    if (atom_kind(atom) == ATOM_SIGNED || !is_constant_polynomial(p))
        return p;
    uint64_t mask = low_bits_mask(lane_bits(type_of(fn, atom_number(atom))));
    return constant_polynomial(scratch_of(fn), p->constant & mask);
}

static const Polynomial *evolution_at_instance(Sampler *sampler, const Instance *instance,
                                               Value value)
{
    Arena *arena = sampler->evolutions->arena;
    const Polynomial *p = as_number(arena, evolution_of(sampler->evolutions, value, VIEW_WRAPPED));
    if (!p || mentions_atom(p, make_atom(ATOM_SIGNED, value)) ||
        mentions_atom(p, make_atom(ATOM_UNSIGNED, value)))
        return opaque_at(sampler, instance, value);
    const Polynomial *sum = constant_polynomial(arena, p->constant);
    for_each_term (term, p) {
        const Polynomial *product = atom_at(sampler, instance, term->factors[0]);
        for (unsigned i = 1; i < degree_of(term); i++)
            product =
                multiply_polynomials(arena, product, atom_at(sampler, instance, term->factors[i]));
        sum = add_multiple(arena, sum, product, term->coefficient);
    }
    unsigned bits = lane_bits(type_of(sampler->memory->fn, value));
    return is_constant_polynomial(sum)
               ? constant_polynomial(arena, sign_extend(sum->constant, bits))
               : sum;
}

/* A constant is read as signed. */
static const Polynomial *value_at(Sampler *sampler, const Instance *instance, Value value)
{
    Type type = type_of(sampler->memory->fn, value);
    if (--sampler->budget < 0 || sampler->depth == MOST_DEPTH ||
        (type != TYPE_I1 && !has_evolution(type)))
        return NULL;
    sampler->depth++;
    const Polynomial *p = evolution_at_instance(sampler, instance, value);
    sampler->depth--;
    return p;
}

/* ---- Iterations ---- */

static bool depends_on_memory(const Sampler *sampler, const Polynomial *p)
{
    for_each_term (term, p)
        for_each_factor (atom, term)
            if (atom_number(*atom) >= sampler->first_cell)
                return true;
    return false;
}

/* Whether the instance's innermost loop goes on at `test`. If only an invariant bound could stop
 * it, that bound becomes `large`. */
static bool passes_test(Sampler *sampler, Instance *instance, const Block *test)
{
    Function *fn = sampler->memory->fn;
    Arena *arena = scratch_of(fn);
    uint32_t level = instance->depth - 1;
    const Block *next = successor_at(sampler, instance, test);
    if (next)
        return loop_contains(sampler->memory->loops, instance->loops[level], next);
    if (opcode_of(fn, test->last) != OP_BRANCH)
        return false;
    Value comparison = operand(fn, test->last, 0);
    if (!is_comparison(opcode_of(fn, comparison)))
        return false;
    const Polynomial *gap =
        subtract_polynomials(arena, value_at(sampler, instance, operand(fn, comparison, 1)),
                             value_at(sampler, instance, operand(fn, comparison, 0)));
    if (!gap || depends_on_memory(sampler, gap))
        return false;
    if (opcode_of(fn, comparison) == OP_NE)
        return true;
    for (int sign = 1; sign >= -1; sign -= 2) {
        instance->large[level] = scale_polynomial(arena, without_constant(arena, gap), sign);
        next = successor_at(sampler, instance, test);
        if (loop_contains(sampler->memory->loops, instance->loops[level], next))
            return true;
    }
    return false;
}

/* Whether the instance's innermost loop gets as far as `block` in the iteration that it names. */
static bool runs_until(Sampler *sampler, Instance *instance, const Block *block)
{
    uint32_t level = instance->depth - 1;
    const Block *test = test_of(sampler, instance->loops[level]);
    if (!test)
        return false;
    int64_t *counter = &instance->counters[level], iteration = *counter;
    int64_t last = iteration - dominates(sampler->memory->loops->dominators, block, test);
    /* The checked loop counts upwards, so its last test speaks for all. */
    bool goes_on = true;
    for (*counter = level ? 0 : iteration; goes_on && *counter <= last; ++*counter)
        goes_on = passes_test(sampler, instance, test);
    *counter = iteration;
    return goes_on && is_reached(sampler, instance, block);
}

static Sample take_sample(Sampler *sampler, const LoopAccess *access, Instance instance)
{
    Function *fn = sampler->memory->fn;
    uint32_t depth = instance.depth;
    bool is_executed = true;
    for (instance.depth = 1; is_executed && instance.depth < depth; instance.depth++)
        is_executed = runs_until(sampler, &instance, instance.loops[instance.depth]->preheader);
    instance.depth = depth;
    is_executed = is_executed && runs_until(sampler, &instance, block_of(fn, access->instruction));
    const Polynomial *address = value_at(sampler, &instance, operand(fn, access->instruction, 0));
    return (Sample){instance, address, is_executed && address};
}

Sample sample_at(Sampler *sampler, const LoopAccess *access, const Track *track, int64_t iteration)
{
    Instance instance = track->samples[0].instance;
    instance.counters[0] = iteration;
    return take_sample(sampler, access, instance);
}

/* Steps the inner counters like an odometer. False once they are all back at zero. */
static bool step_inner_counters(Instance *instance)
{
    for (uint32_t level = 1; level < instance->depth; level++) {
        if (++instance->counters[level] < SAMPLED_INNER_ITERATIONS)
            return true;
        instance->counters[level] = 0;
    }
    return false;
}

/* Gives up early on an address that is not known, as most are not worth the steps. */
static bool take_track(Sampler *sampler, const LoopAccess *access, Instance instance, Track *track)
{
    enum { MOST_UNKNOWN_AT_FIRST = 3 };
    bool is_known = false;
    for (int64_t iteration = 0; iteration < SAMPLED_ITERATIONS; iteration++) {
        instance.counters[0] = iteration;
        track->samples[iteration] = take_sample(sampler, access, instance);
        is_known |= track->samples[iteration].address != NULL;
        if (!is_known && iteration == MOST_UNKNOWN_AT_FIRST)
            return false;
    }
    return true;
}

static Tracks take_tracks(Sampler *sampler, const LoopAccess *access)
{
    Instance instance = {.depth = access->loop->depth - sampler->memory->loop->depth + 1};
    const Loop *loop = access->loop;
    for (uint32_t level = instance.depth; level--; loop = loop->parent)
        instance.loops[level] = loop;
    Tracks tracks = {0};
    for (Track track; take_track(sampler, access, instance, &track);) {
        vector_push(sampler->evolutions->arena, &tracks, track);
        if (!step_inner_counters(&instance))
            break;
    }
    return tracks;
}

const Tracks *tracks_of(Sampler *sampler, const LoopAccess *access)
{
    Arena *arena = sampler->evolutions->arena;
    MapValue *place = map_place(arena, &sampler->tracks, access->instruction);
    if (!place->pointer) {
        Tracks tracks = take_tracks(sampler, access);
        place->pointer = arena_copy(arena, &tracks, sizeof tracks);
    }
    return place->pointer;
}

Sampler begin_sampling(LoopMemory *memory, Evolutions *evolutions)
{
    return (Sampler){memory, evolutions, .first_cell = memory->fn->value_count,
                     .budget = MOST_STEPS};
}
