/* Builds the loads and stores of a vector loop.
 *
 * An inactive lane must neither trap nor write. Where the target cannot mask an access, it is made
 * whole if all lanes are active. If not it is made lane by lane, and the inactive lanes are sent to
 * a spare slot. */
#include "middle/loop/expander.h"
#include "middle/loop/form.h"
#include "middle/vector/emit/interleave.h"
#include "middle/vector/emit/masks.h"

typedef struct VectorAccess {
    Emitter *emitter;
    Builder *builder;
    Value original;
    const ValuePlan *plan;
    bool is_store;
    Type element;
    Access access;
    Value mask; /* of the active lanes; NO_VALUE if that does not matter */
} VectorAccess;

static Atom emitted_atom(void *context, Atom atom)
{
    const Emitter *emitter = context;
    if (atom_kind(atom) == ATOM_COUNTER)
        return make_atom(ATOM_SIGNED, counter_for(emitter, atom_number(atom)));
    return make_atom(atom_kind(atom), scalar_of(emitter, atom_number(atom)));
}

/* The polynomial in terms of the vector loop's values, for its first lane. */
static Value expand_for_first_lane(Emitter *emitter, const Polynomial *p)
{
    const Polynomial *copy = rename_atoms(emitter->plan->arena, p, emitted_atom, emitter);
    return expand_polynomial(&emitter->builder, copy, p->base ? TYPE_POINTER : TYPE_I64);
}

/* The part that moves with the lanes comes last, and the constant after it, so that the rest can be
 * shared and hoisted. */
static Value first_address(const VectorAccess *access, int64_t offset)
{
    Emitter *emitter = access->emitter;
    const Plan *plan = emitter->plan;
    const Polynomial *address = access->plan->address, *stride = access->plan->stride;
    Value start = expand_for_first_lane(
        emitter, without_constant(plan->arena, without_counter(plan->arena, address, plan->loop)));
    Value index = counter_for(emitter, plan->loop->index);
    if (!is_constant_polynomial(stride)) {
        Value pitch = expand_for_first_lane(emitter, stride);
        start = build_increment(access->builder, start,
                                build_binary(access->builder, OP_MUL, index, pitch));
    } else if (stride->constant) {
        start = build_gep(access->builder, start, index, stride->constant, 0);
    }
    offset = (uint64_t)offset + address->constant;
    return offset ? build_gep(access->builder, start, NO_VALUE, 0, offset) : start;
}

static Value scattered_address(const VectorAccess *access, unsigned lane)
{
    Emitter *emitter = access->emitter;
    const Function *fn = emitter->fn;
    Value gep = gather_gep(emitter->plan, access->original);
    if (!gep)
        return lane_of(emitter, operand(fn, access->original, 0), lane);
    Value index = lane_of(emitter, gather_index(emitter->plan, gep), lane);
    index = build_resize(access->builder, TYPE_I64, index,
                         opcode_of(fn, operand(fn, gep, 1)) == OP_SEXT);
    return build_gep(access->builder, scalar_of(emitter, operand(fn, gep, 0)), index,
                     payload_of(fn, gep)->gep.scale, payload_of(fn, gep)->gep.offset);
}

static Value redirect_if_inactive(const VectorAccess *access, Value address, unsigned lane)
{
    Emitter *emitter = access->emitter;
    Function *fn = emitter->fn;
    if (!emitter->spare_slot)
        emitter->spare_slot = create_slot(fn, POINTER_SIZE, POINTER_SIZE);
    Value bits = build_indexed(access->builder, OP_EXTRACT, lane_type(type_of(fn, access->mask)),
                               access->mask, lane);
    return build_select(access->builder, build_with_constant(access->builder, OP_NE, bits, 0),
                        address, emitter->spare_slot);
}

