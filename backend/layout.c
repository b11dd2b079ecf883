/* Block layout after Pettis and Hansen, "Profile Guided Code Positioning": edges join blocks into
 * chains, the most valuable edge first. Chains keep their order, but cold ones go last. */
#include "backend/layout.h"

#include <stdlib.h>

/* Falling through from a jump saves an instruction as well as a taken branch. */
static const float JUMP_BONUS = 1.25f;

/* A loop that ends in a conditional branch back is already in its best shape. */
static const float BACK_BRANCH_DISCOUNT = 0.25f;

static const float COLD_FREQUENCY = 1.0f / 256;

/* A loop is aligned if it runs this often for each call, and is mostly entered by its back edge. */
static const float ALIGNED_FREQUENCY = 4;

/* A jump is replaced by a copy of its target if that is this short, and the jump this frequent. */
enum { LONGEST_COPIED_BLOCK = 6 };
static const float COPIED_EXIT_FREQUENCY = 0.15f, COPIED_BRANCH_FREQUENCY = 1.5f;

enum { LONG_LOOP = 64 };

typedef struct Link {
    uint32_t from, to;
    float value;
} Link;

typedef Vector(Link) LinkList;

/* By block index. Only the two ends of a chain know the other end. */
typedef struct ChainNode {
    MachineBlock *next, *previous;
    uint32_t other_end;
    bool is_placed;
} ChainNode;

static float edge_frequency(const MachineFunction *function, const MachineBlock *from,
                            const MachineBlock *to)
{
    if (ends_in_jump(from))
        return from->successors.items[0] == to ? from->frequency : 0;
    if (!ends_in_branch(function, from))
        return 0;
    if (from->successors.items[0] == to)
        return from->frequency * from->probability;
    return from->successors.items[1] == to ? from->frequency * (1 - from->probability) : 0;
}

/* What it is worth to let the edge fall through. */
static Link link_between(const MachineFunction *function, const MachineBlock *from,
                         const MachineBlock *to)
{
    Link link = {from->index, to->index, edge_frequency(function, from, to)};
    if (ends_in_jump(from))
        link.value *= JUMP_BONUS;
    else if (to->index <= from->index)
        link.value *= BACK_BRANCH_DISCOUNT;
    return link;
}

static int compare_links(const void *first, const void *second)
{
    const Link *left = first, *right = second;
    if (left->value != right->value)
        return left->value > right->value ? -1 : 1;
    if (left->from != right->from)
        return left->from < right->from ? -1 : 1;
    return left->to < right->to ? -1 : 1;
}

/* The edges that could fall through, the best first. */
static LinkList collect_links(const MachineFunction *function)
{
    LinkList links = {0};
    vector_reserve(function->arena, &links, 2 * function->blocks.count);
    for_each (from, &function->blocks)
        if (!jumps_indirectly(function, *from))
            for_each (to, &(*from)->successors)
                vector_push(function->arena, &links, link_between(function, *from, *to));
    qsort(links.items, links.count, sizeof(Link), compare_links);
    return links;
}

static ChainNode *build_chains(const MachineFunction *function)
{
    ChainNode *nodes = arena_array(function->arena, ChainNode, function->blocks.count);
    for (uint32_t index = 0; index < function->blocks.count; index++)
        nodes[index].other_end = index;
    LinkList links = collect_links(function);
    for_each (link, &links) {
        ChainNode *from = &nodes[link->from], *to = &nodes[link->to];
        if (from->next || to->previous || from->other_end == link->to)
            continue;
        from->next = function->blocks.items[link->to];
        to->previous = function->blocks.items[link->from];
        uint32_t head = from->other_end, tail = to->other_end;
        nodes[head].other_end = tail;
        nodes[tail].other_end = head;
    }
    return nodes;
}

static void place_chain(MachineFunction *function, ChainNode *nodes, MachineBlock *block,
                        MachineBlockList *order)
{
    if (nodes[block->index].is_placed)
        return;
    while (nodes[block->index].previous)
        block = nodes[block->index].previous;
    for (; block; block = nodes[block->index].next) {
        nodes[block->index].is_placed = true;
        vector_push(function->arena, order, block);
    }
}

