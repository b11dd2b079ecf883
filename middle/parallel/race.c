/* -Wrace: reports iterations of a parallel loop that provably conflict through memory.
 *
 * It works on a throwaway copy of the function, in which each loop runs all its iterations and
 * which is simplified in the same way at every -O level, so that the verdict never depends on that.
 * The dependence analysis supplies the proof; this file decides which memory the threads share. */
#include "middle/analysis/dependence.h"
#include "middle/analysis/dominators.h"
#include "middle/interproc/inline.h"
#include "middle/loop/form.h"
#include "middle/parallel/plan.h"
#include "support/context.h"

#include <inttypes.h>

enum { MOST_PAIRS = 20000, MOST_TRACED_VALUES = 200, MOST_HOISTING_STORES = 500 };
enum { LARGEST_INLINED_CALLEE = 400, MOST_INLINED_VALUES = 10000 };

/* A `parallel for` or an OpenMP loop. */
typedef struct CheckedLoop {
    Value enter;
    Value team; /* the marker of the region whose threads run it; none if it is orphaned */
    Block *header;
} CheckedLoop;

typedef struct Check {
    Function *fn;
    const CheckedLoop *checked;
    const Loops *loops;
    const Loop *loop;
    Aliases aliases;
} Check;

/* ---- Preparing the copy ---- */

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

static bool is_small_callee(const Function *fn, Value call)
{
    const Symbol *callee = direct_callee(fn, call);
    return callee && callee->body && callee->body->value_count <= LARGEST_INLINED_CALLEE &&
           !callee->body->has_regions && has_final_definition(fn->module, callee) &&
           !find_inlining_obstacle(callee) &&
           signatures_match(payload_of(fn, call)->signature, callee->body->signature);
}

/* Brings into view what the small functions that loops call do, and those that they call. */
static void inline_helpers(Function *fn)
{
    ValueList calls = {0}, all = find_instructions(fn, OP_CALL);
    for_each (call, &all)
        if (loop_of(loops_of(fn), block_of(fn, *call)))
            vector_push(scratch_of(fn), &calls, *call);
    uint32_t limit = fn->value_count + MOST_INLINED_VALUES;
    for (uint32_t i = 0; i < calls.count && fn->value_count < limit; i++) {
        if (is_small_callee(fn, calls.items[i])) {
            const Function *callee = direct_callee(fn, calls.items[i])->body;
            inline_call(fn, calls.items[i], callee, &callee->blocks, &calls);
        }
    }
    delete_unreachable_blocks(fn);
    renumber_blocks(fn);
}

static void simplify(Function *fn, bool (*pass)(Function *))
{
    pass(fn);
    delete_unreachable_blocks(fn);
    renumber_blocks(fn);
}

static bool is_loop_region(const Function *fn, Value enter)
{
    RegionKind kind = region_of(fn, enter).kind;
    return kind == REGION_PARALLEL_FOR || stays_in_place(kind);
}

static bool precedes(Function *fn, Value first, Value second)
{
    const Block *a = block_of(fn, first), *b = block_of(fn, second);
    return a == b ? comes_before(fn, first, second) : dominates(dominators_of(fn), a, b);
}

static bool is_within(Function *fn, Value enter, Value value)
{
    Value exit = find_exit(fn, enter);
    return block_of(fn, value) && precedes(fn, enter, value) &&
           !(exit && precedes(fn, exit, value));
}

