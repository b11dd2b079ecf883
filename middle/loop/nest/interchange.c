/* Loop interchange: puts inside the loop that moves through memory in short strides.
 *
 *     for (j) for (i) a[i][j] += 1;    =>    for (i) for (j) a[i][j] += 1;
 *
 * No block moves. The two loops exchange their counts, and the body is rebuilt so that each new
 * counter plays the other's old part. */
#include "middle/loop/expander.h"
#include "middle/loop/nest/counted_nest.h"
#include "middle/pass.h"

enum { MIN_ITERATIONS = 8 };

typedef struct Interchange {
    CountedNest *nest;
    Builder builder;       /* at the start of the inner loop */
    Map counters, rebuilt; /* by old loop, and by value */
} Interchange;

/* The long strides that the inner loop loses, less those that it gains. A new one weighs double if
 * the access was inside already, and so does any of a store. */
static int gain_of(const CountedNest *nest)
{
    int gain = 0;
    for_each (access, &nest->nest.accesses) {
        int weight = access->is_write ? 2 : 1;
        if (stride_in(nest, access, nest->inner) == STRIDE_LONG)
            gain += weight;
        if (stride_in(nest, access, nest->outer) == STRIDE_LONG)
            gain -= access->loop == nest->outer ? weight : 2 * weight;
    }
    return gain;
}

static bool is_rebuilt(const Interchange *interchange, Value value)
{
    const CountedNest *nest = interchange->nest;
    const Block *block = block_of(nest->fn, value);
    return loop_of(nest->loops, block) == nest->outer ||
           (block == nest->inner->header && opcode_of(nest->fn, value) == OP_PHI);
}

static Value expand_exchanged(Interchange *interchange, const Polynomial *p, Type type);

/* The value, which the inner loop takes from its phis or from the outer loop, for the new order. */
static Value rebuild(Interchange *interchange, Value value)
{
    CountedNest *nest = interchange->nest;
    Function *fn = nest->fn;
    Value copy =
        is_rebuilt(interchange, value) ? map_get(&interchange->rebuilt, value).number : value;
    if (copy)
        return copy;
    if (opcode_of(fn, value) == OP_PHI) {
        copy = expand_exchanged(interchange, evolution_of(&nest->evolutions, value, VIEW_WRAPPED),
                                type_of(fn, value));
    } else {
        Cloner cloner = {.from = fn, .to = fn};
        for_each_operand (input, fn, value)
            map_value(&cloner, input, rebuild(interchange, input));
        copy = clone_instruction(&cloner, &interchange->builder, value);
    }
    map_place(nest->arena, &interchange->rebuilt, value)->number = copy;
    return copy;
}

static Atom exchange_atom(void *context, Atom atom)
{
    Interchange *interchange = context;
    if (atom_kind(atom) == ATOM_COUNTER)
        return make_atom(ATOM_SIGNED, map_get(&interchange->counters, atom_number(atom)).number);
    return make_atom(atom_kind(atom), rebuild(interchange, atom_number(atom)));
}

static Value expand_exchanged(Interchange *interchange, const Polynomial *p, Type type)
{
    return expand_polynomial(&interchange->builder,
                             rename_atoms(interchange->nest->arena, p, exchange_atom, interchange),
                             type);
}

/* Addresses are rebuilt whole, as an extension of a rebuilt counter would no longer be affine. */
static void rebuild_body(Interchange *interchange, Value first_new_value)
{
    CountedNest *nest = interchange->nest;
    Function *fn = nest->fn;
    for_each (access, &nest->nest.accesses) {
        Value address = expand_exchanged(interchange, access->address, TYPE_POINTER);
        if (access->loop != nest->outer) {
            set_operand(fn, access->instruction, 0, address);
            continue;
        }
        Value load = build_load(&interchange->builder, type_of(fn, access->instruction), address,
                                payload_of(fn, access->instruction)->access);
        map_place(nest->arena, &interchange->rebuilt, access->instruction)->number = load;
    }
    for_each_in_loop (value, fn, nest->inner)
        if (value < first_new_value && !is_rebuilt(interchange, value))
            for (uint32_t index = 0; index < operand_count(fn, value); index++)
                if (operand(fn, value, index) < first_new_value)
                    set_operand(fn, value, index, rebuild(interchange, operand(fn, value, index)));
}

/* The old counters now run to the wrong counts, so nothing that may trap can stay behind. */
static void delete_leftovers(const CountedNest *nest)
{
    Function *fn = nest->fn;
    for_each (block, &nest->outer->blocks)
        if (loop_of(nest->loops, *block) == nest->outer)
            for_each_instruction (value, fn, *block)
                if (opcode_has(opcode_of(fn, value), OPCODE_MAY_TRAP))
                    replace_instruction(fn, value, undefined_value(fn, type_of(fn, value)));
}

static void exchange_loops(CountedNest *nest, const Polynomial *inner_count, const Block *guard)
{
    Function *fn = nest->fn;
    const Loop *outer = nest->outer, *inner = nest->inner;
    Value is_skipped = guard ? test_guard(nest, guard) : NO_VALUE;
    Builder builder = builder_before(fn, keep_fallback(nest, is_skipped)->last);
    Value first_new_value = fn->value_count;
    Interchange interchange = {nest,
                               .builder = builder_before(fn, first_after_phis(fn, inner->header))};
    map_place(nest->arena, &interchange.counters, inner->index)->number =
        recount_loop(fn, outer, expand_polynomial(&builder, inner_count, TYPE_I64));
    map_place(nest->arena, &interchange.counters, outer->index)->number =
        recount_loop(fn, inner, expand_count(&builder, nest->count));
    rebuild_body(&interchange, first_new_value);
    delete_leftovers(nest);
    inner->header->loop_hints = outer->header->loop_hints;
    outer->header->loop_hints = 0;
}

static bool interchange_nest(const LoopVisit *visit)
{
    CountedNest *nest = &(CountedNest){0};
    if (!recognize_nest(visit, nest))
        return false;
    Block *guard = NULL;
    if (nest->inner->first_child || nest->count->maximum < MIN_ITERATIONS || gain_of(nest) <= 0)
        return false;
    Location location = loop_location(nest->fn, nest->outer);
    const Polynomial *inner_count = find_guard(nest, &guard) ? permutable_count(nest) : NULL;
    if (!inner_count) {
        remark_missed(nest->fn->module, PASS_INTERCHANGE, location,
                      "loops not interchanged: the order of their iterations may matter");
        return false;
    }
    remark(nest->fn->module, PASS_INTERCHANGE, location,
           "interchanged the loops, for shorter strides");
    exchange_loops(nest, inner_count, guard);
    return true;
}

bool run_interchange(Function *fn)
{
    return transform_loops(fn, interchange_nest);
}