/* Whether a copy of `target` is better than the jump to it that ends `block`. */
static bool is_worth_copying(const MachineFunction *function, const MachineBlock *block,
                             const MachineBlock *target)
{
    if (target->index == block->index + 1 || target == block ||
        target->code.count > LONGEST_COPIED_BLOCK || !can_duplicate_block(function, target))
        return false;
    if (terminator_of(target)->opcode == MACHINE_RETURN) {
        uint32_t length = target->code.count;
        if (target->has_frame)
            length += 1 + __builtin_popcountll(function->frame.saved);
        return length <= 2 ||
               (length <= LONGEST_COPIED_BLOCK && block->frequency >= COPIED_EXIT_FREQUENCY);
    }
    if (!ends_in_branch(function, target) || block->frequency < COPIED_BRANCH_FREQUENCY)
        return false;
    /* The copy saves a taken jump unless the original falls through where the copy would not. */
    float saved = 0;
    for_each (next, &target->successors)
        if ((*next)->index != target->index + 1)
            saved += edge_frequency(function, target, *next);
    return saved >= target->frequency / 2;
}

static void copy_short_targets(MachineFunction *function)
{
    bool changed = false;
    for_each (item, &function->blocks) {
        MachineBlock *block = *item;
        if (ends_in_jump(block) && is_worth_copying(function, block, block->successors.items[0])) {
            block->code.count--;
            append_duplicate(function, block, block->successors.items[0]);
            changed = true;
        }
    }
    if (changed)
        refresh_blocks(function);
}

/* The instructions from `top` to the first block that goes back to it; a long loop is cut short. */
static uint32_t loop_length(const MachineFunction *function, const MachineBlock *top)
{
    uint32_t length = 0;
    for (uint32_t index = top->index; index < function->blocks.count && length < LONG_LOOP;
         index++) {
        const MachineBlock *block = function->blocks.items[index];
        length += block->code.count;
        if (edge_frequency(function, block, top) > 0)
            break;
    }
    return length;
}

/* The instructions from `top`, through at most one range check, to an indirect jump; or 0. */
static uint32_t dispatch_length(const MachineFunction *function, const MachineBlock *top)
{
    if (jumps_indirectly(function, top))
        return top->code.count;
    if (!ends_in_branch(function, top))
        return 0;
    for_each (next, &top->successors)
        if ((*next)->index == top->index + 1 && jumps_indirectly(function, *next))
            return top->code.count + (*next)->code.count;
    return 0;
}

/* Whether `block` is mostly reached by jumps from block `first` on, so that padding seldom runs. */
static bool is_mostly_jumped_to(const MachineFunction *function, const MachineBlock *block,
                                uint32_t first)
{
    const MachineBlock *before = function->blocks.items[block->index - 1];
    float jumps = 0;
    for_each (from, &block->predecessors)
        if ((*from)->index >= first && *from != before)
            jumps += edge_frequency(function, *from, block);
    return jumps >= block->frequency / 2 &&
           jumps >= ALIGNED_FREQUENCY * edge_frequency(function, before, block);
}

/* An interpreter's dispatch counts as a short loop, wherever its cases lie: all of them run it. */
static void choose_alignment(MachineFunction *function)
{
    for (uint32_t index = 1; index < function->blocks.count; index++) {
        MachineBlock *block = function->blocks.items[index];
        if (block->frequency < ALIGNED_FREQUENCY)
            continue;
        const MachineBlock *before = function->blocks.items[index - 1];
        if (before->loop_depth > block->loop_depth && edge_frequency(function, before, block) > 0)
            continue;
        uint32_t dispatch = dispatch_length(function, block);
        if (is_mostly_jumped_to(function, block, dispatch ? 0 : index))
            block->loop_length = dispatch ? dispatch : loop_length(function, block);
    }
}

void lay_out_blocks(MachineFunction *function)
{
    if (!is_optimizing(function) || function->blocks.count == 1)
        return;
    ChainNode *nodes = build_chains(function);
    MachineBlockList order = {0};
    vector_reserve(function->arena, &order, function->blocks.count);
    for_each (block, &function->blocks)
        if ((*block)->frequency >= COLD_FREQUENCY)
            place_chain(function, nodes, *block, &order);
    for_each (block, &function->blocks)
        place_chain(function, nodes, *block, &order);
    function->blocks = order;
    for (uint32_t index = 0; index < order.count; index++)
        order.items[index]->index = index;
    if (function->options->optimize_size)
        return;
    copy_short_targets(function);
    choose_alignment(function);
}
