/* Asks the runtime for fixed blocks in each `parallel for` whose arithmetic may be fused or
 * reordered. Vector code and its scalar remainder may then round differently, and which of them
 * runs an iteration must not depend on the number of threads.
 *
 * Needs the end of inlining: under -flto, such arithmetic can arrive from another file. */
#include "middle/ir/builder.h"
#include "middle/pass.h"
#include "support/context.h"

/* As in runtime/parallel_for.h; operands are numbered from the callee. */
enum { BODY_OPERAND = 1, FLAGS_OPERAND = 6, PARALLEL_FOR_LOOSE_FLOATS = 2 };

static bool has_loose_floats(const Function *fn)
{
    for_each_block (block, fn)
        for_each_instruction (value, fn, block)
            if (opcode_of(fn, value) >= OP_FADD && opcode_of(fn, value) <= OP_FDIV &&
                (has_flag(fn, value, FLAG_REASSOCIATE) || has_flag(fn, value, FLAG_CONTRACT)))
                return true;
    return false;
}

static bool fix_blocks(Function *fn, Value call)
{
    Value address = operand(fn, call, BODY_OPERAND), flags = operand(fn, call, FLAGS_OPERAND);
    const Function *body =
        opcode_of(fn, address) == OP_SYMBOL ? payload_of(fn, address)->symbol->body : NULL;
    if (!body || !is_integer_constant(fn, flags) || !has_loose_floats(body))
        return false;
    set_operand(fn, call, FLAGS_OPERAND,
                integer_constant(fn, type_of(fn, flags),
                                 unsigned_value(fn, flags) | PARALLEL_FOR_LOOSE_FLOATS));
    return true;
}

static bool fix_blocks_in(Function *fn, const Symbol *entry)
{
    bool changed = false;
    for_each_block (block, fn)
        for_each_instruction (value, fn, block)
            if (opcode_of(fn, value) == OP_CALL && direct_callee(fn, value) == entry &&
                operand_count(fn, value) > FLAGS_OPERAND)
                changed |= fix_blocks(fn, value);
    return changed;
}

bool run_fix_blocks(Module *module)
{
    const Symbol *entry =
        find_symbol(module, intern_string(&module->context->names, "__minicc_parallel_for"));
    bool changed = false;
    for_each (symbol, &module->symbols)
        if (entry && (*symbol)->body)
            changed |= fix_blocks_in((*symbol)->body, entry);
    return changed;
}
