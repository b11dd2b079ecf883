/* Dominators by the Semi-NCA algorithm (Georgiadis, "Linear-Time Algorithms for Dominators and
 * Related Problems"). The simpler iterative one is quadratic on a long run of `if (...) goto fail`.
 */
#include "middle/analysis/dominators.h"

/* A block during the search. Vertices are named by their preorder number, from one. */
typedef struct Vertex {
    Block *block;
    uint32_t parent;
    uint32_t unvisited; /* how many successors the search has yet to try */
    uint32_t ancestor;  /* in the forest of finished vertices, with compressed paths */
    uint32_t best;      /* the least semidominator on the path to `ancestor` */
    uint32_t semidominator, dominator;
    uint32_t depth, leap; /* in the dominator tree; see attach_vertex */
} Vertex;

typedef struct Search {
    Vertex *vertices;
    uint32_t *numbers; /* by block index; zero if unreachable */
    uint32_t count;
} Search;

static uint32_t discover(Search *search, Block *block, uint32_t parent)
{
    uint32_t number = ++search->count;
    search->numbers[block->index] = number;
    search->vertices[number] =
        (Vertex){block, parent, block->successors.count, parent, number, number, .leap = number};
    return number;
}

/* Searches depth first, and records the order if that is not yet known. Trying the last successor
 * first puts the first one first in reverse postorder. */
static Search search_depth_first(Function *fn)
{
    uint32_t limit = fn->blocks.count;
    Search search = {arena_reserve(scratch_of(fn), (limit + 1) * sizeof(Vertex)),
                     arena_array(scratch_of(fn), uint32_t, limit), 0};
    Block **finished =
        fn->analyses.order ? NULL : arena_array(&fn->analysis_arena, Block *, limit) + limit;

    for (uint32_t current = discover(&search, entry_block(fn), 0); current;) {
        Vertex *vertex = &search.vertices[current];
        if (vertex->unvisited) {
            Block *next = successor(vertex->block, --vertex->unvisited);
            if (!search.numbers[next->index])
                current = discover(&search, next, current);
            continue;
        }
        if (finished)
            *--finished = vertex->block;
        current = vertex->parent;
    }

    if (finished) {
        BlockList order = {finished, search.count, search.count};
        fn->analyses.order = arena_copy(&fn->analysis_arena, &order, sizeof order);
    }
    return search;
}

const BlockList *reverse_postorder(Function *fn)
{
    if (!fn->analyses.order)
        search_depth_first(fn);
    return fn->analyses.order;
}

/* The least semidominator on the path from `start` up through the vertices after `current`. */
static uint32_t least_on_path(Vertex *vertices, uint32_t start, uint32_t current, uint32_t *path)
{
    if (start <= current)
        return start;
    uint32_t length = 0;
    for (uint32_t step = start; vertices[step].ancestor > current; step = vertices[step].ancestor)
        path[length++] = step;
    while (length) {
        Vertex *vertex = &vertices[path[--length]];
        vertex->best = MIN(vertex->best, vertices[vertex->ancestor].best);
        vertex->ancestor = vertices[vertex->ancestor].ancestor;
    }
    return vertices[start].best;
}

/* Hangs the vertex below its parent's nearest dominator that is not below its semidominator.
 * Leaps span 1, 3, 7... levels, which makes that climb logarithmic (Myers, "An Applicative
 * Random-Access Stack"). */
static void attach_vertex(const Vertex *vertices, Vertex *vertex)
{
    uint32_t above = vertex->parent;
    while (above > vertex->semidominator) {
        const Vertex *step = &vertices[above];
        above = step->leap > vertex->semidominator ? step->leap : step->dominator;
    }
    const Vertex *near = &vertices[above], *far = &vertices[near->leap];
    bool are_even = near->depth - far->depth == far->depth - vertices[far->leap].depth;
    vertex->dominator = above;
    vertex->depth = near->depth + 1;
    vertex->leap = are_even ? far->leap : above;
}

static void find_immediate_dominators(Function *fn, const Search *search)
{
    Vertex *vertices = search->vertices;
    uint32_t *path = arena_reserve(scratch_of(fn), search->count * sizeof *path);
    for (uint32_t current = search->count; current > 1; current--) {
        Vertex *vertex = &vertices[current];
        for_each (edge, &vertex->block->predecessors) {
            uint32_t from = search->numbers[edge->block->index];
            uint32_t least = from ? least_on_path(vertices, from, current, path) : current;
            vertex->semidominator = MIN(vertex->semidominator, least);
        }
        vertex->best = vertex->semidominator;
    }
    for (uint32_t current = 2; current <= search->count; current++)
        attach_vertex(vertices, &vertices[current]);
}

/* Links each block to its parent. Leaves the size of each subtree in `exit`. */
static void link_tree(Dominators *tree, const Search *search, const BlockList *order)
{
    for (uint32_t i = order->count; i-- > 0;) {
        Block *block = order->items[i];
        DominatorNode *node = &tree->nodes[block->index];
        node->order = i;
        node->exit++;
        if (i == 0)
            break;
        node->parent =
            search->vertices[search->vertices[search->numbers[block->index]].dominator].block;
        DominatorNode *parent = &tree->nodes[node->parent->index];
        node->next_sibling = parent->first_child;
        parent->first_child = block;
        parent->exit += node->exit;
    }
}

static void number_tree(Dominators *tree, const BlockList *order)
{
    for_each (block, order) {
        const DominatorNode *node = dominator_node(tree, *block);
        tree->preorder.items[node->enter] = *block;
        uint32_t position = node->enter + 1;
        for (Block *child = node->first_child; child;) {
            DominatorNode *below = &tree->nodes[child->index];
            below->depth = node->depth + 1;
            below->enter = position;
            position = below->exit += position;
            child = below->next_sibling;
        }
    }
}

const Dominators *dominators_of(Function *fn)
{
    if (fn->analyses.dominators)
        return fn->analyses.dominators;

    Search search = search_depth_first(fn);
    find_immediate_dominators(fn, &search);

    Arena *arena = &fn->analysis_arena;
    Dominators *tree = arena_new(arena, Dominators);
    tree->nodes = arena_array(arena, DominatorNode, fn->blocks.count);
    tree->preorder =
        (BlockList){arena_array(arena, Block *, search.count), search.count, search.count};
    link_tree(tree, &search, fn->analyses.order);
    number_tree(tree, fn->analyses.order);
    return fn->analyses.dominators = tree;
}

Block *common_dominator(const Dominators *tree, Block *first, Block *second)
{
    if (dominator_node(tree, first)->depth > dominator_node(tree, second)->depth)
        SWAP(first, second);
    while (!dominates(tree, first, second))
        first = immediate_dominator(tree, first);
    return first;
}

bool is_available_at(const Function *fn, const Dominators *tree, Value value, Value position)
{
    if (is_floating(fn, value))
        return true;
    if (block_of(fn, value) == block_of(fn, position))
        return comes_before(fn, value, position);
    return dominates(tree, block_of(fn, value), block_of(fn, position));
}

bool *find_headers(Function *fn)
{
    const BlockList *order = reverse_postorder(fn);
    bool *is_header = arena_array(scratch_of(fn), bool, fn->blocks.count);
    bool *is_passed = arena_array(scratch_of(fn), bool, fn->blocks.count);
    for_each (block, order) {
        is_passed[(*block)->index] = true;
        for_each (edge, &(*block)->successors)
            is_header[edge->block->index] |= is_passed[edge->block->index];
    }
    return is_header;
}
