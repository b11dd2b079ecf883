/* Laying out the jump table, and testing addresses against bit sets over it. */
#include "middle/cfi/sets.h"

#include "middle/target.h"

#include <stdlib.h>

enum { LANES_PER_BYTE = 8, LARGEST_INLINE_MASK = 64 };

/* A set's place in an order by size. */
typedef struct Rank {
    uint32_t size, index;
} Rank;

static int compare_ranks(const void *first, const void *second)
{
    const Rank *a = first, *b = second;
    if (a->size != b->size)
        return a->size < b->size ? -1 : 1;
    return a->index < b->index ? -1 : a->index > b->index;
}

static void add_member(Arena *arena, NumberList *fragment, NumberList **homes, uint32_t member)
{
    vector_push(arena, fragment, member);
    homes[member] = fragment;
}

/* Each set, from the smallest up, opens a fragment that takes in its new members, and the whole of
 * each earlier fragment that holds one of its others. So nested sets stay unbroken. */
NumberList order_members(Arena *arena, const NumberList *sets, uint32_t set_count, uint32_t count)
{
    Rank *ranks = arena_array(arena, Rank, set_count);
    for (uint32_t i = 0; i < set_count; i++)
        ranks[i] = (Rank){sets[i].count, i};
    qsort(ranks, set_count, sizeof *ranks, compare_ranks);

    NumberList *fragments = arena_array(arena, NumberList, set_count);
    NumberList **homes = arena_array(arena, NumberList *, count);
    for (uint32_t i = 0; i < set_count; i++) {
        for_each (member, &sets[ranks[i].index]) {
            NumberList *home = homes[*member];
            if (!home) {
                add_member(arena, &fragments[i], homes, *member);
            } else if (home != &fragments[i]) {
                for_each (other, home)
                    add_member(arena, &fragments[i], homes, *other);
                home->count = 0;
            }
        }
    }
    NumberList order = {0};
    for (uint32_t i = 0; i < set_count; i++)
        for_each (member, &fragments[i])
            vector_push(arena, &order, *member);
    return order;
}

SlotSet describe_set(Arena *arena, const NumberList *slots)
{
    if (!slots->count)
        return (SlotSet){.form = SET_EMPTY};
    SlotSet set = {.first = UINT32_MAX};
    uint32_t last = 0, distances = 0;
    for_each (slot, slots) {
        set.first = MIN(set.first, *slot);
        last = MAX(last, *slot);
    }
    for_each (slot, slots)
        distances |= *slot - set.first;
    set.stride_shift = distances ? __builtin_ctz(distances) : 0;
    set.size = ((last - set.first) >> set.stride_shift) + 1;
    set.bits = arena_array(arena, bool, set.size);
    for_each (slot, slots)
        set.bits[(*slot - set.first) >> set.stride_shift] = true;
    if (set.size == slots->count)
        set.form = set.size == 1 ? SET_ONE_ADDRESS : SET_FULL_RANGE;
    else
        set.form = set.size <= LARGEST_INLINE_MASK ? SET_INLINE_MASK : SET_BYTE_ARRAY;
    return set;
}

/* Each bit of a byte is a lane. Sets go, largest first, to the end of the shortest lane. Returns
 * the length of the longest. */
static uint32_t assign_lanes(Arena *arena, SlotSet *sets, uint32_t count)
{
    Vector(Rank) ranks = {0};
    for (uint32_t i = 0; i < count; i++)
        if (sets[i].form == SET_BYTE_ARRAY)
            vector_push(arena, &ranks, (Rank){sets[i].size, i});
    if (!ranks.count)
        return 0;
    qsort(ranks.items, ranks.count, sizeof *ranks.items, compare_ranks);
    uint32_t lengths[LANES_PER_BYTE] = {0}, longest = 0;
    for_each_reversed (rank, &ranks) {
        unsigned shortest = 0;
        for (unsigned lane = 1; lane < LANES_PER_BYTE; lane++)
            shortest = lengths[lane] < lengths[shortest] ? lane : shortest;
        sets[rank->index].array_offset = lengths[shortest];
        sets[rank->index].array_mask = 1 << shortest;
        lengths[shortest] += rank->size;
        longest = MAX(longest, lengths[shortest]);
    }
    return longest;
}

Symbol *create_byte_array(Module *module, SlotSet *sets, uint32_t count)
{
    uint32_t size = assign_lanes(&module->scratch, sets, count);
    if (!size)
        return NULL;
    Symbol *array = create_constant_data(module, "cfi.bits", size, 1);
    for (const SlotSet *set = sets; set < sets + count; set++)
        for (uint32_t i = 0; set->form == SET_BYTE_ARRAY && i < set->size; i++)
            array->bytes[set->array_offset + i] |= set->bits[i] ? set->array_mask : 0;
    return array;
}

static Value test_inline_mask(Builder *builder, const SlotSet *set, Value index)
{
    uint64_t mask = 0;
    for (uint32_t i = 0; i < set->size; i++)
        mask |= (uint64_t)set->bits[i] << i;
    Type type = set->size <= lane_bits(TYPE_I32) ? TYPE_I32 : TYPE_I64;
    Value count = build_with_constant(builder, OP_AND, build_resize(builder, type, index, false),
                                      lane_bits(type) - 1);
    Value shifted =
        build_binary(builder, OP_LSHR, integer_constant(builder->fn, type, mask), count);
    return build_with_constant(builder, OP_NE, build_with_constant(builder, OP_AND, shifted, 1), 0);
}

/* An index that has failed the range check does not reach the load. */
static Value test_byte_array(Builder *builder, const SlotSet *set, Value index, Value is_in_range,
                             Symbol *array)
{
    Function *fn = builder->fn;
    Value safe = build_select(builder, is_in_range, index, integer_constant(fn, TYPE_I64, 0));
    Value address = build_gep(builder, symbol_address(fn, array), safe, 1, set->array_offset);
    Value byte = build_load(builder, TYPE_I8, address, plain_access(1));
    return build_with_constant(builder, OP_NE,
                               build_with_constant(builder, OP_AND, byte, set->array_mask), 0);
}

Value build_membership_test(Builder *builder, const SlotSet *set, Value pointer, Value first,
                            Symbol *byte_array)
{
    if (set->form == SET_ONE_ADDRESS)
        return build_binary(builder, OP_EQ, pointer, first);

    /* The rotation brings misaligned bits to the top, where the range check sees them. */
    unsigned shift = floor_log2(jump_slot_size(builder->fn->module)) + set->stride_shift;
    Value address = build_convert(builder, OP_BITCAST, TYPE_I64, pointer);
    Value distance =
        build_binary(builder, OP_SUB, address, build_convert(builder, OP_BITCAST, TYPE_I64, first));
    Value index = build_with_constant(builder, OP_ROTR, distance, shift);
    Value is_in_range = build_with_constant(builder, OP_ULT, index, set->size);
    if (set->form == SET_FULL_RANGE)
        return is_in_range;
    Value has_bit = set->form == SET_INLINE_MASK
                        ? test_inline_mask(builder, set, index)
                        : test_byte_array(builder, set, index, is_in_range, byte_array);
    return build_binary(builder, OP_AND, is_in_range, has_bit);
}
