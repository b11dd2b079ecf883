/* Finds the instructions that step with a loop, the uses that the rest of the code makes of them,
 * and what they cost as they stand. */
#include "middle/loop/address/lsr.h"

enum { MAX_EXITS = 64, TEMPORARY_REGISTERS = 2, CALL_CLOBBERED_SHARE = 2 };

static const Recurrence *recurrence_of(const Reduction *reduction, Value value)
{
    return map_get(&reduction->recurrences, value).pointer;
}

static void find_affine_values(Reduction *reduction)
{
    Evolutions *evolutions = &reduction->evolutions;
    for_each (block, &reduction->loop->blocks) {
        for_each_instruction (value, reduction->fn, *block) {
            Recurrence recurrence;
            if (!as_recurrence(evolutions, evolution_of(evolutions, value, VIEW_WRAPPED),
                               reduction->loop, &recurrence) ||
                is_zero_polynomial(recurrence.step))
                continue;
            map_place(reduction->arena, &reduction->recurrences, value)->pointer =
                arena_copy(reduction->arena, &recurrence, sizeof recurrence);
            vector_push(reduction->arena, &reduction->affine, value);
        }
    }
}

static uint32_t weight_of(const Reduction *reduction, const Block *block)
{
    bool is_usual = runs_every_iteration(reduction->evolutions.loops, reduction->loop, block);
    return is_usual ? COST_INSTRUCTION : COST_INSTRUCTION / 2;
}

static InductionUse *add_use(Reduction *reduction, UseKind kind, Type type, Fixup fixup,
                             uint32_t weight)
{
    InductionUse use = {.kind = kind, .type = type, .weight = weight};
    if (kind != USE_TEST)
        use.recurrence = *recurrence_of(reduction, fixup.value);
    vector_push(reduction->arena, &use.fixups, fixup);
    vector_push(reduction->arena, &reduction->uses, use);
    reduction->fixup_count++;
    return &vector_last(&reduction->uses);
}

/* Joins the accesses at a small distance from this one, if there are any. */
static void add_address_use(Reduction *reduction, Type type, Fixup fixup)
{
    const Recurrence *own = recurrence_of(reduction, fixup.value);
    uint32_t weight = weight_of(reduction, block_of(reduction->fn, fixup.user));
    for_each (use, &reduction->uses) {
        if (use->kind != USE_ADDRESS || !differ_by_constant(use->recurrence.start, own->start) ||
            !polynomials_equal(use->recurrence.step, own->step))
            continue;
        fixup.offset = (uint64_t)own->start->constant - use->recurrence.start->constant;
        AddressMode mode = {.has_base = true, .offset = fixup.offset};
        if (reduction->target->is_legal_address(reduction->target, type, mode)) {
            use->weight = MAX(use->weight, weight);
            vector_push(reduction->arena, &use->fixups, fixup);
            reduction->fixup_count++;
            return;
        }
    }
    fixup.offset = 0;
    add_use(reduction, USE_ADDRESS, type, fixup, weight);
}

/* The comparison that only the latch's branch uses, or NO_VALUE. */
static Value latch_comparison(const Reduction *reduction)
{
    const Function *fn = reduction->fn;
    Value branch = reduction->loop->latch->last;
    if (opcode_of(fn, branch) != OP_BRANCH)
        return NO_VALUE;
    Value test = operand(fn, branch, 0);
    bool is_own = is_integer_comparison(opcode_of(fn, test)) && is_used_once(fn, test) &&
                  loop_defines(fn, reduction->evolutions.loops, reduction->loop, test);
    return is_own ? test : NO_VALUE;
}

static void add_uses_of(Reduction *reduction, Value value, Value comparison)
{
    const Function *fn = reduction->fn;
    const Loop *loop = reduction->loop;
    Type type = type_of(fn, value);
    bool has_plain_user = false;
    for_each_use (use, fn, value) {
        Fixup fixup = {user_of(fn, use), operand_index(fn, use), value, 0};
        if (recurrence_of(reduction, fixup.user) || (fixup.user == comparison && reduction->test) ||
            reduction->fixup_count > MAX_FIXUPS)
            continue;
        if (is_used_outside(fn, reduction->evolutions.loops, loop, use) &&
            operand_count(fn, fixup.user) == 1)
            add_use(reduction, USE_AFTER, type, fixup, COST_SETUP)->is_after_step =
                block_of_use(fn, use) == loop->latch;
        else if (fixup.user == comparison)
            add_use(reduction, USE_LATE, type, fixup, COST_INSTRUCTION)->is_after_step = true;
        else if (type_accessed_through(fn, use))
            add_address_use(reduction, type_accessed_through(fn, use), fixup);
        else
            has_plain_user = true;
    }
    if (has_plain_user)
        add_use(reduction, USE_VALUE, type, (Fixup){.value = value},
                weight_of(reduction, block_of(fn, value)));
}

static bool is_general(Type type)
{
    return is_integer(type) || type == TYPE_POINTER;
}

