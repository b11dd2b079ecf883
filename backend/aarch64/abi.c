/* Classifies values by the parameter passing rules of AAPCS64. Up to four floats or short vectors
 * of one kind go in vector registers, anything else of up to 16 bytes in general registers, and
 * the rest by reference. */
#include "backend/aarch64/abi.h"

#include "backend/aarch64/instructions.h"

static bool is_short_vector(Type type)
{
    return is_vector(type) && (type_size(type) == DOUBLE_WORD || type_size(type) == QUAD_WORD);
}

/* Short vectors of one size count as one kind, whatever their lanes. */
static bool is_same_kind(Type a, Type b)
{
    return a == b || (is_vector(a) && is_vector(b) && type_size(a) == type_size(b));
}

/* Whether up to four members like the first fill the aggregate without padding. */
static bool is_homogeneous(const Aggregate *aggregate)
{
    Type member = aggregate->fields[0].type;
    if (aggregate->has_gaps || aggregate->size > MAX_PIECES * type_size(member))
        return false;
    for (uint32_t i = 1; i < aggregate->field_count; i++)
        if (!is_same_kind(aggregate->fields[i].type, member))
            return false;
    return true;
}

/* The type in each vector register that holds the value, or void if it goes elsewhere. */
static Type vector_member(const Parameter *value)
{
    const Aggregate *aggregate = value->aggregate;
    if (aggregate && (!aggregate->field_count || !is_homogeneous(aggregate)))
        return TYPE_VOID;
    Type member = aggregate ? aggregate->fields[0].type : passed_type(value);
    return is_float(member) || is_short_vector(member) ? member : TYPE_VOID;
}

static Classification classify(const Target *target, const Parameter *value, Usage usage)
{
    (void)target;
    (void)usage;
    uint64_t size = parameter_size(value);
    uint32_t alignment = value->aggregate ? value->aggregate->member_alignment : size;
    Classification result = {.stack_alignment = alignment >= QUAD_WORD ? QUAD_WORD : STACK_WORD};
    Type member = vector_member(value);
    if (member != TYPE_VOID) {
        for (uint32_t offset = 0; offset < size; offset += type_size(member))
            result.pieces[result.piece_count++] = vector_piece(member, offset);
    } else if (size > QUAD_WORD) {
        result.passing = PASS_BY_REFERENCE;
    } else {
        for (uint32_t offset = 0; offset < size; offset += DOUBLE_WORD)
            result.pieces[result.piece_count++] = general_piece(value, offset);
        result.starts_at_even_register = result.piece_count == 2 && alignment == QUAD_WORD;
    }
    return result;
}

enum { RESULT_ADDRESS_REGISTER = 8 };

const CallingConvention aarch64_calling_convention = {
    .classify = classify,
    .arguments =
        {
            [BANK_GENERAL] = {8, {EIGHT_FROM(0)}},
            [BANK_VECTOR] = {8, {EIGHT_FROM(V0)}},
        },
    .results =
        {
            [BANK_GENERAL] = {2, {0, 1}},
            [BANK_VECTOR] = {4, {V0, V0 + 1, V0 + 2, V0 + 3}},
        },
    .result_address = {PLACE_REGISTER, RESULT_ADDRESS_REGISTER},
    .overflow_closes_bank = true,

    /* struct { void *stack, *gr_top, *vr_top; int gr_offs, vr_offs; }, the offsets rising to 0 */
    .list_banks =
        {
            [BANK_GENERAL] = {.base_field = 8, .cursor_field = 24},
            [BANK_VECTOR] = {.base_field = 16, .cursor_field = 28},
        },
    .list_stack_field = 0,
};
