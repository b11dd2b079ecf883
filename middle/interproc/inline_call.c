/* Putting a copy of a callee in the place of a call.
 *
 *     y = call @f(v); rest    =>    jump copy;  copy: ... jump after;  after: y = phi ...; rest
 *
 * The callee's slots become the caller's, alive from the call to its end. */
#include "middle/interproc/inline.h"
#include "middle/ir/clone.h"
#include "middle/ir/debug_values.h"

typedef struct Inlining {
    Function *fn;
    const Function *callee;
    Value call;
    Cloner cloner;
    Map inlined_calls; /* from the callee's chains of origins to the caller's */
} Inlining;

/* An aggregate is copied even if the callee only reads it, as its address can be observed. */
static void map_arguments(Inlining *inlining)
{
    Function *fn = inlining->fn;
    const Function *callee = inlining->callee;
    Builder builder = builder_before(fn, inlining->call);
    for (uint32_t index = 0; index < callee->parameters.count; index++) {
        Value argument = operand(fn, inlining->call, index + 1);
        const Aggregate *aggregate = callee->signature->parameters[index].aggregate;
        if (aggregate && (index > 0 || !callee->signature->returns_aggregate)) {
            Value copy = create_slot(fn, aggregate->size, aggregate->alignment);
            build_copy(&builder, copy, argument, integer_constant(fn, TYPE_I64, aggregate->size),
                       1);
            argument = copy;
        }
        map_value(&inlining->cloner, callee->parameters.items[index], argument);
    }
}

/* The callee's chain of inlined calls, lengthened by this call. */
static uint32_t extend_chain(Inlining *inlining, uint32_t chain)
{
    Module *module = inlining->fn->module;
    uint32_t extended = map_get(&inlining->inlined_calls, chain).number;
    if (extended)
        return extended;
    InlinedCall link = {inlining->callee->symbol,
                        instruction_of(inlining->fn, inlining->call)->origin};
    if (chain) {
        link = module->inlined_calls.items[chain];
        link.call.inlined_call = extend_chain(inlining, link.call.inlined_call);
    }
    extended = module->inlined_calls.count;
    vector_push(&module->arena, &module->inlined_calls, link);
    map_place(&module->scratch, &inlining->inlined_calls, chain)->number = extended;
    return extended;
}

/* Adapts the copies from `first` on to their new home. Returns whether any is an alloca. */
static bool adopt_copies(Inlining *inlining, Value first, ValueList *new_calls)
{
    Function *fn = inlining->fn;
    bool has_alloca = false;
    for (Value value = first; value < fn->value_count; value++) {
        Instruction *copy = instruction_of(fn, value);
        if (!copy->block)
            continue;
        copy->origin.inlined_call = extend_chain(inlining, copy->origin.inlined_call);
        copy->flags &= ~(FLAG_TAIL | FLAG_DISTINCT); /* these speak of the callee's activation */
        has_alloca |= copy->opcode == OP_ALLOCA;
        if (copy->opcode == OP_CALL)
            vector_push(scratch_of(fn), new_calls, value);
    }
    return has_alloca;
}

static uint32_t translate_chain(void *inlining, uint32_t chain)
{
    return extend_chain(inlining, chain);
}

static uint32_t translate_value(void *inlining, Value original)
{
    return map_get(&((Inlining *)inlining)->cloner.values, original).number;
}

static bool is_straight(const Function *callee, const BlockList *live_blocks)
{
    return live_blocks->count == 1 && opcode_of(callee, entry_block(callee)->last) == OP_RETURN;
}

static Value splice_block(Inlining *inlining)
{
    const Function *callee = inlining->callee;
    Builder builder = builder_before(inlining->fn, inlining->call);
    Value exit = entry_block(callee)->last;
    for_each_instruction (value, callee, entry_block(callee))
        if (value != exit)
            clone_instruction(&inlining->cloner, &builder, value);
    return operand_count(callee, exit) ? mapped_value(&inlining->cloner, operand(callee, exit, 0))
                                       : NO_VALUE;
}

