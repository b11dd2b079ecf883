/* Unroll-and-jam: runs four iterations of an outer loop together, in one set of inner loops.
 *
 *     for (i) for (k) y[i] += a[i][k] * x[k];    =>    for (i += 4) for (k) { t = x[k]; 4 sums }
 *
 * What does not depend on the outer counter is then loaded once for all four, and their sums do not
 * wait for each other. Each block gets three more copies of the rest of its instructions, so all
 * four must branch alike. A copy of the nest does the iterations that remain. */
#include "middle/loop/expander.h"
#include "middle/loop/nest/counted_nest.h"
#include "middle/loop/remainder.h"
#include "middle/pass.h"

enum { COPIES = 4, MAX_BODY_SIZE = 16, MIN_INNER_ITERATIONS = 8 };

/* A load and a store of one place in each iteration of the innermost loop. */
typedef struct Update {
    Value load, store;
} Update;

typedef struct Jam {
    CountedNest *nest;
    Function *fn;
    Map is_copied; /* by value */
    Cloner cloners[COPIES - 1];
    Vector(Update) updates;
} Jam;

static const Loop *innermost_of(const CountedNest *nest)
{
    return nest->inner->first_child ? nest->inner->first_child : nest->inner;
}

/* Whether the innermost loop stores to the same places in each iteration of `loop`. */
static bool repeats_stores(const CountedNest *nest, const Loop *loop)
{
    for_each (access, &nest->nest.accesses)
        if (access->loop == innermost_of(nest) && access->is_write &&
            stride_in(nest, access, loop) == STRIDE_NONE &&
            stride_in(nest, access, access->loop) != STRIDE_NONE)
            return true;
    return false;
}

/* The copies must share an access. If none has a long stride in the outer loop, that loop is better
 * vectorized. Of two loops that qualify, one that shares the stores gains more. */
static bool is_worth_jamming(CountedNest *nest)
{
    const Loop *innermost = innermost_of(nest);
    if (innermost->next_sibling || innermost->blocks.count > 1 ||
        opcode_of(nest->fn, innermost->header->last) != OP_BRANCH ||
        nest->count->maximum < COPIES || loop_size(nest->fn, innermost) > MAX_BODY_SIZE ||
        count_loop(&nest->evolutions, innermost)->maximum < MIN_INNER_ITERATIONS ||
        (innermost != nest->inner && repeats_stores(nest, nest->inner)))
        return false;
    bool shares = false, has_long_stride = false;
    for_each (access, &nest->nest.accesses) {
        if (access->loop != innermost || stride_in(nest, access, innermost) == STRIDE_NONE)
            continue;
        Stride stride = stride_in(nest, access, nest->outer);
        if (access->is_write && stride != STRIDE_NONE)
            return false;
        shares |= stride == STRIDE_NONE;
        has_long_stride |= stride == STRIDE_LONG;
    }
    return shares && has_long_stride;
}

/* Copies keep their order only within one block and one iteration of the inner loops. Accesses to
 * different arrays are kept apart by a test, which also frees the inner loops. */
static bool survives_jamming(CountedNest *nest, const LoopAccess *first, const LoopAccess *second,
                             const Dependence *dependence)
{
    if (dependence->is_known[0] && !dependence->distance[0])
        return true;
    if (block_of(nest->fn, first->instruction) != block_of(nest->fn, second->instruction))
        return false;
    for (uint32_t level = 1; level <= first->loop->depth - nest->outer->depth; level++)
        if (!dependence->is_known[level] || dependence->distance[level])
            return false;
    return first->loop != nest->outer || start_together(&nest->nest, first, second);
}

/* The dependence that remains once the hazards are ruled out. */
static Dependence remaining_dependence(CountedNest *nest, const LoopAccess *first,
                                       const LoopAccess *second)
{
    if (second < first)
        SWAP(first, second);
    Assumptions assumptions = {0};
    Dependence dependence = find_conflict(&nest->nest, first, second, &assumptions);
    dependence.is_possible &=
        (first->is_write || second->is_write) && survives_jamming(nest, first, second, &dependence);
    return dependence;
}

