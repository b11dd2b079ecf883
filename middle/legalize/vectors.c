/* legalize-vectors: leaves only the vector types and operations that the target has.
 *
 *     add <8 x i32> a, b    =>    add <4 x i32> a0, b0;  add <4 x i32> a1, b1
 *
 * An operation is done in the widest pieces that the target can do it in, down to scalars. A value
 * of an illegal type is the list of those pieces, which its users cut or join as they need.
 * Needs lowered calls. The scalar operations that it makes may need expanding. */
#include "middle/legalize/vectors.h"

#include "middle/analysis/dominators.h"
#include "middle/pass.h"
#include "support/context.h"

enum { MAX_LEGAL_LANES = 64 };

/* A vector as consecutive pieces of one legal type. */
typedef struct Pieces {
    Value *values;
    unsigned lanes; /* in each */
} Pieces;

typedef struct Legalizer {
    Function *fn;
    const Target *target;
    Builder builder;
    Pieces *pieces;     /* by Value, for those of an illegal type */
    ValueList illegal;  /* those values, which are deleted at the end */
    ValueList narrowed; /* loads that were made again in parts, and may be dead */
    Map splats;         /* by wide splat and type */
} Legalizer;

static bool is_legal_value(const Legalizer *legalizer, Value value)
{
    return is_legal_type(legalizer->target, type_of(legalizer->fn, value));
}

static Pieces new_pieces(const Legalizer *legalizer, Type type, unsigned lanes)
{
    return (Pieces){arena_array(scratch_of(legalizer->fn), Value, lane_count(type) / lanes), lanes};
}

/* Cutting and joining. */

static Value extract_lane(Legalizer *legalizer, Value vector, unsigned lane)
{
    Function *fn = legalizer->fn;
    Opcode opcode = opcode_of(fn, vector);
    if (!is_vector(type_of(fn, vector)))
        return vector;
    if (opcode == OP_VECTOR || opcode == OP_SPLAT)
        return operand(fn, vector, opcode == OP_VECTOR ? lane : 0);
    return build_indexed(&legalizer->builder, OP_EXTRACT, lane_type(type_of(fn, vector)), vector,
                         lane);
}

static Value build_from_lanes(Legalizer *legalizer, const Value *lanes, unsigned count)
{
    Type type = vector_type(type_of(legalizer->fn, lanes[0]), count);
    return count == 1 ? lanes[0]
                      : build_instruction(&legalizer->builder, OP_VECTOR, type, count, lanes);
}

/* `count` lanes of two legal vectors or scalars of one type, as a shuffle numbers them. */
static Value pick_lanes(Legalizer *legalizer, Value first, Value second, const uint8_t *mask,
                        unsigned count)
{
    Function *fn = legalizer->fn;
    Type from = type_of(fn, first), type = vector_type(lane_type(from), count);
    bool is_apart = opcode_of(fn, first) == OP_VECTOR && opcode_of(fn, second) == OP_VECTOR;
    if (is_vector(from) && count > 1 && !is_apart &&
        legalizer->target->operation_cost(legalizer->target, OP_SHUFFLE, type, from))
        return build_shuffle(&legalizer->builder, first, second, count, mask);
    Value lanes[MAX_LEGAL_LANES];
    for (unsigned i = 0; i < count; i++)
        lanes[i] = extract_lane(legalizer, mask[i] < lane_count(from) ? first : second,
                                mask[i] % lane_count(from));
    return build_from_lanes(legalizer, lanes, count);
}

/* Lanes `first` to `first + count - 1`, where `count` divides `first` and gives a legal type. */
static Value slice_pieces(Legalizer *legalizer, Pieces pieces, unsigned first, unsigned count)
{
    Value piece = pieces.values[first / pieces.lanes];
    if (count == pieces.lanes)
        return piece;
    if (pieces.lanes == 1)
        return build_from_lanes(legalizer, pieces.values + first, count);
    uint8_t mask[MAX_LEGAL_LANES];
    for (unsigned i = 0; i < count; i++)
        mask[i] = first % pieces.lanes + i;
    if (count < pieces.lanes)
        return pick_lanes(legalizer, piece, piece, mask, count);
    Value low = slice_pieces(legalizer, pieces, first, count / 2);
    return pick_lanes(legalizer, low, slice_pieces(legalizer, pieces, first + count / 2, count / 2),
                      mask, count);
}

