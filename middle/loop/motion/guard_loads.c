/* Hoists invariant loads that the loop's stores might change, into a version of the loop that runs
 * only if a test shows that they do not.
 *
 *     for (x = 0; x < image->width; x++) image->bytes[x] = 0;
 *
 * A store of bytes may alias anything, so such a loop otherwise has neither a count nor affine
 * addresses. Whether it gets them shows only once the loads have moved: if not, the test is a
 * constant that chooses the unchanged copy. */
#include "middle/loop/form.h"
#include "middle/loop/hazards.h"
#include "middle/pass.h"

enum { MAX_SIZE = 64 };

typedef struct Guarding {
    Function *fn;
    Loops *loops;
    Aliases *aliases;
    const Loop *loop;
    ValueList invariants; /* operands first */
    Map states;           /* by value */
} Guarding;

typedef enum State {
    STATE_VARIES,
    STATE_CERTAIN,  /* the first iteration has this very value */
    STATE_DOUBTFUL, /* unless an earlier store changed it: not safe as an address before the test */
} State;

static State state_of(const Guarding *guarding, Value value)
{
    if (!loop_defines(guarding->fn, guarding->loops, guarding->loop, value))
        return STATE_CERTAIN;
    return map_get(&guarding->states, value).number;
}

static State find_state(const Guarding *guarding, Value value, bool follows_store)
{
    const Function *fn = guarding->fn;
    State state = STATE_CERTAIN;
    for_each_operand (input, fn, value) {
        if (state_of(guarding, input) == STATE_VARIES)
            return STATE_VARIES;
        state = MAX(state, state_of(guarding, input));
    }
    if (opcode_of(fn, value) != OP_LOAD)
        return is_speculatable(fn, value) ? state : STATE_VARIES;
    Footprint footprint = footprint_of(guarding->aliases, value);
    if (state == STATE_DOUBTFUL ||
        !(runs_every_iteration(guarding->loops, guarding->loop, block_of(fn, value)) ||
          is_dereferenceable(fn, &footprint)))
        return STATE_VARIES;
    return follows_store ? STATE_DOUBTFUL : STATE_CERTAIN;
}

/* Returns whether there is a load among them, in a loop whose only effects are plain stores. */
static bool find_invariants(Guarding *guarding)
{
    Function *fn = guarding->fn;
    bool has_load = false, follows_store = false;
    for_each_in_loop (value, fn, guarding->loop) {
        Opcode opcode = opcode_of(fn, value);
        bool is_plain =
            opcode == OP_STORE || is_removable(fn, value) || value == block_of(fn, value)->last;
        if (!is_plain || opcode == OP_CALL || has_flag(fn, value, FLAG_VOLATILE))
            return false;
        follows_store |= opcode == OP_STORE;
        State state = find_state(guarding, value, follows_store);
        if (state == STATE_VARIES)
            continue;
        map_place(scratch_of(fn), &guarding->states, value)->number = state;
        vector_push(scratch_of(fn), &guarding->invariants, value);
        has_load |= opcode == OP_LOAD;
    }
    return has_load && follows_store;
}

/* A phi may merge a load before the loop with its repetition at the end. Returns whether the two
 * values of any such phi differ. */
static Value merge_reloads(const Guarding *guarding, Builder *builder)
{
    Function *fn = guarding->fn;
    const Loop *loop = guarding->loop;
    Value differ = integer_constant(fn, TYPE_I1, false);
    for_each_phi (phi, fn, loop->header) {
        Value again = phi_operand_from(fn, phi, loop->latch),
              first = phi_operand_from(fn, phi, loop->preheader);
        if (!has_evolution(type_of(fn, phi)) || !map_get(&guarding->states, again).number)
            continue;
        differ = build_binary(builder, OP_OR, build_binary(builder, OP_NE, first, again), differ);
        replace_instruction(fn, phi, again);
    }
    return differ;
}

