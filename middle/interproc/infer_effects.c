/* Inferring `const` and `pure`: a function that writes only its own slots lets its callers keep
 * values in registers across it, and drop or share its calls.
 *
 * A loop with a way out is taken to end, as C17 6.8.5p6 allows, and so is recursion. */
#include "middle/analysis/alias.h"
#include "middle/analysis/loops.h"
#include "middle/pass.h"

typedef enum Effect { EFFECT_NONE, EFFECT_READS, EFFECT_ANY } Effect;

/* `outside` is the effect that it has on memory that is not the function's own. */
static Effect effect_of_access(Aliases *aliases, Value address, Effect outside)
{
    Footprint footprint = footprint_at(aliases, address, UNKNOWN_SIZE);
    bool is_own = opcode_of(aliases->fn, footprint.object) == OP_SLOT;
    bool reads_constant = outside == EFFECT_READS && is_constant_memory(aliases->fn, &footprint);
    return is_own || reads_constant ? EFFECT_NONE : outside;
}

static Effect effect_of(Aliases *aliases, Value value)
{
    const Function *fn = aliases->fn;
    if (has_flag(fn, value, FLAG_VOLATILE))
        return EFFECT_ANY;
    switch (opcode_of(fn, value)) {
    case OP_LOAD: return effect_of_access(aliases, operand(fn, value, 0), EFFECT_READS);
    case OP_STORE:
    case OP_FILL: return effect_of_access(aliases, operand(fn, value, 0), EFFECT_ANY);
    case OP_COPY:
        if (effect_of_access(aliases, operand(fn, value, 0), EFFECT_ANY) == EFFECT_ANY)
            return EFFECT_ANY;
        return effect_of_access(aliases, operand(fn, value, 1), EFFECT_READS);
    case OP_CALL:
        if (direct_callee(fn, value) == fn->symbol && !fn->signature->returns_aggregate)
            return EFFECT_NONE;
        if (!is_removable(fn, value))
            return EFFECT_ANY;
        return may_read_memory(fn, value) ? EFFECT_READS : EFFECT_NONE;
    case OP_LIFETIME_START:
    case OP_LIFETIME_END: return EFFECT_NONE;
    case OP_TRAP:
    case OP_UNREACHABLE:
    case OP_INDIRECT_JUMP: return EFFECT_ANY;
    default:
        return opcode_has(opcode_of(fn, value), OPCODE_TOUCHES_STATE) ? EFFECT_ANY : EFFECT_NONE;
    }
}

static bool has_endless_loop(Function *fn)
{
    const Loops *loops = loops_of(fn);
    for_each (loop, &loops->all)
        if (!loop_exits(fn, loops, *loop).count)
            return true;
    return loops->is_irreducible;
}

bool run_infer_effects(Function *fn)
{
    if (!has_final_definition(fn->module, fn->symbol))
        return false;
    Aliases aliases = begin_alias_analysis(fn);
    Effect effect = EFFECT_NONE;
    for_each_block (block, fn) {
        for_each_instruction (value, fn, block) {
            Effect own = effect_of(&aliases, value);
            if (own == EFFECT_ANY)
                return false;
            effect = MAX(effect, own);
        }
    }
    if (has_endless_loop(fn))
        return false;
    fn->symbol->flags |= effect == EFFECT_NONE ? SYMBOL_CONST : SYMBOL_PURE;
    return true;
}