/* Made once, beside the wide splat, which may lie outside its users' loop. */
static Value narrow_splat(Legalizer *legalizer, Value splat, Type part)
{
    Function *fn = legalizer->fn;
    MapValue *known = map_place(scratch_of(fn), &legalizer->splats, (uint64_t)part << 32 | splat);
    if (!known->number) {
        Builder builder = builder_before(fn, splat);
        known->number =
            build_instruction(&builder, OP_SPLAT, part, 1, (Value[]){operand(fn, splat, 0)});
    }
    return known->number;
}

/* Loading a part again is cheaper than moving it down a register. */
static Value narrow_load(Legalizer *legalizer, Value load, Type part, unsigned first)
{
    Function *fn = legalizer->fn;
    Builder builder = builder_before(fn, load);
    uint64_t offset = first * type_size(lane_type(part));
    vector_push(scratch_of(fn), &legalizer->narrowed, load);
    return build_load(&builder, part, build_offset(&builder, operand(fn, load, 0), offset),
                      access_at_offset(payload_of(fn, load)->access, offset));
}

/* The same for any value. A scalar, such as a select's condition, stands for all lanes. */
static Value slice(Legalizer *legalizer, Value value, unsigned first, unsigned count)
{
    Function *fn = legalizer->fn;
    Type type = type_of(fn, value), part = vector_type(lane_type(type), count);
    if (!is_vector(type) || part == type)
        return value;
    if (opcode_of(fn, value) == OP_UNDEFINED)
        return undefined_value(fn, part);
    if (opcode_of(fn, value) == OP_SPLAT)
        return count == 1 ? operand(fn, value, 0) : narrow_splat(legalizer, value, part);
    if (opcode_of(fn, value) == OP_LOAD && is_used_once(fn, value) &&
        !has_flag(fn, value, FLAG_VOLATILE) && is_legal_value(legalizer, value))
        return narrow_load(legalizer, value, part, first);
    if (is_legal_value(legalizer, value))
        return slice_pieces(legalizer, (Pieces){&value, lane_count(type)}, first, count);
    return slice_pieces(legalizer, legalizer->pieces[value], first, count);
}

/* Memory. */

static Pieces load_pieces(Legalizer *legalizer, Type type, Value address, Access access,
                          unsigned flags)
{
    Pieces result = new_pieces(legalizer, type, legal_lanes(legalizer->target, type));
    Type part = vector_type(lane_type(type), result.lanes);
    for (unsigned i = 0; i < lane_count(type) / result.lanes; i++) {
        uint64_t offset = i * type_size(part);
        Value at = build_offset(&legalizer->builder, address, offset);
        result.values[i] = with_flags(
            legalizer->fn,
            build_load(&legalizer->builder, part, at, access_at_offset(access, offset)), flags);
    }
    return result;
}

static void store_pieces(Legalizer *legalizer, Value address, Value data, Access access,
                         unsigned flags)
{
    Type type = type_of(legalizer->fn, data);
    unsigned lanes = legal_lanes(legalizer->target, type);
    for (unsigned first = 0; first < lane_count(type); first += lanes) {
        uint64_t offset = first * type_size(lane_type(type));
        Value at = build_offset(&legalizer->builder, address, offset);
        Value part = slice(legalizer, data, first, lanes);
        with_flags(legalizer->fn,
                   build_store(&legalizer->builder, at, part, access_at_offset(access, offset)),
                   flags);
    }
}

