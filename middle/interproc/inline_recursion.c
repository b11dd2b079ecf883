/* Unrolling recursion: a small function that calls itself gets copies of its own body in place of
 * those calls. Where the recursion branches, most activations are near the leaves, and a few levels
 * remove them. A chain gets one level, which halves its calls. */
#include "middle/analysis/loops.h"
#include "middle/interproc/inline.h"
#include "middle/ir/clone.h"
#include "middle/pass.h"

enum { MAX_LEVELS = 3, LARGEST_RESULT = 80 /* instructions */ };

/* Returns the number of instructions, or more than LARGEST_RESULT if copies would enlarge the
 * frame. */
static uint32_t find_own_calls(Function *fn, ValueList *calls)
{
    uint32_t size = 0;
    for (Value value = NO_VALUE + 1; value < fn->value_count && size <= LARGEST_RESULT; value++) {
        Opcode opcode = opcode_of(fn, value);
        if (needs_own_frame(opcode) || opcode == OP_ASM ||
            (opcode == OP_SLOT && is_used(fn, value)))
            return LARGEST_RESULT + 1;
        size += block_of(fn, value) != NULL;
        if (is_recursive_call(fn, value))
            vector_push(scratch_of(fn), calls, value);
    }
    return size;
}

static bool recursion_branches(Function *fn, const ValueList *calls)
{
    return calls->count > 1 || loop_of(loops_of(fn), block_of(fn, calls->items[0]));
}

/* A copy of the function as it is now, which belongs to no symbol. */
static Function *take_snapshot(Function *fn)
{
    Symbol owner = {0};
    Function *copy = create_function(fn->module, &owner, fn->signature);
    copy->symbol = fn->symbol;
    Cloner cloner = {.from = fn, .to = copy};
    for (uint32_t index = 0; index < fn->parameters.count; index++)
        map_value(&cloner, fn->parameters.items[index], copy->parameters.items[index]);
    clone_blocks(&cloner, fn->blocks.items, fn->blocks.count);
    clone_debug_values(&cloner);
    Builder builder = builder_at_end(copy, entry_block(copy), (Origin){0});
    build_jump(&builder, mapped_block(&cloner, entry_block(fn)));
    return copy;
}

bool run_inline_recursion(Function *fn)
{
    ValueList calls = {0};
    uint32_t size = find_own_calls(fn, &calls), total = size;
    if (!calls.count || size * (calls.count + 1) > LARGEST_RESULT ||
        fn->module->options->optimize_size || !is_pass_enabled(fn->module, PASS_INLINE) ||
        find_inlining_obstacle(fn->symbol))
        return false;
    int levels = recursion_branches(fn, &calls) ? MAX_LEVELS : 1;
    Function *snapshot = take_snapshot(fn);
    int level = 0;
    for (; level < levels && (total += size * calls.count) <= LARGEST_RESULT; level++) {
        ValueList new_calls = {0};
        for_each (call, &calls)
            inline_call(fn, *call, snapshot, &snapshot->blocks, &new_calls);
        calls.count = 0;
        for_each (call, &new_calls)
            if (is_recursive_call(fn, *call))
                vector_push(scratch_of(fn), &calls, *call);
    }
    destroy_function(snapshot);
    remark(fn->module, PASS_INLINE_RECURSION, fn->symbol->location,
           "'%s' inlined into itself to depth %d", fn->symbol->name->text, level);
    return true;
}
