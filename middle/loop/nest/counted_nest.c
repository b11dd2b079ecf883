/* Recognizes the nests that may be reordered. */
#include "middle/loop/nest/counted_nest.h"

#include "middle/loop/expander.h"
#include "middle/options.h"

enum { MAX_HEIGHT = 2, MAX_SIZE = 160, MAX_ACCESSES = 32, CACHE_LINE = 64 };

const ExitCount *plain_count(CountedNest *nest, const Loop *loop)
{
    const Function *fn = nest->fn;
    Evolutions *evolutions = &nest->evolutions;
    const ExitCount *count =
        has_canonical_form(fn, loop) ? sole_exit_count(evolutions, loop) : NULL;
    if (!count || count->exit.from != loop->latch)
        return NULL;
    for_each_phi (phi, fn, loop->header) {
        Recurrence recurrence;
        if (!find_recurrence(evolutions, phi, loop, &recurrence))
            return NULL;
    }
    for_each_in_loop (value, fn, loop)
        if (has_use_outside(fn, nest->loops, loop, value))
            return NULL;
    return count;
}

bool recognize_nest(const LoopVisit *visit, CountedNest *nest)
{
    Function *fn = visit->fn;
    const Loop *outer = visit->loop, *inner = outer->first_child;
    if (fn->module->options->optimize_size || !inner || inner->next_sibling ||
        outer->height > MAX_HEIGHT || outer->header->loop_hints & LOOP_NO_UNROLL ||
        outer->blocks.count > MAX_SIZE || loop_size(fn, outer) > MAX_SIZE ||
        may_leave_by_call(fn, outer) || !can_duplicate_loop(fn, outer))
        return false;
    *nest = (CountedNest){
        fn,    scratch_of(fn), visit->loops,
        outer, inner,          .evolutions = begin_evolutions(fn, visit->loops, outer, REACH_NEAR)};
    if (!(nest->count = plain_count(nest, outer)))
        return false;
    nest->nest = analyze_nest(visit->aliases, nest->loops, outer);
    for_each (access, &nest->nest.accesses)
        if (!access->address)
            return false;
    return !nest->nest.obstacle && nest->nest.accesses.count <= MAX_ACCESSES;
}

Stride stride_in(const CountedNest *nest, const LoopAccess *access, const Loop *loop)
{
    const Polynomial *stride = counter_stride(nest->arena, access->address, loop);
    if (is_zero_polynomial(stride))
        return STRIDE_NONE;
    return is_constant_polynomial(stride) && magnitude_of(stride->constant) < CACHE_LINE
               ? STRIDE_SHORT
               : STRIDE_LONG;
}

static bool check_pair(CountedNest *nest, const LoopAccess *first, const LoopAccess *second,
                       DependenceTest *is_harmless)
{
    Assumptions assumptions = {0};
    Dependence dependence = find_conflict(&nest->nest, first, second, &assumptions);
    if (!dependence.is_possible || is_harmless(nest, first, second, &dependence))
        return require_assumptions(nest->arena, &nest->hazards, &assumptions);
    return require_disjoint(&nest->nest, &nest->hazards, first, second);
}

bool check_dependences(CountedNest *nest, DependenceTest *is_harmless)
{
    for_each_pair_with_store (first, second, &nest->nest)
        if (!check_pair(nest, first, second, is_harmless))
            return false;
    return true;
}

/* The two loops must not run through a dependence in opposite directions. */
static bool survives_permutation(CountedNest *nest, const LoopAccess *first,
                                 const LoopAccess *second, const Dependence *dependence)
{
    const bool *is_known = dependence->is_known;
    const int64_t *distance = dependence->distance;
    if (first->loop == nest->outer || second->loop == nest->outer)
        return false;
    if ((is_known[0] && !distance[0]) || (is_known[1] && !distance[1]))
        return true;
    return is_known[0] && is_known[1] && (distance[0] < 0) == (distance[1] < 0);
}

const Polynomial *permutable_count(CountedNest *nest)
{
    for_each (access, &nest->nest.accesses)
        if (access->is_write && access->loop == nest->outer)
            return NULL;
    const Polynomial *count = count_polynomial(plain_count(nest, nest->inner));
    return is_invariant_polynomial(&nest->evolutions, count, nest->outer) &&
                   check_dependences(nest, survives_permutation)
               ? count
               : NULL;
}

bool find_guard(const CountedNest *nest, Block **guard)
{
    const Function *fn = nest->fn;
    for_each (item, &nest->outer->blocks) {
        Block *block = *item;
        if (loop_contains(nest->loops, nest->inner, block))
            continue;
        if (block != nest->outer->header && opcode_of(fn, block->first) == OP_PHI)
            return false;
        if (block == nest->outer->latch || opcode_of(fn, block->last) == OP_JUMP)
            continue;
        if (*guard || opcode_of(fn, block->last) != OP_BRANCH ||
            !is_invariant_test(fn, nest->loops, nest->outer, operand(fn, block->last, 0)))
            return false;
        *guard = block;
    }
    return !*guard || !runs_every_iteration(nest->loops, nest->outer, nest->inner->header);
}

Value test_guard(CountedNest *nest, const Block *guard)
{
    Function *fn = nest->fn;
    Builder builder = preheader_builder(fn, nest->outer);
    Value test = operand(fn, guard->last, 0);
    if (loop_defines(fn, nest->loops, nest->outer, test))
        place_before(fn, test, builder.before);
    bool enters_if_true =
        dominates(nest->loops->dominators, successor(guard, 0), nest->inner->header);
    return enters_if_true ? build_with_constant(&builder, OP_XOR, test, 1) : test;
}

Block *keep_fallback(CountedNest *nest, Value condition)
{
    Function *fn = nest->fn;
    const Loop *outer = nest->outer;
    if (!condition && !nest->hazards.count)
        return outer->preheader;
    Builder builder = preheader_builder(fn, outer);
    Value fails = test_hazards(&builder, &nest->hazards, 1);
    Cloner cloner = version_loop(
        fn, outer, condition ? build_binary(&builder, OP_OR, condition, fails) : fails);
    mapped_block(&cloner, outer->header)->loop_hints |= LOOP_LEFT_ALONE;
    if (nest->inner->first_child)
        mapped_block(&cloner, nest->inner->header)->loop_hints |= LOOP_LEFT_ALONE;
    return split_edge(fn, outer->preheader, 1);
}
