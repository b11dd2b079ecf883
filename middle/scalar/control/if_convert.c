/* If-conversion: compute both sides of a short choice, and select.
 *
 *     branch c, a, j;  a: y = add x, 1; jump j;  j: phi x, y    =>    y = add x, 1; select c, y, x
 *
 * A select never mispredicts, but it runs both sides and waits for the condition, so only a few
 * cheap instructions qualify. */
#include "middle/analysis/alias.h"
#include "middle/pass.h"
#include "middle/scalar/fold/fold.h"

enum {
    MAX_CONVERSION_COST = 5, /* of both sides and the selects */
    MULTIPLY_COST = 2,
    TOO_DEAR = 100,
    LONGEST_SIDE = 16, /* instructions */
    SMALL_SWITCH = 3,  /* successors */
    MAX_STEERING_VALUES = 16,
    MAX_STEERING_USES = 100,
};

/* One way from a branch to the join: through `block`, or directly if that is null. */
typedef struct Side {
    Block *block;
    Edge arrival;
} Side;

static int speculation_cost(Aliases *aliases, Value value)
{
    const Function *fn = aliases->fn;
    Opcode opcode = opcode_of(fn, value);
    if (is_nonvolatile(fn, value, OP_LOAD)) {
        Footprint footprint = footprint_of(aliases, value);
        return is_dereferenceable(fn, &footprint) ? 1 : TOO_DEAR;
    }
    if (!is_speculatable(fn, value) || lane_bits(type_of(fn, value)) > 64 ||
        opcode_has(opcode, OPCODE_MAY_TRAP) || opcode == OP_FDIV || opcode == OP_SQRT ||
        opcode == OP_THREAD_ADDRESS)
        return TOO_DEAR;
    if (opcode == OP_TRUNC || opcode == OP_ZEXT || opcode == OP_BITCAST)
        return 0;
    return opcode == OP_MUL || is_float(type_of(fn, value)) ? MULTIPLY_COST : 1;
}

static int block_cost(Aliases *aliases, const Block *block)
{
    if (!block)
        return 0;
    int cost = 0;
    for_each_instruction (value, aliases->fn, block) {
        if (value == block->last || cost >= TOO_DEAR)
            break;
        cost += speculation_cost(aliases, value);
    }
    return cost;
}

static void hoist_into(Function *fn, Block *head, const Block *block)
{
    for_each_instruction (value, fn, block)
        if (value != block->last)
            place_before(fn, value, head->last);
}

static Side side_of(const Function *fn, const Block *head, uint32_t index)
{
    Edge edge = head->successors.items[index];
    if (edge.block->predecessors.count == 1 && !edge.block->label &&
        opcode_of(fn, edge.block->last) == OP_JUMP)
        return (Side){edge.block, edge.block->successors.items[0]};
    return (Side){NULL, edge};
}

/* A choice between floats is cheap only as their minimum or maximum. */
static int select_cost(const Function *fn, Value condition, Value if_true, Value if_false)
{
    Type type = type_of(fn, if_true);
    if (if_true == if_false || opcode_of(fn, if_true) == OP_UNDEFINED ||
        opcode_of(fn, if_false) == OP_UNDEFINED)
        return 0;
    if (is_vector(type) || lane_bits(type) > 64)
        return TOO_DEAR;
    if (!is_float(type))
        return 1;
    if (opcode_of(fn, condition) != OP_FLT)
        return TOO_DEAR;
    Value left = operand(fn, condition, 0), right = operand(fn, condition, 1);
    bool is_extremum =
        (left == if_true && right == if_false) || (left == if_false && right == if_true);
    return is_extremum ? 1 : TOO_DEAR;
}

static bool is_dispatch(const Function *fn, Value value)
{
    Opcode opcode = opcode_of(fn, value);
    return opcode == OP_INDIRECT_JUMP ||
           (opcode == OP_SWITCH && block_of(fn, value)->successors.count > SMALL_SWITCH);
}

static bool passes_choice_on(const Function *fn, Value user)
{
    Opcode opcode = opcode_of(fn, user);
    return opcode == OP_PHI || opcode == OP_LOAD || extends_integer(opcode) ||
           (opcode == OP_GEP && operand_count(fn, user) > 1);
}

/* Whether the phi decides a switch or a computed goto, through phis and loads. A branch on the
 * way is what lets the processor predict that jump, or lets thread-states remove it. */
static bool steers_dispatch(const Function *fn, Value phi)
{
    Value found[MAX_STEERING_VALUES] = {phi};
    uint32_t count = 1, budget = MAX_STEERING_USES;
    for (uint32_t next = 0; next < count; next++) {
        for_each_use (use, fn, found[next]) {
            Value user = user_of(fn, use);
            if (is_dispatch(fn, user) || !budget--)
                return is_dispatch(fn, user);
            uint32_t place = 0;
            while (place < count && found[place] != user)
                place++;
            if (place == count && count < MAX_STEERING_VALUES && passes_choice_on(fn, user))
                found[count++] = user;
        }
    }
    return false;
}

