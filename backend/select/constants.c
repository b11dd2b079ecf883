/* Constants as bytes, and the pool that holds them for the whole file. */
#include "backend/print/printer.h"
#include "backend/select/internal.h"

Address pooled_constant(Selector *selector, const void *bytes, unsigned size)
{
    Emitter *emitter = selector->emitter;
    uint64_t hash = hash_combine(hash_bytes(bytes, size), size);
    MapValue *known = map_place(&emitter->arena, &emitter->constant_by_hash, hash);
    const PooledConstant *old = known->number ? &emitter->constants.items[known->number - 1] : NULL;
    if (!old || old->size != size || memcmp(old->bytes, bytes, size) != 0) {
        vector_push(&emitter->arena, &emitter->constants,
                    (PooledConstant){arena_copy(&emitter->arena, bytes, size), size});
        known->number = emitter->constants.count;
    }
    return (Address){.parts = {.anchor = ANCHOR_CONSTANT, .number = known->number - 1}};
}

bool get_constant_bytes(const Function *fn, Value value, uint8_t bytes[LARGEST_CONSTANT])
{
    Opcode opcode = opcode_of(fn, value);
    if (opcode != OP_CONSTANT && opcode != OP_SPLAT && opcode != OP_VECTOR)
        return false;
    Type type = type_of(fn, value);
    unsigned size = lane_size(type);
    memset(bytes, 0, LARGEST_CONSTANT);
    for (unsigned lane = 0; lane < lane_count(type); lane++) {
        Value scalar =
            opcode == OP_CONSTANT ? value : operand(fn, value, opcode == OP_SPLAT ? 0 : lane);
        if (opcode_of(fn, scalar) == OP_UNDEFINED)
            continue;
        if (!is_constant(fn, scalar))
            return false;
        Uint128 bits = constant_bits(fn, scalar);
        for (unsigned index = 0; index < size; index++)
            bytes[lane * size + index] = bits >> 8 * index;
    }
    return true;
}
