/* Switch formation: a chain of tests of one value becomes a switch, where a bit test or a table
 * will then beat the chain.
 *
 *     c == ' ' || c == '\t' || c == '\n'    =>    switch c */
#include "middle/scalar/control/form_switch.h"

#include "middle/analysis/dominators.h"
#include "middle/analysis/known_bits.h"
#include "middle/ir/builder.h"

enum {
    MAX_CHAIN = 64,
    LEAST_BIT_TEST = 3, /* tests that all lead to one place */
    LEAST_TABLE = 6,
    WIDEST_SPAN = 64,
};

/* A block that leaves by `hit` if the value equals `number`, and else goes on. */
typedef struct Test {
    Block *block;
    Value value;
    int64_t number;
    uint32_t hit;
} Test;

typedef struct Chain {
    uint32_t count;
    Test tests[MAX_CHAIN];
} Chain;

/* The value is NO_VALUE if the block ends otherwise. */
static Test test_of(const Function *fn, Block *block)
{
    if (opcode_of(fn, block->last) != OP_BRANCH ||
        has_flag(fn, block->last, FLAG_LIKELY | FLAG_UNLIKELY))
        return (Test){0};
    Value condition = operand(fn, block->last, 0);
    Opcode opcode = opcode_of(fn, condition);
    if (!tests_equality(opcode) || !is_constant(fn, operand(fn, condition, 1)) ||
        !is_word(type_of(fn, operand(fn, condition, 0))))
        return (Test){0};
    return (Test){block, operand(fn, condition, 0), signed_value(fn, operand(fn, condition, 1)),
                  opcode == OP_NE};
}

static bool continues_chain(const Function *fn, const Chain *chain, Test test)
{
    if (test.value != chain->tests[0].value || test.block->predecessors.count != 1 ||
        test.block->label)
        return false;
    Value condition = operand(fn, test.block->last, 0);
    if (test.block->first != condition || instruction_of(fn, condition)->next != test.block->last ||
        !is_used_once(fn, condition))
        return false;
    for (uint32_t index = 0; index < chain->count; index++) {
        int64_t other = chain->tests[index].number;
        if (other == test.number ||
            (uint64_t)MAX(other, test.number) - MIN(other, test.number) >= WIDEST_SPAN)
            return false;
    }
    return true;
}

static Edge hit_edge(Test test)
{
    return test.block->successors.items[test.hit];
}

static bool are_alike(const Function *fn, Edge first, Edge second)
{
    return first.block == second.block &&
           carry_same_values(fn, first.block, first.index, second.index);
}

/* How many of the first tests are worth a switch. */
static uint32_t worthwhile_length(const Function *fn, const Chain *chain)
{
    uint32_t alike = 1;
    while (alike < chain->count &&
           are_alike(fn, hit_edge(chain->tests[0]), hit_edge(chain->tests[alike])))
        alike++;
    if (chain->count >= LEAST_TABLE)
        return chain->count;
    return alike >= LEAST_BIT_TEST ? alike : 0;
}

/* Two edges from the switch to one block must carry the same values. */
static void separate_edges(Function *fn, Edge *edges, uint32_t count)
{
    for (uint32_t later = 1; later < count; later++) {
        for (uint32_t index = 0; index < later; index++) {
            Edge edge = edges[later], source = edge.block->predecessors.items[edge.index];
            if (edges[index].block == edge.block && !are_alike(fn, edges[index], edge))
                edges[later] = (Edge){split_edge(fn, source.block, source.index), 0};
        }
    }
}

/* The switch goes in a new block, which takes the place of the first test. */
static void build_chain_switch(Function *fn, const Chain *chain)
{
    Test last = chain->tests[chain->count - 1];
    Block *head = chain->tests[0].block, *targets[MAX_CHAIN];
    Edge edges[MAX_CHAIN + 1] = {last.block->successors.items[!last.hit]};
    SwitchCase cases[MAX_CHAIN];
    for (uint32_t index = 0; index < chain->count; index++)
        edges[index + 1] = hit_edge(chain->tests[index]);
    separate_edges(fn, edges, chain->count + 1);
    for (uint32_t index = 0; index < chain->count; index++) {
        cases[index] = (SwitchCase){chain->tests[index].number, chain->tests[index].number};
        targets[index] = edges[index + 1].block;
    }
    Builder builder = builder_at_end(fn, create_block(fn), instruction_of(fn, head->last)->origin);
    Block *block = builder.block;
    build_switch(&builder, last.value, edges[0].block, chain->count, cases, targets);
    for (uint32_t index = 0; index <= chain->count; index++)
        for_each_phi (phi, fn, edges[index].block)
            set_operand(fn, phi, block->successors.items[index].index,
                        operand(fn, phi, edges[index].index));
    Value condition = operand(fn, head->last, 0);
    keep_only_successor(fn, head, 0);
    redirect_edge(fn, head, 0, block);
    merge_with_successor(fn, head);
    delete_if_dead(fn, condition);
    for (uint32_t index = 1; index < chain->count; index++)
        delete_block(fn, chain->tests[index].block);
}

static bool form_switch(Function *fn, Block *block)
{
    Chain chain;
    chain.count = 0;
    for (Test test = test_of(fn, block); test.value && chain.count < MAX_CHAIN;
         test = test_of(fn, successor(test.block, !test.hit))) {
        if (chain.count && !continues_chain(fn, &chain, test))
            break;
        chain.tests[chain.count++] = test;
    }
    chain.count = worthwhile_length(fn, &chain);
    if (chain.count)
        build_chain_switch(fn, &chain);
    return chain.count;
}

bool form_switches(Function *fn)
{
    const BlockList *order = reverse_postorder(fn);
    bool changed = false;
    for_each (block, order)
        changed |= !(*block)->is_deleted && form_switch(fn, *block);
    return changed;
}
