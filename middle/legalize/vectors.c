/* legalize-vectors: leaves only the vector types and operations that the target has.
 *
 *     add <8 x i32> a, b    =>    add <4 x i32> a0, b0;  add <4 x i32> a1, b1
 *
 * An operation is done in the widest pieces that the target can do it in, down to scalars. A value
 * of an illegal type is the list of those pieces, which its users cut or join as they need.
 * Needs lowered calls. The scalar operations that it makes may need expanding. */
#include "middle/analysis/dominators.h"
#include "middle/legalize/vector_pieces.h"
#include "middle/pass.h"
#include "support/context.h"

static Pieces new_pieces(const Legalizer *legalizer, Type type, unsigned lanes)
{
    return (Pieces){arena_array(scratch_of(legalizer->fn), Value, lane_count(type) / lanes), lanes};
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
        uint64_t offset = first * lane_size(type);
        Value at = build_offset(&legalizer->builder, address, offset);
        Value part = slice_value(legalizer, data, first, lanes);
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
        uint64_t offset = first * lane_size(mask);
        Value operands[3] = {build_offset(&legalizer->builder, operand(fn, access, 0), offset)};
        for (uint32_t i = 1; i < count; i++)
            operands[i] = slice_value(legalizer, operand(fn, access, i), first, result.lanes);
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
    Value merged = slice_value(legalizer, mask, 0, lanes);
    for (unsigned first = lanes; first < lane_count(type); first += lanes)
        merged = build_binary(&legalizer->builder, OP_OR, merged,
                              slice_value(legalizer, mask, first, lanes));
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
                          slice_value(legalizer, input, i * from_lanes, from_lanes));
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
            parts[i] = slice_value(legalizer, operand(fn, shuffle, starts[i] / width),
                                   starts[i] % width, lanes);
        return shuffle_legal(legalizer, parts[0], parts[1], local, count);
    }
    for (unsigned i = 0; i < count; i++)
        parts[i] =
            slice_value(legalizer, operand(fn, shuffle, mask[i] / width), mask[i] % width, 1);
    return build_from_lanes(legalizer, parts, count);
}

static Value insert_piece(Legalizer *legalizer, Value insert, unsigned first, unsigned count)
{
    Function *fn = legalizer->fn;
    Value vector = operand(fn, insert, 0), lane = operand(fn, insert, 1);
    uint32_t index = payload_of(fn, insert)->index - first;
    Type part = vector_type(type_of(fn, lane), count);
    if (index >= count)
        return slice_value(legalizer, vector, first, count);
    if (count > 1 && legalizer->target->operation_cost(legalizer->target, OP_INSERT, part, part))
        return build_insert(&legalizer->builder, slice_value(legalizer, vector, first, count), lane,
                            index);
    Value lanes[MAX_LEGAL_LANES];
    for (unsigned i = 0; i < count; i++)
        lanes[i] = i == index ? lane : slice_value(legalizer, vector, first + i, 1);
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
        operands[i] = slice_value(legalizer, operand(fn, value, i), first, count);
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
        operands[i] = slice_value(legalizer, operand(fn, sum, i), first * group, count * group);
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

/* Joins the pieces of a legal result, and keeps those of an illegal one for its users. */
static void replace_by_pieces(Legalizer *legalizer, Value value)
{
    Function *fn = legalizer->fn;
    Pieces pieces = split_result(legalizer, value);
    if (is_legal_value(legalizer, value)) {
        replace_instruction(fn, value,
                            slice_pieces(legalizer, pieces, 0, lane_count(type_of(fn, value))));
    } else {
        legalizer->pieces[value] = pieces;
        vector_push(scratch_of(fn), &legalizer->illegal, value);
    }
}

static void legalize_instruction(Legalizer *legalizer, Value value)
{
    Function *fn = legalizer->fn;
    const Instruction *instruction = instruction_of(fn, value);
    legalizer->builder = builder_before(fn, value);
    switch (instruction->opcode) {
    case OP_ASM:
    case OP_RESULT:
        fatal_at(fn->module->context, instruction->origin.location,
                 "the target has no register for a vector operand of this 'asm'");
    case OP_STORE:
        store_pieces(legalizer, operand(fn, value, 0), operand(fn, value, 1),
                     instruction->payload.access, instruction->flags);
        delete_instruction(fn, value);
        break;
    case OP_MASKED_STORE:
        split_masked_access(legalizer, value);
        delete_instruction(fn, value);
        break;
    case OP_ANY_LANE:
        set_operand(fn, value, 0, merge_mask(legalizer, operand(fn, value, 0)));
        break;
    case OP_EXTRACT:
        replace_instruction(
            fn, value,
            slice_value(legalizer, operand(fn, value, 0), instruction->payload.index, 1));
        break;
    default: replace_by_pieces(legalizer, value);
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
                        slice_value(legalizer, operand(fn, phi, i), first, pieces.lanes));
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