/* Counts the invariants that `value` reads and that `seen` does not hold yet. */
static uint32_t count_new_invariants(Reduction *reduction, Map *seen, Value value)
{
    const Function *fn = reduction->fn;
    uint32_t count = 0;
    for_each_operand (input, fn, value)
        if (is_general(type_of(fn, input)) && !is_constant(fn, input) &&
            !loop_defines(fn, reduction->evolutions.loops, reduction->loop, input))
            count += !map_place(reduction->arena, seen, input)->number++;
    return count;
}

/* What the loop's other values leave over. Across a call only about half the registers last. */
static int count_free_registers(Reduction *reduction, Value comparison)
{
    const Function *fn = reduction->fn;
    int available = reduction->target->general_registers, taken = TEMPORARY_REGISTERS;
    Map seen = {0};
    for_each (block, &reduction->loop->blocks) {
        for_each_instruction (value, fn, *block) {
            if (recurrence_of(reduction, value) || value == comparison)
                continue;
            if (opcode_of(fn, value) == OP_CALL)
                available = reduction->target->general_registers / CALL_CLOBBERED_SHARE;
            else if (opcode_of(fn, value) != OP_PHI)
                taken += count_new_invariants(reduction, &seen, value);
            else if (*block == reduction->loop->header)
                taken += is_general(type_of(fn, value));
        }
    }
    return available - taken;
}

/* A count that takes several instructions pays only in a tight loop. */
static bool is_worth_counting(const Reduction *reduction, const ExitCount *count)
{
    return count_polynomial(count) ||
           (is_power_of_2(count->stride) && !may_leave_by_call(reduction->fn, reduction->loop));
}

bool collect_uses(Reduction *reduction)
{
    const Loop *loop = reduction->loop;
    find_affine_values(reduction);
    if (!reduction->affine.count ||
        count_loop(&reduction->evolutions, loop)->exits.count > MAX_EXITS)
        return false;
    close_loop(reduction->fn, reduction->evolutions.loops, loop);
    Value comparison = latch_comparison(reduction);
    for_each (exit, &count_loop(&reduction->evolutions, loop)->counted)
        if (comparison && exit->exit.from == loop->latch && is_worth_counting(reduction, exit))
            reduction->test = exit;
    if (reduction->test)
        add_use(reduction, USE_TEST, TYPE_I64, (Fixup){.user = comparison}, COST_INSTRUCTION)
            ->is_after_step = true;
    for_each (value, &reduction->affine)
        add_uses_of(reduction, *value, comparison);
    reduction->free_registers =
        count_free_registers(reduction, reduction->test ? comparison : NO_VALUE);
    return reduction->uses.count && reduction->fixup_count <= MAX_FIXUPS;
}

/* Whether each user of a gep is an access that can do its work, perhaps after another gep that
 * adds a constant. */
static bool folds_into_users(const Reduction *reduction, Value gep, AddressMode mode, bool is_outer)
{
    const Function *fn = reduction->fn;
    mode.offset = (uint64_t)mode.offset + payload_of(fn, gep)->gep.offset;
    for_each_use (use, fn, gep) {
        Value user = user_of(fn, use);
        Type type = type_accessed_through(fn, use);
        if (mode.scale && block_of(fn, user) != block_of(fn, gep))
            return false;
        if (type ? !reduction->target->is_legal_address(reduction->target, type, mode)
                 : is_outer || opcode_of(fn, user) != OP_GEP || operand_count(fn, user) > 1 ||
                       !folds_into_users(reduction, user, mode, true))
            return false;
    }
    return true;
}

static uint32_t instruction_cost(const Reduction *reduction, Value value)
{
    const Function *fn = reduction->fn;
    uint32_t weight = weight_of(reduction, block_of(fn, value));
    switch (opcode_of(fn, value)) {
    case OP_PHI:
    case OP_TRUNC:
    case OP_BITCAST: return 0;
    case OP_MUL: return weight * COST_MULTIPLY / COST_INSTRUCTION;
    case OP_GEP: {
        bool has_index = operand_count(fn, value) > 1;
        AddressMode mode = {.has_base = true,
                            .scale = has_index ? payload_of(fn, value)->gep.scale : 0};
        if (folds_into_users(reduction, value, mode, false))
            return has_index ? COST_INDEXED : 0;
        bool is_simple = !has_index || (is_power_of_2(mode.scale) && mode.scale <= POINTER_SIZE);
        return is_simple ? weight : 2 * weight;
    }
    default: return weight;
    }
}

uint32_t present_cost(Reduction *reduction)
{
    const Function *fn = reduction->fn;
    Map seen = {0};
    uint32_t cost = 0, registers = 0;
    for_each (value, &reduction->affine) {
        cost += instruction_cost(reduction, *value);
        registers +=
            opcode_of(fn, *value) == OP_PHI ? 1 : count_new_invariants(reduction, &seen, *value);
    }
    if (reduction->test) {
        Value comparison = operand(fn, reduction->loop->latch->last, 0);
        cost += is_zero(fn, operand(fn, comparison, 1)) ? COST_INSTRUCTION / 2 : COST_INSTRUCTION;
        registers += count_new_invariants(reduction, &seen, comparison);
        /* A counter that is tested as it was before its step needs a copy. */
        if (opcode_of(fn, operand(fn, comparison, 0)) == OP_PHI)
            cost += COST_INSTRUCTION;
    }
    return cost + register_cost(reduction, registers);
}
