/* Finds the instructions that step with a loop, the uses that the rest of the code makes of them,
 * and what they cost as they stand. */
#include "middle/loop/address/lsr.h"

enum { MAX_EXITS = 64, TEMPORARY_REGISTERS = 2, CALL_CLOBBERED_SHARE = 2 };

static const Recurrence *recurrence_of(const Reducer *reducer, Value value)
{
    return map_get(&reducer->recurrences, value).pointer;
}

static void find_affine_values(Reducer *reducer)
{
    Evolutions *evolutions = &reducer->evolutions;
    for_each_in_loop (value, reducer->fn, reducer->loop) {
        Recurrence recurrence;
        if (!find_recurrence(evolutions, value, reducer->loop, &recurrence) ||
            is_zero_polynomial(recurrence.step))
            continue;
        map_place(reducer->arena, &reducer->recurrences, value)->pointer =
            arena_copy(reducer->arena, &recurrence, sizeof recurrence);
        vector_push(reducer->arena, &reducer->affine, value);
    }
}

static uint32_t weight_of(const Reducer *reducer, const Block *block)
{
    bool is_usual = runs_every_iteration(reducer->evolutions.loops, reducer->loop, block);
    return is_usual ? COST_INSTRUCTION : COST_INSTRUCTION / 2;
}

static InductionUse *add_use(Reducer *reducer, UseKind kind, Type type, Fixup fixup,
                             uint32_t weight)
{
    InductionUse use = {.kind = kind, .type = type, .weight = weight};
    if (kind != USE_TEST)
        use.recurrence = *recurrence_of(reducer, fixup.value);
    vector_push(reducer->arena, &use.fixups, fixup);
    vector_push(reducer->arena, &reducer->uses, use);
    reducer->fixup_count++;
    return &vector_last(&reducer->uses);
}

/* Joins the accesses at a small distance from this one, if there are any. */
static void add_address_use(Reducer *reducer, Type type, Fixup fixup)
{
    const Recurrence *own = recurrence_of(reducer, fixup.value);
    uint32_t weight = weight_of(reducer, block_of(reducer->fn, fixup.user));
    for_each (use, &reducer->uses) {
        if (use->kind != USE_ADDRESS || !differ_by_constant(use->recurrence.start, own->start) ||
            !polynomials_equal(use->recurrence.step, own->step))
            continue;
        fixup.offset = (uint64_t)own->start->constant - use->recurrence.start->constant;
        AddressMode mode = {.has_base = true, .offset = fixup.offset};
        if (reducer->target->is_legal_address(reducer->target, type, mode)) {
            use->weight = MAX(use->weight, weight);
            vector_push(reducer->arena, &use->fixups, fixup);
            reducer->fixup_count++;
            return;
        }
    }
    fixup.offset = 0;
    add_use(reducer, USE_ADDRESS, type, fixup, weight);
}

/* The comparison that only the latch's branch uses, or NO_VALUE. */
static Value latch_comparison(const Reducer *reducer)
{
    const Function *fn = reducer->fn;
    Value branch = reducer->loop->latch->last;
    if (opcode_of(fn, branch) != OP_BRANCH)
        return NO_VALUE;
    Value test = operand(fn, branch, 0);
    bool is_own = is_integer_comparison(opcode_of(fn, test)) && is_used_once(fn, test) &&
                  loop_defines(fn, reducer->evolutions.loops, reducer->loop, test);
    return is_own ? test : NO_VALUE;
}

static void add_uses_of(Reducer *reducer, Value value, Value comparison)
{
    const Function *fn = reducer->fn;
    const Loop *loop = reducer->loop;
    Type type = type_of(fn, value);
    bool has_plain_user = false;
    for_each_use (use, fn, value) {
        Fixup fixup = {user_of(fn, use), operand_index(fn, use), value, 0};
        if (recurrence_of(reducer, fixup.user) || (fixup.user == comparison && reducer->test) ||
            reducer->fixup_count > MAX_FIXUPS)
            continue;
        if (is_used_outside(fn, reducer->evolutions.loops, loop, use) &&
            operand_count(fn, fixup.user) == 1)
            add_use(reducer, USE_AFTER, type, fixup, COST_SETUP)->is_after_step =
                block_of_use(fn, use) == loop->latch;
        else if (fixup.user == comparison)
            add_use(reducer, USE_LATE, type, fixup, COST_INSTRUCTION)->is_after_step = true;
        else if (type_accessed_through(fn, use))
            add_address_use(reducer, type_accessed_through(fn, use), fixup);
        else
            has_plain_user = true;
    }
    if (has_plain_user)
        add_use(reducer, USE_VALUE, type, (Fixup){.value = value},
                weight_of(reducer, block_of(fn, value)));
}

static bool is_general(Type type)
{
    return is_integer(type) || type == TYPE_POINTER;
}

/* Counts the invariants that `value` reads and that `seen` does not hold yet. */
static uint32_t count_new_invariants(Reducer *reducer, Map *seen, Value value)
{
    const Function *fn = reducer->fn;
    uint32_t count = 0;
    for_each_operand (input, fn, value)
        if (is_general(type_of(fn, input)) && !is_constant(fn, input) &&
            !loop_defines(fn, reducer->evolutions.loops, reducer->loop, input))
            count += !map_place(reducer->arena, seen, input)->number++;
    return count;
}

