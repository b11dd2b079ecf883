/* Folding: replace each instruction by the simplest that gives the same value.
 *
 *     t = add x, 3; u = add t, 4    =>    u = add x, 7
 *
 * Constants go to the right, so that rules need look only there. What a rule builds is folded in
 * turn, so one sweep in dominance order is enough. Keeps the CFG. */
#include "middle/analysis/known_bits.h"
#include "middle/pass.h"
#include "middle/scalar/fold/evaluate.h"
#include "middle/scalar/fold/folder.h"

enum { MAX_FOLD_DEPTH = 16, MAX_PRUNE_DEPTH = 16, MAX_FOLDED_LANES = 64, MAX_POISON_DEPTH = 6 };

static bool is_fixed(const Function *fn, Value value)
{
    return opcode_of(fn, value) == OP_CONSTANT || opcode_of(fn, value) == OP_UNDEFINED;
}

static void move_constant_right(Function *fn, Value value)
{
    Value left = operand(fn, value, 0), right = operand(fn, value, 1);
    if (!is_fixed(fn, left) || is_fixed(fn, right) || !commuted_opcode(opcode_of(fn, value)))
        return;
    instruction_of(fn, value)->opcode = commuted_opcode(opcode_of(fn, value));
    set_operand(fn, value, 0, right);
    set_operand(fn, value, 1, left);
}

Value only_defined_input(const Function *fn, Value phi)
{
    Value only = phi;
    for_each_operand (input, fn, phi) {
        if (input == phi || input == only || opcode_of(fn, input) == OP_UNDEFINED)
            continue;
        if (only != phi || !input)
            return NO_VALUE;
        only = input;
    }
    return only;
}

static bool may_be_poison_without_flags(const Function *fn, Value value)
{
    switch (opcode_of(fn, value)) {
    case OP_SHL ... OP_ASHR: return !is_constant(fn, operand(fn, value, 1));
    case OP_PHI:
    case OP_CLZ:
    case OP_CTZ: return true;
    default: return false;
    }
}

/* Only words are given bounds, so other values do no harm. */
static bool rule_out_poison_within(Function *fn, Value value, int depth)
{
    const unsigned promises = FLAGS_NO_WRAP | FLAG_EXACT;
    if (!is_word(type_of(fn, value)))
        return true;
    if (may_be_poison_without_flags(fn, value))
        return false;
    if (!opcode_has(opcode_of(fn, value), OPCODE_PURE))
        return true;
    if (!depth || (has_flag(fn, value, promises) && !is_used_once(fn, value)))
        return false;
    for_each_operand (input, fn, value)
        if (!rule_out_poison_within(fn, input, depth - 1))
            return false;
    instruction_of(fn, value)->flags &= ~promises;
    return true;
}

bool rule_out_poison(Function *fn, Value value)
{
    return rule_out_poison_within(fn, value, MAX_POISON_DEPTH);
}

/* An undefined operand may equal any other, but only a floating one is sure to be available. */
static Value fold_phi(Function *fn, Value phi)
{
    Value only = only_defined_input(fn, phi);
    if (only == phi)
        return undefined_value(fn, type_of(fn, phi));
    if (only && !is_floating(fn, only))
        for_each_operand (input, fn, phi)
            if (opcode_of(fn, input) == OP_UNDEFINED)
                return NO_VALUE;
    return only;
}

/* Finds each lane of a chain of inserts. One that the chain leaves alone must be a constant. */
static bool find_lanes(Function *fn, Value vector, Value *lanes, uint32_t count)
{
    for (uint32_t step = 0; step < count && opcode_of(fn, vector) == OP_INSERT; step++) {
        Value *lane = &lanes[payload_of(fn, vector)->index];
        *lane = *lane ?: operand(fn, vector, 1);
        vector = operand(fn, vector, 0);
    }
    Opcode base = opcode_of(fn, vector);
    for (uint32_t index = 0; index < count; index++) {
        if (lanes[index])
            continue;
        if (base != OP_SPLAT && base != OP_VECTOR)
            return false;
        lanes[index] = operand(fn, vector, base == OP_VECTOR ? index : 0);
        if (!is_constant(fn, lanes[index]))
            return false;
    }
    return true;
}

/* A vector's initializer arrives lane by lane, which hides that it is a constant or a splat. */
static Value fold_insert(Folder *folder, Value root)
{
    Function *fn = folder->builder.fn;
    Type type = type_of(fn, root);
    uint32_t count = lane_count(type);
    Value lanes[MAX_FOLDED_LANES] = {0};
    if (count > MAX_FOLDED_LANES || !find_lanes(fn, root, lanes, count))
        return NO_VALUE;
    bool is_uniform = true, is_known = true;
    for (uint32_t index = 0; index < count; index++) {
        is_uniform &= lanes[index] == lanes[0];
        is_known &= is_constant(fn, lanes[index]);
    }
    if (is_uniform)
        return build_instruction(&folder->builder, OP_SPLAT, type, 1, lanes);
    return is_known ? build_instruction(&folder->builder, OP_VECTOR, type, count, lanes) : NO_VALUE;
}

static Value fold_pure(Folder *folder, Value root)
{
    Function *fn = folder->builder.fn;
    uint32_t count = operand_count(fn, root);
    if (count == 2)
        move_constant_right(fn, root);
    if (count && is_constant(fn, operand(fn, root, 0))) {
        Value operands[] = {operand(fn, root, 0), operand(fn, root, count - 1)};
        Value constant = evaluate(fn, opcode_of(fn, root), type_of(fn, root), operands);
        if (constant)
            return constant;
    }
    return is_vector(type_of(fn, root)) ? NO_VALUE : fold_by_rules(folder, root);
}

