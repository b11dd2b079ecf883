/* Load elimination, by a search backwards from the load for an access to the same bytes.
 *
 *     then: store p, a;  else: b = load p;  join: load p    =>    join: phi a, b
 *
 * At a join the address is translated through the phis, so a[i] in a loop finds the a[i + 1] of
 * the round before. Value numbering asks for loads that are redundant on all paths. The load-pre
 * pass takes those that are redundant on all edges but one, and moves the load to that edge. */
#include "middle/scalar/memory/loads.h"

#include "middle/analysis/dominators.h"
#include "middle/ir/ssa_repair.h"
#include "middle/pass.h"
#include "middle/scalar/fold/fold.h"

enum {
    MAX_SEARCHED_INSTRUCTIONS = 400,
    MAX_SEARCHED_BLOCKS = 32,
    MAX_JOINED_EDGES = 8,
    MAX_GEP_DEPTH = 8,
};

/* A block that the search has entered from its end. */
typedef struct Visit {
    Block *block;
    Footprint footprint;
    Value source; /* the last access that reveals the bytes; NO_VALUE if the block passes them on */
} Visit;

typedef struct Search {
    Function *fn;
    Aliases *aliases;
    Value load;
    Type type;
    int budget;
    Block *top; /* of the straight run of blocks that ends in the load */
    uint32_t visit_count;
    Visit visits[MAX_SEARCHED_BLOCKS];
} Search;

typedef enum Finding { FOUND_NOTHING, FOUND_SOURCE, FOUND_OBSTACLE } Finding;

/* Whether the address might have the footprint's base: a test that spares most decompositions. */
static bool may_start_at(const Function *fn, Value address, Value base)
{
    for (int depth = 0; depth < MAX_GEP_DEPTH && address != base; depth++) {
        if (opcode_of(fn, address) != OP_GEP)
            return false;
        address = operand(fn, address, 0);
    }
    return address == base;
}

/* Whether the bytes can be told from `access`. */
static bool reveals(const Search *search, Value access, const Footprint *wanted)
{
    const Function *fn = search->fn;
    Opcode opcode = opcode_of(fn, access);
    if (!is_ordinary_access(opcode) || has_flag(fn, access, FLAG_VOLATILE) ||
        !may_start_at(fn, operand(fn, access, 0), wanted->base))
        return false;
    Footprint found = footprint_of(search->aliases, access);
    if (!covers_footprint(&found, wanted))
        return false;
    if (opcode == OP_FILL)
        return is_constant(fn, operand(fn, access, 1));
    Value known = opcode == OP_STORE ? operand(fn, access, 1) : access;
    uint64_t offset = (uint64_t)wanted->offset - found.offset;
    return opcode == OP_COPY || can_extract(type_of(fn, known), offset, search->type);
}

/* Builds, beside an access that reveals them, the value of the bytes. */
static Value value_from(const Search *search, Value access, const Footprint *wanted)
{
    Function *fn = search->fn;
    uint64_t offset = (uint64_t)wanted->offset - footprint_of(search->aliases, access).offset;
    Builder builder = builder_after(fn, access);
    switch (opcode_of(fn, access)) {
    case OP_LOAD: return extract_bytes(&builder, access, offset, search->type);
    case OP_STORE: return extract_bytes(&builder, operand(fn, access, 1), offset, search->type);
    case OP_FILL: return repeat_byte(&builder, operand(fn, access, 1), search->type);
    default: {
        builder = builder_before(fn, access);
        Value address = fold_offset(&builder, operand(fn, access, 1), offset);
        uint64_t alignment = alignment_at_offset(payload_of(fn, access)->access.alignment, offset);
        return folded(fn, build_load(&builder, search->type, address, plain_access(alignment)));
    }
    }
}

/* Looks from `*position` up to the phis of its block, and leaves it at any source. */
static Finding scan_upwards(Search *search, Value *position, const Footprint *footprint)
{
    const Function *fn = search->fn;
    for (Value value = *position; value;) {
        const Instruction *instruction = instruction_of(fn, value);
        if (instruction->opcode == OP_PHI)
            break;
        if (search->budget-- <= 0 || value == footprint->base || value == footprint->index)
            return FOUND_OBSTACLE;
        if (opcode_has(instruction->opcode, OPCODE_TOUCHES_STATE)) {
            *position = value;
            if (reveals(search, value, footprint))
                return FOUND_SOURCE;
            if (instruction->opcode != OP_LOAD && may_overwrite(search->aliases, value, footprint))
                return FOUND_OBSTACLE;
        }
        value = instruction->previous;
    }
    return FOUND_NOTHING;
}