/* What the loop's other values leave over. Across a call only about half the registers last. */
static int count_free_registers(Reducer *reducer, Value comparison)
{
    const Function *fn = reducer->fn;
    int available = reducer->target->general_registers, taken = TEMPORARY_REGISTERS;
    Map seen = {0};
    for_each_in_loop (value, fn, reducer->loop) {
        if (recurrence_of(reducer, value) || value == comparison)
            continue;
        if (opcode_of(fn, value) == OP_CALL)
            available = reducer->target->general_registers / CALL_CLOBBERED_SHARE;
        else if (opcode_of(fn, value) != OP_PHI)
            taken += count_new_invariants(reducer, &seen, value);
        else if (block_of(fn, value) == reducer->loop->header)
            taken += is_general(type_of(fn, value));
    }
    return available - taken;
}

/* A count that takes several instructions pays only in a tight loop. */
static bool is_worth_counting(const Reducer *reducer, const ExitCount *count)
{
    return count_polynomial(count) ||
           (is_power_of_2(count->stride) && !may_leave_by_call(reducer->fn, reducer->loop));
}

bool collect_uses(Reducer *reducer)
{
    const Loop *loop = reducer->loop;
    find_affine_values(reducer);
    if (!reducer->affine.count || count_loop(&reducer->evolutions, loop)->exits.count > MAX_EXITS)
        return false;
    close_loop(reducer->fn, reducer->evolutions.loops, loop);
    Value comparison = latch_comparison(reducer);
    for_each (exit, &count_loop(&reducer->evolutions, loop)->counted)
        if (comparison && exit->exit.from == loop->latch && is_worth_counting(reducer, exit))
            reducer->test = exit;
    if (reducer->test)
        add_use(reducer, USE_TEST, TYPE_I64, (Fixup){.user = comparison}, COST_INSTRUCTION)
            ->is_after_step = true;
    for_each (value, &reducer->affine)
        add_uses_of(reducer, *value, comparison);
    reducer->free_registers = count_free_registers(reducer, reducer->test ? comparison : NO_VALUE);
    return reducer->uses.count && reducer->fixup_count <= MAX_FIXUPS;
}

/* Whether `use` is the address of an access that has `mode`. An index folds only within a block. */
static bool folds_into_access(const Reducer *reducer, Use use, Value gep, AddressMode mode)
{
    const Function *fn = reducer->fn;
    Type type = type_accessed_through(fn, use);
    return type && (!mode.scale || block_of(fn, user_of(fn, use)) == block_of(fn, gep)) &&
           reducer->target->is_legal_address(reducer->target, type, mode);
}

/* Whether `offset` is a gep that adds a constant to `gep`, and folds with it into its users. */
static bool folds_with_offset(const Reducer *reducer, Value offset, Value gep, AddressMode mode)
{
    const Function *fn = reducer->fn;
    if (opcode_of(fn, offset) != OP_GEP || operand_count(fn, offset) > 1 ||
        (mode.scale && block_of(fn, offset) != block_of(fn, gep)))
        return false;
    mode.offset = (uint64_t)mode.offset + payload_of(fn, offset)->gep.offset;
    for_each_use (use, fn, offset)
        if (!folds_into_access(reducer, use, gep, mode))
            return false;
    return true;
}

static bool folds_into_users(const Reducer *reducer, Value gep, AddressMode mode)
{
    const Function *fn = reducer->fn;
    mode.offset = payload_of(fn, gep)->gep.offset;
    for_each_use (use, fn, gep)
        if (!folds_into_access(reducer, use, gep, mode) &&
            !folds_with_offset(reducer, user_of(fn, use), gep, mode))
            return false;
    return true;
}

static uint32_t instruction_cost(const Reducer *reducer, Value value)
{
    const Function *fn = reducer->fn;
    uint32_t weight = weight_of(reducer, block_of(fn, value));
    switch (opcode_of(fn, value)) {
    case OP_PHI:
    case OP_TRUNC:
    case OP_BITCAST: return 0;
    case OP_MUL: return weight * COST_MULTIPLY / COST_INSTRUCTION;
    case OP_GEP: {
        bool has_index = operand_count(fn, value) > 1;
        AddressMode mode = {.has_base = true,
                            .scale = has_index ? payload_of(fn, value)->gep.scale : 0};
        if (folds_into_users(reducer, value, mode))
            return has_index ? COST_INDEXED : 0;
        bool is_simple = !has_index || (is_power_of_2(mode.scale) && mode.scale <= POINTER_SIZE);
        return is_simple ? weight : 2 * weight;
    }
    default: return weight;
    }
}

uint32_t present_cost(Reducer *reducer)
{
    const Function *fn = reducer->fn;
    Map seen = {0};
    uint32_t cost = 0, registers = 0;
    for_each (value, &reducer->affine) {
        cost += instruction_cost(reducer, *value);
        registers +=
            opcode_of(fn, *value) == OP_PHI ? 1 : count_new_invariants(reducer, &seen, *value);
    }
    if (reducer->test) {
        Value comparison = operand(fn, reducer->loop->latch->last, 0);
        cost += is_zero(fn, operand(fn, comparison, 1)) ? COST_INSTRUCTION / 2 : COST_INSTRUCTION;
        registers += count_new_invariants(reducer, &seen, comparison);
        /* A counter that is tested as it was before its step needs a copy. */
        if (opcode_of(fn, operand(fn, comparison, 0)) == OP_PHI)
            cost += COST_INSTRUCTION;
    }
    return cost + register_cost(reducer, registers);
}
