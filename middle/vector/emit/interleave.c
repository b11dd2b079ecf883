/* Builds interleaved accesses from whole loads and stores, one register at a time, so that each
 * shuffle reads just two registers. */
#include "middle/vector/emit/interleave.h"

enum { SHORTEST_REGISTER = 16 };

/* Which lane of which vector. */
typedef struct Source {
    unsigned vector, lane;
} Source;

typedef struct Wanted {
    unsigned member, readable;
} Wanted;

static unsigned lanes_in_register(const Interleaving *layout)
{
    return MIN(layout->emitter->lanes,
               layout->emitter->plan->target->vector_size / type_size(layout->element));
}

/* The lanes among which a shuffle may move. Bytes and halfwords are dear to move across the halves
 * of a wide register. */
static unsigned lanes_in_block(const Interleaving *layout)
{
    unsigned size = type_size(layout->element), lanes = lanes_in_register(layout);
    return size < sizeof(uint32_t) ? MIN(lanes, SHORTEST_REGISTER / size) : lanes;
}

/* Takes in one vector after another. A lane from a later one holds anything till then. */
static Value collect(const Interleaving *layout, const Value *vectors, const Source *sources)
{
    Builder *builder = &layout->emitter->builder;
    unsigned count = lane_count(type_of(builder->fn, vectors[0]));
    Value collected = vectors[0];
    for (unsigned next = 1; next < layout->factor; next++) {
        uint8_t order[MAX_LANES];
        for (unsigned lane = 0; lane < count; lane++) {
            Source source = sources[lane];
            if (source.vector == next)
                order[lane] = count + source.lane;
            else if (source.vector == 0 && next == 1)
                order[lane] = source.lane;
            else
                order[lane] = lane;
        }
        collected = build_shuffle(builder, collected, vectors[next], count, order);
    }
    return collected;
}

static Value address_of(const Interleaving *layout, unsigned element)
{
    return build_gep(&layout->emitter->builder, layout->address, NO_VALUE, 0,
                     element * type_size(layout->element));
}

/* `count` lanes: one block of elements from `start` on, then one from the same place for the next
 * block of lanes, and so on. */
static Value load_blocks(const Interleaving *layout, unsigned start, unsigned count)
{
    Builder *builder = &layout->emitter->builder;
    if (count == lanes_in_block(layout))
        return build_load(builder, vector_type(layout->element, count), address_of(layout, start),
                          plain_access(layout->alignment));
    Value low = load_blocks(layout, start, count / 2);
    Value high = load_blocks(layout, start + count / 2 * layout->factor, count / 2);
    return slice_lanes(builder, low, high, 0, count);
}

/* A register's lanes from `first` on. A block's last load may overlap the one before. */
static Value load_register(const Interleaving *layout, Wanted wanted, unsigned first)
{
    unsigned count = lanes_in_register(layout), block = lanes_in_block(layout),
             factor = layout->factor;
    unsigned last_start = (block - 1) * factor + wanted.readable - block;
    Value vectors[MAX_INTERLEAVED];
    for (unsigned index = 0; index < factor; index++)
        vectors[index] =
            load_blocks(layout, first * factor + MIN(index * block, last_start), count);
    Source sources[MAX_LANES];
    for (unsigned lane = 0; lane < count; lane++) {
        unsigned element = lane % block * factor + wanted.member, vector = element / block;
        sources[lane] =
            (Source){vector, lane - lane % block + element - MIN(vector * block, last_start)};
    }
    return collect(layout, vectors, sources);
}

static Value load_lanes(const Interleaving *layout, Wanted wanted, unsigned first, unsigned count)
{
    if (count == lanes_in_register(layout))
        return load_register(layout, wanted, first);
    Value low = load_lanes(layout, wanted, first, count / 2),
          high = load_lanes(layout, wanted, first + count / 2, count / 2);
    return slice_lanes(&layout->emitter->builder, low, high, 0, count);
}

Value load_members(const Interleaving *layout, unsigned member, unsigned readable)
{
    return load_lanes(layout, (Wanted){member, readable}, 0, layout->emitter->lanes);
}

/* The lanes from `first` on that fill one block of each vector. */
static void store_blocks(const Interleaving *layout, const Value *vectors, unsigned first)
{
    Builder *builder = &layout->emitter->builder;
    unsigned count = lanes_in_block(layout), factor = layout->factor;
    Value blocks[MAX_INTERLEAVED];
    for (unsigned index = 0; index < factor; index++)
        blocks[index] = count == layout->emitter->lanes
                            ? vectors[index]
                            : slice_lanes(builder, vectors[index], vectors[index], first, count);
    for (unsigned start = 0; start < factor * count; start += count) {
        Source sources[MAX_LANES];
        for (unsigned lane = 0; lane < count; lane++)
            sources[lane] = (Source){(start + lane) % factor, (start + lane) / factor};
        build_store(builder, address_of(layout, first * factor + start),
                    collect(layout, blocks, sources), plain_access(layout->alignment));
    }
}

void store_interleaved(const Interleaving *layout, const Value *vectors)
{
    for (unsigned first = 0; first < layout->emitter->lanes; first += lanes_in_block(layout))
        store_blocks(layout, vectors, first);
}
