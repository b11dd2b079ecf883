/* Alias analysis. Two accesses are apart if their types say so, if they start from the same
 * address at offsets that do not meet, or if they lie in distinct objects. */
#include "middle/analysis/alias.h"

#include "middle/analysis/known_bits.h"
#include "middle/analysis/library_effects.h"

/* Footprints. */

static bool adds_constant(const Function *fn, Value value)
{
    return opcode_of(fn, value) == OP_ADD && is_integer_constant(fn, operand(fn, value, 1));
}

void simplify_index(const Function *fn, Footprint *footprint)
{
    for (int length = 0; length < MAX_GEP_CHAIN; length++) {
        Value index = footprint->index;
        if (adds_constant(fn, index) &&
            (type_of(fn, index) == TYPE_I64 || has_flag(fn, index, FLAG_NO_SIGNED_WRAP)))
            footprint->offset = footprint->offset + (uint64_t)footprint->scale *
                                                        signed_value(fn, operand(fn, index, 1));
        else if (opcode_of(fn, index) != OP_SEXT)
            return;
        footprint->index = operand(fn, index, 0);
    }
}

Footprint footprint_at(Aliases *aliases, Value address, uint64_t size)
{
    const Function *fn = aliases->fn;
    Footprint footprint = {.base = address, .size = size};
    for (int length = 0; length < MAX_GEP_CHAIN; length++) {
        Value gep = footprint.base;
        if (opcode_of(fn, gep) != OP_GEP || (operand_count(fn, gep) > 1 && footprint.index))
            break;
        footprint.offset = (uint64_t)footprint.offset + payload_of(fn, gep)->gep.offset;
        footprint.base = operand(fn, gep, 0);
        if (operand_count(fn, gep) > 1) {
            footprint.index = operand(fn, gep, 1);
            footprint.scale = payload_of(fn, gep)->gep.scale;
            simplify_index(fn, &footprint);
        }
    }
    footprint.object = object_of(aliases, address);
    return footprint;
}

static uint64_t accessed_size(const Function *fn, Value access)
{
    switch (opcode_of(fn, access)) {
    case OP_COPY:
    case OP_FILL: {
        Value size = operand(fn, access, 2);
        return is_constant(fn, size) ? unsigned_value(fn, size) : UNKNOWN_SIZE;
    }
    case OP_STORE:
    case OP_ATOMIC_STORE: return type_size(type_of(fn, operand(fn, access, 1)));
    default: return type_size(type_of(fn, access));
    }
}

Footprint footprint_of(Aliases *aliases, Value access)
{
    const Function *fn = aliases->fn;
    Footprint footprint = footprint_at(aliases, operand(fn, access, 0), accessed_size(fn, access));
    footprint.alignment = payload_of(fn, access)->access.alignment;
    footprint.member = payload_of(fn, access)->access.member;
    footprint.alias_class = payload_of(fn, access)->access.alias_class;
    return footprint;
}

Footprint source_footprint(Aliases *aliases, Value copy)
{
    return footprint_at(aliases, operand(aliases->fn, copy, 1), accessed_size(aliases->fn, copy));
}

static bool types_differ(const Footprint *a, const Footprint *b)
{
    return (a->alias_class && b->alias_class && a->alias_class != b->alias_class) ||
           (a->member && b->member && a->member != b->member);
}

bool are_always_apart(Aliases *aliases, const Footprint *a, const Footprint *b)
{
    return types_differ(a, b) || are_distinct_objects(aliases, a->object, b->object);
}

static bool ends_before(const Footprint *a, const Footprint *b)
{
    return a->offset <= b->offset && (uint64_t)b->offset - a->offset >= a->size;
}

/* Whether different members of array elements stay apart, whichever the elements are. */
static bool interleave(const Footprint *a, const Footprint *b)
{
    uint64_t scales = a->scale | b->scale;
    uint64_t period = scales & -scales;
    uint64_t distance = ((uint64_t)b->offset - a->offset) & (period - 1);
    return distance >= a->size && period - distance >= b->size;
}

/* The bytes that any value of the index may select, if it is small enough to tell; as an array in a
 * struct keeps clear of the other members. Else the footprint as it is. */
static Footprint whole_extent(const Function *fn, Footprint footprint)
{
    if (!footprint.index || (uint64_t)footprint.scale > INT32_MAX || footprint.size > INT32_MAX)
        return footprint;
    uint64_t highest = possible_bits(fn, footprint.index);
    if (highest > INT32_MAX || highest & sign_bit(type_of(fn, footprint.index)))
        return footprint;
    footprint.size += highest * footprint.scale;
    footprint.index = NO_VALUE;
    footprint.scale = 0;
    return footprint;
}

static bool offsets_keep_apart(const Footprint *a, const Footprint *b)
{
    return have_same_start(a, b) && (ends_before(a, b) || ends_before(b, a));
}

Overlap overlap_of(Aliases *aliases, const Footprint *a, const Footprint *b)
{
    if (have_same_start(a, b)) {
        if (a->offset == b->offset && a->size == b->size && a->size != UNKNOWN_SIZE)
            return OVERLAP_EXACT;
        return offsets_keep_apart(a, b) ? OVERLAP_NONE : OVERLAP_MAYBE;
    }
    if (are_always_apart(aliases, a, b))
        return OVERLAP_NONE;
    if (a->base != b->base)
        return OVERLAP_MAYBE;
    Footprint first = whole_extent(aliases->fn, *a), second = whole_extent(aliases->fn, *b);
    return interleave(a, b) || offsets_keep_apart(&first, &second) ? OVERLAP_NONE : OVERLAP_MAYBE;
}