/* `teams` holds the parallel regions that were open at the previous marker, outermost first. */
static Value find_team(Function *fn, ValueList *teams, Value enter)
{
    while (teams->count && !is_within(fn, vector_last(teams), enter))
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

static bool is_overwritten(Aliases *aliases, const ValueList *writes, Value load)
{
    Footprint loaded = footprint_of(aliases, load);
    bool is_local = opcode_of(aliases->fn, loaded.object) == OP_SLOT;
    for_each (write, writes) {
        if (is_local && may_overwrite(aliases, *write, &loaded) &&
            opcode_of(aliases->fn, *write) != OP_STORE)
            return true;
        if (opcode_of(aliases->fn, *write) != OP_STORE)
            continue;
        Footprint stored = footprint_of(aliases, *write);
        if (stored.object == loaded.object && overlap_of(aliases, &stored, &loaded) != OVERLAP_NONE)
            return true;
    }
    return false;
}

/* Takes bounds and base pointers out of the loop. Unlike LICM it needs no proof that they stay as
 * they are: changing them behind its back would be a race of its own. */
static void hoist_invariants(Function *fn, const Loops *loops, const Loop *loop)
{
    Aliases aliases = begin_alias_analysis(fn);
    ValueList writes = {0};
    for_each (block, &loop->blocks)
        for_each_instruction (value, fn, *block)
            if (may_write_memory(fn, value))
                vector_push(scratch_of(fn), &writes, value);
    for_each (block, &loop->blocks) {
        for_each_instruction (value, fn, *block) {
            bool is_invariant =
                opcode_has(opcode_of(fn, value), OPCODE_PURE) || opcode_of(fn, value) == OP_LOAD;
            for_each_operand (input, fn, value)
                is_invariant &= !loop_defines(fn, loops, loop, input);
            if (is_invariant && opcode_of(fn, value) == OP_LOAD)
                is_invariant = !is_float(type_of(fn, value)) &&
                               writes.count <= MOST_HOISTING_STORES &&
                               !is_overwritten(&aliases, &writes, value);
            if (is_invariant)
                place_before(fn, value, loop->preheader->last);
        }
    }
}

/* The dependence analysis sees only loads and stores, so repeat with those what each copy and fill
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

/* A failed assertion ends the program, so what follows it runs in every iteration that matters. */
static void assume_assertions_hold(Function *fn)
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
}

/* Makes `unsigned` subscripts affine by reading them as signed. Two that are equal as numbers are
 * equal once they have wrapped too, so this invents no conflict. */
static void ignore_wrapping(Function *fn)
{
    for_each_block (block, fn) {
        for_each_instruction (value, fn, block) {
            Opcode opcode = opcode_of(fn, value);
            if (opcode == OP_ZEXT && type_of(fn, operand(fn, value, 0)) == TYPE_I32)
                instruction_of(fn, value)->opcode = OP_SEXT;
            else if ((opcode == OP_ADD || opcode == OP_SUB || opcode == OP_MUL) &&
                     type_of(fn, value) == TYPE_I32)
                instruction_of(fn, value)->flags |= FLAG_NO_SIGNED_WRAP;
        }
    }
}

/* ---- What the threads share ---- */

static bool is_shared_slot(const Check *check, Value slot)
{
    if (check->checked->team)
        for_each_operand (input, check->fn, check->checked->team)
            if (input == slot)
                return true;
    return false;
}

/* Whether `value` is the same whichever thread runs a given iteration. */
static bool is_same_for_all(const Check *check, Value value, int *budget)
{
    Function *fn = check->fn;
    Value team = check->checked->team;
    Opcode opcode = opcode_of(fn, value);
    if (opcode == OP_SLOT)
        return is_shared_slot(check, value);
    if (opcode == OP_PARAMETER)
        return team;
    if (is_floating(fn, value))
        return true;
    if (opcode == OP_THREAD_ADDRESS || --*budget < 0)
        return false;
    /* What can be hoisted may have come from inside the region, so its place proves nothing. */
    if (opcode != OP_LOAD && !opcode_has(opcode, OPCODE_PURE)) {
        if (team && !is_within(fn, team, value))
            return true;
        const Loop *loop = loop_of(check->loops, block_of(fn, value));
        return opcode == OP_PHI && loop && loop->header == block_of(fn, value) && loop->preheader &&
               is_same_for_all(check, phi_operand_from(fn, value, loop->preheader), budget);
    }
    for_each_operand (input, fn, value)
        if (!is_same_for_all(check, input, budget))
            return false;
    return true;
}

static bool runs_in_lanes(const Check *check)
{
    return region_of(check->fn, check->checked->enter).kind == REGION_LANES;
}

static bool is_shared(const Check *check, const LoopAccess *access)
{
    if (!access->address)
        return false;
    /* Lanes share all that is not their own, and what is their own does not move from one to the
     * next. An orphaned loop cannot know whose memory its parameters point to; but if it walks
     * along an array and its iterations still meet, it depends on an order that it does not have.
     */
    bool walks = mentions_atom(access->address, counter_of(check->loop));
    if (runs_in_lanes(check))
        return walks;
    if (walks && !check->checked->team &&
        opcode_of(check->fn, access->footprint.object) == OP_PARAMETER)
        return true;
    int budget = MOST_TRACED_VALUES;
    return is_same_for_all(check, operand(check->fn, access->instruction, 0), &budget);
}

static bool cannot_synchronize(const Function *fn, Value instruction)
{
    Opcode opcode = opcode_of(fn, instruction);
    return opcode != OP_ASM && !(opcode >= OP_ATOMIC_LOAD && opcode <= OP_FENCE);
}