static void find_lane_addresses(const VectorAccess *access, Value *addresses)
{
    Emitter *emitter = access->emitter;
    bool is_scattered = access->plan->spread == SPREAD_SCATTERED;
    Value next = is_scattered ? NO_VALUE : first_address(access, 0);
    Value stride = is_scattered ? NO_VALUE : expand_for_first_lane(emitter, access->plan->stride);
    for (unsigned lane = 0; lane < emitter->lanes; lane++) {
        addresses[lane] = is_scattered ? scattered_address(access, lane) : next;
        if (!is_scattered)
            next = build_increment(access->builder, next, stride);
        if (access->mask)
            addresses[lane] = redirect_if_inactive(access, addresses[lane], lane);
    }
}

/* The same access, with no more alignment than one element has. */
static Access lane_access(const VectorAccess *access)
{
    Access own = access->access;
    own.alignment = MIN(own.alignment, type_size(access->element));
    return own;
}

static Value load_lanes(const VectorAccess *access)
{
    Emitter *emitter = access->emitter;
    Type type = lanes_of_type(emitter, access->element);
    Value lanes[MAX_LANES];
    find_lane_addresses(access, lanes);
    for (unsigned lane = 0; lane < emitter->lanes; lane++)
        lanes[lane] =
            build_load(access->builder, lane_type(type), lanes[lane], lane_access(access));
    return build_instruction(access->builder, OP_VECTOR, type, emitter->lanes, lanes);
}

static void store_lanes(const VectorAccess *access, Value data)
{
    Emitter *emitter = access->emitter;
    Value addresses[MAX_LANES];
    find_lane_addresses(access, addresses);
    for (unsigned lane = 0; lane < emitter->lanes; lane++)
        build_store(access->builder, addresses[lane], lane_of(emitter, data, lane),
                    lane_access(access));
}

/* Whether the target has this masked load or store. */
static bool can_mask(const VectorAccess *access, Opcode opcode)
{
    const Target *target = access->emitter->plan->target;
    Type lane = lane_type(lanes_of_type(access->emitter, access->element));
    Type part =
        vector_type(lane, MIN(access->emitter->lanes, target->vector_size / type_size(lane)));
    return access->plan->spread == SPREAD_CONSECUTIVE &&
           target->operation_cost(target, opcode, part, part);
}

static Value build_masked(const VectorAccess *access, Opcode opcode, Type type, Value data)
{
    Value address = first_address(access, 0);
    Value mask = resize_mask(access->emitter, access->mask, access->element);
    Value operands[] = {address, data ? data : mask, mask};
    Value masked = build_instruction(access->builder, opcode, type,
                                     opcode_info[opcode].operand_count, operands);
    payload_of(access->emitter->fn, masked)->access = lane_access(access);
    return masked;
}

/* The lowest address of consecutive or reversed lanes. */
static Value lowest_address(const VectorAccess *access)
{
    int64_t span = (access->emitter->lanes - 1) * type_size(access->element);
    return first_address(access, access->plan->spread == SPREAD_REVERSED ? -span : 0);
}

static unsigned interleaving_of(const VectorAccess *access)
{
    return access->plan->stride->constant / type_size(access->element);
}

static Value load_interleaved(const VectorAccess *access)
{
    unsigned member = access->plan->member, factor = interleaving_of(access);
    Interleaving layout = {access->emitter,
                           first_address(access, -(int64_t)member * type_size(access->element)),
                           lane_type(lanes_of_type(access->emitter, access->element)), factor,
                           lane_access(access).alignment};
    return load_members(&layout, member, access->plan->reads_record ? factor : 1);
}

/* The last store of a group makes them all. */
static void store_group(VectorAccess *access)
{
    Emitter *emitter = access->emitter;
    const Value *group = access->plan->group;
    if (access->original != access->plan->last_of_group)
        return;
    Value parts[MAX_INTERLEAVED];
    for (unsigned place = 0; place < interleaving_of(access); place++)
        parts[place] = natural_vector(emitter, operand(emitter->fn, group[place], 1));
    access->plan = plan_of(emitter->plan, group[0]);
    Interleaving layout = {emitter, first_address(access, 0),
                           lane_type(type_of(emitter->fn, parts[0])), interleaving_of(access),
                           lane_access(access).alignment};
    store_interleaved(&layout, parts);
}