bool is_constant_memory(const Function *fn, const Footprint *footprint)
{
    const Symbol *symbol = global_of(fn, footprint->object);
    return symbol && symbol->flags & SYMBOL_READ_ONLY;
}

/* For an object whose size is known. */
static uint64_t object_alignment(const Function *fn, Value object)
{
    if (opcode_of(fn, object) == OP_SLOT)
        return payload_of(fn, object)->slot.alignment;
    if (opcode_of(fn, object) == OP_PARAMETER)
        return fn->signature->parameters[payload_of(fn, object)->index].aggregate->alignment;
    return global_of(fn, object)->alignment;
}

/* The alignment that an access claims may hold only under the tests that lead to it. */
static bool may_trap_if_misaligned(const Function *fn, const Footprint *footprint)
{
    enum { LEAST_CHECKED_ALIGNMENT = 16 }; /* as by SSE */
    return footprint->alignment >= LEAST_CHECKED_ALIGNMENT &&
           (object_alignment(fn, footprint->base) | footprint->offset) & (footprint->alignment - 1);
}

bool is_dereferenceable(const Function *fn, const Footprint *footprint)
{
    uint64_t size = object_size(fn, footprint->base);
    return size && !footprint->index && footprint->size <= size &&
           (uint64_t)footprint->offset <= size - footprint->size &&
           !may_trap_if_misaligned(fn, footprint);
}

/* Instructions. */

static bool may_point_into(Aliases *aliases, Value pointer, const Footprint *footprint)
{
    return type_of(aliases->fn, pointer) == TYPE_POINTER &&
           !are_distinct_objects(aliases, object_of(aliases, pointer), footprint->object);
}

static bool may_be_errno(Aliases *aliases, const Footprint *footprint)
{
    return (footprint->alias_class == ALIAS_ANY || footprint->alias_class == ALIAS_INT) &&
           !footprint->member && !global_of(aliases->fn, footprint->object) &&
           !is_new_object(aliases, footprint->object);
}

static bool call_may_overwrite(Aliases *aliases, Value call, const Footprint *footprint)
{
    const Function *fn = aliases->fn;
    unsigned effects = known_effects(aliases, call);
    if (call == footprint->object)
        return true;
    if (!effects)
        return may_write_memory(fn, call) && !is_private_object(aliases, footprint->object);
    if (effects & LIBRARY_WRITES_FIRST && operand_count(fn, call) > 1 &&
        may_point_into(aliases, operand(fn, call, 1), footprint))
        return true;
    return effects & LIBRARY_SETS_ERRNO && may_write_memory(fn, call) &&
           may_be_errno(aliases, footprint);
}

static bool call_may_observe(Aliases *aliases, Value call, const Footprint *footprint)
{
    const Function *fn = aliases->fn;
    unsigned effects = known_effects(aliases, call);
    if (!effects)
        return may_read_memory(fn, call) && !is_private_object(aliases, footprint->object);
    if (effects & LIBRARY_READS_ARGUMENTS)
        for (uint32_t index = 1; index < operand_count(fn, call); index++)
            if (may_point_into(aliases, operand(fn, call, index), footprint))
                return true;
    return false;
}

bool may_overwrite(Aliases *aliases, Value instruction, const Footprint *footprint)
{
    const Function *fn = aliases->fn;
    Opcode opcode = opcode_of(fn, instruction);
    if (!opcode_has(opcode, OPCODE_WRITES | OPCODE_EFFECT) || is_constant_memory(fn, footprint))
        return false;
    switch (opcode) {
    case OP_STORE:
    case OP_COPY:
    case OP_FILL: {
        Footprint written = footprint_of(aliases, instruction);
        return overlap_of(aliases, &written, footprint) != OVERLAP_NONE;
    }
    case OP_LIFETIME_START:
    case OP_LIFETIME_END: return may_point_into(aliases, operand(fn, instruction, 0), footprint);
    case OP_CALL: return call_may_overwrite(aliases, instruction, footprint);
    case OP_STACK_RESTORE: return true;
    default:
        return opcode_has(opcode, OPCODE_WRITES) && !is_private_object(aliases, footprint->object);
    }
}

bool may_observe(Aliases *aliases, Value instruction, const Footprint *footprint)
{
    Opcode opcode = opcode_of(aliases->fn, instruction);
    if (opcode == OP_LOAD || opcode == OP_COPY) {
        Footprint read = opcode == OP_LOAD ? footprint_of(aliases, instruction)
                                           : source_footprint(aliases, instruction);
        return overlap_of(aliases, &read, footprint) != OVERLAP_NONE;
    }
    if (opcode == OP_CALL)
        return call_may_observe(aliases, instruction, footprint);
    return opcode_has(opcode, OPCODE_READS) && !is_private_object(aliases, footprint->object);
}

bool always_continues(Aliases *aliases, Value instruction)
{
    const Function *fn = aliases->fn;
    if (opcode_of(fn, instruction) == OP_CALL)
        return !may_write_memory(fn, instruction) || known_effects(aliases, instruction);
    return opcode_of(fn, instruction) != OP_ASM && !has_flag(fn, instruction, FLAG_VOLATILE);
}