/* These functions release their own locks before they return. */
static bool is_printing(const Function *fn, Value instruction)
{
    static const char *const names[] = {"printf", "fprintf", "puts", "fputs", "putchar", "fflush"};
    const Symbol *callee =
        opcode_of(fn, instruction) == OP_CALL ? direct_callee(fn, instruction) : NULL;
    for (size_t i = 0; callee && !callee->body && i < COUNT_OF(names); i++)
        if (strcmp(callee->name->text, names[i]) == 0)
            return true;
    return false;
}

/* The instructions that a lock may guard: those between the first and the last that may take or
 * release one. */
static Map find_guarded(const Check *check)
{
    Function *fn = check->fn;
    Map guarded = {0};
    ValueList pending = {0};
    bool is_open = false;
    for_each (block, &check->loop->blocks) {
        for_each_instruction (value, fn, *block) {
            if (!is_printing(fn, value) && !holds_through_calls(fn, value, cannot_synchronize)) {
                while (pending.count)
                    map_place(scratch_of(fn), &guarded, vector_pop(&pending))->number = true;
                is_open = true;
            } else if (is_open) {
                vector_push(scratch_of(fn), &pending, value);
            }
        }
    }
    return guarded;
}

/* ---- Reporting ---- */

static Location location_of(const Check *check, Value value)
{
    return instruction_of(check->fn, value)->origin.location;
}

static void note_calls(const Check *check, Value value)
{
    const Module *module = check->fn->module;
    for (uint32_t index = instruction_of(check->fn, value)->origin.inlined_call; index;) {
        const InlinedCall *inlined = &module->inlined_calls.items[index];
        note_at(module->context, inlined->call.location, "in '%s', which is called here",
                inlined->callee->name->text);
        index = inlined->call.inlined_call;
    }
}

static void report(const Check *check, const LoopAccess *write, const LoopAccess *other,
                   int64_t distance)
{
    Context *context = check->fn->module->context;
    Location location = location_of(check, write->instruction);
    const char *verb = other->is_write ? "writes" : "reads";
    bool is_mini_c = region_of(check->fn, check->checked->enter).kind == REGION_PARALLEL_FOR;
    if (is_mini_c)
        error_at(context, location,
                 "the iterations of 'parallel for' race: one writes here what another %s [-Wrace]",
                 verb);
    else
        warning_at(context, WARNING_RACE, location,
                   "the iterations of this OpenMP loop race: one writes here what another %s",
                   verb);

    note_calls(check, write->instruction);
    Location conflict = location_of(check, other->instruction);
    if (magnitude_of(distance) == 1)
        note_at(context, conflict, "the %s iteration %s the same memory here",
                distance > 0 ? "next" : "previous", verb);
    else
        note_at(context, conflict, "the iteration %" PRIu64 " steps %s %s the same memory here",
                magnitude_of(distance), distance > 0 ? "later" : "earlier", verb);
    bool is_fixed = !mentions_atom(write->address, counter_of(check->loop));
    note_at(context, location_of(check, check->checked->enter), "%s",
            is_fixed ? "give each iteration its own memory, or reduce into a variable and store "
                       "that after the loop"
                     : "write to a second array, or run this loop in order");
}

/* Lanes do each statement together, which keeps a dependence that runs forward in the text. The
 * accesses are in the order of the text. */
static bool is_kept_by_lanes(const LoopAccess *write, const LoopAccess *other, int64_t distance)
{
    return distance > 0 ? write <= other : other <= write;
}

static bool differ_only_in_subscript(const Function *fn, const LoopAccess *a, const LoopAccess *b)
{
    Value first = operand(fn, a->instruction, 0), second = operand(fn, b->instruction, 0);
    return opcode_of(fn, first) == OP_GEP && opcode_of(fn, second) == OP_GEP &&
           operand(fn, first, 0) == operand(fn, second, 0) &&
           payload_of(fn, first)->gep.offset == payload_of(fn, second)->gep.offset;
}

/* A count that is not constant may be smaller than the distance. In `m[k][j] = m[k - 1][j]` it
 * surely is, as the iterations would meet only if the loop ran past the end of a row. So believe
 * only in short distances, and in the shortest if the accesses may be to different rows or members.
 */
