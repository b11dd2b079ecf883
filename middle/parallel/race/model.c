/* The copy of a function that the race check looks at. In it each checked loop runs from its first
 * iteration to its last, small helpers are inlined, and what the loop does not change is outside.
 */
#include "middle/interproc/inline.h"
#include "middle/loop/form.h"
#include "middle/parallel/race/race.h"
#include "support/context.h"

enum { LARGEST_INLINED_CALLEE = 400, MOST_INLINED_VALUES = 10000 };

static Function *copy_function(const Function *original, Symbol *symbol)
{
    Function *fn = create_function(original->module, symbol, original->signature);
    Cloner cloner = {.from = original, .to = fn};
    for (uint32_t i = 0; i < fn->parameters.count; i++) {
        map_value(&cloner, original->parameters.items[i], fn->parameters.items[i]);
        instruction_of(fn, fn->parameters.items[i])->flags =
            instruction_of(original, original->parameters.items[i])->flags;
    }
    BlockList blocks = {0};
    for_each_block (block, original)
        vector_push(scratch_of(fn), &blocks, block);
    clone_blocks(&cloner, blocks.items, blocks.count);
    Builder builder = builder_at_end(fn, entry_block(fn), (Origin){0});
    build_jump(&builder, mapped_block(&cloner, entry_block(original)));
    for_each (block, &blocks)
        mapped_block(&cloner, *block)->label = (*block)->label;
    fn->has_regions = true;
    fn->calls_returns_twice = original->calls_returns_twice;
    return fn;
}

static bool is_recursive(const Function *fn, Value call)
{
    for (uint32_t index = instruction_of(fn, call)->origin.inlined_call; index;) {
        const InlinedCall *inlined = &fn->module->inlined_calls.items[index];
        if (inlined->callee == direct_callee(fn, call))
            return true;
        index = inlined->call.inlined_call;
    }
    return false;
}

static bool is_small_callee(const Function *fn, Value call)
{
    const Symbol *callee = direct_callee(fn, call);
    return callee && callee->body && callee->body->value_count <= LARGEST_INLINED_CALLEE &&
           !callee->body->has_regions && has_final_definition(fn->module, callee) &&
           !find_inlining_obstacle(callee) &&
           signatures_match(payload_of(fn, call)->signature, callee->body->signature);
}

/* Brings into view what the small functions that loops call do, and those that they call. */
static bool inline_helpers(Function *fn)
{
    ValueList calls = {0}, all = find_instructions(fn, OP_CALL);
    for_each (call, &all)
        if (loop_of(loops_of(fn), block_of(fn, *call)))
            vector_push(scratch_of(fn), &calls, *call);
    uint32_t limit = fn->value_count + MOST_INLINED_VALUES;
    for (uint32_t i = 0; i < calls.count && fn->value_count < limit; i++) {
        if (is_small_callee(fn, calls.items[i]) && !is_recursive(fn, calls.items[i])) {
            const Function *callee = direct_callee(fn, calls.items[i])->body;
            inline_call(fn, calls.items[i], callee, &callee->blocks, &calls);
        }
    }
    return true;
}

/* A failed assertion ends the program, so what follows it runs in every iteration that matters. */
static bool assume_assertions_hold(Function *fn)
{
    const Loops *loops = loops_of(fn);
    Vector(Edge) kept = {0};
    for_each_block (block, fn) {
        if (opcode_of(fn, block->last) != OP_BRANCH || !loop_of(loops, block) ||
            is_loop_header(loops, block))
            continue;
        for (uint32_t index = 0; index < 2; index++)
            if (opcode_of(fn, successor(block, index)->last) == OP_UNREACHABLE)
                vector_push(scratch_of(fn), &kept, (Edge){block, !index});
    }
    for_each (edge, &kept)
        if (edge->block->successors.count == 2)
            keep_only_successor(fn, edge->block, edge->index);
    return kept.count;
}

/* Only loads and stores are checked, so repeat with those what each copy and fill
 * does to its first byte. */
static void expose_block_accesses(Function *fn, Opcode opcode)
{
    ValueList accesses = find_instructions(fn, opcode);
    for_each (access, &accesses) {
        Value size = operand(fn, *access, 2), byte = operand(fn, *access, 1);
        if (!is_integer_constant(fn, size) || !unsigned_value(fn, size))
            continue;
        Builder builder = builder_before(fn, *access);
        if (opcode == OP_COPY)
            byte = build_load(&builder, TYPE_I8, byte, (Access){.alignment = 1});
        build_store(&builder, operand(fn, *access, 0), byte, (Access){.alignment = 1});
    }
}

/* Takes bounds and base pointers out of the loop. */
static void hoist_invariants(LoopMemory *memory)
{
    Function *fn = memory->fn;
    for_each (block, &memory->loop->blocks) {
        for_each_instruction (value, fn, *block) {
            bool is_load = opcode_of(fn, value) == OP_LOAD;
            bool is_invariant = is_load || opcode_has(opcode_of(fn, value), OPCODE_PURE);
            for_each_operand (input, fn, value)
                is_invariant &= !loop_defines(fn, memory->loops, memory->loop, input);
            if (is_invariant && (!is_load || is_steady_load(memory, value)))
                place_before(fn, value, memory->loop->preheader->last);
        }
    }
}

