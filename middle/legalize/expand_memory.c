/* Copies and fills: a few loads and stores if the size is small and known, else a library call. */
#include "middle/legalize/expand.h"

#include "middle/options.h"
#include "middle/target.h"

/* How many of the widest accesses are worth more than a call. */
enum { CHUNK_LIMIT = 12, CHUNK_LIMIT_FOR_SIZE = 4 };

/* Loads go in pairs before their stores, which some targets can then join. */
enum { CHUNKS_PER_GROUP = 2 };

enum { VECTOR_CHUNK_SIZE = 16 };

typedef struct Chunk {
    uint64_t offset;
    Type type;
} Chunk;

typedef struct Chunks {
    uint32_t count;
    Chunk items[CHUNK_LIMIT];
} Chunks;

static uint64_t widest_chunk(const Target *target)
{
    Type vector = vector_type(TYPE_I8, VECTOR_CHUNK_SIZE);
    bool has_vectors = target->operation_cost(target, OP_LOAD, vector, TYPE_POINTER);
    return has_vectors ? VECTOR_CHUNK_SIZE : POINTER_SIZE;
}

/* Covers `size` bytes. An odd rest is one access that overlaps the one before it. */
static Chunks cut_into_chunks(uint64_t size, uint64_t widest)
{
    Chunks chunks = {0};
    for (uint64_t done = 0; done < size;) {
        uint64_t rest = size - done, width = MIN(widest, UINT64_C(1) << floor_log2(rest));
        if (done && width < rest && width < widest)
            width *= 2;
        uint64_t offset = MIN(done, size - width);
        Type type =
            width == VECTOR_CHUNK_SIZE ? vector_type(TYPE_I8, width) : integer_of_size(width);
        chunks.items[chunks.count++] = (Chunk){offset, type};
        done = offset + width;
    }
    return chunks;
}

static Access chunk_access(const Function *fn, Value operation, Chunk chunk)
{
    return plain_access(
        alignment_at_offset(payload_of(fn, operation)->access.alignment, chunk.offset));
}

static void store_chunk(Builder *builder, Value operation, Chunk chunk, Value data)
{
    Function *fn = builder->fn;
    Value address = build_offset(builder, operand(fn, operation, 0), chunk.offset);
    with_flags(fn, build_store(builder, address, data, chunk_access(fn, operation, chunk)),
               instruction_of(fn, operation)->flags & FLAG_VOLATILE);
}

static Value load_chunk(Builder *builder, Value copy, Chunk chunk)
{
    Function *fn = builder->fn;
    Value address = build_offset(builder, operand(fn, copy, 1), chunk.offset);
    return with_flags(fn, build_load(builder, chunk.type, address, chunk_access(fn, copy, chunk)),
                      instruction_of(fn, copy)->flags & FLAG_VOLATILE);
}

static void copy_chunks(Builder *builder, Value copy, const Chunks *chunks)
{
    for (uint32_t first = 0; first < chunks->count; first += CHUNKS_PER_GROUP) {
        uint32_t count = MIN(chunks->count - first, CHUNKS_PER_GROUP);
        Value data[CHUNKS_PER_GROUP];
        for (uint32_t i = 0; i < count; i++)
            data[i] = load_chunk(builder, copy, chunks->items[first + i]);
        for (uint32_t i = 0; i < count; i++)
            store_chunk(builder, copy, chunks->items[first + i], data[i]);
    }
}

static Value repeat_byte(Builder *builder, Value byte, Type type)
{
    const uint64_t each_byte = 0x0101010101010101;
    if (is_vector(type))
        return build_instruction(builder, OP_SPLAT, type, 1, &byte);
    if (is_constant(builder->fn, byte))
        return integer_constant(builder->fn, type, unsigned_value(builder->fn, byte) * each_byte);
    if (type == TYPE_I8)
        return byte;
    return build_with_constant(builder, OP_MUL, build_resize(builder, type, byte, false),
                               each_byte);
}

static void fill_chunks(Builder *builder, Value fill, const Chunks *chunks)
{
    Value data = NO_VALUE;
    for (uint32_t i = 0; i < chunks->count; i++) {
        if (type_of(builder->fn, data) != chunks->items[i].type)
            data = repeat_byte(builder, operand(builder->fn, fill, 1), chunks->items[i].type);
        store_chunk(builder, fill, chunks->items[i], data);
    }
}

static void call_library(Builder *builder, Value operation)
{
    Function *fn = builder->fn;
    bool is_copy = opcode_of(fn, operation) == OP_COPY;
    Value source = operand(fn, operation, 1);
    if (!is_copy && is_constant(fn, source))
        source = integer_constant(fn, TYPE_I32, unsigned_value(fn, source));
    else if (!is_copy)
        source = build_resize(builder, TYPE_I32, source, false);
    Value arguments[] = {operand(fn, operation, 0), source, operand(fn, operation, 2)};
    build_named_call(builder, is_copy ? "memcpy" : "memset", TYPE_POINTER, COUNT_OF(arguments),
                     arguments);
}

void expand_block_operation(Builder *builder, Value value)
{
    Function *fn = builder->fn;
    Value size = operand(fn, value, 2);
    uint64_t widest = widest_chunk(fn->module->target);
    uint64_t limit = fn->module->options->optimize_size ? CHUNK_LIMIT_FOR_SIZE : CHUNK_LIMIT;
    if (!is_constant(fn, size) || unsigned_value(fn, size) > limit * widest) {
        call_library(builder, value);
        return;
    }
    Chunks chunks = cut_into_chunks(unsigned_value(fn, size), widest);
    if (opcode_of(fn, value) == OP_COPY)
        copy_chunks(builder, value, &chunks);
    else
        fill_chunks(builder, value, &chunks);
}