/* Whether the choice is the `a && b` or `a || b` of a function that may yet be inlined. A caller
 * that branches on the result does better with two branches, unless the tests fold into one. */
static bool is_early_short_circuit(const Function *fn, Value condition, Value if_true,
                                   Value if_false)
{
    if (fn->signature->is_lowered || is_constant(fn, if_true) == is_constant(fn, if_false))
        return false;
    Value test = is_constant(fn, if_true) ? if_false : if_true;
    if (opcode_of(fn, test) == OP_ZEXT)
        test = operand(fn, test, 0);
    Value compared = compared_value(fn, test);
    return type_of(fn, test) == TYPE_I1 && (!compared || compared != compared_value(fn, condition));
}

static bool is_returned(const Function *fn, Value value)
{
    if (!is_used_once(fn, value))
        return false;
    Value user = user_of(fn, instruction_of(fn, value)->first_use);
    return opcode_of(fn, user) == OP_RETURN ||
           (opcode_of(fn, user) == OP_ZEXT && is_returned(fn, user));
}

static bool is_worth_converting(Aliases *aliases, const Block *head, const Side *sides)
{
    const Function *fn = aliases->fn;
    int cost = block_cost(aliases, sides[0].block) + block_cost(aliases, sides[1].block);
    Value condition = operand(fn, head->last, 0);
    for_each_phi (phi, fn, sides[0].arrival.block) {
        Value if_true = operand(fn, phi, sides[0].arrival.index);
        Value if_false = operand(fn, phi, sides[1].arrival.index);
        int own = select_cost(fn, condition, if_true, if_false);
        cost += own;
        if (cost > MAX_CONVERSION_COST || (own && steers_dispatch(fn, phi)) ||
            (is_early_short_circuit(fn, condition, if_true, if_false) && is_returned(fn, phi)))
            return false;
    }
    return cost <= MAX_CONVERSION_COST;
}

/* The store that ends a side, or NO_VALUE. */
static Value final_store(const Function *fn, Side side)
{
    Value last = side.block ? instruction_of(fn, side.block->last)->previous : NO_VALUE;
    return is_nonvolatile(fn, last, OP_STORE) ? last : NO_VALUE;
}

/* The index of a store's address as it is computed, or NO_VALUE. */
static Value computed_index(const Function *fn, Value store)
{
    Value address = operand(fn, store, 0);
    for (int length = 0; length < MAX_GEP_CHAIN && is_fixed_offset(fn, address); length++)
        address = operand(fn, address, 0);
    bool has_index = opcode_of(fn, address) == OP_GEP && operand_count(fn, address) > 1;
    return has_index ? operand(fn, address, 1) : NO_VALUE;
}

/* Makes one store in the join of two to the same address that end the sides. */
static bool sink_common_store(Aliases *aliases, const Side *sides)
{
    Function *fn = aliases->fn;
    Block *join = sides[0].arrival.block;
    Value stores[] = {final_store(fn, sides[0]), final_store(fn, sides[1])};
    if (!stores[0] || !stores[1] || join->predecessors.count != 2)
        return false;
    Type type = type_of(fn, operand(fn, stores[0], 1));
    Footprint first = footprint_of(aliases, stores[0]), second = footprint_of(aliases, stores[1]);
    if (type != type_of(fn, operand(fn, stores[1], 1)) || first.alias_class != second.alias_class ||
        first.member != second.member || overlap_of(aliases, &first, &second) != OVERLAP_EXACT)
        return false;
    /* Two ways to an index may agree only where a sum does not wrap, as on its own side. */
    if (computed_index(fn, stores[0]) != computed_index(fn, stores[1]))
        return false;
    Value address = operand(fn, stores[0], 0);
    if (block_of(fn, address) == sides[0].block) {
        if (opcode_of(fn, address) != OP_GEP)
            return false;
        for_each_operand (input, fn, address)
            if (block_of(fn, input) == sides[0].block)
                return false;
        place_before(fn, address, predecessor(sides[0].block, 0)->last);
    }
    Value phi = create_phi(fn, join, type);
    for (int side = 0; side < 2; side++)
        set_operand(fn, phi, sides[side].arrival.index, operand(fn, stores[side], 1));
    place_before(fn, stores[0], first_after_phis(fn, join));
    set_operand(fn, stores[0], 1, phi);
    Access *access = &payload_of(fn, stores[0])->access;
    access->alignment = MIN(access->alignment, payload_of(fn, stores[1])->access.alignment);
    replace_and_prune(fn, stores[1], NO_VALUE);
    return true;
}

/* The load that is all that a side does, besides finding a member's address; or NO_VALUE. */
static Value lone_load(const Function *fn, Side side)
{
    Value load = side.block ? instruction_of(fn, side.block->last)->previous : NO_VALUE;
    if (!is_nonvolatile(fn, load, OP_LOAD) || !is_used_once(fn, load))
        return NO_VALUE;
    Value first = side.block->first;
    bool is_address = first == operand(fn, load, 0) && opcode_of(fn, first) == OP_GEP &&
                      instruction_of(fn, first)->next == load;
    return first == load || is_address ? load : NO_VALUE;
}

/* Makes one load, from a selected address, of two from members of one object, as in a search
 * through a tree. */
