/* The order of blocks, and which lie on every path to which. */
#pragma once

#include "middle/ir/function.h"

/* The reachable blocks, each before its successors except along back edges. */
const BlockList *reverse_postorder(Function *fn);

/* By block index, in scratch memory: whether an edge leads back to it in that order. */
bool *find_headers(Function *fn);

typedef struct DominatorNode {
    Block *parent;                     /* the immediate dominator; null for the entry */
    Block *first_child, *next_sibling; /* children are in reverse postorder */
    uint32_t depth;
    uint32_t order;       /* position in reverse postorder */
    uint32_t enter, exit; /* a subtree is preorder[enter] up to, but without, preorder[exit] */
} DominatorNode;

typedef struct Dominators {
    DominatorNode *nodes; /* by block index; zeroed for unreachable blocks */
    BlockList preorder;
} Dominators;

const Dominators *dominators_of(Function *fn);

static inline const DominatorNode *dominator_node(const Dominators *tree, const Block *block)
{
    return &tree->nodes[block->index];
}

static inline Block *immediate_dominator(const Dominators *tree, const Block *block)
{
    return dominator_node(tree, block)->parent;
}

/* A block dominates itself. Both must be reachable. */
static inline bool dominates(const Dominators *tree, const Block *above, const Block *below)
{
    const DominatorNode *node = dominator_node(tree, above);
    uint32_t position = dominator_node(tree, below)->enter;
    return node->enter <= position && position < node->exit;
}

Block *common_dominator(const Dominators *tree, Block *first, Block *second);

/* Whether `value` is defined on every path to just before `position`. */
bool is_available_at(const Function *fn, const Dominators *tree, Value value, Value position);
