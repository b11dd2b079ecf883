/* Dead stores: delete a write whose bytes, on every path, are written again or cease to exist
 * before anything may read them. A copy of a copy first reads from the original, which often
 * leaves the middle one dead.
 *
 *     copy t, a, 40; copy b, t, 40; lifetime_end t    =>    copy b, a, 40
 *
 * Each write has a short search of its own. Keeps the CFG. */
#include "middle/analysis/alias.h"
#include "middle/ir/debug_values.h"
#include "middle/pass.h"
#include "middle/scalar/fold/fold.h"

enum { MAX_SEARCHED_INSTRUCTIONS = 150, MAX_SEARCHED_BLOCKS = 16 };

typedef struct Search {
    Aliases *aliases;
    Footprint footprint;
    bool is_local; /* the object is a slot */
    int budget;
    uint32_t block_count;
    const Block *blocks[MAX_SEARCHED_BLOCKS];
} Search;

/* What becomes of the bytes along one path: nothing yet, lost unread, or perhaps read. */
typedef enum Fate { FATE_OPEN, FATE_DEAD, FATE_LIVE } Fate;

static bool is_plain_write(const Function *fn, Value value)
{
    Opcode opcode = opcode_of(fn, value);
    return is_ordinary_access(opcode) && opcode != OP_LOAD && !has_flag(fn, value, FLAG_VOLATILE);
}

/* The bytes that a write is sure to set. Storing an x87 number leaves its padding alone. */
static Footprint written_bytes(Aliases *aliases, Value write)
{
    const Function *fn = aliases->fn;
    Footprint footprint = footprint_of(aliases, write);
    if (opcode_of(fn, write) == OP_STORE && type_of(fn, operand(fn, write, 1)) == TYPE_F80)
        footprint.size = lane_bits(TYPE_F80) / 8;
    return footprint;
}

static Fate fate_at(Search *search, Value value)
{
    const Function *fn = search->aliases->fn;
    const Footprint *footprint = &search->footprint;
    Opcode opcode = opcode_of(fn, value);
    if (search->budget-- <= 0 || value == footprint->base || value == footprint->index)
        return FATE_LIVE;
    if (opcode == OP_RETURN || opcode == OP_TRAP || opcode == OP_UNREACHABLE)
        return search->is_local ? FATE_DEAD : FATE_LIVE;
    if (opcode == OP_LIFETIME_END && operand(fn, value, 0) == footprint->object)
        return FATE_DEAD;
    if (opcode_has(opcode, OPCODE_READS) && may_observe(search->aliases, value, footprint))
        return FATE_LIVE;
    if (!is_plain_write(fn, value))
        return FATE_OPEN;
    Footprint written = written_bytes(search->aliases, value);
    return covers_footprint(&written, footprint) ? FATE_DEAD : FATE_OPEN;
}

static Fate fate_from(Search *search, Value value)
{
    Fate fate = FATE_OPEN;
    for (; value && fate == FATE_OPEN; value = instruction_of(search->aliases->fn, value)->next)
        fate = fate_at(search, value);
    return fate;
}

/* A path may circle for ever, so only a slot's bytes may be left to a block that is seen twice. */
static bool is_dead_after(Search *search, const Block *block)
{
    for_each (edge, &block->successors) {
        uint32_t seen = 0;
        while (seen < search->block_count && search->blocks[seen] != edge->block)
            seen++;
        if (seen < search->block_count && search->is_local)
            continue;
        if (search->block_count == MAX_SEARCHED_BLOCKS)
            return false;
        search->blocks[search->block_count++] = edge->block;
        Fate fate = fate_from(search, edge->block->first);
        if (fate == FATE_LIVE || (fate == FATE_OPEN && !is_dead_after(search, edge->block)))
            return false;
    }
    return true;
}

static bool is_dead_write(Aliases *aliases, Value write)
{
    const Function *fn = aliases->fn;
    Search search = {aliases, written_bytes(aliases, write), .budget = MAX_SEARCHED_INSTRUCTIONS};
    Value object = search.footprint.object;
    search.is_local = is_nonvolatile(fn, object, OP_SLOT);
    Fate fate = fate_from(&search, instruction_of(fn, write)->next);
    return fate == FATE_OPEN ? is_dead_after(&search, block_of(fn, write)) : fate == FATE_DEAD;
}

/* The last write before `copy` in its block that may change what it reads, or NO_VALUE. */
static Value last_writer(Aliases *aliases, Value copy, const Footprint *source)
{
    Value value = instruction_of(aliases->fn, copy)->previous;
    for (int budget = MAX_SEARCHED_INSTRUCTIONS; value && budget; budget--) {
        if (may_overwrite(aliases, value, source))
            return value;
        value = instruction_of(aliases->fn, value)->previous;
    }
    return NO_VALUE;
}

/* Lets a copy repeat the fill, or read from the source of the copy, that wrote what it reads. */
static bool forward_copy(Aliases *aliases, Value copy)
{
    Function *fn = aliases->fn;
    Footprint source = source_footprint(aliases, copy), target = footprint_of(aliases, copy);
    Value writer = last_writer(aliases, copy, &source);
    if (opcode_of(fn, writer) == OP_STORE || !is_plain_write(fn, writer))
        return false;
    Footprint written = footprint_of(aliases, writer);
    if (!covers_footprint(&written, &source))
        return false;
    if (opcode_of(fn, writer) == OP_FILL) {
        instruction_of(fn, copy)->opcode = OP_FILL;
        set_operand(fn, copy, 1, operand(fn, writer, 1));
        return true;
    }
    Footprint original = source_footprint(aliases, writer);
    if (overlap_of(aliases, &original, &target) != OVERLAP_NONE)
        return false;
    for (Value value = instruction_of(fn, writer)->next; value != copy;
         value = instruction_of(fn, value)->next)
        if (may_overwrite(aliases, value, &original))
            return false;
    Builder builder = builder_before(fn, copy);
    int64_t offset = source.offset - written.offset;
    set_operand(fn, copy, 1, fold_offset(&builder, operand(fn, writer, 1), offset));
    Access *access = &payload_of(fn, copy)->access;
    access->alignment = MIN(access->alignment,
                            alignment_at_offset(payload_of(fn, writer)->access.alignment, offset));
    return true;
}

bool run_dse(Function *fn)
{
    if (fn->calls_returns_twice)
        return false;
    Aliases aliases = begin_alias_analysis(fn);
    ValueList writes = {0};
    bool changed = false;
    for_each_block (block, fn) {
        for_each_instruction (value, fn, block) {
            if (!is_plain_write(fn, value))
                continue;
            changed |= opcode_of(fn, value) == OP_COPY && forward_copy(&aliases, value);
            vector_push(scratch_of(fn), &writes, value);
        }
    }
    /* From last to first, as a dead copy no longer keeps its source alive. */
    for_each_reversed (write, &writes) {
        if (is_dead_write(&aliases, *write)) {
            note_stale_memory(fn, footprint_of(&aliases, *write).object);
            replace_and_prune(fn, *write, NO_VALUE);
            changed = true;
        }
    }
    return changed;
}