/* A count that rests on a moved load holds only once the test has passed. Until then it may be any
 * number, and must not make the extents in that test wrap around. */
static bool require_modest_count(Nest *nest, Hazards *hazards)
{
    Evolutions *evolutions = &nest->evolutions;
    Arena *arena = evolutions->arena;
    const ExitCount *count = sole_exit_count(evolutions, evolutions->region);
    if (!count || count->distance_type != TYPE_I64)
        return true;
    const Polynomial *room = room_below(arena, count->distance, UINT32_MAX);
    const Polynomial *limits[] = {count->distance, room};
    for (size_t index = 0; index < COUNT_OF(limits); index++)
        if (!is_nonnegative_on_entry(evolutions, limits[index], evolutions->region) &&
            !require_nonnegative(arena, hazards, limits[index]))
            return false;
    return true;
}

/* The same for the stride of a store, whose first iteration might overwrite it. */
static bool require_modest_stride(Nest *nest, Hazards *hazards, const LoopAccess *store)
{
    enum { LONGEST_STRIDE = 1 << 28 };
    Arena *arena = nest->evolutions.arena;
    const Polynomial *stride = counter_stride(arena, store->address, store->loop);
    if (is_constant_polynomial(stride))
        return true;
    return require_nonnegative(arena, hazards, add_constant(arena, stride, LONGEST_STRIDE)) &&
           require_nonnegative(arena, hazards, room_below(arena, stride, LONGEST_STRIDE));
}

static bool find_hazards(const Guarding *guarding, Hazards *hazards)
{
    const Function *fn = guarding->fn;
    Nest nest = analyze_nest(guarding->aliases, guarding->loops, guarding->loop);
    for_each (value, &guarding->invariants) {
        if (opcode_of(fn, *value) != OP_LOAD)
            continue;
        LoopAccess load = {
            *value, guarding->loop, .footprint = footprint_of(guarding->aliases, *value),
            .address = evolution_of(&nest.evolutions, operand(fn, *value, 0), VIEW_WRAPPED)};
        for_each (store, &nest.accesses)
            if (store->is_write &&
                !are_always_apart(guarding->aliases, &store->footprint, &load.footprint) &&
                !(require_disjoint(&nest, hazards, store, &load) &&
                  require_modest_stride(&nest, hazards, store)))
                return false;
    }
    return require_modest_count(&nest, hazards);
}

static bool guard_loads(const LoopVisit *visit)
{
    Function *fn = visit->fn;
    const Loop *loop = visit->loop;
    Guarding *guarding = &(Guarding){fn, visit->loops, visit->aliases, .loop = loop};
    if (loop->first_child || loop_size(fn, loop) > MAX_SIZE ||
        !ends_only_at_latch(fn, visit->loops, loop) || !can_duplicate_loop(fn, loop) ||
        !find_invariants(guarding))
        return false;
    uint32_t first_new_block = fn->blocks.count;
    close_loop(fn, guarding->loops, loop);
    Cloner cloner = version_loop(fn, loop, integer_constant(fn, TYPE_I1, true));
    adopt_new_blocks(fn, guarding->loops, loop, first_new_block);
    Builder builder = preheader_builder(fn, loop);
    for_each (value, &guarding->invariants)
        place_before(fn, *value, builder.before);
    Value differ = merge_reloads(guarding, &builder);
    Hazards hazards = {0};
    if (find_hazards(guarding, &hazards)) {
        remark(fn->module, PASS_GUARD_LOADS, loop_location(fn, loop),
               "moved loads out of the loop, after a check at run time");
        set_operand(fn, builder.before, 0,
                    build_binary(&builder, OP_OR, test_hazards(&builder, &hazards, 1), differ));
        mapped_block(&cloner, loop->header)->loop_hints |= LOOP_LEFT_ALONE;
    }
    return true;
}

bool run_guard_loads(Function *fn)
{
    return !fn->module->options->optimize_size && transform_loops(fn, guard_loads);
}
