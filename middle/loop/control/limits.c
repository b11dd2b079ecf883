/* Merges two limits on a loop's counter, so that the loop has one exit and a count.
 *
 *     for (; j < block + 32 && j < n; j++)    =>    for (; j < min(block + 32, n); j++) */
#include "middle/loop/control/limits.h"

#include "middle/analysis/guards.h"
#include "middle/analysis/known_bits.h"
#include "middle/loop/form.h"

enum { MAX_LIMIT_SIZE = 3 }; /* instructions */

/* A branch that stays in the loop while `counter opcode limit`. */
typedef struct Limit {
    Condition stays;
    uint32_t exit; /* the successor that leaves */
} Limit;

static bool is_fixed(const Function *fn, const Loops *loops, const Loop *loop, Value value,
                     int size)
{
    if (!loop_defines(fn, loops, loop, value))
        return true;
    if (!size || !is_speculatable(fn, value) || opcode_of(fn, value) == OP_PHI)
        return false;
    for_each_operand (input, fn, value)
        if (!is_fixed(fn, loops, loop, input, size - 1))
            return false;
    return true;
}

static bool find_limit(const Function *fn, const Loops *loops, const Loop *loop, const Block *block,
                       Limit *limit)
{
    if (opcode_of(fn, block->last) != OP_BRANCH)
        return false;
    limit->exit = loop_contains(loops, loop, successor(block, 0));
    limit->stays = edge_condition(fn, block, !limit->exit);
    if (limit->stays.opcode < OP_SLT || !is_word(type_of(fn, limit->stays.left)))
        return false;
    if (!is_fixed(fn, loops, loop, limit->stays.right, MAX_LIMIT_SIZE))
        limit->stays = commuted_condition(limit->stays);
    return !loop_contains(loops, loop, successor(block, limit->exit)) &&
           is_fixed(fn, loops, loop, limit->stays.right, MAX_LIMIT_SIZE);
}

static bool only_computes(const Function *fn, const Block *block)
{
    int size = 0;
    for_each_instruction (value, fn, block)
        if (value != block->last && (size++ > MAX_LIMIT_SIZE || !is_speculatable(fn, value)))
            return false;
    return true;
}

static Opcode tighter_limit(Opcode comparison)
{
    if (is_signed_comparison(comparison))
        return is_less_comparison(comparison) ? OP_SMIN : OP_SMAX;
    return is_less_comparison(comparison) ? OP_UMIN : OP_UMAX;
}

bool merge_limits(Function *fn, const Loops *loops, const Loop *loop)
{
    Block *header = loop->header;
    Limit first, second;
    if (!find_limit(fn, loops, loop, header, &first))
        return false;
    Block *next = successor(header, !first.exit);
    if (next->predecessors.count > 1 || next->label || !only_computes(fn, next) ||
        !find_limit(fn, loops, loop, next, &second) || first.stays.opcode != second.stays.opcode ||
        first.stays.left != second.stays.left)
        return false;
    Edge early = header->successors.items[first.exit], late = next->successors.items[second.exit];
    if (early.block != late.block || !carry_same_values(fn, early.block, early.index, late.index))
        return false;

    Builder builder = builder_before(fn, header->last);
    while (next->first != next->last) {
        instruction_of(fn, next->first)->flags = 0; /* it may now run where it did not */
        place_before(fn, next->first, header->last);
    }
    Value limit = build_binary(&builder, tighter_limit(first.stays.opcode), first.stays.right,
                               second.stays.right);
    Opcode test = first.exit ? first.stays.opcode : inverse_comparison(first.stays.opcode);
    set_operand(fn, header->last, 0, build_binary(&builder, test, first.stays.left, limit));
    keep_only_successor(fn, next, !second.exit);
    return true;
}