/* A masked load or store, in pieces of the widest legal type. */
static Pieces split_masked_access(Legalizer *legalizer, Value access)
{
    Function *fn = legalizer->fn;
    uint32_t count = operand_count(fn, access);
    Type type = type_of(fn, access), mask = type_of(fn, operand(fn, access, count - 1));
    Pieces result = new_pieces(legalizer, mask, legal_lanes(legalizer->target, mask));
    Type part = type == TYPE_VOID ? type : vector_type(lane_type(type), result.lanes);
    for (unsigned first = 0; first < lane_count(mask); first += result.lanes) {
        uint64_t offset = first * type_size(lane_type(mask));
        Value operands[3] = {build_offset(&legalizer->builder, operand(fn, access, 0), offset)};
        for (uint32_t i = 1; i < count; i++)
            operands[i] = slice(legalizer, operand(fn, access, i), first, result.lanes);
        Value piece =
            build_instruction(&legalizer->builder, opcode_of(fn, access), part, count, operands);
        payload_of(fn, piece)->access = access_at_offset(payload_of(fn, access)->access, offset);
        result.values[first / result.lanes] = piece;
    }
    return result;
}

/* The `or` of a mask's legal pieces. */
static Value merge_mask(Legalizer *legalizer, Value mask)
{
    Type type = type_of(legalizer->fn, mask);
    unsigned lanes = legal_lanes(legalizer->target, type);
    Value merged = slice(legalizer, mask, 0, lanes);
    for (unsigned first = lanes; first < lane_count(type); first += lanes)
        merged =
            build_binary(&legalizer->builder, OP_OR, merged, slice(legalizer, mask, first, lanes));
    return merged;
}

/* Each of these gives the pieces of an instruction's result. */

static Pieces split_bitcast(Legalizer *legalizer, Type type, Value input)
{
    Function *fn = legalizer->fn;
    Type from = type_of(fn, input);
    unsigned lanes = legal_lanes(legalizer->target, type),
             from_lanes = legal_lanes(legalizer->target, from);
    unsigned count = lane_count(type) / lanes;
    if (count != lane_count(from) / from_lanes || lane_type(type) == TYPE_F80 ||
        lane_type(from) == TYPE_F80) {
        Access access = plain_access(MIN(type_size(type), type_size(TYPE_I128)));
        Value slot = create_slot(fn, type_size(type), access.alignment);
        store_pieces(legalizer, slot, input, access, 0);
        return load_pieces(legalizer, type, slot, access, 0);
    }
    Pieces result = new_pieces(legalizer, type, lanes);
    for (unsigned i = 0; i < count; i++)
        result.values[i] =
            build_convert(&legalizer->builder, OP_BITCAST, vector_type(lane_type(type), lanes),
                          slice(legalizer, input, i * from_lanes, from_lanes));
    return result;
}

/* `count` lanes of a shuffle, from `mask` on: one shuffle if they come from two legal pieces. */
static Value shuffle_piece(Legalizer *legalizer, Value shuffle, const uint8_t *mask, unsigned count)
{
    Function *fn = legalizer->fn;
    Type from = type_of(fn, operand(fn, shuffle, 0));
    unsigned width = lane_count(from), lanes = legal_lanes(legalizer->target, from);
    unsigned starts[2] = {mask[0] / lanes * lanes, mask[0] / lanes * lanes}, done = 0;
    uint8_t local[MAX_LEGAL_LANES];
    for (; done < count; done++) {
        unsigned start = mask[done] / lanes * lanes;
        if (starts[1] == starts[0])
            starts[1] = start;
        if (start != starts[0] && start != starts[1])
            break;
        local[done] = mask[done] % lanes + (start == starts[0] ? 0 : lanes);
    }
    Value parts[MAX_LEGAL_LANES];
    if (done == count) {
        for (unsigned i = 0; i < COUNT_OF(starts); i++)
            parts[i] =
                slice(legalizer, operand(fn, shuffle, starts[i] / width), starts[i] % width, lanes);
        return pick_lanes(legalizer, parts[0], parts[1], local, count);
    }
    for (unsigned i = 0; i < count; i++)
        parts[i] = slice(legalizer, operand(fn, shuffle, mask[i] / width), mask[i] % width, 1);
    return build_from_lanes(legalizer, parts, count);
}

