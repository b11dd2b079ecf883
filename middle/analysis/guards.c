/* Collects the conditions of the branches above a loop, by a short walk up the dominator tree. */
#include "middle/analysis/guards.h"

enum { MAX_WALK = 32, MAX_CONJUNCTION_DEPTH = 2 };

static Condition condition_from(const Function *fn, Value test, bool holds)
{
    Opcode opcode = opcode_of(fn, test);
    if (!is_integer_comparison(opcode))
        return (Condition){0};
    return (Condition){holds ? opcode : inverse_comparison(opcode), operand(fn, test, 0),
                       operand(fn, test, 1)};
}

Condition edge_condition(const Function *fn, const Block *from, uint32_t index)
{
    if (opcode_of(fn, from->last) != OP_BRANCH)
        return (Condition){0};
    return condition_from(fn, operand(fn, from->last, 0), index == 0);
}

static void add_guard(const Function *fn, Guards *guards, Value test, bool holds, int depth)
{
    if (opcode_of(fn, test) == (holds ? OP_AND : OP_OR) && depth < MAX_CONJUNCTION_DEPTH) {
        for_each_operand (part, fn, test)
            add_guard(fn, guards, part, holds, depth + 1);
        return;
    }
    Condition condition = condition_from(fn, test, holds);
    if (condition.opcode && guards->count < MAX_GUARDS)
        guards->conditions[guards->count++] = condition;
}

Guards find_guards(const Function *fn, const Loops *loops, const Loop *loop)
{
    Guards guards = {0};
    const Block *block = loop->preheader;
    for (int steps = 0; block && steps < MAX_WALK && guards.count < MAX_GUARDS; steps++) {
        const Loop *around = loop_of(loops, block);
        if (around && !loop_encloses(around, loop)) {
            block = around->preheader;
        } else if (block->predecessors.count == 1) {
            Edge edge = block->predecessors.items[0];
            block = edge.block;
            around = loop_of(loops, block);
            if (opcode_of(fn, block->last) == OP_BRANCH && (!around || loop_encloses(around, loop)))
                add_guard(fn, &guards, operand(fn, block->last, 0), edge.index == 0, 0);
        } else {
            block = block->index < loops->block_count
                        ? immediate_dominator(loops->dominators, block)
                        : NULL;
        }
    }
    return guards;
}
