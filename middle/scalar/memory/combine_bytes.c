/* Words that are put together from their bytes: one load, one byte swap, or both.
 *
 *     p[0] << 8 | p[1]    =>    bswap (load i16 p)
 *
 * Each byte of an `or` is traced back through shifts, masks and extensions. Both targets allow
 * unaligned loads. Keeps the CFG. */
#include "middle/analysis/alias.h"
#include "middle/analysis/known_bits.h"
#include "middle/pass.h"
#include "middle/scalar/fold/fold.h"

enum { MAX_TRACE_STEPS = 80, MAX_LOAD_DISTANCE = 64, WORD_SIZE = 8 };

/* What moved_from gives for a byte that is no byte of the operand. */
enum { CLEARED = -1, MIXED = WORD_SIZE };

/* How the places of a word's bytes follow each other. */
typedef enum Direction { FALLING = -1, RISING = 1 } Direction;

/* Byte `index` of `source`, or zero if that is NO_VALUE. */
typedef struct ByteOrigin {
    Value source;
    uint32_t index;
} ByteOrigin;

typedef struct Bytes {
    ByteOrigin of[WORD_SIZE];
} Bytes;

static Bytes own_bytes(const Function *fn, Value value)
{
    Bytes bytes = {0};
    for (uint32_t index = 0; index < type_size(type_of(fn, value)); index++)
        bytes.of[index] = (ByteOrigin){value, index};
    return bytes;
}

static Bytes trace(const Function *fn, Value value, int *budget);

static bool trace_union(const Function *fn, Value value, int *budget, Bytes *bytes)
{
    *bytes = trace(fn, operand(fn, value, 0), budget);
    Bytes other = trace(fn, operand(fn, value, 1), budget);
    for (int index = 0; index < WORD_SIZE; index++) {
        if (bytes->of[index].source && other.of[index].source)
            return false;
        if (other.of[index].source)
            bytes->of[index] = other.of[index];
    }
    return true;
}

/* Which byte of the first operand lands at `index`. */
static int64_t moved_from(const Function *fn, Value value, int64_t index)
{
    Opcode opcode = opcode_of(fn, value);
    int64_t size = type_size(type_of(fn, operand(fn, value, 0)));
    if (opcode == OP_BSWAP)
        return size - 1 - index;
    if (opcode == OP_ZEXT || opcode == OP_TRUNC)
        return index < size ? index : CLEARED;
    uint64_t constant = unsigned_value(fn, operand(fn, value, 1));
    if (opcode == OP_AND) {
        uint8_t mask = constant >> 8 * index;
        return mask == UINT8_MAX ? index : mask ? MIXED : CLEARED;
    }
    if (constant % 8 || constant >= (uint64_t)size * 8)
        return MIXED;
    int64_t distance = constant / 8, from = opcode == OP_SHL ? index - distance : index + distance;
    if (opcode == OP_ROTR)
        return from % size;
    return from >= 0 && from < size ? from : CLEARED;
}

static bool trace_move(const Function *fn, Value value, int *budget, Bytes *bytes)
{
    Type from = type_of(fn, operand(fn, value, 0));
    if (!is_word(from) || from == TYPE_I1 ||
        (operand_count(fn, value) == 2 && !is_constant(fn, operand(fn, value, 1))))
        return false;
    Bytes input = trace(fn, operand(fn, value, 0), budget);
    for (uint32_t index = 0; index < type_size(type_of(fn, value)); index++) {
        int64_t source = moved_from(fn, value, index);
        if (source == MIXED)
            return false;
        if (source != CLEARED)
            bytes->of[index] = input.of[source];
    }
    return true;
}

static bool is_union(Opcode opcode)
{
    return opcode == OP_OR || opcode == OP_ADD || opcode == OP_XOR;
}

static bool is_move(Opcode opcode)
{
    return opcode == OP_ZEXT || opcode == OP_TRUNC || opcode == OP_BSWAP || opcode == OP_AND ||
           opcode == OP_SHL || opcode == OP_LSHR || opcode == OP_ROTR;
}

/* Where each byte of `value` comes from: from itself, if nothing better is known. */
static Bytes trace(const Function *fn, Value value, int *budget)
{
    Opcode opcode = opcode_of(fn, value);
    Bytes bytes = {0};
    if (--*budget <= 0)
        return own_bytes(fn, value);
    bool is_traced = (is_union(opcode) && trace_union(fn, value, budget, &bytes)) ||
                     (is_move(opcode) && trace_move(fn, value, budget, &bytes));
    return is_traced ? bytes : own_bytes(fn, value);
}

/* A run of bytes in the result, with where each lies in their common source. */
typedef struct Word {
    uint32_t first, size;
    const ByteOrigin *origins;
    int64_t places[WORD_SIZE];
} Word;

