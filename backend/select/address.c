/* Addresses: taking geps apart for the target's address modes, and the places in the frame. */
#include "backend/select/internal.h"

/* What the users of a gep do with it. */
enum { USES_UNKNOWN, USES_ADDRESS_ONLY, USES_VALUE, USES_PHI };

enum { MOST_GEPS_IN_ADDRESS = 4 };

static unsigned classify_uses(Selector *selector, Value gep)
{
    const Function *fn = selector->fn;
    uint8_t *kind = &selector->values[gep].uses_kind;
    if (*kind != USES_UNKNOWN)
        return *kind;
    *kind = USES_ADDRESS_ONLY;
    for_each_use (use, fn, gep) {
        Opcode opcode = opcode_of(fn, user_of(fn, use));
        bool is_address = operand_index(fn, use) == 0 &&
                          (opcode == OP_LOAD || opcode == OP_STORE || opcode == OP_GEP);
        if (!is_address)
            *kind = MAX(*kind, opcode == OP_PHI ? USES_PHI : USES_VALUE);
    }
    return *kind;
}

/* Looking through a gep keeps its operands alive. That costs registers if the gep is computed all
 * the same, and a copy if it advances a loop's pointer. */
static bool is_worth_absorbing(Selector *selector, Value gep)
{
    Function *fn = selector->fn;
    if (operand_count(fn, gep) == 1 && is_floating(fn, operand(fn, gep, 0)) &&
        opcode_of(fn, operand(fn, gep, 0)) != OP_PARAMETER)
        return true;
    unsigned uses = classify_uses(selector, gep);
    if (operand_count(fn, gep) == 1)
        return uses != USES_PHI || opcode_of(fn, operand(fn, gep, 0)) != OP_PHI;
    if (uses != USES_ADDRESS_ONLY)
        return false;
    /* The same epoch means no call in between, across which two registers would be kept for one. */
    enum { NEARBY_EPOCHS = 2 };
    return can_absorb(selector, gep) ||
           (block_of(fn, gep) == selector->block &&
            selector->values[selector->current].epoch - selector->values[gep].epoch <=
                NEARBY_EPOCHS);
}

static bool absorb_gep(const Selector *selector, AddressTerms *terms, Type type)
{
    const Function *fn = selector->fn;
    const Payload *payload = payload_of(fn, terms->base);
    AddressTerms wider = *terms;
    wider.base = operand(fn, terms->base, 0);
    if (__builtin_add_overflow(terms->offset, payload->gep.offset, &wider.offset))
        return false;
    if (operand_count(fn, terms->base) == 2 && payload->gep.scale) {
        if (terms->index)
            return false;
        wider.index = operand(fn, terms->base, 1);
        wider.scale = payload->gep.scale;
    }
    const Target *target = selector->function->target;
    AddressMode mode = {.has_base = true, .scale = wider.scale, .offset = wider.offset};
    if (!fits_signed(wider.offset, NEAR_OFFSET_BITS) ||
        !target->is_legal_address(target, type, mode))
        return false;
    *terms = wider;
    return true;
}

AddressTerms decompose_address(Selector *selector, Value pointer, Type type)
{
    AddressTerms terms = {.base = pointer};
    for (int depth = 0; depth < MOST_GEPS_IN_ADDRESS; depth++) {
        bool is_forced = type == TYPE_VOID && depth == 0;
        if (opcode_of(selector->fn, terms.base) != OP_GEP ||
            !(is_forced || is_worth_absorbing(selector, terms.base)) ||
            !absorb_gep(selector, &terms, type))
            break;
    }
    return terms;
}

const Parameter *stack_parameter(const Function *fn, Value value)
{
    if (opcode_of(fn, value) != OP_PARAMETER)
        return NULL;
    const Parameter *parameter = &fn->signature->parameters[payload_of(fn, value)->index];
    return parameter->place.kind == PLACE_STACK ? parameter : NULL;
}

bool points_into_frame(const Function *fn, Value value)
{
    const Parameter *parameter = stack_parameter(fn, value);
    return opcode_of(fn, value) == OP_SLOT || (parameter && parameter->aggregate);
}

FrameIndex frame_object_of(Selector *selector, Value value)
{
    FrameIndex *object = &selector->values[value].object;
    if (*object)
        return *object;
    const Parameter *parameter = stack_parameter(selector->fn, value);
    const Payload *payload = payload_of(selector->fn, value);
    if (parameter)
        *object = create_incoming_object(selector->function, parameter->place.number);
    else
        *object =
            create_frame_object(selector->function, payload->slot.size, payload->slot.alignment);
    return *object;
}

Address address_from(Selector *selector, Value base, int32_t offset)
{
    if (points_into_frame(selector->fn, base))
        return frame_address(frame_object_of(selector, base), offset);
    return register_address(register_of(selector, base), offset);
}