static Value emit_load(VectorAccess *access)
{
    Type type = lanes_of_type(access->emitter, access->element);
    Spread spread = access->plan->spread;
    if (spread == SPREAD_NONE)
        return build_load(access->builder, access->element, first_address(access, 0),
                          access->access);
    if (access->plan->ignores_mask)
        access->mask = NO_VALUE;
    if (access->mask && can_mask(access, OP_MASKED_LOAD))
        return build_masked(access, OP_MASKED_LOAD, type, NO_VALUE);
    if (access->mask || spread >= SPREAD_STRIDED)
        return load_lanes(access);
    if (spread == SPREAD_INTERLEAVED)
        return load_interleaved(access);
    Value vector = build_load(access->builder, type, lowest_address(access), lane_access(access));
    return spread == SPREAD_REVERSED ? reverse_lanes(access->builder, vector) : vector;
}

static void emit_store(VectorAccess *access)
{
    Emitter *emitter = access->emitter;
    Value data = operand(emitter->fn, access->original, 1);
    Spread spread = access->plan->spread;
    bool needs_mask = access->mask && !access->plan->ignores_mask;
    if (spread == SPREAD_NONE) {
        build_store(access->builder, first_address(access, 0),
                    lane_of(emitter, data, emitter->lanes - 1), access->access);
    } else if (needs_mask && can_mask(access, OP_MASKED_STORE)) {
        build_masked(access, OP_MASKED_STORE, TYPE_VOID, natural_vector(emitter, data));
    } else if (access->plan->group && !access->mask) {
        store_group(access);
    } else if (needs_mask || spread >= SPREAD_INTERLEAVED) {
        store_lanes(access, data);
    } else {
        Value vector = natural_vector(emitter, data), mask = access->mask;
        if (mask)
            vector = blend(emitter, mask, vector, emit_load(access));
        build_store(access->builder, lowest_address(access),
                    spread == SPREAD_REVERSED ? reverse_lanes(access->builder, vector) : vector,
                    lane_access(access));
    }
}

static Value emit_load_or_store(VectorAccess access)
{
    if (!access.is_store)
        return emit_load(&access);
    emit_store(&access);
    return NO_VALUE;
}

static bool needs_full_mask_test(const VectorAccess *access)
{
    Spread spread = access->plan->spread;
    return access->mask && !access->plan->ignores_mask &&
           (spread == SPREAD_CONSECUTIVE || spread == SPREAD_REVERSED) &&
           !can_mask(access, access->is_store ? OP_MASKED_STORE : OP_MASKED_LOAD);
}

/* Makes the access in two ways, for a mixed mask and for a full one. */
static Value emit_both_ways(VectorAccess access)
{
    Emitter *emitter = access.emitter;
    Block *full = create_weighted_block(emitter), *after = create_weighted_block(emitter);
    emitter->weight -= BODY_WEIGHT;
    Block *mixed = create_weighted_block(emitter);
    emitter->weight += BODY_WEIGHT;
    Value is_mixed = any_active(emitter, (Mask){.lanes = invert_lanes(emitter, access.mask)});
    with_flags(emitter->fn, build_branch(access.builder, is_mixed, mixed, full), FLAG_UNLIKELY);
    access.builder->block = mixed;
    Value by_lanes = emit_load_or_store(access);
    build_jump(access.builder, after);
    access.builder->block = full;
    access.mask = NO_VALUE;
    Value whole = emit_load_or_store(access);
    build_jump(access.builder, after);
    access.builder->block = after;
    return whole ? carry_out(emitter, &(Detour){.after = after}, whole, by_lanes) : NO_VALUE;
}

void emit_access(Emitter *emitter, Value original)
{
    const Function *fn = emitter->fn;
    VectorAccess access = {
        .emitter = emitter,
        .builder = &emitter->builder,
        .original = original,
        .plan = plan_of(emitter->plan, original),
        .is_store = opcode_of(fn, original) == OP_STORE,
        .element = accessed_type(fn, original),
        .access = payload_of(fn, original)->access,
        .mask = emitter->mask.lanes,
    };
    set_result(emitter, original,
               needs_full_mask_test(&access) ? emit_both_ways(access) : emit_load_or_store(access));
}
