/* Reports two iterations of a parallel loop that touch the same memory, at least one by writing.
 *
 * The dependence analysis dismisses the accesses that cannot meet. For the others the proof is a
 * witness: two iterations that both surely make their access, at addresses that are equal whatever
 * the loop's invariants are. */
#include "middle/parallel/race/race.h"

#include "support/context.h"

#include <inttypes.h>

enum { MOST_PAIRS = 20000 };

typedef struct Check {
    Function *fn;
    const CheckedLoop *checked;
    ParallelRegion region;
    LoopMemory memory;
    Nest nest;
    Sampler sampler;
} Check;

/* A write and another access, and the iterations in which they meet. */
typedef struct Race {
    const LoopAccess *write, *other;
    int64_t write_iteration, other_iteration;
} Race;

static Value address_of(const Check *check, const LoopAccess *access)
{
    return operand(check->fn, access->instruction, 0);
}

static bool has_constant_count(const Check *check)
{
    return is_constant(check->fn, operand(check->fn, check->checked->enter, 0));
}

/* What each iteration adds to the address, or null if that varies. */
static const Polynomial *stride_of(Check *check, const LoopAccess *access)
{
    const Tracks *tracks = tracks_of(&check->sampler, access);
    const Polynomial *stride = NULL;
    for_each (track, tracks) {
        for (unsigned i = 1; i < SAMPLED_ITERATIONS; i++) {
            const Polynomial *step = subtract_polynomials(
                scratch_of(check->fn), track->samples[i].address, track->samples[i - 1].address);
            if (!step || (stride && !polynomials_equal(step, stride)))
                return NULL;
            stride = step;
        }
    }
    return stride;
}

/* ---- Which accesses count ---- */

static bool walks_along_array(Check *check, const LoopAccess *access)
{
    const Polynomial *stride = stride_of(check, access);
    return stride && !is_zero_polynomial(stride);
}

static bool is_shared(Check *check, const LoopAccess *access)
{
    /* Lanes share all that is not their own, and that does not move from one to the next. */
    if (check->region.kind == REGION_LANES)
        return walks_along_array(check, access);
    if (is_same_for_all_threads(&check->memory, address_of(check, access)))
        return true;
    /* An orphaned loop cannot know whose memory its parameters point to. But if it walks along an
     * array and its iterations still meet, it depends on an order that it does not have. */
    return !check->checked->team &&
           opcode_of(check->fn, access->footprint.object) == OP_PARAMETER &&
           walks_along_array(check, access);
}

static bool is_unconditional(const Check *check, const LoopAccess *access)
{
    const Block *block = block_of(check->fn, access->instruction);
    return runs_throughout(check->memory.loops, check->memory.loop, access->loop, block);
}

static bool can_race(Check *check, const LoopAccess *access)
{
    if (access->loop->depth - check->memory.loop->depth >= MAX_NEST_DEPTH ||
        !is_shared(check, access))
        return false;
    /* One thread runs a whole chunk, so `bits[i / 8]` is safe under `schedule(static, 8)`. */
    bool has_long_chunks = check->region.kind == REGION_CHUNK && check->region.alignment > 1;
    return !has_long_chunks || (access->address && is_unconditional(check, access));
}

/* Whether two pointers come from different invariants, directly or by way of loads. */
static bool have_different_origins(Check *check, Value first, Value second)
{
    const Function *fn = check->fn;
    LoopMemory *memory = &check->memory;
    for (;; first = operand(fn, first, 0), second = operand(fn, second, 0)) {
        first = object_of(&memory->aliases, first);
        second = object_of(&memory->aliases, second);
        bool first_varies = loop_defines(fn, memory->loops, memory->loop, first);
        bool second_varies = loop_defines(fn, memory->loops, memory->loop, second);
        if ((first_varies && opcode_of(fn, first) != OP_LOAD) ||
            (second_varies && opcode_of(fn, second) != OP_LOAD))
            return false;
        if (!first_varies || !second_varies)
            return first != second;
    }
}

/* False if no witness can be found, or none would count. */
static bool may_meet(Check *check, const LoopAccess *write, const LoopAccess *other)
{
    if (have_different_origins(check, write->footprint.object, other->footprint.object))
        return false;
    if (is_guarded(&check->memory, write->instruction) &&
        is_guarded(&check->memory, other->instruction))
        return false;
    Dependence dependence = find_dependence(&check->nest, write, other, NULL);
    return dependence.is_possible && !(dependence.is_known[0] && dependence.distance[0] == 0);
}

