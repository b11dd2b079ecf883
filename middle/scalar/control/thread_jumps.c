/* Jump threading: where an edge settles a branch further on, give it its own copy of the few
 * instructions between, and let that jump straight to the outcome.
 *
 *     a: jump c;  b: jump c;  c: x = phi 0, y; branch x, p, q    =>    a: jump q
 *
 * One walk with facts.h finds the paths, and then they are copied. No path enters a loop's header,
 * so loops keep their one entry. */
#include "middle/analysis/facts.h"
#include "middle/ir/clone.h"
#include "middle/pass.h"

enum {
    MAX_PATH_BLOCKS = 4,
    MAX_COPIED_COST = 7, /* instructions that stay in the copy of one path */
    MAX_PATH_INSTRUCTIONS = 40,
    CALL_COST = 4,
    TOO_DEAR = MAX_COPIED_COST + 1,
    /* Repairing SSA form may search the whole function, so large ones get fewer paths. */
    REPAIR_BUDGET = 1 << 22,
    MAX_GROWTH = 4, /* times the values, phis that repairs try out included */
};

/* From the edge `index` of `from`, through blocks that are each left by a known edge. */
typedef struct Path {
    Block *from;
    uint32_t index, length;
    Block *blocks[MAX_PATH_BLOCKS];
    uint32_t exits[MAX_PATH_BLOCKS];
} Path;

typedef struct Threader {
    Function *fn;
    Facts facts;
    Vector(Path) paths;
    int cost, instruction_count; /* of the path at hand */
} Threader;

static bool can_be_copied(const Threader *threader, const Block *block)
{
    Opcode terminator = opcode_of(threader->fn, block->last);
    return !block->label && !threader->facts.is_header[block->index] &&
           (terminator == OP_JUMP || is_branch_or_switch(terminator));
}

/* What `value` is on the path: a phi's input, or else itself. */
static Value on_path(const Threader *threader, const Path *path, Value value)
{
    const Function *fn = threader->fn;
    for (uint32_t step = path->length; step-- > 0 && opcode_of(fn, value) == OP_PHI;) {
        if (block_of(fn, value) != path->blocks[step])
            continue;
        Edge entry = step ? path->blocks[step - 1]->successors.items[path->exits[step - 1]]
                          : path->from->successors.items[path->index];
        value = operand(fn, value, entry.index);
    }
    return value;
}

/* Whether a pointer is the address of something, and so not null. */
static bool is_object_address(const Function *fn, Value value)
{
    if (opcode_of(fn, value) == OP_SYMBOL)
        return !is_undefined_weak(payload_of(fn, value)->symbol);
    return opcode_of(fn, value) == OP_SLOT;
}

/* Facts know a phi's range on the path, but not its input's relations. */
static Truth decide_on_path(const Threader *threader, const Path *path, Value comparison)
{
    const Function *fn = threader->fn;
    Opcode opcode = opcode_of(fn, comparison);
    Value left = on_path(threader, path, operand(fn, comparison, 0));
    Value right = on_path(threader, path, operand(fn, comparison, 1));
    if (tests_equality(opcode) && left == right)
        return opcode == OP_EQ ? TRUTH_TRUE : TRUTH_FALSE;
    if (tests_equality(opcode) && is_object_address(fn, left) && is_zero(fn, right))
        return opcode == OP_NE ? TRUTH_TRUE : TRUTH_FALSE;
    return decide_comparison(&threader->facts, opcode, left, right);
}

static int cost_of_copy(const Threader *threader, Value value)
{
    const Function *fn = threader->fn;
    if (is_word(type_of(fn, value)) && is_constrained(&threader->facts, value)) {
        Range range = range_of(&threader->facts, value);
        if (range.low == range.high)
            return 0;
    }
    switch (opcode_of(fn, value)) {
    case OP_GEP:
    case OP_TRUNC:
    case OP_LIFETIME_END: return 0;
    case OP_CALL:
    case OP_COPY:
    case OP_FILL: return CALL_COST;
    case OP_LOAD:
    case OP_STORE: return 1;
    default: return opcode_has(opcode_of(fn, value), OPCODE_PURE) ? 1 : TOO_DEAR;
    }
}