static Value insert_piece(Legalizer *legalizer, Value insert, unsigned first, unsigned count)
{
    Function *fn = legalizer->fn;
    Value vector = operand(fn, insert, 0), lane = operand(fn, insert, 1);
    uint32_t index = payload_of(fn, insert)->index - first;
    Type part = vector_type(type_of(fn, lane), count);
    if (index >= count)
        return slice(legalizer, vector, first, count);
    if (count > 1 && legalizer->target->operation_cost(legalizer->target, OP_INSERT, part, part))
        return build_insert(&legalizer->builder, slice(legalizer, vector, first, count), lane,
                            index);
    Value lanes[MAX_LEGAL_LANES];
    for (unsigned i = 0; i < count; i++)
        lanes[i] = i == index ? lane : slice(legalizer, vector, first + i, 1);
    return build_from_lanes(legalizer, lanes, count);
}

/* As scalars, masks are conditions. */
static Value lane_by_lane_piece(Legalizer *legalizer, Value value, unsigned first, unsigned count)
{
    Function *fn = legalizer->fn;
    Builder *builder = &legalizer->builder;
    Opcode opcode = opcode_of(fn, value);
    Type part = vector_type(lane_type(type_of(fn, value)), count);
    Value operands[3] = {0};
    for (uint32_t i = 0; i < operand_count(fn, value); i++)
        operands[i] = slice(legalizer, operand(fn, value, i), first, count);
    if (count == 1 && is_comparison(opcode))
        return build_convert(builder, OP_SEXT, part,
                             build_binary(builder, opcode, operands[0], operands[1]));
    if (count == 1 && opcode == OP_SELECT && type_of(fn, operands[0]) != TYPE_I1)
        operands[0] = build_with_constant(builder, OP_NE, operands[0], 0);
    Value result = build_instruction(builder, opcode, part, operand_count(fn, value), operands);
    return with_flags(fn, result, instruction_of(fn, value)->flags);
}

static Value sum_piece(Legalizer *legalizer, Value sum, unsigned first, unsigned count)
{
    Function *fn = legalizer->fn;
    Type type = type_of(fn, sum);
    unsigned group = lane_count(type_of(fn, operand(fn, sum, 0))) / lane_count(type);
    Value operands[2];
    for (uint32_t i = 0; i < COUNT_OF(operands); i++)
        operands[i] = slice(legalizer, operand(fn, sum, i), first * group, count * group);
    return build_instruction(&legalizer->builder, opcode_of(fn, sum),
                             vector_type(lane_type(type), count), 2, operands);
}

static Value build_piece(Legalizer *legalizer, Value value, unsigned first, unsigned count)
{
    Function *fn = legalizer->fn;
    Value lanes[MAX_LEGAL_LANES];
    switch (opcode_of(fn, value)) {
    case OP_PHI:
        return create_phi(fn, block_of(fn, value),
                          vector_type(lane_type(type_of(fn, value)), count));
    case OP_SPLAT: return NO_VALUE; /* its users make their own */
    case OP_VECTOR:
        for (unsigned i = 0; i < count; i++)
            lanes[i] = operand(fn, value, first + i);
        return build_from_lanes(legalizer, lanes, count);
    case OP_INSERT: return insert_piece(legalizer, value, first, count);
    case OP_SUM_DIFFERENCES:
    case OP_SUM_PRODUCTS: return sum_piece(legalizer, value, first, count);
    case OP_SHUFFLE:
        return shuffle_piece(legalizer, value, payload_of(fn, value)->lanes + first, count);
    default: return lane_by_lane_piece(legalizer, value, first, count);
    }
}

static bool is_lane_by_lane(Opcode opcode)
{
    return opcode >= OP_SELECT && opcode < OP_BITCAST;
}

static Pieces split_result(Legalizer *legalizer, Value value)
{
    Function *fn = legalizer->fn;
    const Instruction *instruction = instruction_of(fn, value);
    Type type = instruction->type;
    if (instruction->opcode == OP_LOAD)
        return load_pieces(legalizer, type, operand(fn, value, 0), instruction->payload.access,
                           instruction->flags);
    if (instruction->opcode == OP_MASKED_LOAD)
        return split_masked_access(legalizer, value);
    if (instruction->opcode == OP_BITCAST)
        return split_bitcast(legalizer, type, operand(fn, value, 0));
    unsigned lanes = is_lane_by_lane(instruction->opcode)
                         ? native_lanes(legalizer->target, vector_operation_of(fn, value))
                         : legal_lanes(legalizer->target, type);
    Pieces result = new_pieces(legalizer, type, lanes);
    for (unsigned first = 0; first < lane_count(type); first += lanes)
        result.values[first / lanes] = build_piece(legalizer, value, first, lanes);
    return result;
}

