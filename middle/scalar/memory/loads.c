/* Load elimination, by a search backwards from the load for an access to the same bytes.
 *
 *     then: store p, a;  else: b = load p;  join: load p    =>    join: phi a, b
 *
 * At a join the address is translated through the phis, so a[i] in a loop finds the a[i + 1] of
 * the round before. */
#include "middle/scalar/memory/loads.h"

#include "middle/scalar/fold/fold.h"

enum { MAX_SEARCHED_INSTRUCTIONS = 400, MAX_GEP_DEPTH = 8 };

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
static bool reveals(const LoadSearch *search, Value access, const Footprint *wanted)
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

/* A load that cannot trap may have been moved to where the memory has another type than its own.
 * To stand in for a load of that other type, it must give up what its own type tells. */
static void weaken_type(const LoadSearch *search, Value load, const Footprint *wanted)
{
    if (!object_size(search->fn, wanted->base))
        return;
    Access *access = &payload_of(search->fn, load)->access;
    if (access->alias_class != wanted->alias_class)
        access->alias_class = ALIAS_ANY;
    if (access->member != wanted->member)
        access->member = 0;
}

/* Builds, beside an access that reveals them, the value of the bytes. */
static Value value_from(const LoadSearch *search, Value access, const Footprint *wanted)
{
    Function *fn = search->fn;
    uint64_t offset = (uint64_t)wanted->offset - footprint_of(search->aliases, access).offset;
    Builder builder = builder_after(fn, access);
    switch (opcode_of(fn, access)) {
    case OP_LOAD:
        weaken_type(search, access, wanted);
        return extract_bytes(&builder, access, offset, search->type);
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
static Finding scan_upwards(LoadSearch *search, Value *position, const Footprint *footprint)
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

bool translate_footprint(const LoadSearch *search, const Block *block, uint32_t index,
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

static bool is_known_at_start(LoadSearch *search, const Block *block, const Footprint *footprint);

bool is_known_on_edge(LoadSearch *search, const Block *to, uint32_t index, Footprint footprint)
{
    Block *block = predecessor(to, index);
    if (!translate_footprint(search, to, index, &footprint))
        return false;
    for (uint32_t seen = 0; seen < search->visit_count; seen++) {
        const Visit *visit = &search->visits[seen];
        if (visit->block == block)
            return have_same_start(&visit->footprint, &footprint) &&
                   visit->footprint.offset == footprint.offset;
    }
    Value source = block->last;
    Finding finding = scan_upwards(search, &source, &footprint);
    if (finding == FOUND_OBSTACLE || search->visit_count == MAX_VISITED_BLOCKS)
        return false;
    bool is_found = finding == FOUND_SOURCE;
    search->visits[search->visit_count++] = (Visit){block, footprint, is_found ? source : NO_VALUE};
    if (is_found)
        return opcode_of(search->fn, source) != OP_COPY;
    return block != search->top && is_known_at_start(search, block, &footprint);
}

static bool is_known_at_start(LoadSearch *search, const Block *block, const Footprint *footprint)
{
    if (!block->predecessors.count || block->predecessors.count > MAX_JOINED_EDGES)
        return false;
    for (uint32_t index = 0; index < block->predecessors.count; index++)
        if (!is_known_on_edge(search, block, index, *footprint))
            return false;
    return true;
}

SsaRepair define_sources(const LoadSearch *search)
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

Finding begin_load_search(LoadSearch *search, Aliases *aliases, Value access, Footprint footprint)
{
    Function *fn = search->fn = aliases->fn;
    search->aliases = aliases;
    search->footprint = footprint;
    search->type = type_of(fn, opcode_of(fn, access) == OP_STORE ? operand(fn, access, 1) : access);
    search->budget = MAX_SEARCHED_INSTRUCTIONS;
    search->visit_count = 0;
    search->top = block_of(fn, access);
    search->source = instruction_of(fn, access)->previous;
    for (;;) {
        Finding finding = scan_upwards(search, &search->source, &footprint);
        if (finding != FOUND_NOTHING || search->top->predecessors.count != 1 ||
            opcode_of(fn, search->top->first) == OP_PHI)
            return finding;
        search->top = predecessor(search->top, 0);
        search->source = search->top->last;
    }
}

Value find_loaded_value(Aliases *aliases, Value load)
{
    if (!is_plain_load(aliases->fn, load))
        return NO_VALUE;
    LoadSearch search;
    Finding finding = begin_load_search(&search, aliases, load, footprint_of(aliases, load));
    if (finding == FOUND_SOURCE)
        return value_from(&search, search.source, &search.footprint);
    if (finding == FOUND_OBSTACLE || !is_known_at_start(&search, search.top, &search.footprint))
        return NO_VALUE;
    SsaRepair repair = define_sources(&search);
    Value value = value_at_start(&repair, search.top);
    return value == load ? NO_VALUE : value;
}

bool restores_loaded_value(Aliases *aliases, Value store)
{
    const Function *fn = aliases->fn;
    Value load = operand(fn, store, 1);
    if (!is_plain_load(fn, load) || operand(fn, load, 0) != operand(fn, store, 0) ||
        has_flag(fn, store, FLAG_VOLATILE))
        return false;
    /* A store of another type changes the type that the memory may be read by. */
    Access read = payload_of(fn, load)->access, written = payload_of(fn, store)->access;
    if (read.alias_class != written.alias_class || read.member != written.member)
        return false;
    LoadSearch search;
    Footprint footprint =
        footprint_at(aliases, operand(fn, store, 0), type_size(type_of(fn, load)));
    return begin_load_search(&search, aliases, store, footprint) == FOUND_SOURCE &&
           search.source == load;
}