/* The blocks that are left out all become one that is never reached. */
static void copy_blocks(Inlining *inlining, const BlockList *live_blocks)
{
    Function *fn = inlining->fn;
    Builder builder = builder_at_end(fn, create_block(fn), (Origin){0});
    build_unreachable(&builder);
    for_each (block, live_blocks)
        for_each (edge, &(*block)->successors)
            map_block(&inlining->cloner, edge->block, builder.block);
    clone_blocks(&inlining->cloner, live_blocks->items, live_blocks->count);
}

/* Leads the call's block into the copy, and the copy's returns to the call. Gives the result. */
static Value connect_blocks(Inlining *inlining, const BlockList *live_blocks)
{
    Function *fn = inlining->fn;
    Builder builder = builder_before(fn, inlining->call);
    Block *after = split_block_before(fn, inlining->call);
    builder.before = NO_VALUE;
    build_jump(&builder, mapped_block(&inlining->cloner, live_blocks->items[0]));

    Type type = type_of(fn, inlining->call);
    Value phi = type ? create_phi(fn, after, type) : NO_VALUE;
    for_each (block, live_blocks) {
        Block *copy = mapped_block(&inlining->cloner, *block);
        if (opcode_of(fn, copy->last) != OP_RETURN)
            continue;
        Value result = phi ? operand(fn, copy->last, 0) : NO_VALUE;
        builder = builder_at_end(fn, copy, instruction_of(fn, copy->last)->origin);
        remove_terminator(fn, copy);
        build_jump(&builder, after);
        if (phi)
            set_operand(fn, phi, after->predecessors.count - 1, result);
    }
    if (!phi || after->predecessors.count != 1)
        return phi;
    Value only = operand(fn, phi, 0);
    delete_instruction(fn, phi);
    return only;
}

static bool has_lifetime_marks(const Function *fn, Value slot)
{
    for_each_use (use, fn, slot)
        if (opcode_of(fn, user_of(fn, use)) == OP_LIFETIME_START)
            return true;
    return false;
}

/* Gives back, where the call was, the stack that the copy takes after `start`. */
static void bound_stack_use(Inlining *inlining, Builder *start, uint32_t first_slot,
                            bool has_alloca)
{
    Function *fn = inlining->fn;
    Builder end = builder_before(fn, inlining->call);
    for (uint32_t index = first_slot; index < fn->slots.count; index++) {
        Value slot = fn->slots.items[index];
        if (!has_lifetime_marks(fn, slot)) {
            build_instruction(start, OP_LIFETIME_START, TYPE_VOID, 1, &slot);
            build_instruction(&end, OP_LIFETIME_END, TYPE_VOID, 1, &slot);
        }
    }
    if (has_alloca) {
        Value saved = build_instruction(start, OP_STACK_SAVE, TYPE_POINTER, 0, NULL);
        build_instruction(&end, OP_STACK_RESTORE, TYPE_VOID, 1, &saved);
    }
}

void inline_call(Function *caller, Value call, const Function *callee, const BlockList *live_blocks,
                 ValueList *new_calls)
{
    Inlining inlining = {caller, callee, call, .cloner = {.from = callee, .to = caller}};
    Builder start = builder_before(caller, call);
    Value previous = instruction_of(caller, call)->previous, result = NO_VALUE;
    uint32_t first_slot = caller->slots.count;

    map_arguments(&inlining);
    Value first_copy = caller->value_count;
    if (is_straight(callee, live_blocks))
        result = splice_block(&inlining);
    else
        copy_blocks(&inlining, live_blocks);
    bool has_alloca = adopt_copies(&inlining, first_copy, new_calls);
    copy_debug_values(caller, callee, translate_value, translate_chain, &inlining);
    if (!is_straight(callee, live_blocks))
        result = connect_blocks(&inlining, live_blocks);

    start.before = previous ? instruction_of(caller, previous)->next : start.block->first;
    bound_stack_use(&inlining, &start, first_slot, has_alloca);
    replace_instruction(caller, call, result);
}
