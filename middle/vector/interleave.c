/* Builds interleaved accesses from whole loads and stores, one register at a time, so that each
 * shuffle reads just two registers. */
#include "middle/vector/interleave.h"

enum { SHORTEST_REGISTER = 16 };

/* Which lane of which vector. */
typedef struct Source {
    unsigned vector, lane;
} Source;

/* Bytes and halfwords are dear to move across the halves of a wide register. */
static unsigned lanes_in_piece(const Interleaving *layout)
{
    unsigned size = type_size(layout->element);
    unsigned bytes =
        size < sizeof(uint32_t) ? SHORTEST_REGISTER : layout->emitter->plan->target->vector_size;
    return MIN(layout->emitter->lanes, bytes / size);
}

/* Takes in one vector after another. A lane that comes from a later one holds anything till then.
 */
static Value collect(const Interleaving *layout, const Value *vectors, const Source *sources)
{
    Builder *builder = &layout->emitter->builder;
    unsigned count = lanes_in_piece(layout);
    Value collected = vectors[0];
    for (unsigned next = 1; next < layout->factor; next++) {
        uint8_t order[MAX_LANES];
        for (unsigned lane = 0; lane < count; lane++) {
            Source source = sources[lane];
            order[lane] = source.vector == next         ? count + source.lane
                          : next == 1 && !source.vector ? source.lane
                                                        : lane;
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

/* The lanes from `first` on that fill one piece. Its last load overlaps the one before. */
static Value load_piece(const Interleaving *layout, unsigned first)
{
    unsigned count = lanes_in_piece(layout), factor = layout->factor;
    unsigned last_start = (count - 1) * factor + 1 - count;
    Value vectors[MAX_INTERLEAVED];
    for (unsigned index = 0; index < factor; index++)
        vectors[index] =
            build_load(&layout->emitter->builder, vector_type(layout->element, count),
                       address_of(layout, first * factor + MIN(index * count, last_start)),
                       plain_access(layout->alignment));
    Source sources[MAX_LANES];
    for (unsigned lane = 0; lane < count; lane++) {
        unsigned vector = lane * factor / count;
        sources[lane] = (Source){vector, lane * factor - MIN(vector * count, last_start)};
    }
    return collect(layout, vectors, sources);
}

static Value load_lanes(const Interleaving *layout, unsigned first, unsigned count)
{
    if (count == lanes_in_piece(layout))
        return load_piece(layout, first);
    Value low = load_lanes(layout, first, count / 2),
          high = load_lanes(layout, first + count / 2, count / 2);
    return pick_lanes(&layout->emitter->builder, low, high, count, 0, 1);
}

Value load_every_nth(const Interleaving *layout)
{
    return load_lanes(layout, 0, layout->emitter->lanes);
}

/* The lanes from `first` on that fill one piece of each vector. */
static void store_pieces(const Interleaving *layout, const Value *vectors, unsigned first)
{
    Builder *builder = &layout->emitter->builder;
    unsigned count = lanes_in_piece(layout), factor = layout->factor;
    Value pieces[MAX_INTERLEAVED];
    for (unsigned index = 0; index < factor; index++)
        pieces[index] = count == layout->emitter->lanes
                            ? vectors[index]
                            : pick_lanes(builder, vectors[index], vectors[index], count, first, 1);
    for (unsigned start = 0; start < factor * count; start += count) {
        Source sources[MAX_LANES];
        for (unsigned lane = 0; lane < count; lane++)
            sources[lane] = (Source){(start + lane) % factor, (start + lane) / factor};
        build_store(builder, address_of(layout, first * factor + start),
                    collect(layout, pieces, sources), plain_access(layout->alignment));
    }
}

void store_interleaved(const Interleaving *layout, const Value *vectors)
{
    for (unsigned first = 0; first < layout->emitter->lanes; first += lanes_in_piece(layout))
        store_pieces(layout, vectors, first);
}