static bool merge_loads(Aliases *aliases, const Side *sides)
{
    Function *fn = aliases->fn;
    Value loads[] = {lone_load(fn, sides[0]), lone_load(fn, sides[1])};
    if (!loads[0] || !loads[1])
        return false;
    Value phi = user_of(fn, instruction_of(fn, loads[0])->first_use);
    Footprint first = footprint_of(aliases, loads[0]), second = footprint_of(aliases, loads[1]);
    if (phi != user_of(fn, instruction_of(fn, loads[1])->first_use) ||
        opcode_of(fn, phi) != OP_PHI || first.alias_class != second.alias_class ||
        !have_same_start(&first, &second))
        return false;
    Block *head = predecessor(sides[0].block, 0);
    Builder builder = builder_before(fn, head->last);
    for (int side = 0; side < 2; side++)
        if (sides[side].block->first != loads[side])
            place_before(fn, sides[side].block->first, head->last);
    Value address = build_select(&builder, operand(fn, head->last, 0), operand(fn, loads[0], 0),
                                 operand(fn, loads[1], 0));
    Access access = {
        MIN(payload_of(fn, loads[0])->access.alignment, payload_of(fn, loads[1])->access.alignment),
        .alias_class = first.alias_class};
    Value load = build_load(&builder, type_of(fn, phi), address, access);
    replace_instruction(fn, loads[0], load);
    replace_instruction(fn, loads[1], load);
    return true;
}

/* Merging longer blocks from the bottom up would move their instructions again and again. */
static bool is_short(const Function *fn, const Block *block)
{
    int count = 0;
    for_each_instruction (value, fn, block)
        if (++count > LONGEST_SIDE)
            return false;
    return true;
}

static void convert(Function *fn, Block *head, const Side *sides)
{
    Block *join = sides[0].arrival.block;
    for (int side = 0; side < 2; side++)
        if (sides[side].block)
            hoist_into(fn, head, sides[side].block);
    Builder builder = builder_before(fn, head->last);
    Value condition = operand(fn, head->last, 0);
    for_each_phi (phi, fn, join) {
        Value choice = build_select(&builder, condition, operand(fn, phi, sides[0].arrival.index),
                                    operand(fn, phi, sides[1].arrival.index));
        set_operand(fn, phi, sides[0].arrival.index, folded(fn, choice));
    }
    keep_only_successor(fn, head, 0);
    if (sides[1].block)
        delete_block(fn, sides[1].block);
    if (sides[0].block)
        merge_with_successor(fn, head);
    if (join->predecessors.count == 1 && join != head && !join->label && is_short(fn, join))
        merge_with_successor(fn, head);
}

static bool only_returns_value(const Function *fn, const Block *block)
{
    return block->predecessors.count == 1 && !block->label &&
           opcode_of(fn, block->last) == OP_RETURN && operand_count(fn, block->last) == 1;
}

/* Two sides that each return a value have no join, but are a choice all the same. */
static bool convert_returns(Aliases *aliases, Block *head)
{
    Function *fn = aliases->fn;
    Block *first = successor(head, 0), *second = successor(head, 1);
    if (!only_returns_value(fn, first) || !only_returns_value(fn, second))
        return false;
    Value condition = operand(fn, head->last, 0);
    Value if_true = operand(fn, first->last, 0), if_false = operand(fn, second->last, 0);
    int cost = block_cost(aliases, first) + block_cost(aliases, second);
    if (cost + select_cost(fn, condition, if_true, if_false) > MAX_CONVERSION_COST ||
        is_early_short_circuit(fn, condition, if_true, if_false))
        return false;
    hoist_into(fn, head, first);
    hoist_into(fn, head, second);
    Builder builder = builder_before(fn, head->last);
    set_operand(fn, first->last, 0,
                folded(fn, build_select(&builder, condition, if_true, if_false)));
    keep_only_successor(fn, head, 0);
    delete_block(fn, second);
    merge_with_successor(fn, head);
    return true;
}

static bool convert_choice(Aliases *aliases, Block *head)
{
    Function *fn = aliases->fn;
    Side sides[] = {side_of(fn, head, 0), side_of(fn, head, 1)};
    if (has_flag(fn, head->last, FLAG_LIKELY | FLAG_UNLIKELY))
        return false;
    if (sides[0].arrival.block != sides[1].arrival.block)
        return convert_returns(aliases, head);
    bool changed = merge_loads(aliases, sides);
    while (sink_common_store(aliases, sides))
        changed = true;
    if (!is_worth_converting(aliases, head, sides))
        return changed;
    convert(fn, head, sides);
    return true;
}

bool run_if_convert(Function *fn)
{
    Aliases aliases = begin_alias_analysis(fn);
    const BlockList *order = reverse_postorder(fn);
    bool changed = false;
    /* Inner choices first, so that each may become a side of the one around it. */
    for_each_reversed (item, order) {
        Block *block = *item;
        while (!block->is_deleted && opcode_of(fn, block->last) == OP_BRANCH &&
               convert_choice(&aliases, block))
            changed = true;
    }
    return changed;
}