/* ---- Witnesses ---- */

static bool differ_only_in_subscript(const Check *check, const Race *race)
{
    const Function *fn = check->fn;
    Value first = address_of(check, race->write), second = address_of(check, race->other);
    return first == second ||
           (opcode_of(fn, first) == OP_GEP && opcode_of(fn, second) == OP_GEP &&
            operand(fn, first, 0) == operand(fn, second, 0) &&
            payload_of(fn, first)->gep.offset == payload_of(fn, second)->gep.offset);
}

/* A count that is not constant may end the loop before the iterations meet. `a[i % 8]` may never
 * come round. `m[k][j] = m[k - 1][j]` would have to run past the end of a row, so if the accesses
 * may be to different rows or members, only the very first iterations are believed. */
static bool is_within_count(Check *check, const Race *race)
{
    enum { FARTHEST_NEIGHBOUR = 2, LATEST_IN_ANY_ROW = 3 };
    if (has_constant_count(check))
        return true;
    bool are_neighbours =
        magnitude_of(race->other_iteration - race->write_iteration) <= FARTHEST_NEIGHBOUR;
    if (!differ_only_in_subscript(check, race))
        return are_neighbours &&
               MAX(race->write_iteration, race->other_iteration) <= LATEST_IN_ANY_ROW;
    return are_neighbours || (stride_of(check, race->write) && stride_of(check, race->other));
}

/* Lanes do each statement together, which keeps a dependence that runs forward in the text. The
 * accesses are in the order of the text. */
static bool is_kept_by_lanes(const Race *race)
{
    return race->write_iteration < race->other_iteration ? race->write <= race->other
                                                         : race->other <= race->write;
}

/* Fills in the iterations of `race`. */
static bool is_witness(Check *check, Race *race, const Sample *write, const Sample *other)
{
    race->write_iteration = write->instance.counters[0];
    race->other_iteration = other->instance.counters[0];
    return write->is_executed && other->is_executed &&
           race->write_iteration != race->other_iteration &&
           polynomials_equal(write->address, other->address) && is_within_count(check, race) &&
           !(check->region.kind == REGION_LANES && is_kept_by_lanes(race));
}

static bool meet_in_samples(Check *check, Race *race, const Track *writes, const Track *others)
{
    for (unsigned i = 0; i < SAMPLED_ITERATIONS; i++)
        for (unsigned j = 0; writes->samples[i].is_executed && j < SAMPLED_ITERATIONS; j++)
            if (is_witness(check, race, &writes->samples[i], &others->samples[j]))
                return true;
    return false;
}

/* The later iteration, if any, in which a track of `access` would come to the address of `goal`. */
static Sample extrapolate(Check *check, const LoopAccess *access, const Track *track,
                          const Sample *goal)
{
    Arena *arena = scratch_of(check->fn);
    const Polynomial *start = track->samples[0].address;
    const Polynomial *gap = subtract_polynomials(arena, goal->address, start);
    const Polynomial *step = subtract_polynomials(arena, track->samples[1].address, start);
    int64_t iteration = gap && step && goal->is_executed ? polynomial_ratio(gap, step) : 0;
    return iteration < SAMPLED_ITERATIONS ? (Sample){0}
                                          : sample_at(&check->sampler, access, track, iteration);
}

static bool meet_later(Check *check, Race *race, const Track *writes, const Track *others)
{
    for (unsigned i = 0; i < SAMPLED_ITERATIONS; i++) {
        const Sample *write = &writes->samples[i], *other = &others->samples[i];
        Sample later_other = extrapolate(check, race->other, others, write);
        Sample later_write = extrapolate(check, race->write, writes, other);
        if (is_witness(check, race, write, &later_other) ||
            is_witness(check, race, &later_write, other))
            return true;
    }
    return false;
}

static bool find_witness(Check *check, Race *race)
{
    const Tracks *writes = tracks_of(&check->sampler, race->write);
    for_each (write, writes) {
        const Tracks *others = tracks_of(&check->sampler, race->other);
        for_each (other, others) {
            check->sampler.budget -= SAMPLED_ITERATIONS;
            if (meet_in_samples(check, race, write, other) ||
                (has_constant_count(check) && meet_later(check, race, write, other)))
                return true;
        }
    }
    return false;
}

/* ---- Reporting ---- */

static Location location_of(const Check *check, Value value)
{
    return instruction_of(check->fn, value)->origin.location;
}

