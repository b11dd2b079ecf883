/* Replaces a loop that only fills or copies an array by one `fill` or `copy`, which the library
 * does with the widest moves that the machine has. */
#include "middle/analysis/dependence.h"
#include "middle/loop/expander.h"
#include "middle/loop/form.h"
#include "middle/pass.h"
#include "support/context.h"

/* A loop that cannot move this many bytes is quicker than the call. */
enum { MIN_BYTES = 256 };

/* The one store of a loop without other effects or results; or NO_VALUE. */
static Value find_only_store(const Function *fn, const Loops *loops, const Loop *loop)
{
    Value store = NO_VALUE;
    for_each_instruction (value, fn, loop->header) {
        if (has_use_outside(fn, loops, loop, value) || has_flag(fn, value, FLAG_VOLATILE))
            return NO_VALUE;
        if (value == loop->header->last || is_removable(fn, value))
            continue;
        if (store || opcode_of(fn, value) != OP_STORE)
            return NO_VALUE;
        store = value;
    }
    return store;
}

/* The first address of an access that moves up by its own size, or null. */
static const Polynomial *start_of_sweep(Evolutions *evolutions, Value access, Type type)
{
    const Polynomial *address =
        evolution_of(evolutions, operand(evolutions->fn, access, 0), VIEW_WRAPPED);
    Recurrence sweep;
    bool is_dense = as_recurrence(evolutions, address, evolutions->region, &sweep) &&
                    is_constant_polynomial(sweep.step) && sweep.step->constant == type_size(type);
    return is_dense ? sweep.start : NULL;
}

/* The invariant byte that `value` consists of, or NO_VALUE. */
static Value repeated_byte(Evolutions *evolutions, Value value)
{
    Function *fn = evolutions->fn;
    Type type = type_of(fn, value);
    if (type == TYPE_I8)
        return loop_defines(fn, evolutions->loops, evolutions->region, value) ? NO_VALUE : value;
    if (!is_constant(fn, value) || type_size(type) > sizeof(uint64_t))
        return NO_VALUE;
    uint64_t bits = unsigned_value(fn, value), byte = bits & UINT8_MAX;
    bool repeats = bits == (byte * (UINT64_MAX / UINT8_MAX) & low_bits_mask(lane_bits(type)));
    return repeats ? integer_constant(fn, TYPE_I8, byte) : NO_VALUE;
}

/* Where `store` copies from, if that is another object; or null. */
static const Polynomial *source_of_copy(Evolutions *evolutions, Aliases *aliases, Value store)
{
    const Function *fn = evolutions->fn;
    Value load = operand(fn, store, 1);
    if (opcode_of(fn, load) != OP_LOAD || block_of(fn, load) != block_of(fn, store))
        return NULL;
    Footprint read = footprint_of(aliases, load), written = footprint_of(aliases, store);
    return never_share_memory(aliases, &read, &written)
               ? start_of_sweep(evolutions, load, type_of(fn, load))
               : NULL;
}

static bool is_small_object(Aliases *aliases, const Polynomial *address)
{
    uint64_t size = address ? object_size(aliases->fn, object_of(aliases, address->base)) : 0;
    return size && size < MIN_BYTES;
}

static bool replace_loop(const LoopVisit *visit)
{
    Function *fn = visit->fn;
    const Loop *loop = visit->loop;
    if (loop->blocks.count > 1)
        return false;
    Value store = find_only_store(fn, visit->loops, loop);
    if (!store)
        return false;
    Evolutions evolutions = begin_evolutions(fn, visit->loops, loop, REACH_NEAR);
    const ExitCount *count = sole_exit_count(&evolutions, loop);
    Type type = type_of(fn, operand(fn, store, 1));
    const Polynomial *to = start_of_sweep(&evolutions, store, type);
    Value byte = repeated_byte(&evolutions, operand(fn, store, 1));
    const Polynomial *from = source_of_copy(&evolutions, visit->aliases, store);
    if (!count || count->maximum < MIN_BYTES / type_size(type) || !to || !(byte || from) ||
        is_small_object(visit->aliases, to) || is_small_object(visit->aliases, from))
        return false;

    remark(fn->module, PASS_LOOP_IDIOMS, loop_location(fn, loop), "replaced the loop by %s",
           byte ? "memset" : "memcpy");
    Builder builder = preheader_builder(fn, loop);
    const Polynomial *element = constant_polynomial(scratch_of(fn), type_size(type));
    Value size = expand_recurrence(&builder, (Recurrence){element, element},
                                   count_as_polynomial(&builder, count), TYPE_I64);
    Value start = expand_polynomial(&builder, to, TYPE_POINTER);
    if (byte)
        build_fill(&builder, start, byte, size, 1);
    else
        build_copy(&builder, start, expand_polynomial(&builder, from, TYPE_POINTER), size, 1);
    bypass_loop(fn, loop, count->exit);
    return true;
}

static bool is_defined_here(const Module *module, const char *name)
{
    const Symbol *symbol = find_symbol(module, intern_string(&module->context->names, name));
    return symbol && symbol->flags & SYMBOL_DEFINED && symbol->linkage != LINKAGE_INLINE_ONLY;
}

/* In a module that defines these functions, the loop may be their very body. */
static bool can_call_library(const Module *module)
{
    return !module->options->freestanding && !is_defined_here(module, "memset") &&
           !is_defined_here(module, "memcpy");
}

bool run_loop_idioms(Function *fn)
{
    return loops_of(fn)->all.count && can_call_library(fn->module) &&
           transform_loops(fn, replace_loop);
}
