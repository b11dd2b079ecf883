/* Chooses the counters of a loop. A set costs its increments, the best formula that it offers each
 * use, and its registers, of which a shared one counts once. The search starts from the empty set
 * and from the full one, and adds, drops or exchanges one counter at a time while that pays. */
#include "middle/loop/address/lsr.h"

enum { MAX_MOVES = 2 * MAX_CANDIDATES, MAX_PRICINGS = 40000 };

typedef struct Search {
    Reducer *reducer;
    uint32_t pricings; /* of one use under one set */
} Search;

typedef struct Choice {
    CandidateSet set;
    uint32_t cost;
} Choice;

#define for_each_member(index, set)                                                        \
    for (CandidateSet rest_ = (set), index; rest_ && (index = __builtin_ctz(rest_), true); \
         rest_ &= rest_ - 1)

uint32_t register_cost(const Reducer *reducer, uint32_t count)
{
    int missing = (int)count - MAX(reducer->free_registers, 0);
    return count * COST_REGISTER + MAX(missing, 0) * COST_SPILL;
}

uint32_t best_candidate(const Reducer *reducer, const InductionUse *use, CandidateSet set)
{
    uint32_t best = 0, lowest = UINT32_MAX;
    for_each_member (index, set) {
        const Formula *formula = &use->formulae[index];
        uint32_t cost = formula->cost + !formula->steps_for_free;
        if (formula->invariant)
            cost += COST_REGISTER + reducer->invariants.items[formula->invariant].cost;
        if (cost < lowest) {
            lowest = cost;
            best = index;
        }
    }
    return best;
}

/* The cost of setting up an invariant, if this pricing has not met it yet. */
static uint32_t claim_register(Reducer *reducer, uint32_t number, uint32_t *registers)
{
    Invariant *invariant = &reducer->invariants.items[number];
    if (!number || invariant->stamp == reducer->stamp)
        return 0;
    invariant->stamp = reducer->stamp;
    ++*registers;
    return invariant->cost;
}

static Choice price(Search *search, CandidateSet set)
{
    Reducer *reducer = search->reducer;
    if (!set)
        return (Choice){set, UINT32_MAX};
    reducer->stamp++;
    search->pricings += reducer->uses.count;
    uint32_t cost = 0, registers = 0;
    CandidateSet stepping_for_free = 0;
    for_each (use, &reducer->uses) {
        uint32_t index = best_candidate(reducer, use, set);
        const Formula *formula = &use->formulae[index];
        cost += formula->cost + claim_register(reducer, formula->invariant, &registers);
        stepping_for_free |= (CandidateSet)formula->steps_for_free << index;
    }
    for_each_member (index, set) {
        const Candidate *candidate = &reducer->candidates.items[index];
        cost += candidate->cost + claim_register(reducer, candidate->step, &registers);
        cost += stepping_for_free >> index & 1 ? COST_INSTRUCTION / 4 : COST_INSTRUCTION;
        registers++;
    }
    return (Choice){set, cost + register_cost(reducer, registers)};
}

static void consider(Search *search, Choice *best, CandidateSet set)
{
    Choice choice = price(search, set);
    if (choice.cost < best->cost)
        *best = choice;
}

static Choice best_neighbour(Search *search, Choice from, CandidateSet all)
{
    Choice best = from;
    for_each_member (index, all)
        consider(search, &best, from.set ^ 1u << index);
    if (best.cost < from.cost)
        return best;
    for_each_member (dropped, from.set) {
        CandidateSet smaller = from.set ^ 1u << dropped;
        for_each_member (added, all & ~from.set)
            consider(search, &best, smaller | 1u << added);
    }
    return best;
}

static Choice descend(Search *search, CandidateSet start, CandidateSet all)
{
    Choice current = price(search, start);
    for (int moves = 0; moves < MAX_MOVES && search->pricings < MAX_PRICINGS; moves++) {
        Choice next = best_neighbour(search, current, all);
        if (next.set == current.set)
            break;
        current = next;
    }
    return current;
}

CandidateSet choose_candidates(Reducer *reducer, uint32_t *cost)
{
    Search search = {.reducer = reducer};
    CandidateSet all = low_bits_mask(reducer->candidates.count);
    Choice from_few = descend(&search, 0, all), from_many = descend(&search, all, all);
    *cost = MIN(from_few.cost, from_many.cost);
    return from_few.cost <= from_many.cost ? from_few.set : from_many.set;
}