/* ---- Finding the loops ---- */

static bool precedes(Function *fn, Value first, Value second)
{
    const Block *a = block_of(fn, first), *b = block_of(fn, second);
    return a == b ? comes_before(fn, first, second) : dominates(dominators_of(fn), a, b);
}

bool is_within_region(Function *fn, Value enter, Value value)
{
    Value exit = find_exit(fn, enter);
    return block_of(fn, value) && precedes(fn, enter, value) &&
           !(exit && precedes(fn, exit, value));
}

/* `teams` holds the parallel regions that were open at the previous marker, outermost first. */
static Value find_team(Function *fn, ValueList *teams, Value enter)
{
    while (teams->count && !is_within_region(fn, vector_last(teams), enter))
        teams->count--;
    RegionKind kind = region_of(fn, enter).kind;
    if (kind == REGION_PARALLEL || kind == REGION_PARALLEL_FOR)
        vector_push(scratch_of(fn), teams, enter);
    return teams->count ? vector_last(teams) : NO_VALUE;
}

/* The loop is the one whose header compares its counter with the end of the chunk. */
static Block *find_header(Function *fn, Value enter)
{
    Value end = find_input(fn, enter, 1);
    if (end)
        for_each_use (use, fn, end)
            if (is_comparison(opcode_of(fn, user_of(fn, use))) &&
                is_loop_header(loops_of(fn), block_of(fn, user_of(fn, use))))
                return block_of(fn, user_of(fn, use));
    return NULL;
}

static bool has_one_thread(const Function *fn, Value team)
{
    return team && region_of(fn, team).kind == REGION_PARALLEL &&
           is_integer_constant(fn, operand(fn, team, 0)) &&
           unsigned_value(fn, operand(fn, team, 0)) == 1;
}

static bool is_loop_region(const Function *fn, Value enter)
{
    RegionKind kind = region_of(fn, enter).kind;
    return kind == REGION_PARALLEL_FOR || stays_in_place(kind);
}

static bool wants_check(const Function *fn, Value enter)
{
    return is_loop_region(fn, enter) &&
           warning_is_enabled(fn->module->context, WARNING_RACE,
                              instruction_of(fn, enter)->origin.location);
}

bool has_checked_loop(Function *fn)
{
    ValueList enters = find_instructions(fn, OP_REGION_ENTER);
    for_each (enter, &enters)
        if (wants_check(fn, *enter))
            return true;
    return false;
}

/* Also makes each loop run from zero to its count. */
static CheckedLoops find_checked_loops(Function *fn, const ValueList *enters)
{
    CheckedLoops checked = {0};
    ValueList teams = {0};
    for_each (enter, enters) {
        if (opcode_of(fn, *enter) == OP_DELETED)
            continue;
        Value team = find_team(fn, &teams, *enter);
        if (!is_loop_region(fn, *enter))
            continue;
        CheckedLoop loop = {*enter, team, find_header(fn, *enter)};
        replace_input(fn, *enter, 0, integer_constant(fn, TYPE_I64, 0));
        replace_input(fn, *enter, 1, operand(fn, *enter, 0));
        if (loop.header && wants_check(fn, *enter) &&
            (region_of(fn, *enter).kind == REGION_LANES || !has_one_thread(fn, team)))
            vector_push(scratch_of(fn), &checked, loop);
    }
    return checked;
}

/* Simplifying may have done away with some. */
static void keep_surviving_loops(const Loops *loops, CheckedLoops *checked)
{
    uint32_t kept = 0;
    for_each (candidate, checked) {
        const Block *header = candidate->header;
        if (!header->is_deleted && is_loop_header(loops, header) &&
            loop_of(loops, header)->preheader && is_shallow_nest(loop_of(loops, header)))
            checked->items[kept++] = *candidate;
    }
    checked->count = kept;
}

static void simplify(Function *fn, bool (*pass)(Function *))
{
    pass(fn);
    delete_unreachable_blocks(fn);
    renumber_blocks(fn);
}

Function *make_model(const Function *original, Symbol *symbol, CheckedLoops *checked)
{
    Function *fn = copy_function(original, symbol);
    /* Inlining puts new blocks last, so list the regions while they are in the source's order. */
    ValueList enters = find_instructions(fn, OP_REGION_ENTER);
    simplify(fn, inline_helpers);
    simplify(fn, run_promote);
    simplify(fn, run_sccp);
    *checked = find_checked_loops(fn, &enters);
    simplify(fn, assume_assertions_hold);
    simplify(fn, run_sccp);

    const Loops *loops = canonical_loops(fn);
    keep_surviving_loops(loops, checked);
    for_each (loop, checked) {
        LoopMemory memory = survey_memory(fn, loops, loop);
        hoist_invariants(&memory);
    }
    simplify(fn, run_gvn);
    expose_block_accesses(fn, OP_COPY);
    expose_block_accesses(fn, OP_FILL);
    keep_surviving_loops(canonical_loops(fn), checked);
    return fn;
}
