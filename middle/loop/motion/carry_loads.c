/* Hands a stored value to the next iteration in a register, where that would load it again.
 *
 *     loop: a[i] = a[i - 1] + x    =>    t = a[0]; loop: t = t + x; a[i] = t
 *
 * The chain of iterations then no longer runs through memory. */
#include "middle/analysis/dependence.h"
#include "middle/ir/ssa_repair.h"
#include "middle/loop/expander.h"
#include "middle/loop/form.h"
#include "middle/pass.h"

enum { MAX_BLOCKS = 16, MAX_ACCESSES = 32 };

/* Notes the stores to `next`, the load's next address. False if another could change what the load
 * reads. */
static bool find_sources(Nest *nest, const LoopAccess *load, const Polynomial *next,
                         SsaRepair *sources)
{
    const Function *fn = nest->evolutions.fn;
    for_each (store, &nest->accesses) {
        if (!store->is_write)
            continue;
        Value value = operand(fn, store->instruction, 1);
        if (polynomials_equal(store->address, next) && type_of(fn, value) == sources->type) {
            define_at_end(sources, block_of(fn, store->instruction), value);
            continue;
        }
        Dependence dependence = find_dependence(nest, store, load, NULL);
        bool comes_too_late = dependence.is_known[0] && (dependence.distance[0] < 0 ||
                                                         (!dependence.distance[0] && store > load));
        if (dependence.is_possible && !comes_too_late)
            return false;
    }
    return true;
}

/* Whether each path through an iteration passes one of the stores. */
static bool always_stores(const Loop *loop, const SsaRepair *sources)
{
    Map has_stored = {0};
    for_each (item, &loop->blocks) {
        const Block *block = *item;
        bool before = block != loop->header;
        for_each (edge, &block->predecessors)
            before = before && map_get(&has_stored, edge->block->index).number;
        map_place(scratch_of(sources->fn), &has_stored, block->index)->number =
            before || map_get(&sources->definitions, block->index).number;
    }
    return map_get(&has_stored, loop->latch->index).number;
}

/* Whether each iteration but the first loads what the one before has stored. */
static bool find_carried(Nest *nest, const LoopAccess *load, SsaRepair *sources)
{
    Evolutions *evolutions = &nest->evolutions;
    Recurrence address;
    return !load->is_write && as_recurrence(evolutions, load->address, load->loop, &address) &&
           is_constant_polynomial(address.step) &&
           magnitude_of(address.step->constant) >= load->footprint.size &&
           find_sources(nest, load, add_polynomials(evolutions->arena, load->address, address.step),
                        sources) &&
           always_stores(load->loop, sources) &&
           is_sure_to_run(evolutions->loops, load->loop,
                          block_of(evolutions->fn, load->instruction));
}

/* The load itself moves to the preheader, for the first iteration. */
static void carry(Nest *nest, const LoopAccess *access, SsaRepair *sources)
{
    Function *fn = nest->evolutions.fn;
    const Loop *loop = access->loop;
    Value load = access->instruction, stored = value_at_end(sources, loop->latch);
    Value carried = create_phi(fn, loop->header, sources->type);
    replace_uses(fn, load, carried);
    set_recurrence(fn, loop, carried, load, stored == load ? carried : stored);
    Builder builder = preheader_builder(fn, loop);
    set_operand(fn, load, 0,
                expand_polynomial(&builder, without_counter(scratch_of(fn), access->address, loop),
                                  TYPE_POINTER));
    place_before(fn, load, builder.before);
}

static bool carry_in_loop(const LoopVisit *visit)
{
    Function *fn = visit->fn;
    const Loop *loop = visit->loop;
    if (loop->first_child || loop->blocks.count > MAX_BLOCKS || may_leave_by_call(fn, loop))
        return false;
    Nest nest = analyze_nest(visit->aliases, visit->loops, loop);
    if (nest.obstacle || nest.accesses.count > MAX_ACCESSES)
        return false;
    bool changed = false;
    for_each (load, &nest.accesses) {
        SsaRepair sources = begin_ssa_repair(fn, type_of(fn, load->instruction));
        if (!find_carried(&nest, load, &sources))
            continue;
        remark(fn->module, PASS_CARRY_LOADS, instruction_of(fn, load->instruction)->origin.location,
               "took this value from the iteration before, without loading it");
        carry(&nest, load, &sources);
        changed = true;
    }
    return changed;
}

bool run_carry_loads(Function *fn)
{
    return transform_loops(fn, carry_in_loop);
}