static bool is_within_count(const Check *check, const LoopAccess *a, const LoopAccess *b,
                            int64_t distance)
{
    enum { NEIGHBOURING = 2, SHORT = 16 };

    return is_constant(check->fn, operand(check->fn, check->checked->enter, 0)) ||
           magnitude_of(distance) <=
               (differ_only_in_subscript(check->fn, a, b) ? SHORT : NEIGHBOURING);
}

static bool check_pair(const Check *check, Nest *nest, const Map *guarded, const LoopAccess *write,
                       const LoopAccess *other)
{
    int64_t distance;
    bool races = !(map_get(guarded, write->instruction).number &&
                   map_get(guarded, other->instruction).number) &&
                 certainly_conflict(nest, write, other, &distance) &&
                 is_within_count(check, write, other, distance) &&
                 !(runs_in_lanes(check) && is_kept_by_lanes(write, other, distance));
    if (races)
        report(check, write, other, distance);
    return races;
}

/* Reports at most one race, a write against a read if there is one. */
static void check_accesses(const Check *check, Nest *nest)
{
    Vector(const LoopAccess *) reads = {0}, writes = {0};
    for_each (access, &nest->accesses)
        if (is_shared(check, access))
            vector_push(scratch_of(check->fn), (access->is_write ? &writes : &reads), access);
    Map guarded = find_guarded(check);
    uint32_t pairs = 0;
    for_each (write, &writes)
        for_each (read, &reads)
            if (++pairs > MOST_PAIRS || check_pair(check, nest, &guarded, *write, *read))
                return;
    for_each (write, &writes)
        for_each (other, &writes)
            if (++pairs > MOST_PAIRS || check_pair(check, nest, &guarded, *write, *other))
                return;
}

static bool has_one_thread(const Function *fn, Value team)
{
    return team && region_of(fn, team).kind == REGION_PARALLEL &&
           is_integer_constant(fn, operand(fn, team, 0)) &&
           unsigned_value(fn, operand(fn, team, 0)) == 1;
}

typedef Vector(CheckedLoop) CheckedLoops;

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
        if (loop.header &&
            (region_of(fn, *enter).kind == REGION_LANES || !has_one_thread(fn, loop.team)) &&
            warning_is_enabled(fn->module->context, WARNING_RACE,
                               instruction_of(fn, *enter)->origin.location))
            vector_push(scratch_of(fn), &checked, loop);
    }
    return checked;
}

static const Loop *loop_at(const Loops *loops, const CheckedLoop *checked)
{
    bool exists = !checked->header->is_deleted && is_loop_header(loops, checked->header);
    const Loop *loop = exists ? loop_of(loops, checked->header) : NULL;
    return loop && loop->preheader && is_shallow_nest(loop) ? loop : NULL;
}

static void check_copy(Function *fn)
{
    /* Inlining puts new blocks last, so list the regions while they are in the order of the source.
     */
    ValueList enters = find_instructions(fn, OP_REGION_ENTER);
    inline_helpers(fn);
    simplify(fn, run_promote);
    simplify(fn, run_sccp);
    CheckedLoops checked = find_checked_loops(fn, &enters);
    assume_assertions_hold(fn);
    delete_unreachable_blocks(fn);
    renumber_blocks(fn);
    simplify(fn, run_sccp);
    const Loops *loops = canonical_loops(fn);
    for_each (loop, &checked)
        if (loop_at(loops, loop))
            hoist_invariants(fn, loops, loop_at(loops, loop));
    simplify(fn, run_gvn);
    ignore_wrapping(fn);
    expose_block_accesses(fn, OP_COPY);
    expose_block_accesses(fn, OP_FILL);
    loops = canonical_loops(fn);
    for_each (loop, &checked) {
        Check check = {fn, loop, loops, loop_at(loops, loop), begin_alias_analysis(fn)};
        if (check.loop) {
            Nest nest = analyze_nest(&check.aliases, loops, check.loop);
            check_accesses(&check, &nest);
        }
    }
}

/* It runs before any other pass, so that callees too are the same at every level. */
bool run_check_races(Module *module)
{
    uint32_t inlined_call_count = module->inlined_calls.count;
    /* Simplifying may declare library functions, which moves the list. */
    for (uint32_t i = 0; i < module->symbols.count; i++) {
        const Symbol *original = module->symbols.items[i];
        if (original->body && original->body->has_regions) {
            Symbol symbol = *original;
            symbol.body = NULL;
            Function *copy = copy_function(original->body, &symbol);
            check_copy(copy);
            destroy_function(copy);
            module->inlined_calls.count = inlined_call_count;
        }
    }
    return false;
}