static bool is_selectable(const Legalizer *legalizer, Value value)
{
    const Function *fn = legalizer->fn;
    if (!is_legal_value(legalizer, value))
        return false;
    for_each_operand (input, fn, value)
        if (!is_legal_value(legalizer, input))
            return false;
    Opcode opcode = opcode_of(fn, value);
    if (!is_vector(type_of(fn, value)) ||
        !(is_lane_by_lane(opcode) || opcode == OP_INSERT || opcode == OP_SHUFFLE))
        return true;
    VectorOperation operation = vector_operation_of(fn, value);
    return legalizer->target->operation_cost(legalizer->target, opcode, operation.type,
                                             operation.from);
}

static void legalize_instruction(Legalizer *legalizer, Value value)
{
    Function *fn = legalizer->fn;
    const Instruction *instruction = instruction_of(fn, value);
    legalizer->builder = builder_before(fn, value);
    if (instruction->opcode == OP_ASM || instruction->opcode == OP_RESULT) {
        fatal_at(fn->module->context, instruction->origin.location,
                 "the target has no register for a vector operand of this 'asm'");
    } else if (instruction->opcode == OP_STORE) {
        store_pieces(legalizer, operand(fn, value, 0), operand(fn, value, 1),
                     instruction->payload.access, instruction->flags);
        delete_instruction(fn, value);
    } else if (instruction->opcode == OP_MASKED_STORE) {
        split_masked_access(legalizer, value);
        delete_instruction(fn, value);
    } else if (instruction->opcode == OP_ANY_LANE) {
        set_operand(fn, value, 0, merge_mask(legalizer, operand(fn, value, 0)));
    } else if (instruction->opcode == OP_EXTRACT) {
        replace_instruction(fn, value,
                            slice(legalizer, operand(fn, value, 0), instruction->payload.index, 1));
    } else if (is_legal_value(legalizer, value)) {
        Pieces pieces = split_result(legalizer, value);
        replace_instruction(fn, value,
                            slice_pieces(legalizer, pieces, 0, lane_count(instruction->type)));
    } else {
        legalizer->pieces[value] = split_result(legalizer, value);
        vector_push(scratch_of(fn), &legalizer->illegal, value);
    }
}

static void fill_phis(Legalizer *legalizer, Value phi)
{
    Function *fn = legalizer->fn;
    Pieces pieces = legalizer->pieces[phi];
    for (uint32_t i = 0; i < operand_count(fn, phi); i++) {
        legalizer->builder = builder_before(fn, predecessor(block_of(fn, phi), i)->last);
        for (unsigned first = 0; first < lane_count(type_of(fn, phi)); first += pieces.lanes)
            set_operand(fn, pieces.values[first / pieces.lanes], i,
                        slice(legalizer, operand(fn, phi, i), first, pieces.lanes));
    }
}

static bool has_vectors(const Function *fn)
{
    for (Value value = 1; value < fn->value_count; value++)
        if (is_vector(type_of(fn, value)))
            return true;
    return false;
}

bool run_legalize_vectors(Function *fn)
{
    if (!has_vectors(fn))
        return false;
    merge_inserts(fn);
    rewrite_vector_operations(fn);
    Legalizer legalizer = {fn, fn->module->target,
                           .pieces = arena_array(scratch_of(fn), Pieces, fn->value_count)};
    const BlockList *order = reverse_postorder(fn);
    for_each (block, order)
        for_each_instruction (value, fn, *block)
            if (!is_selectable(&legalizer, value))
                legalize_instruction(&legalizer, value);
    for_each (value, &legalizer.illegal)
        if (opcode_of(fn, *value) == OP_PHI)
            fill_phis(&legalizer, *value);
    for_each_reversed (value, &legalizer.illegal)
        delete_instruction(fn, *value);
    for_each (load, &legalizer.narrowed)
        if (opcode_of(fn, *load) == OP_LOAD)
            delete_if_dead(fn, *load);
    return true;
}
