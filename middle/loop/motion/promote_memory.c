/* Keeps in a register what a loop reads and writes at an invariant address.
 *
 *     loop: *p = *p + x    =>    t = *p; loop: t = t + x; after it: *p = t
 *
 * The loads go if nothing else in the loop may write there. The stores sink to the exits too if
 * nothing else may read there, and if the loop was sure to store: a store that the program would
 * not have made could race with another thread.
 *
 * A store of another type may reuse the same memory, so the two keep their order: the stores that
 * followed the last one that sinks are made again after it. */
#include "middle/analysis/dependence.h"
#include "middle/ir/debug_values.h"
#include "middle/ir/ssa_repair.h"
#include "middle/loop/motion/licm.h"
#include "middle/pass.h"

/* Each occupies a register throughout the loop. */
enum { MAX_PROMOTED = 8 };

/* The bytes that one store writes, and all that the loop does to them. */
typedef struct Cell {
    Footprint footprint;
    Value address;
    Type type;
    Access access; /* true of every load and store */
    ValueList loads, stores;
    bool has_other_readers;
    bool is_surely_accessed, is_surely_stored;
    bool sinks_stores;  /* to the exits, rather than leaving them where they are */
    ValueList repeated; /* other stores, to be made again after those */
} Cell;

/* Adds a load or store to the cell, if it accesses just that. */
static bool join_cell(CodeMotion *motion, Cell *cell, Value access)
{
    const Function *fn = motion->fn;
    Opcode opcode = opcode_of(fn, access);
    if ((opcode != OP_LOAD && opcode != OP_STORE) || has_flag(fn, access, FLAG_VOLATILE) ||
        accessed_type(fn, access) != cell->type)
        return false;
    Footprint footprint = footprint_of(&motion->aliases, access);
    if (overlap_of(&motion->aliases, &footprint, &cell->footprint) != OVERLAP_EXACT)
        return false;
    Access own = payload_of(fn, access)->access;
    if (own.alias_class != cell->access.alias_class || own.member != cell->access.member)
        return false;
    cell->access.alignment = MIN(cell->access.alignment, own.alignment);
    bool is_certain = has_mark(motion, access, MARK_CERTAIN);

    /* The index of any other may have wrapped around, where its guard does not hold. */
    if (is_certain && !cell->is_surely_accessed && is_invariant(motion, operand(fn, access, 0))) {
        cell->address = operand(fn, access, 0);
        cell->is_surely_accessed = true;
    }
    cell->is_surely_stored |= is_certain && opcode == OP_STORE;
    vector_push(scratch_of(fn), opcode == OP_LOAD ? &cell->loads : &cell->stores, access);
    return true;
}

/* False if something else may write the cell. */
static bool gather_accesses(CodeMotion *motion, Cell *cell)
{
    const MemorySummary *summary = &motion->summaries[motion->loop->index];
    for_each (writer, &summary->writers.listed)
        if (may_overwrite(&motion->aliases, *writer, &cell->footprint) &&
            !join_cell(motion, cell, *writer))
            return false;
    cell->has_other_readers = summary->readers.has_unlisted;
    for_each (reader, &summary->readers.listed)
        if (loop_defines(motion->fn, motion->loops, motion->loop, *reader) &&
            may_observe(&motion->aliases, *reader, &cell->footprint) &&
            !join_cell(motion, cell, *reader))
            cell->has_other_readers = true;
    return true;
}

static bool can_sink_stores(CodeMotion *motion, const Cell *cell)
{
    if (cell->has_other_readers || !has_canonical_form(motion->fn, motion->loop))
        return false;
    return cell->is_surely_stored || (opcode_of(motion->fn, cell->footprint.object) == OP_SLOT &&
                                      is_private_object(&motion->aliases, cell->footprint.object));
}

static bool is_store_of(const Cell *cell, Value writer)
{
    for_each (store, &cell->stores)
        if (*store == writer)
            return true;
    return false;
}

/* Whether the two are members of one declared struct, such as its array and its length. */
static bool lie_in_one_struct(const Function *fn, const Footprint *a, const Footprint *b)
{
    return a->base == b->base && object_size(fn, a->base) && a->member && b->member &&
           (uint64_t)a->offset - a->member == (uint64_t)b->offset - b->member;
}

/* Whether `writer` is a store that only its type tells apart from the cell. */
static bool may_reuse_cell(CodeMotion *motion, const Cell *cell, Value writer)
{
    if (opcode_of(motion->fn, writer) != OP_STORE || is_store_of(cell, writer))
        return false;
    Footprint written = footprint_of(&motion->aliases, writer);
    if (never_share_memory(&motion->aliases, &written, &cell->footprint) ||
        lie_in_one_struct(motion->fn, &written, &cell->footprint))
        return false;
    written.alias_class = ALIAS_ANY;
    written.member = 0;
    return overlap_of(&motion->aliases, &written, &cell->footprint) != OVERLAP_NONE;
}

/* Whether the loop cannot be left after `writer` before one of the cell's stores has followed. */
static bool is_followed_by_store(const CodeMotion *motion, const Cell *cell, Value writer)
{
    const Function *fn = motion->fn;
    const Loops *loops = motion->loops;
    const Block *start = block_of(fn, writer);
    for (const Loop *inner = loop_of(loops, start); inner != motion->loop; inner = inner->parent)
        start = inner->header;
    bool has_started = false;
    for_each (block, &motion->loop->blocks) {
        has_started |= *block == start;
        if (!has_started)
            continue;
        for_each (store, &cell->stores)
            if (block_of(fn, *store) == *block && loop_of(loops, *block) == motion->loop &&
                runs_every_iteration(loops, motion->loop, *block) &&
                (*block != start || comes_before(fn, writer, *store)))
                return true;
        if (is_exiting(loops, motion->loop, *block))
            return false;
    }
    return false;
}