/* The same bytes, as predecessor `index` of `block` names them. False if it has no such name. */
static bool translate(const Search *search, const Block *block, uint32_t index,
                      Footprint *footprint)
{
    const Function *fn = search->fn;
    if (block_of(fn, footprint->index) == block) {
        footprint->index = operand(fn, footprint->index, index);
        simplify_index(fn, footprint);
    }
    if (block_of(fn, footprint->base) != block)
        return true;
    Footprint inner = footprint_at(search->aliases, operand(fn, footprint->base, index), 0);
    if (inner.index) {
        if (footprint->index)
            return false;
        footprint->index = inner.index;
        footprint->scale = inner.scale;
    }
    footprint->object = inner.object;
    footprint->base = inner.base;
    footprint->offset = (uint64_t)footprint->offset + inner.offset;
    return true;
}

static bool is_known_at_start(Search *search, const Block *block, const Footprint *footprint);

static bool is_known_on_edge(Search *search, const Block *to, uint32_t index, Footprint footprint)
{
    Block *block = predecessor(to, index);
    if (!translate(search, to, index, &footprint))
        return false;
    for (uint32_t seen = 0; seen < search->visit_count; seen++) {
        const Visit *visit = &search->visits[seen];
        if (visit->block == block)
            return have_same_start(&visit->footprint, &footprint) &&
                   visit->footprint.offset == footprint.offset;
    }
    Value source = block->last;
    Finding finding = scan_upwards(search, &source, &footprint);
    if (finding == FOUND_OBSTACLE || search->visit_count == MAX_SEARCHED_BLOCKS)
        return false;
    bool is_found = finding == FOUND_SOURCE;
    search->visits[search->visit_count++] = (Visit){block, footprint, is_found ? source : NO_VALUE};
    if (is_found)
        return opcode_of(search->fn, source) != OP_COPY;
    return block != search->top && is_known_at_start(search, block, &footprint);
}

static bool is_known_at_start(Search *search, const Block *block, const Footprint *footprint)
{
    if (!block->predecessors.count || block->predecessors.count > MAX_JOINED_EDGES)
        return false;
    for (uint32_t index = 0; index < block->predecessors.count; index++)
        if (!is_known_on_edge(search, block, index, *footprint))
            return false;
    return true;
}

static SsaRepair define_sources(const Search *search)
{
    SsaRepair repair = begin_ssa_repair(search->fn, search->type);
    for (uint32_t index = 0; index < search->visit_count; index++) {
        const Visit *visit = &search->visits[index];
        if (visit->source)
            define_at_end(&repair, visit->block,
                          value_from(search, visit->source, &visit->footprint));
    }
    return repair;
}

/* Scans up to the nearest join, or to a block with phis, which becomes the search's top. */
static Finding begin_search(Search *search, Aliases *aliases, Value load, Value *position,
                            const Footprint *footprint)
{
    Function *fn = search->fn = aliases->fn;
    search->aliases = aliases;
    search->load = load;
    search->type = type_of(fn, load);
    search->budget = MAX_SEARCHED_INSTRUCTIONS;
    search->visit_count = 0;
    search->top = block_of(fn, *position);
    *position = instruction_of(fn, *position)->previous;
    for (;;) {
        Finding finding = scan_upwards(search, position, footprint);
        if (finding != FOUND_NOTHING || search->top->predecessors.count != 1 ||
            opcode_of(fn, search->top->first) == OP_PHI)
            return finding;
        search->top = predecessor(search->top, 0);
        *position = search->top->last;
    }
}

static bool is_plain_load(const Function *fn, Value value)
{
    return opcode_of(fn, value) == OP_LOAD && !has_flag(fn, value, FLAG_VOLATILE | FLAG_DISTINCT);
}

Value find_loaded_value(Aliases *aliases, Value load)
{
    if (!is_plain_load(aliases->fn, load))
        return NO_VALUE;
    Search search;
    Footprint footprint = footprint_of(aliases, load);
    Value source = load;
    Finding finding = begin_search(&search, aliases, load, &source, &footprint);
    if (finding == FOUND_SOURCE)
        return value_from(&search, source, &footprint);
    if (finding == FOUND_OBSTACLE || !is_known_at_start(&search, search.top, &footprint))
        return NO_VALUE;
    SsaRepair repair = define_sources(&search);
    Value value = value_at_start(&repair, search.top);
    return value == load ? NO_VALUE : value;
}