/* Learns what the path's last block computes. Returns false once the path is too dear. */
static bool simulate_block(Threader *threader, const Path *path)
{
    const Function *fn = threader->fn;
    Facts *facts = &threader->facts;
    const Block *block = path->blocks[path->length - 1];
    for_each_instruction (value, fn, block) {
        if (++threader->instruction_count > MAX_PATH_INSTRUCTIONS ||
            threader->cost > MAX_COPIED_COST)
            return false;
        Opcode opcode = opcode_of(fn, value);
        if (opcode == OP_PHI) {
            if (is_word(type_of(fn, value)))
                assume_range(facts, value, range_of(facts, on_path(threader, path, value)));
        } else if (value != block->last) {
            learn_result(facts, value);
            if (is_integer_comparison(opcode) && type_of(fn, value) == TYPE_I1) {
                Truth truth = decide_on_path(threader, path, value);
                if (truth != TRUTH_UNKNOWN)
                    assume_range(facts, value, single_range(TYPE_I1, truth));
            }
            threader->cost += cost_of_copy(threader, value);
        }
    }
    return true;
}

/* Follows the edge as far as the facts lead, and keeps the path up to its last settled choice. */
static void find_path(Threader *threader, Block *from, uint32_t index)
{
    Path path = {.from = from, .index = index};
    Block *block = successor(from, index);
    uint32_t mark = mark_facts(&threader->facts), useful_length = 0;
    threader->cost = threader->instruction_count = 0;
    assume_edge(&threader->facts, from, index);
    while (path.length < MAX_PATH_BLOCKS && can_be_copied(threader, block)) {
        path.blocks[path.length++] = block;
        int exit = simulate_block(threader, &path) ? decide_successor(&threader->facts, block) : -1;
        if (exit < 0)
            break;
        path.exits[path.length - 1] = exit;
        if (block->successors.count > 1)
            useful_length = path.length;
        block = successor(block, exit);
    }
    forget_facts(&threader->facts, mark);
    path.length = useful_length;
    if (useful_length)
        vector_push(scratch_of(threader->fn), &threader->paths, path);
}

/* Leads an edge to a copy of its target that leaves by `exit`, and returns the copy. */
static Block *copy_for_edge(Function *fn, Block *from, uint32_t index, uint32_t exit)
{
    Edge entry = from->successors.items[index], out = entry.block->successors.items[exit];
    Block *block = entry.block, *copy = create_block(fn);
    Cloner cloner = {.from = fn, .to = fn};
    Builder builder = builder_at_end(fn, copy, instruction_of(fn, block->last)->origin);
    for_each_instruction (value, fn, block) {
        if (opcode_of(fn, value) == OP_PHI)
            map_value(&cloner, value, operand(fn, value, entry.index));
        else if (value != block->last)
            clone_instruction(&cloner, &builder, value);
    }
    build_jump(&builder, out.block);
    for_each_phi (phi, fn, out.block)
        set_operand(fn, phi, out.block->predecessors.count - 1,
                    mapped_value(&cloner, operand(fn, phi, out.index)));
    redirect_edge(fn, from, index, copy);
    repair_copied_values(&cloner, block, copy);
    return copy;
}

/* An earlier copy may have taken over an edge of the path, which then ends there. */
static void copy_path(Function *fn, const Path *path)
{
    Block *from = path->from;
    uint32_t index = path->index;
    if (!from->predecessors.count && from != entry_block(fn))
        return;
    for (uint32_t step = 0; step < path->length && successor(from, index) == path->blocks[step];
         step++) {
        from = copy_for_edge(fn, from, index, path->exits[step]);
        index = 0;
    }
}

bool run_thread_jumps(Function *fn)
{
    if (fn->calls_returns_twice || fn->has_regions)
        return false;
    Threader threader = {.fn = fn, .facts = begin_facts(fn)};
    uint32_t path_limit = REPAIR_BUDGET / fn->blocks.count;
    for_each (item, &threader.facts.tree->preorder) {
        Block *block = *item;
        gather_facts(&threader.facts, block);
        for_each_instruction (value, fn, block)
            learn_result(&threader.facts, value);
        for (uint32_t index = 0; index < block->successors.count; index++)
            if (successor(block, index)->predecessors.count > 1 &&
                threader.paths.count < path_limit &&
                can_be_copied(&threader, successor(block, index)))
                find_path(&threader, block, index);
        pass_on_facts(&threader.facts, block);
    }
    uint64_t value_limit = (uint64_t)fn->value_count * MAX_GROWTH;
    for_each (path, &threader.paths)
        if (fn->value_count < value_limit)
            copy_path(fn, path);
    return threader.paths.count;
}