/* Whether `writer` is a plain store that the last iteration makes just once. */
static bool can_repeat(const CodeMotion *motion, Value writer)
{
    const Function *fn = motion->fn;
    const Block *block = block_of(fn, writer);
    if (opcode_of(fn, writer) != OP_STORE || has_flag(fn, writer, FLAG_VOLATILE) ||
        loop_of(motion->loops, block) != motion->loop)
        return false;
    LoopExitList exits = loop_exits(fn, motion->loops, motion->loop);
    for_each (exit, &exits)
        if (!dominates(motion->loops->dominators, block, exit->from))
            return false;
    return true;
}

/* Lists all writers from the first that may have the last word on the cell. False if one of them
 * cannot be repeated. */
static bool find_repeated(CodeMotion *motion, Cell *cell)
{
    const Function *fn = motion->fn;
    for_each (writer, &motion->summaries[motion->loop->index].writers.listed) {
        if (!loop_defines(fn, motion->loops, motion->loop, *writer))
            continue;
        if (!cell->repeated.count &&
            (!may_reuse_cell(motion, cell, *writer) || is_followed_by_store(motion, cell, *writer)))
            continue;
        if (is_store_of(cell, *writer) || !can_repeat(motion, *writer))
            return false;
        vector_push(scratch_of(fn), &cell->repeated, *writer);
    }
    return true;
}

/* The last of the cell's stores that precedes `position` in its block, or NO_VALUE. */
static Value store_before(const Function *fn, const Cell *cell, Value position)
{
    Value last = NO_VALUE;
    for_each (store, &cell->stores)
        if (block_of(fn, *store) == block_of(fn, position) && comes_before(fn, *store, position) &&
            (!last || comes_before(fn, last, *store)))
            last = *store;
    return last;
}

static void store_at_exits(CodeMotion *motion, const Cell *cell, SsaRepair *repair)
{
    Function *fn = motion->fn;
    LoopExitList exits = loop_exits(fn, motion->loops, motion->loop);
    for_each (exit, &exits) {
        if (!is_first_into_target(*exit))
            continue;
        Block *target = exit_target(*exit);
        Value value = value_at_start(repair, target);
        Builder builder = builder_before(fn, first_after_phis(fn, target));
        builder.origin = instruction_of(fn, cell->stores.items[0])->origin;
        build_store(&builder, cell->address, value, cell->access);
        for_each (store, &cell->repeated)
            build_store(&builder, operand(fn, *store, 0), operand(fn, *store, 1),
                        payload_of(fn, *store)->access);
    }
}

static void promote_cell(CodeMotion *motion, const Cell *cell)
{
    Function *fn = motion->fn;
    hoist(motion, cell->address);
    Builder builder = preheader_builder(fn, motion->loop);
    Value initial = build_load(&builder, cell->type, cell->address, cell->access);
    SsaRepair repair = begin_ssa_repair(fn, cell->type);
    define_at_end(&repair, motion->loop->preheader, initial);
    for_each (store, &cell->stores)
        if (*store == store_before(fn, cell, block_of(fn, *store)->last))
            define_at_end(&repair, block_of(fn, *store), operand(fn, *store, 1));
    if (cell->sinks_stores) {
        store_at_exits(motion, cell, &repair);
        note_stale_memory(fn, cell->footprint.object);
    }

    /* A load may be what is stored. So each keeps its place, and names its replacement as its
     * operand, until all have one. */
    for_each (load, &cell->loads) {
        Value store = store_before(fn, cell, *load);
        set_operand(fn, *load, 0,
                    store ? operand(fn, store, 1) : value_at_start(&repair, block_of(fn, *load)));
    }
    for_each (load, &cell->loads)
        replace_instruction(fn, *load, operand(fn, *load, 0));
    if (cell->sinks_stores)
        for_each (store, &cell->stores)
            delete_instruction(fn, *store);
    if (!is_used(fn, initial))
        delete_instruction(fn, initial);
}

static bool promote_store(CodeMotion *motion, Value store)
{
    const Function *fn = motion->fn;
    if (opcode_of(fn, store) != OP_STORE || !is_invariant(motion, operand(fn, store, 0)))
        return false;
    Cell cell = {
        .footprint = footprint_of(&motion->aliases, store),
        .address = operand(fn, store, 0),
        .type = accessed_type(fn, store),
        .access = payload_of(fn, store)->access,
    };
    if (!gather_accesses(motion, &cell) || !cell.stores.count ||
        !(cell.is_surely_accessed || is_dereferenceable(fn, &cell.footprint)))
        return false;
    cell.sinks_stores = can_sink_stores(motion, &cell) && find_repeated(motion, &cell);
    if (!cell.sinks_stores && !cell.loads.count)
        return false;
    remark(fn->module, PASS_LICM, instruction_of(fn, store)->origin.location,
           cell.sinks_stores ? "kept in a register, and stored after the loop"
                             : "kept in a register, and stored at each change");
    promote_cell(motion, &cell);
    return true;
}

bool promote_memory(CodeMotion *motion)
{
    const MemorySummary *summary = &motion->summaries[motion->loop->index];
    unsigned promoted = 0;
    if (!summary->writers.has_unlisted)
        for_each (writer, &summary->writers.listed)
            promoted += promoted < MAX_PROMOTED && promote_store(motion, *writer);
    return promoted;
}