static bool is_inner_independent(CountedNest *nest)
{
    for_each_pair_with_store (first, second, &nest->nest) {
        if (first->loop == nest->outer || second->loop == nest->outer)
            continue;
        Dependence dependence = remaining_dependence(nest, first, second);
        if (dependence.is_possible && (!dependence.is_known[1] || dependence.distance[1]))
            return false;
    }
    return true;
}

/* What is copied. */

static bool is_copied(const Jam *jam, Value value)
{
    return map_get(&jam->is_copied, value).number;
}

static bool mark_copied(Jam *jam, Value value)
{
    return !map_place(jam->nest->arena, &jam->is_copied, value)->number++;
}

static bool has_copied_operand(const Jam *jam, Value value)
{
    for_each_operand (input, jam->fn, value)
        if (is_copied(jam, input))
            return true;
    return false;
}

/* False if the copies could branch differently. */
static bool find_copied_values(Jam *jam)
{
    CountedNest *nest = jam->nest;
    const Function *fn = jam->fn;
    for_each_phi (phi, fn, nest->outer->header)
        mark_copied(jam, phi);
    for_each (access, &nest->nest.accesses)
        for_each (other, &nest->nest.accesses)
            if (access->is_write || remaining_dependence(nest, access, other).is_possible)
                mark_copied(jam, access->instruction);
    for (bool changed = true; changed;) {
        changed = false;
        for_each_in_loop (value, fn, nest->outer)
            changed |= has_copied_operand(jam, value) && mark_copied(jam, value);
    }
    for_each (block, &nest->outer->blocks)
        if (*block != nest->outer->latch && is_copied(jam, (*block)->last))
            return false;
    return true;
}

/* Sums in memory. */

/* The load with which `store` updates one place throughout the innermost loop, if nothing else
 * there touches it; or NO_VALUE. */
static Value find_update(CountedNest *nest, const LoopAccess *store)
{
    const Function *fn = nest->fn;
    Value address = operand(fn, store->instruction, 0), load = NO_VALUE;
    if (!store->is_write || store->loop != innermost_of(nest) ||
        loop_defines(fn, nest->loops, store->loop, address))
        return NO_VALUE;
    for_each (other, &nest->nest.accesses) {
        if (other == store || other->loop != store->loop ||
            !remaining_dependence(nest, store, other).is_possible)
            continue;
        if (load || other->is_write || other > store ||
            operand(fn, other->instruction, 0) != address ||
            type_of(fn, other->instruction) != type_of(fn, operand(fn, store->instruction, 1)))
            return NO_VALUE;
        load = other->instruction;
    }
    return load;
}

/* Code motion could not do this, as it takes the test for hazards to know that it is safe. */
static void keep_in_register(Jam *jam, const Loop *loop, Value load, Value store)
{
    Function *fn = jam->fn;
    Value sum = create_phi(fn, loop->header, type_of(fn, load));
    replace_uses(fn, load, sum);
    set_recurrence(fn, loop, sum, load, operand(fn, store, 1));
    place_before(fn, load, loop->preheader->last);
    place_before(fn, store, first_after_phis(fn, latch_exit(loop)));
    mark_copied(jam, sum);
}

static void promote_sums(Jam *jam)
{
    CountedNest *nest = jam->nest;
    for_each (store, &nest->nest.accesses) {
        Dependence own = remaining_dependence(nest, store, store);
        Value load = own.is_known[0] && !own.distance[0] ? find_update(nest, store) : NO_VALUE;
        if (load)
            vector_push(nest->arena, &jam->updates, (Update){load, store->instruction});
    }
    for_each (update, &jam->updates)
        keep_in_register(jam, innermost_of(nest), update->load, update->store);
}

/* Copying. */