bool restores_loaded_value(Aliases *aliases, Value store)
{
    const Function *fn = aliases->fn;
    Value load = operand(fn, store, 1), source = store;
    if (!is_plain_load(fn, load) || operand(fn, load, 0) != operand(fn, store, 0) ||
        has_flag(fn, store, FLAG_VOLATILE))
        return false;
    /* A store of another type changes the type that the memory may be read by. */
    Access read = payload_of(fn, load)->access, written = payload_of(fn, store)->access;
    if (read.alias_class != written.alias_class || read.member != written.member)
        return false;
    Search search;
    Footprint footprint =
        footprint_at(aliases, operand(fn, store, 0), type_size(type_of(fn, load)));
    return begin_search(&search, aliases, load, &source, &footprint) == FOUND_SOURCE &&
           source == load;
}

/* Partial redundancy. */

/* Whether the load runs whenever the search's top does, or else cannot trap. */
static bool is_safe_at_top(const Search *search, const Footprint *footprint)
{
    const Function *fn = search->fn;
    if (is_dereferenceable(fn, footprint))
        return true;
    if (block_of(fn, search->load) != search->top)
        return false;
    for (Value value = search->top->first; value != search->load;
         value = instruction_of(fn, value)->next)
        if (!always_continues(search->aliases, value))
            return false;
    return true;
}

/* The one edge into the top on which the bytes are unknown, or -1. */
static int find_only_gap(Search *search, const Footprint *footprint)
{
    int gap = -1;
    for (uint32_t index = 0; index < search->top->predecessors.count; index++) {
        uint32_t visit_count = search->visit_count;
        if (is_known_on_edge(search, search->top, index, *footprint))
            continue;
        if (gap >= 0)
            return -1;
        gap = index;
        search->visit_count = visit_count;
    }
    return gap;
}

static Value load_at_end(const Search *search, Block *block, const Footprint *footprint)
{
    Function *fn = search->fn;
    Builder builder = builder_before(fn, block->last);
    builder.origin = instruction_of(fn, search->load)->origin;
    Value index =
        footprint->index ? fold_convert(&builder, OP_SEXT, TYPE_I64, footprint->index) : NO_VALUE;
    Value address = folded(
        fn, build_gep(&builder, footprint->base, index, footprint->scale, footprint->offset));
    return build_load(&builder, search->type, address, payload_of(fn, search->load)->access);
}

/* `is_passed` tells the forward edges: a load on a back edge would run as often as before. */
static bool move_to_gap(Aliases *aliases, Value load, const bool *is_passed, uint32_t block_count)
{
    Function *fn = aliases->fn;
    Search search;
    Footprint footprint = footprint_of(aliases, load);
    Value source = load;
    if (begin_search(&search, aliases, load, &source, &footprint) != FOUND_NOTHING ||
        search.top->predecessors.count < 2 || search.top->predecessors.count > MAX_JOINED_EDGES ||
        !is_safe_at_top(&search, &footprint))
        return false;
    int gap = find_only_gap(&search, &footprint);
    if (gap < 0 || !translate(&search, search.top, gap, &footprint))
        return false;
    Edge edge = search.top->predecessors.items[gap];
    const Block *origin = edge.block->index < block_count ? edge.block : predecessor(edge.block, 0);
    if (!is_passed[origin->index] || origin == search.top)
        return false;
    Block *block =
        edge.block->successors.count == 1 ? edge.block : split_edge(fn, edge.block, edge.index);
    SsaRepair repair = define_sources(&search);
    define_at_end(&repair, block, load_at_end(&search, block, &footprint));
    replace_and_prune(fn, load, value_at_start(&repair, search.top));
    return true;
}

bool run_load_pre(Function *fn)
{
    Aliases aliases = begin_alias_analysis(fn);
    const BlockList *order = reverse_postorder(fn);
    uint32_t block_count = fn->blocks.count;
    bool *is_passed = arena_array(scratch_of(fn), bool, block_count), changed = false;
    for_each (block, order) {
        if ((*block)->predecessors.count > 1)
            for_each_instruction (value, fn, *block)
                if (is_plain_load(fn, value))
                    changed |= move_to_gap(&aliases, value, is_passed, block_count);
        is_passed[(*block)->index] = true;
    }
    return changed;
}
