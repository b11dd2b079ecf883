/* C types as the IR sees them: value types, aggregates for the ABI, and signatures. */
#include "frontend/lower/types.h"

#include "middle/legalize/convention.h"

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

static bool is_listed(const FieldList *fields, AggregateField wanted)
{
    for_each (field, fields)
        if (field->offset == wanted.offset && field->type == wanted.type &&
            field->is_bit_field == wanted.is_bit_field)
            return true;
    return false;
}

static void add_field(UnitLowering *unit, FieldList *fields, AggregateField field)
{
    if (fields->count < MOST_FIELDS_WITH_REPEATS || !is_listed(fields, field))
        vector_push(&unit->module->arena, fields, field);
}

static bool starts_with_x87(const FieldList *fields)
{
    return is_listed(fields, (AggregateField){0, TYPE_F80, false});
}

/* Integers, pointers and vectors smaller than a word travel in general registers. */
static bool counts_as_integer(Type type)
{
    return is_vector(type) ? type_size(type) < POINTER_SIZE : !is_float(type);
}

static void add_inner_fields(UnitLowering *unit, FieldList *fields, const Aggregate *inner,
                             uint64_t offset, bool only_integers)
{
    for (uint32_t i = 0; i < inner->field_count; i++) {
        AggregateField field = inner->fields[i];
        field.offset += offset;
        if (!only_integers || counts_as_integer(field.type))
            add_field(unit, fields, field);
    }
}

/* Adds the scalars and vectors of an object of `type` at `offset`. */
static void add_fields(UnitLowering *unit, FieldList *fields, const CType *type, uint64_t offset)
{
    if (ctype_is_record(type)) {
        const Aggregate *inner = aggregate_of(unit, type);
        /* An x87 number meets the record as a whole, in which integers win over floats. */
        if (starts_with_x87(fields))
            add_inner_fields(unit, fields, inner, offset, true);
        add_inner_fields(unit, fields, inner, offset, false);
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

/* The x86-64 psABI classifies a member on its own before it meets its neighbours, which a flat
 * list cannot show. That matters only where an x87 number shares its bytes. Such a union is
 * described by its outcome: two integers, or a misaligned one, which sends any holder to memory. */
static void settle_x87_overlap(const Target *target, Aggregate *aggregate)
{
    static const AggregateField words[] = {{0, TYPE_I64, false}, {8, TYPE_I64, false}};
    static const AggregateField misaligned = {1, TYPE_I64, false};
    Parameter value = {.type = TYPE_POINTER, .aggregate = aggregate};
    Classification class = target->calling_convention->classify(target, &value, AS_RESULT);
    if (class.passing == PASS_IN_MEMORY) {
        aggregate->fields = &misaligned;
        aggregate->field_count = 1;
    } else if (class.pieces[0].bank == BANK_GENERAL) {
        aggregate->fields = words;
        aggregate->field_count = 2;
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
    if (type->kind == CTYPE_UNION && starts_with_x87(&fields))
        settle_x87_overlap(unit->module->target, &aggregate);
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
