/* Looking at a bundle block by block, and taking it apart. */
#include "backend/regalloc/split.h"

Bundle *create_part(Allocator *allocator, const Bundle *bundle)
{
    Bundle *part = create_bundle(allocator, bundle->web);
    part->region_splits = bundle->region_splits;
    return part;
}

/* Ends `segment` at `point`, and returns what comes after. */
static Segment *cut_segment(Allocator *allocator, Segment *segment, Point point)
{
    Segment *tail = arena_copy(allocator->arena, segment, sizeof *segment);
    segment->to = tail->from = point;
    segment->next_of_variable = tail;
    while (tail->occurrences && tail->occurrences->point < point)
        tail->occurrences = tail->occurrences->next;
    return tail;
}

void carve(Allocator *allocator, Bundle *bundle, const CutList *cuts)
{
    Segment *segment = bundle->first;
    bundle->first = bundle->last = NULL;
    for (uint32_t index = 0; segment;) {
        while (index < cuts->count && cuts->items[index].to <= segment->from)
            index++;
        Bundle *owner = bundle;
        Point end = segment->to;
        if (index < cuts->count && cuts->items[index].from <= segment->from) {
            owner = cuts->items[index].part;
            while (index + 1 < cuts->count && cuts->items[index].to < segment->to &&
                   cuts->items[index + 1].from == cuts->items[index].to &&
                   cuts->items[index + 1].part == owner)
                index++;
            end = cuts->items[index].to;
        } else if (index < cuts->count) {
            end = cuts->items[index].from;
        }
        Segment *next =
            end < segment->to ? cut_segment(allocator, segment, end) : segment->next_in_bundle;
        append_segment(owner, segment);
        segment = next;
    }
}

void submit_part(Allocator *allocator, Bundle *part)
{
    if (!part->first)
        return;
    weigh_bundle(part);
    part->has_waited = false;
    if (part->cost > 0)
        enqueue(allocator, part);
    else
        spill_bundle(allocator, part);
}

static uint32_t entry_junction(const MachineBlock *block)
{
    return block->predecessors.count == 1 ? 2 * block->predecessors.items[0]->index + 1
                                          : 2 * block->index;
}

static uint32_t exit_junction(const MachineBlock *block)
{
    return block->successors.count == 1 ? entry_junction(block->successors.items[0])
                                        : 2 * block->index + 1;
}

RegisterSet blocked_between(Allocator *allocator, const Piece *piece, Point from, Point to)
{
    const Bundle *bundle = piece->segment->bundle;
    RegisterSet blocked = 0;
    for (const Segment *segment = piece->segment; segment && segment->from < to;
         segment = segment->next_in_bundle) {
        Busy busy = busy_between(occupancy_of(allocator, bundle), MAX(from, segment->from),
                                 MIN(to, segment->to));
        blocked |= busy.occupied | forbidden_registers(allocator, bundle, busy);
    }
    return blocked;
}

static void note_occurrence(Piece *piece, const Occurrence *occurrence)
{
    if (!piece->has_occurrences)
        piece->first = position_end(occurrence->point);
    piece->last = position_start(occurrence->point);
    piece->has_occurrences = true;
    piece->cost += cost_in_memory(piece->segment->bundle->web, occurrence);
    piece->is_written |= occurrence->flags & OCCURRENCE_WRITES;
}

static void add_segment_to_pieces(Allocator *allocator, PieceList *pieces, const Segment *segment)
{
    const Occurrence *occurrence = segment->occurrences;
    for (Point point = segment->from; point < segment->to;) {
        const MachineBlock *block = block_at(allocator, point);
        if (!pieces->count || vector_last(pieces).block != block)
            vector_push(allocator->arena, pieces,
                        (Piece){.block = block,
                                .segment = segment,
                                .entry = entry_junction(block),
                                .exit = exit_junction(block),
                                .is_live_in = point == block_start(allocator, block)});
        Piece *piece = &vector_last(pieces);
        point = MIN(segment->to, block_end(allocator, block));
        piece->is_live_out = point == block_end(allocator, block);
        for (; occurrence && occurrence->point < point; occurrence = occurrence->next)
            note_occurrence(piece, occurrence);
    }
}

PieceList collect_pieces(Allocator *allocator, const Bundle *bundle)
{
    /* One list serves every split, since memory in the arena is never returned. */
    PieceList pieces = {allocator->piece_memory, 0, allocator->piece_capacity};
    for_each_segment (segment, bundle)
        add_segment_to_pieces(allocator, &pieces, segment);
    allocator->piece_memory = pieces.items;
    allocator->piece_capacity = pieces.capacity;

    for_each (piece, &pieces) {
        Point start = block_start(allocator, piece->block),
              end = block_end(allocator, piece->block);
        piece->blocked = blocked_between(allocator, piece, start, end);
        if (piece->has_occurrences) {
            piece->blocked_at_entry = blocked_between(allocator, piece, start, piece->first);
            piece->blocked_at_exit = blocked_between(allocator, piece, piece->last, end);
        }
    }
    allocator->split_budget -= pieces.count;
    return pieces;
}

void reset_junctions(Allocator *allocator, const PieceList *pieces)
{
    if (!allocator->junctions)
        allocator->junctions =
            arena_array(allocator->arena, Junction, 2 * allocator->function->blocks.count);
    for_each (piece, pieces) {
        allocator->junctions[piece->entry] = (Junction){.parent = piece->entry};
        allocator->junctions[piece->exit] = (Junction){.parent = piece->exit};
    }
}

Junction *cluster_of(Allocator *allocator, uint32_t junction)
{
    Junction *junctions = allocator->junctions;
    while (junctions[junction].parent != junction)
        junction = junctions[junction].parent = junctions[junctions[junction].parent].parent;
    return &junctions[junction];
}