/* What replaces `root`, or NO_VALUE; `root` itself if nothing need take its place. */
static Value find_replacement(Folder *folder, Value root)
{
    Function *fn = folder->builder.fn;
    switch (opcode_of(fn, root)) {
    case OP_PHI: return fold_phi(fn, root);
    case OP_INSERT: return fold_insert(folder, root);
    case OP_SQRT:
    case OP_FLOOR ... OP_FMAX: return fold_math_instruction(folder, root);
    case OP_GEP: return fold_gep(folder, root);
    case OP_LOAD: return fold_load(folder, root);
    case OP_CALL: return fold_library_call(folder, root);
    case OP_STORE:
    case OP_COPY:
    case OP_FILL: return fold_by_rules(folder, root);
    default:
        return opcode_has(opcode_of(fn, root), OPCODE_PURE) ? fold_pure(folder, root) : NO_VALUE;
    }
}

Value make_node(Folder *folder, Opcode opcode, Type type, unsigned flags, uint32_t count,
                const Value *operands)
{
    Function *fn = folder->builder.fn;
    Type last = type_of(fn, operands[count - 1]);
    bool is_arithmetic = opcode < OP_EQ, is_conversion = opcode >= OP_SEXT && opcode <= OP_BITCAST;
    if (is_conversion && type == last)
        return operands[0];
    if (is_comparison(opcode))
        type = comparison_type(last);
    else if (is_arithmetic)
        type = last;
    Value value = evaluate(fn, opcode, type, operands);
    if (value)
        return value;

    value =
        with_flags(fn, build_instruction(&folder->builder, opcode, type, count, operands), flags);
    if (folder->depth == MAX_FOLD_DEPTH)
        return value;
    folder->depth++;
    Value simpler = find_replacement(folder, value);
    folder->depth--;
    if (!simpler)
        return value;
    delete_instruction(fn, value);
    return simpler;
}

/* Stops at a phi, whose operands may come later. The dce pass takes what is left. */
static void delete_with_operands(Function *fn, Value value, int depth)
{
    if (opcode_of(fn, value) != OP_PHI && depth < MAX_PRUNE_DEPTH) {
        for (uint32_t index = operand_count(fn, value); index-- > 0;) {
            Value input = operand(fn, value, index);
            truncate_operands(fn, value, index);
            if (is_dead(fn, input) && opcode_of(fn, input) != OP_RESULT)
                delete_with_operands(fn, input, depth + 1);
        }
    }
    delete_instruction(fn, value);
}

void replace_and_prune(Function *fn, Value value, Value replacement)
{
    replace_uses(fn, value, replacement);
    delete_with_operands(fn, value, 0);
}

/* Also deletes what was built on the way and is not needed after all. */
static Value simplify(Function *fn, Value value)
{
    uint32_t first_new = fn->value_count;
    Folder folder = {.builder = builder_before(fn, value)};
    Value replacement = find_replacement(&folder, value);
    for (Value built = fn->value_count; built-- > first_new;)
        if (built != replacement && is_dead(fn, built))
            delete_instruction(fn, built);
    return replacement;
}

Value folded(Function *fn, Value value)
{
    Value replacement = block_of(fn, value) ? simplify(fn, value) : NO_VALUE;
    if (!replacement)
        return value;
    replace_instruction(fn, value, replacement);
    return replacement == value ? NO_VALUE : replacement;
}

/* A branch on `xor c, true` is a branch on c with its successors exchanged. */
static bool strip_negation(Function *fn, Value branch)
{
    Value negation = operand(fn, branch, 0);
    if (opcode_of(fn, negation) != OP_XOR ||
        operand(fn, negation, 1) != integer_constant(fn, TYPE_I1, true))
        return false;
    set_operand(fn, branch, 0, operand(fn, negation, 0));
    swap_successors(fn, block_of(fn, branch));
    if (!is_used(fn, negation))
        delete_instruction(fn, negation);
    return true;
}

Value fold_and_prune(Function *fn, Value value, bool *changed)
{
    if (opcode_of(fn, value) == OP_BRANCH) {
        *changed |= strip_negation(fn, value);
        return value;
    }
    Value replacement = is_dead(fn, value) ? value : simplify(fn, value);
    if (!replacement)
        return value;
    replace_and_prune(fn, value, replacement);
    *changed = true;
    return replacement == value ? NO_VALUE : replacement;
}

bool fold_terminator(Function *fn, Block *block)
{
    if (!is_branch_or_switch(opcode_of(fn, block->last)))
        return false;
    Value input = operand(fn, block->last, 0);
    if (!is_fixed(fn, input) && block->successors.count > 1)
        return false;
    keep_only_successor(fn, block,
                        is_constant(fn, input) ? taken_successor(fn, block->last, input) : 0);
    return true;
}

bool delete_if_cut_off(Function *fn, const Dominators *tree, Block *block)
{
    if (block->is_deleted || block == entry_block(fn))
        return block->is_deleted;
    for_each (edge, &block->predecessors)
        if (!dominates(tree, block, edge->block))
            return false;
    const DominatorNode *node = dominator_node(tree, block);
    for (uint32_t position = node->enter; position < node->exit; position++)
        delete_block(fn, tree->preorder.items[position]);
    return true;
}

bool run_fold(Function *fn)
{
    bool changed = false;
    const BlockList *order = reverse_postorder(fn);
    for_each (block, order)
        for_each_instruction (value, fn, *block)
            fold_and_prune(fn, value, &changed);
    return changed;
}
