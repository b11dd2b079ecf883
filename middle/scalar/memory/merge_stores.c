/* Store merging: neighbouring stores of constants, or of the parts of one word, become one.
 *
 *     p[0] = x >> 8; p[1] = x    =>    store i16 p, bswap x
 *
 * Stores are gathered while they share a base and nothing else touches memory, so the merged one
 * can stand where the last of them stood. Keeps the CFG. */
#include "middle/analysis/alias.h"
#include "middle/analysis/known_bits.h"
#include "middle/pass.h"
#include "middle/scalar/fold/fold.h"

enum { MAX_GROUP = 32, WORD_SIZE = 8 };

/* A store of the bytes of `source` from `shift` bits on; of a constant if `source` is NO_VALUE. */
typedef struct Part {
    Value store, source;
    int64_t offset;
    uint32_t size, shift;
    uint64_t bits;
} Part;

typedef struct Merger {
    Function *fn;
    Aliases aliases;
    Footprint start; /* what the group's addresses share */
    uint32_t count;
    Part parts[MAX_GROUP]; /* by rising offset, and disjoint */
    bool changed;
} Merger;

static Part describe_store(const Function *fn, Value store, const Footprint *footprint)
{
    Value value = operand(fn, store, 1);
    Part part = {store, .source = value, .offset = footprint->offset, .size = footprint->size};
    if (is_constant(fn, value)) {
        part.source = NO_VALUE;
        part.bits = unsigned_value(fn, value);
    } else if (opcode_of(fn, value) == OP_TRUNC && is_word(type_of(fn, operand(fn, value, 0)))) {
        Value wide = part.source = operand(fn, value, 0);
        if (is_by_constant(fn, wide, OP_LSHR) || is_by_constant(fn, wide, OP_ASHR)) {
            part.source = operand(fn, wide, 0);
            part.shift = MIN(unsigned_value(fn, operand(fn, wide, 1)), 8u * WORD_SIZE);
        }
    }
    return part;
}

/* How many parts from `first` on fill exactly `size` bytes from one source, or zero. */
static uint32_t count_filling(const Merger *merger, uint32_t first, uint32_t size)
{
    const Part *parts = merger->parts + first;
    uint32_t count = 0, filled = 0;
    while (first + count < merger->count && filled < size &&
           parts[count].source == parts[0].source &&
           (uint64_t)parts[count].offset - parts[0].offset == filled)
        filled += parts[count++].size;
    return filled == size && count > 1 ? count : 0;
}

/* The value that the parts store together, or NO_VALUE. */
static Value joined_value(Builder *builder, const Part *parts, uint32_t count, uint32_t size)
{
    Function *fn = builder->fn;
    bool is_rising = true, is_falling = true;
    uint64_t bits = 0;
    for (uint32_t index = 0; index < count; index++) {
        uint32_t position = 8 * (parts[index].offset - parts[0].offset);
        bits |= parts[index].bits << position;
        is_rising &= parts[index].shift == parts[0].shift + position;
        is_falling &= parts[index].size == 1 && parts[index].shift + position == parts[0].shift;
    }
    Type type = integer_of_size(size);
    if (!parts[0].source)
        return integer_constant(fn, type, bits);
    uint32_t shift = parts[is_rising ? 0 : count - 1].shift;
    if ((!is_rising && !is_falling) || shift + 8 * size > lane_bits(type_of(fn, parts[0].source)))
        return NO_VALUE;
    Value shifted = fold_with_constant(builder, OP_LSHR, parts[0].source, shift);
    Value value = fold_convert(builder, OP_TRUNC, type, shifted);
    return is_rising ? value : build_unary(builder, OP_BSWAP, value);
}

/* Returns how many parts it has dealt with. */
static uint32_t merge_from(Merger *merger, uint32_t first)
{
    Function *fn = merger->fn;
    const Part *parts = merger->parts + first;
    for (uint32_t size = WORD_SIZE; size > 1; size /= 2) {
        uint32_t count = count_filling(merger, first, size);
        Value last = parts[0].store;
        for (uint32_t index = 1; index < count; index++)
            last = comes_before(fn, last, parts[index].store) ? parts[index].store : last;
        Builder builder = builder_before(fn, last);
        Value value = count ? joined_value(&builder, parts, count, size) : NO_VALUE;
        if (!value)
            continue;
        build_store(&builder, operand(fn, parts[0].store, 0), value,
                    plain_access(payload_of(fn, parts[0].store)->access.alignment));
        for (uint32_t index = 0; index < count; index++)
            replace_and_prune(fn, parts[index].store, NO_VALUE);
        merger->changed = true;
        return count;
    }
    return 1;
}

static void finish_group(Merger *merger)
{
    for (uint32_t first = 0; first + 1 < merger->count;)
        first += merge_from(merger, first);
    merger->count = 0;
}

/* Whether an access may touch what the group has stored. */
static bool meets_group(const Merger *merger, const Footprint *footprint)
{
    if (!have_same_start(&merger->start, footprint))
        return true;
    for (uint32_t index = 0; index < merger->count; index++) {
        const Part *part = &merger->parts[index];
        if ((uint64_t)footprint->offset - part->offset < part->size ||
            (uint64_t)part->offset - footprint->offset < footprint->size)
            return true;
    }
    return false;
}

static void visit_access(Merger *merger, Value access)
{
    const Function *fn = merger->fn;
    Footprint footprint = footprint_of(&merger->aliases, access);
    if (merger->count == MAX_GROUP || meets_group(merger, &footprint))
        finish_group(merger);
    if (opcode_of(fn, access) != OP_STORE || footprint.size >= WORD_SIZE ||
        is_vector(type_of(fn, operand(fn, access, 1))))
        return;
    merger->start = footprint;
    uint32_t place = merger->count++;
    for (; place && merger->parts[place - 1].offset > footprint.offset; place--)
        merger->parts[place] = merger->parts[place - 1];
    merger->parts[place] = describe_store(fn, access, &footprint);
}

bool run_merge_stores(Function *fn)
{
    Merger merger = {.fn = fn, .aliases = begin_alias_analysis(fn)};
    for_each_block (block, fn) {
        for_each_instruction (value, fn, block) {
            if (is_nonvolatile(fn, value, OP_STORE) ||
                (merger.count && is_nonvolatile(fn, value, OP_LOAD)))
                visit_access(&merger, value);
            else if (opcode_has(opcode_of(fn, value), OPCODE_TOUCHES_STATE | OPCODE_TERMINATES))
                finish_group(&merger);
        }
    }
    return merger.changed;
}
