/* Vectors that are built lane by lane, as every initializer is.
 *
 *     insert (insert undefined, a), b    =>    vector a, b
 *
 * A chain of inserts becomes one load or one shuffle if its lanes lie in memory or in vectors. */
#include "middle/legalize/vectors.h"

#include "middle/ir/builder.h"

enum { LOAD_SEARCH_PER_LANE = 4 };

typedef struct Chain {
    Builder builder;
    Type type;
    unsigned count;
    Value base;                   /* the vector before the first insert */
    Value lanes[MAX_LEGAL_LANES]; /* NO_VALUE: as in `base` */
} Chain;

static bool is_inner_link(const Function *fn, Value value, const Block *block)
{
    return opcode_of(fn, value) == OP_INSERT && is_used_once(fn, value) &&
           block_of(fn, value) == block;
}

static bool ends_chain(const Function *fn, Value insert)
{
    for_each_use (use, fn, insert) {
        Value user = user_of(fn, use);
        if (opcode_of(fn, user) == OP_INSERT && is_inner_link(fn, insert, block_of(fn, user)))
            return false;
    }
    return true;
}

static void collect_lanes(Function *fn, Value end, Chain *chain)
{
    Value link = end;
    do {
        Value *lane = &chain->lanes[payload_of(fn, link)->index];
        *lane = *lane ? *lane : operand(fn, link, 1);
        link = operand(fn, link, 0);
    } while (is_inner_link(fn, link, block_of(fn, end)));
    chain->base = link;

    Opcode opcode = opcode_of(fn, link);
    for (unsigned i = 0; i < chain->count; i++) {
        if (!chain->lanes[i] && opcode == OP_UNDEFINED)
            chain->lanes[i] = undefined_value(fn, lane_type(chain->type));
        if (chain->lanes[i] || (opcode != OP_SPLAT && opcode != OP_VECTOR))
            continue;
        Value scalar = operand(fn, link, opcode == OP_VECTOR ? i : 0);
        chain->lanes[i] = is_constant(fn, scalar) ? scalar : NO_VALUE;
    }
}

/* Each of these gives NO_VALUE if it does not apply. */

static Value as_shuffle(Chain *chain)
{
    Function *fn = chain->builder.fn;
    Value sources[2] = {NO_VALUE, NO_VALUE};
    uint8_t mask[MAX_LEGAL_LANES];
    for (unsigned i = 0; i < chain->count; i++) {
        Value lane = chain->lanes[i];
        if (lane && opcode_of(fn, lane) != OP_EXTRACT)
            return NO_VALUE;
        Value source = lane ? operand(fn, lane, 0) : chain->base;
        int side = sources[0] && sources[0] != source;
        if (type_of(fn, source) != chain->type || (sources[side] && sources[side] != source))
            return NO_VALUE;
        sources[side] = source;
        mask[i] = side * chain->count + (lane ? payload_of(fn, lane)->index : i);
    }
    return build_shuffle(&chain->builder, sources[0], sources[sources[1] != NO_VALUE], chain->count,
                         mask);
}

/* The address that a load reads, less the constant that is left in `offset`. */
static Value load_base(const Function *fn, Value load, uint64_t *offset)
{
    Value address = operand(fn, load, 0);
    bool has_offset = opcode_of(fn, address) == OP_GEP && operand_count(fn, address) == 1;
    *offset = has_offset ? payload_of(fn, address)->gep.offset : 0;
    return has_offset ? operand(fn, address, 0) : address;
}

/* Whether all lanes were computed shortly before the chain's end, with no write since. */
static bool are_lanes_fresh(const Chain *chain)
{
    const Function *fn = chain->builder.fn;
    Value earlier = chain->builder.before;
    for (unsigned step = 0; step < LOAD_SEARCH_PER_LANE * chain->count; step++) {
        Value previous = instruction_of(fn, earlier)->previous;
        if (!previous || opcode_has(opcode_of(fn, previous), OPCODE_WRITES | OPCODE_EFFECT))
            break;
        earlier = previous;
    }
    for (unsigned i = 0; i < chain->count; i++)
        if (block_of(fn, chain->lanes[i]) != chain->builder.block ||
            comes_before(fn, chain->lanes[i], earlier))
            return false;
    return true;
}

static Value as_load(Chain *chain)
{
    Function *fn = chain->builder.fn;
    Value first = chain->lanes[0];
    for (unsigned i = 0; i < chain->count; i++) {
        Value lane = chain->lanes[i];
        uint64_t start, offset;
        if (opcode_of(fn, lane) != OP_LOAD || has_flag(fn, lane, FLAG_VOLATILE) ||
            load_base(fn, lane, &offset) != load_base(fn, first, &start) ||
            offset - start != i * type_size(type_of(fn, lane)))
            return NO_VALUE;
    }
    if (!are_lanes_fresh(chain))
        return NO_VALUE;
    return build_load(&chain->builder, chain->type, operand(fn, first, 0),
                      plain_access(payload_of(fn, first)->access.alignment));
}

/* If most lanes are constants, those are made at once and the others inserted. */
static Value as_list(Chain *chain)
{
    Function *fn = chain->builder.fn;
    Value constants[MAX_LEGAL_LANES];
    unsigned variable_count = 0;
    for (unsigned i = 0; i < chain->count; i++) {
        Value lane = chain->lanes[i];
        if (!lane)
            return NO_VALUE;
        bool is_known = is_constant(fn, lane) || opcode_of(fn, lane) == OP_UNDEFINED;
        constants[i] = is_known ? lane : undefined_value(fn, type_of(fn, lane));
        variable_count += !is_known;
    }
    if (2 * variable_count >= chain->count)
        return build_instruction(&chain->builder, OP_VECTOR, chain->type, chain->count,
                                 chain->lanes);
    Value result =
        build_instruction(&chain->builder, OP_VECTOR, chain->type, chain->count, constants);
    for (unsigned i = 0; i < chain->count; i++)
        if (constants[i] != chain->lanes[i])
            result = build_insert(&chain->builder, result, chain->lanes[i], i);
    return result;
}

static void merge_chain(Function *fn, Value end)
{
    Type type = type_of(fn, end);
    Chain chain = {.builder = builder_before(fn, end), .type = type, .count = lane_count(type)};
    collect_lanes(fn, end, &chain);
    Value merged = as_shuffle(&chain) ?: as_load(&chain) ?: as_list(&chain);
    if (merged) {
        replace_uses(fn, end, merged);
        delete_if_dead(fn, end);
    }
}

void merge_inserts(Function *fn)
{
    for (Value value = NO_VALUE + 1, end = fn->value_count; value < end; value++)
        if (opcode_of(fn, value) == OP_INSERT && block_of(fn, value) &&
            lane_count(type_of(fn, value)) <= MAX_LEGAL_LANES && ends_chain(fn, value))
            merge_chain(fn, value);
}