/* A later copy's counter takes a value that the counter had anyway, so it wraps no more. */
static void step_counter(Jam *jam, Value phi)
{
    Function *fn = jam->fn;
    Evolutions *evolutions = &jam->nest->evolutions;
    const Loop *outer = jam->nest->outer;
    Type type = type_of(fn, phi);
    Recurrence counter;
    require(find_recurrence(evolutions, phi, outer, &counter));
    Value next = phi_operand_from(fn, phi, outer->latch);
    bool is_plain = opcode_of(fn, next) == OP_ADD && operand(fn, next, 0) == phi;
    Builder builder = builder_before(fn, first_after_phis(fn, outer->header));
    Value step = expand_polynomial(&builder, counter.step, type == TYPE_POINTER ? TYPE_I64 : type),
          value = phi;
    for (int copy = 0; copy < COPIES - 1; copy++) {
        value = with_flags(fn, build_increment(&builder, value, step),
                           is_plain ? instruction_of(fn, next)->flags : 0);
        map_value(&jam->cloners[copy], phi, value);
    }
}

static void copy_block(Jam *jam, Block *block, Cloner *cloner)
{
    Function *fn = jam->fn;
    Builder builder = builder_before(fn, block->last);
    for_each_instruction (value, fn, block) {
        if (!is_copied(jam, value) || value == block->last)
            continue;
        if (opcode_of(fn, value) != OP_PHI)
            clone_instruction(cloner, &builder, value);
        else if (block != jam->nest->outer->header)
            map_value(cloner, value, create_phi(fn, block, type_of(fn, value)));
    }
}

static void copy_phi(Jam *jam, Value phi)
{
    Function *fn = jam->fn;
    for (Cloner *cloner = jam->cloners; cloner < jam->cloners + COPIES - 1; cloner++)
        for (uint32_t index = 0; index < operand_count(fn, phi); index++)
            set_operand(fn, mapped_value(cloner, phi), index,
                        mapped_value(cloner, operand(fn, phi, index)));
}

static void copy_body(Jam *jam)
{
    Function *fn = jam->fn;
    const Loop *outer = jam->nest->outer;
    for (int copy = 0; copy < COPIES - 1; copy++)
        jam->cloners[copy] = (Cloner){.from = fn, .to = fn};
    for_each_phi (phi, fn, outer->header)
        step_counter(jam, phi);
    for_each (block, &outer->blocks)
        for (int copy = 0; copy < COPIES - 1; copy++)
            copy_block(jam, *block, &jam->cloners[copy]);
    for_each (block, &outer->blocks)
        for_each_phi (phi, fn, *block)
            if (is_copied(jam, phi) && *block != outer->header)
                copy_phi(jam, phi);
}

static bool jam_nest(const LoopVisit *visit)
{
    CountedNest *nest = &(CountedNest){0};
    if (!recognize_nest(visit, nest))
        return false;
    Function *fn = nest->fn;
    const Loop *outer = nest->outer;
    if (!is_worth_jamming(nest) || !has_canonical_form(fn, innermost_of(nest)))
        return false;
    Jam jam = {nest, .fn = fn};
    Location location = loop_location(fn, outer);
    if (!check_dependences(nest, survives_jamming) || !find_copied_values(&jam)) {
        remark_missed(fn->module, PASS_JAM, location,
                      "iterations not jammed: they may depend on each other or branch differently");
        return false;
    }
    remark(fn->module, PASS_JAM, location, "jammed %d iterations into one run of the inner loops",
           COPIES);
    bool is_independent = is_inner_independent(nest);
    Value rounds =
        split_off_remainder(&nest->evolutions, outer, nest->count, &nest->hazards, COPIES);
    promote_sums(&jam);
    copy_body(&jam);
    continue_from_last_copy(fn, outer, &jam.cloners[COPIES - 2]);
    recount_loop(fn, outer, rounds);
    innermost_of(nest)->header->loop_hints &= ~LOOP_INDEPENDENT;
    nest->inner->header->loop_hints = (nest->inner->header->loop_hints & ~LOOP_INDEPENDENT) |
                                      (is_independent ? LOOP_INDEPENDENT : 0);
    outer->header->loop_hints |= LOOP_NO_VECTORIZE;
    return true;
}

bool run_jam(Function *fn)
{
    return transform_loops(fn, jam_nest);
}
