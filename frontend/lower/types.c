/* C types as the IR sees them: value types, aggregates for the ABI, and signatures. */
#include "frontend/lower/types.h"

Type lower_type(const CType *type)
{
    static const Type floats[] = {[REAL_BINARY32] = TYPE_F32,
                                  [REAL_BINARY64] = TYPE_F64,
                                  [REAL_X87] = TYPE_F80,
                                  [REAL_BINARY128] = TYPE_F128};
    if (ctype_is_integer(type))
        return integer_of_size(ctype_size(type));
    if (ctype_is_floating(type))
        return floats[type->format];
    if (type->kind == CTYPE_VECTOR)
        return vector_type(lower_type(type->base), type->length);
    return type->kind == CTYPE_VOID ? TYPE_VOID : TYPE_POINTER;
}

char libgcc_letter(const CType *type)
{
    static const char letters[] = {
        [REAL_BINARY32] = 's', [REAL_BINARY64] = 'd', [REAL_X87] = 'x', [REAL_BINARY128] = 't'};
    return letters[type->format];
}

typedef Vector(AggregateField) FieldList;

/* For a scalar or a vector. */
static Parameter scalar_parameter(const CType *type)
{
    Parameter parameter = {.type = lower_type(type)};
    if (ctype_is_integer(type) && parameter.type < TYPE_I32)
        parameter.extension = ctype_is_signed(type) ? EXTEND_SIGN : EXTEND_ZERO;
    if (type->kind == CTYPE_VECTOR && type->length == 1)
        parameter.is_one_lane =
            type_size(parameter.type) >= POINTER_SIZE && parameter.type != TYPE_F80;
    return parameter;
}

static void add_fields(Arena *arena, FieldList *fields, const CType *type, uint64_t offset);

/* gcc ignores a bit-field of width zero in a struct, but not in a union. */
static void add_member_fields(Arena *arena, FieldList *fields, const Member *member,
                              uint64_t offset, bool is_in_union)
{
    if (!member->is_bit_field) {
        add_fields(arena, fields, member->type, offset);
    } else if (member->bit_width || is_in_union) {
        for (int bit = 0; bit < member->bit_offset + MAX(member->bit_width, 1); bit += 8)
            vector_push(arena, fields, (AggregateField){offset + bit / 8, TYPE_I8, true});
    }
}

static void add_fields(Arena *arena, FieldList *fields, const CType *type, uint64_t offset)
{
    if (ctype_is_record(type)) {
        for_each (member, &type->tag->members)
            add_member_fields(arena, fields, member, offset + member->offset,
                              type->kind == CTYPE_UNION);
    } else if (type->kind == CTYPE_ARRAY || type->kind == CTYPE_COMPLEX) {
        for (uint64_t at = 0; at < ctype_size(type); at += ctype_size(type->base))
            add_fields(arena, fields, type->base, offset + at);
    } else {
        Parameter field = scalar_parameter(type);
        vector_push(arena, fields, (AggregateField){offset, passed_type(&field), false});
    }
}

static bool has_gaps(const CType *type)
{
    if (type->kind == CTYPE_ARRAY)
        return !type->length || has_gaps(type->base);
    if (!ctype_is_record(type))
        return false;
    uint64_t filled = 0;
    for_each (member, &type->tag->members) {
        if (member->is_bit_field && !member->bit_width && type->kind == CTYPE_STRUCT)
            continue;
        if (member->is_bit_field || has_gaps(member->type))
            return true;
        uint64_t size = ctype_size(member->type);
        filled = type->kind == CTYPE_UNION ? MAX(filled, size) : filled + size;
    }
    return filled != ctype_size(type);
}

static const Aggregate *describe_aggregate(Arena *arena, const CType *type)
{
    FieldList fields = {0};
    if (ctype_size(type) <= LARGEST_DESCRIBED_AGGREGATE)
        add_fields(arena, &fields, type, 0);
    bool is_complex = type->kind == CTYPE_COMPLEX;
    Aggregate aggregate = {
        .size = ctype_size(type),
        .alignment = is_complex ? ctype_size(type->base) : type->tag->alignment,
        .member_alignment = is_complex ? ctype_size(type->base) : type->tag->member_alignment,
        .is_complex = is_complex,
        .has_gaps = fields.count && has_gaps(type),
        .field_count = fields.count,
        .fields = fields.items,
    };
    return arena_copy(arena, &aggregate, sizeof aggregate);
}

static const Aggregate *aggregate_of(UnitLowering *unit, const CType *type)
{
    Arena *arena = &unit->module->arena;
    if (type->kind == CTYPE_COMPLEX)
        return describe_aggregate(arena, type);
    vector_extend(arena, &unit->aggregates, type->tag->index + 1);
    const Aggregate **known = &unit->aggregates.items[type->tag->index];
    if (!*known)
        *known = describe_aggregate(arena, type);
    return *known;
}

Parameter lower_parameter(UnitLowering *unit, const CType *type)
{
    if (!is_aggregate(type))
        return scalar_parameter(type);
    return (Parameter){.type = lower_type(type), .aggregate = aggregate_of(unit, type)};
}

const Signature *make_signature(UnitLowering *unit, const CType *result, uint32_t count,
                                const CType *const *types, uint32_t named_count, bool is_variadic)
{
    Arena *arena = &unit->module->arena;
    /* The result comes first, where it can also serve as the parameter for an aggregate's. */
    Parameter *all = arena_array(arena, Parameter, count + 1);
    all[0] = lower_parameter(unit, result);
    for (uint32_t i = 0; i < count; i++) {
        Parameter *parameter = &all[i + 1];
        *parameter = lower_parameter(unit, types[i]);
        parameter->is_unnamed =
            i >= named_count && (parameter->aggregate || is_vector(parameter->type));
    }

    bool returns_aggregate = is_aggregate(result);
    Signature signature = {
        .parameters = all + !returns_aggregate,
        .parameter_count = count + returns_aggregate,
        .results = all,
        .result_count = !returns_aggregate && result->kind != CTYPE_VOID,
        .is_variadic = is_variadic,
        .returns_aggregate = returns_aggregate,
    };
    return arena_copy(arena, &signature, sizeof signature);
}