void note_calls(const Function *fn, Value value)
{
    const Module *module = fn->module;
    for (uint32_t index = instruction_of(fn, value)->origin.inlined_call; index;) {
        const InlinedCall *inlined = &module->inlined_calls.items[index];
        note_at(module->context, inlined->call.location, "in '%s', which is called here",
                inlined->callee->name->text);
        index = inlined->call.inlined_call;
    }
}

static void note_other_iteration(const Check *check, const Race *race, const char *verb)
{
    Context *context = check->fn->module->context;
    Location location = location_of(check, race->other->instruction);
    int64_t distance = race->other_iteration - race->write_iteration;
    if (magnitude_of(distance) == 1)
        note_at(context, location, "the %s iteration %s the same memory here",
                distance > 0 ? "next" : "previous", verb);
    else
        note_at(context, location, "the iteration %" PRIu64 " steps %s %s the same memory here",
                magnitude_of(distance), distance > 0 ? "later" : "earlier", verb);
}

/* Whether every iteration makes the access, at an address that is linear in the counters. */
static bool is_regular(Check *check, const LoopAccess *access)
{
    return is_unconditional(check, access) && (access->address || walks_along_array(check, access));
}

/* An irregular race is often meant, as when a sieve strikes a number out twice. */
static void report(Check *check, const Race *race)
{
    Context *context = check->fn->module->context;
    Location location = location_of(check, race->write->instruction);
    const char *verb = race->other->is_write ? "writes" : "reads";
    bool is_parallel_for = check->region.kind == REGION_PARALLEL_FOR;
    const char *message = arena_format(
        scratch_of(check->fn), "the iterations of %s race: one writes here what another %s",
        is_parallel_for ? "'parallel for'" : "this OpenMP loop", verb);
    if (!is_regular(check, race->write) || !is_regular(check, race->other))
        warning_at(context, WARNING_RACE_IRREGULAR, location, "%s", message);
    else if (is_parallel_for)
        error_at(context, location, "%s [-Wrace]", message);
    else
        warning_at(context, WARNING_RACE, location, "%s", message);
    note_calls(check->fn, race->write->instruction);
    note_other_iteration(check, race, verb);
    note_at(context, location_of(check, check->checked->enter), "%s",
            is_zero_polynomial(stride_of(check, race->write))
                ? "give each iteration its own memory, or reduce into a variable and store that "
                  "after the loop"
                : "write to a second array, or run this loop in order");
}

/* ---- The pass ---- */

typedef Vector(const LoopAccess *) AccessList;

/* Reports the first race of a write with one of the `others`, and returns whether there is one. */
static bool report_first_race(Check *check, const AccessList *writes, const AccessList *others)
{
    uint32_t pairs = 0;
    for_each (write, writes) {
        for_each (other, others) {
            if (++pairs > MOST_PAIRS || check->sampler.budget < 0)
                return false;
            Race race = {.write = *write, .other = *other};
            if (may_meet(check, *write, *other) && can_race(check, *write) &&
                can_race(check, *other) && find_witness(check, &race)) {
                report(check, &race);
                return true;
            }
        }
    }
    return false;
}

static void check_loop(Function *fn, const CheckedLoop *checked)
{
    Check check = {fn, checked, region_of(fn, checked->enter),
                   .memory = survey_memory(fn, loops_of(fn), checked)};
    check.nest = analyze_nest(&check.memory.aliases, check.memory.loops, check.memory.loop);
    check.sampler = begin_sampling(&check.memory, &check.nest.evolutions);
    AccessList reads = {0}, writes = {0};
    for_each (access, &check.nest.accesses)
        vector_push(scratch_of(fn), (access->is_write ? &writes : &reads), access);
    if (!report_first_race(&check, &writes, &reads) &&
        !report_first_race(&check, &writes, &writes) && check.region.kind == REGION_PARALLEL_FOR)
        check_reductions(&check.memory);
}

/* It runs before any other pass, so that callees too are the same at every level. */
bool run_check_races(Module *module)
{
    uint32_t inlined_call_count = module->inlined_calls.count;
    /* Simplifying may declare library functions, which moves the list. */
    for (uint32_t i = 0; i < module->symbols.count; i++) {
        const Symbol *original = module->symbols.items[i];
        if (!original->body || !original->body->has_regions || !has_checked_loop(original->body))
            continue;
        Symbol symbol = *original;
        symbol.body = NULL;
        CheckedLoops loops;
        Function *model = make_model(original->body, &symbol, &loops);
        for_each (loop, &loops)
            check_loop(model, loop);
        destroy_function(model);
        module->inlined_calls.count = inlined_call_count;
    }
    return false;
}
