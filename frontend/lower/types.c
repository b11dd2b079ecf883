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

/* ---- Aggregates ---- */

typedef Vector(AggregateField) FieldList;

/* Unions within unions can double the fields at each level. Past this many, repeats are dropped. */
enum { MOST_FIELDS_WITH_REPEATS = 256 };

static const Aggregate *aggregate_of(UnitLowering *unit, const CType *type);

static bool has_field(const FieldList *fields, AggregateField wanted)
{
    for_each (field, fields)
        if (field->offset == wanted.offset && field->type == wanted.type &&
            field->is_bit_field == wanted.is_bit_field)
            return true;
    return false;
}

static void add_field(UnitLowering *unit, FieldList *fields, AggregateField field)
{
    if (fields->count < MOST_FIELDS_WITH_REPEATS || !has_field(fields, field))
        vector_push(&unit->module->arena, fields, field);
}

/* Adds the scalars and vectors of an object of `type` at `offset`. */
static void add_fields(UnitLowering *unit, FieldList *fields, const CType *type, uint64_t offset)
{
    if (ctype_is_record(type)) {
        const Aggregate *inner = aggregate_of(unit, type);
        for (uint32_t i = 0; i < inner->field_count; i++) {
            AggregateField field = inner->fields[i];
            field.offset += offset;
            add_field(unit, fields, field);
        }
    } else if (type->kind == CTYPE_ARRAY || type->kind == CTYPE_COMPLEX) {
        for (uint64_t at = 0; at < ctype_size(type); at += ctype_size(type->base))
            add_fields(unit, fields, type->base, offset + at);
    } else {
        Parameter scalar = scalar_parameter(type);
        add_field(unit, fields, (AggregateField){offset, passed_type(&scalar), false});
    }
}

/* gcc ignores a bit-field of width zero in a struct, but not in a union. */
static void add_member_fields(UnitLowering *unit, FieldList *fields, const Tag *record)
{
    for_each (member, &record->members) {
        if (!member->is_bit_field) {
            add_fields(unit, fields, member->type, member->offset);
        } else if (member->bit_width || record->type->kind == CTYPE_UNION) {
            for (int bit = 0; bit < member->bit_offset + MAX(member->bit_width, 1); bit += 8)
                add_field(unit, fields, (AggregateField){member->offset + bit / 8, TYPE_I8, true});
        }
    }
}

static const Aggregate *describe_aggregate(UnitLowering *unit, const CType *type)
{
    Aggregate aggregate = {.size = ctype_size(type), .is_complex = type->kind == CTYPE_COMPLEX};
    FieldList fields = {0};
    if (aggregate.is_complex) {
        add_fields(unit, &fields, type, 0);
        aggregate.alignment = aggregate.member_alignment = ctype_size(type->base);
    } else {
        if (aggregate.size <= LARGEST_DESCRIBED_AGGREGATE)
            add_member_fields(unit, &fields, type->tag);
        aggregate.alignment = type->tag->alignment;
        aggregate.member_alignment = type->tag->member_alignment;
        aggregate.has_gaps = fields.count && type->tag->has_gaps;
    }
    aggregate.fields = fields.items;
    aggregate.field_count = fields.count;
    return arena_copy(&unit->module->arena, &aggregate, sizeof aggregate);
}

/* Each struct or union is described once. */
static const Aggregate *aggregate_of(UnitLowering *unit, const CType *type)
{
    if (type->kind == CTYPE_COMPLEX)
        return describe_aggregate(unit, type);
    uint32_t index = type->tag->index;
    vector_extend(&unit->module->arena, &unit->aggregates, index + 1);
    if (!unit->aggregates.items[index]) {
        const Aggregate *aggregate = describe_aggregate(unit, type); /* may move the items */
        unit->aggregates.items[index] = aggregate;
    }
    return unit->aggregates.items[index];
}

/* ---- Signatures ---- */

Parameter lower_parameter(UnitLowering *unit, const CType *type)
{
    if (!is_aggregate(type))
        return scalar_parameter(type);
    return (Parameter){.type = lower_type(type), .aggregate = aggregate_of(unit, type)};
}

const Signature *make_signature(UnitLowering *unit, CallShape shape)
{
    Arena *arena = &unit->module->arena;
    /* The result comes first, where it can also serve as the parameter for an aggregate's. */
    Parameter *all = arena_array(arena, Parameter, shape.count + 1);
    all[0] = lower_parameter(unit, shape.result);
    for (uint32_t i = 0; i < shape.count; i++) {
        Parameter *parameter = &all[i + 1];
        *parameter = lower_parameter(unit, shape.types[i]);
        parameter->is_unnamed = i + shape.unnamed_count >= shape.count &&
                                (parameter->aggregate || is_vector(parameter->type));
    }
    bool returns_aggregate = is_aggregate(shape.result);
    Signature signature = {
        .parameters = all + !returns_aggregate,
        .parameter_count = shape.count + returns_aggregate,
        .results = all,
        .result_count = !returns_aggregate && shape.result->kind != CTYPE_VOID,
        .is_variadic = shape.is_variadic,
        .returns_aggregate = returns_aggregate,
    };
    return arena_copy(arena, &signature, sizeof signature);
}