/* Finds the run, which must have a power-of-two size above one, and zeros around it. */
static bool find_word(const Bytes *bytes, Word *word)
{
    uint32_t count = 0;
    *word = (Word){0};
    for (uint32_t index = WORD_SIZE; index-- > 0;) {
        if (bytes->of[index].source) {
            word->first = index;
            count++;
        }
    }
    word->origins = &bytes->of[word->first];
    while (word->size < count && word->origins[word->size].source)
        word->size++;
    return word->size == count && count > 1 && is_power_of_2(count);
}

static bool places_run(const Word *word, Direction step)
{
    for (uint32_t index = 1; index < word->size; index++)
        if ((uint64_t)word->places[index] - word->places[index - 1] != (uint64_t)step)
            return false;
    return true;
}

/* Returns the last of the loads if all bytes are loaded from one base with no write between. */
static Value place_in_memory(Aliases *aliases, Word *word)
{
    const Function *fn = aliases->fn;
    Value first = word->origins[0].source, last = first;
    Footprint model = {0};
    for (uint32_t index = 0; index < word->size; index++) {
        Value load = word->origins[index].source;
        if (!is_nonvolatile(fn, load, OP_LOAD) || block_of(fn, load) != block_of(fn, first))
            return NO_VALUE;
        Footprint footprint = footprint_of(aliases, load);
        if (index && !have_same_start(&model, &footprint))
            return NO_VALUE;
        model = footprint;
        word->places[index] = (uint64_t)footprint.offset + word->origins[index].index;
        first = comes_before(fn, load, first) ? load : first;
        last = comes_before(fn, last, load) ? load : last;
    }
    int64_t lowest = MIN(word->places[0], word->places[word->size - 1]);
    Footprint all = {model.object,         model.base,       model.index,
                     .scale = model.scale, .offset = lowest, .size = word->size};
    int distance = 0;
    for (Value value = first; value != last; value = instruction_of(fn, value)->next)
        if (++distance > MAX_LOAD_DISTANCE || may_overwrite(aliases, value, &all))
            return NO_VALUE;
    return first == last ? NO_VALUE : last;
}

/* The bytes in rising order of their places, or NO_VALUE. */
static Value gather_word(Aliases *aliases, Builder *builder, Word *word)
{
    Function *fn = aliases->fn;
    Type type = integer_of_size(word->size);
    Value last_load = place_in_memory(aliases, word);
    if (last_load && (places_run(word, RISING) || places_run(word, FALLING))) {
        ByteOrigin lowest = word->origins[places_run(word, RISING) ? 0 : word->size - 1];
        Builder beside = builder_after(fn, last_load);
        Value address = fold_offset(&beside, operand(fn, lowest.source, 0), lowest.index);
        return build_load(&beside, type, address, plain_access(1));
    }
    for (uint32_t index = 0; index < word->size; index++) {
        if (word->origins[index].source != word->origins[0].source)
            return NO_VALUE;
        word->places[index] = word->origins[index].index;
    }
    if (!places_run(word, FALLING))
        return NO_VALUE;
    return extract_bytes(builder, word->origins[0].source, word->places[word->size - 1], type);
}

static bool combine_bytes(Aliases *aliases, Value root)
{
    Function *fn = aliases->fn;
    int budget = MAX_TRACE_STEPS;
    Bytes bytes = trace(fn, root, &budget);
    Word word;
    if (!find_word(&bytes, &word) || word.origins[0].source == root)
        return false;
    Builder builder = builder_before(fn, root);
    Value value = gather_word(aliases, &builder, &word);
    if (!value)
        return false;
    if (places_run(&word, FALLING))
        value = build_unary(&builder, OP_BSWAP, value);
    value = fold_resize(&builder, OP_ZEXT, type_of(fn, root), value);
    replace_and_prune(fn, root, fold_with_constant(&builder, OP_SHL, value, 8 * word.first));
    return true;
}

/* A cheap test that spares most sums the tracing. */
static bool may_join_bytes(const Function *fn, Value value)
{
    if (!is_union(opcode_of(fn, value)) || !is_word(type_of(fn, value)))
        return false;
    Opcode left = opcode_of(fn, operand(fn, value, 0)),
           right = opcode_of(fn, operand(fn, value, 1));
    return right != OP_CONSTANT && (opcode_of(fn, value) == OP_OR || left == OP_SHL ||
                                    right == OP_SHL || left == OP_ZEXT || right == OP_ZEXT);
}

/* Parts of a word are combined first, and the wider loads that they become are combined again. */
bool run_combine_bytes(Function *fn)
{
    Aliases aliases = begin_alias_analysis(fn);
    bool changed = false;
    for_each_block (block, fn)
        for_each_instruction (value, fn, block)
            changed |= may_join_bytes(fn, value) && combine_bytes(&aliases, value);
    return changed;
}
