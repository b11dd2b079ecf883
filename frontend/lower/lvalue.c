/* Objects in memory: where a designator points, what may alias it, and its loads and stores. */
#include "frontend/lower/lvalue.h"

#include "frontend/lower/arithmetic.h"
#include "frontend/lower/assembly.h"
#include "frontend/lower/atomic.h"
#include "frontend/lower/bit_field.h"
#include "frontend/lower/expression.h"
#include "frontend/lower/initializer.h"
#include "frontend/lower/scope.h"
#include "frontend/lower/symbols.h"
#include "frontend/lower/types.h"

static AliasClass alias_class_of(const CType *type)
{
    static const AliasClass classes[SCALAR_TYPE_COUNT] = {
        [TYPE_I16] = ALIAS_SHORT,   [TYPE_I32] = ALIAS_INT,         [TYPE_I64] = ALIAS_LONG,
        [TYPE_I128] = ALIAS_INT128, [TYPE_POINTER] = ALIAS_POINTER, [TYPE_F32] = ALIAS_FLOAT,
        [TYPE_F64] = ALIAS_DOUBLE,  [TYPE_F80] = ALIAS_LONG_DOUBLE, [TYPE_F128] = ALIAS_LONG_DOUBLE,
    };
    bool is_plain_scalar = ctype_is_scalar(type) && type->kind != CTYPE_COMPLEX;
    return is_plain_scalar ? classes[lower_type(type)] : ALIAS_ANY;
}

static LValue make_lvalue(Value address, const CType *type, uint64_t alignment, bool is_punned)
{
    is_punned |= type->may_alias || type->kind == CTYPE_UNION ||
                 (type->kind == CTYPE_STRUCT && type->tag->may_alias);
    Access access = {.alignment = alignment,
                     .alias_class = is_punned ? ALIAS_ANY : alias_class_of(type)};
    return (LValue){.address = address, .type = type, .access = access, .is_punned = is_punned};
}

LValue lvalue_at(Lowering *lowering, Value address, const CType *type)
{
    bool has_alignment = type->alignment || ctype_has_tag(type);
    return make_lvalue(address, type, has_alignment ? MAX(ctype_alignment(type), 1) : 1,
                       !lowering->options.strict_aliasing);
}

LValue lvalue_part(Lowering *lowering, LValue whole, uint64_t offset, const CType *type)
{
    return make_lvalue(build_offset(&lowering->builder, whole.address, offset), type,
                       alignment_at_offset(whole.access.alignment, offset), whole.is_punned);
}

LValue create_temporary(Lowering *lowering, const CType *type)
{
    uint64_t alignment = ctype_alignment(type);
    if (ctype_is_record(type)) /* a typedef may have lowered it, but the ABI goes by the tag */
        alignment = MAX(alignment, type->tag->alignment);
    return make_lvalue(create_slot(lowering->fn, ctype_size(type), alignment), type, alignment,
                       true);
}

LValue materialize(Lowering *lowering, RValue value, const CType *type)
{
    if (ctype_is_record(type))
        return make_lvalue(value.value, type, value.alignment, true);
    LValue temporary = create_temporary(lowering, type);
    store_plainly(lowering, temporary, value);
    return temporary;
}

Value lower_size(Lowering *lowering, const CType *type)
{
    if (!type->is_variable_length)
        return long_constant(lowering, ctype_size(type));
    return load_plainly(lowering, variable_lvalue(lowering, type->size_variable)).value;
}

/* The operand of a selection: a designator, or a value such as the result of a call. */
static LValue lower_whole(Lowering *lowering, const Expression *whole)
{
    if (is_designator(whole))
        return lower_lvalue(lowering, whole);
    return materialize(lowering, lower_value(lowering, whole), whole->type);
}

static LValue lower_name(Lowering *lowering, const Declaration *variable)
{
    LValue object = variable_lvalue(lowering, variable);
    if (mirrors_register(variable))
        store_plainly(lowering, object, scalar_value(read_register(lowering, variable)));
    return object;
}

static LValue lower_member(Lowering *lowering, const Expression *selection)
{
    const Member *member = selection->member;
    LValue whole = lower_whole(lowering, selection->operand);
    LValue part = lvalue_part(lowering, whole, member->offset, selection->type);
    if (member->is_bit_field) {
        part.bits = bit_field_in_record(selection->operand->type->tag, member);
        part.access = plain_access(part.access.alignment);
    } else if (!part.is_punned) {
        /* Members are told apart by offset alone, since real programs read the common initial
         * members of one struct through another. */
        part.access.member = member->offset + 1;
        if (ctype_is_integer(part.type) && ctype_size(part.type) == 1)
            part.access.alias_class = ALIAS_BYTE_MEMBER;
    }
    return part;
}

static LValue lower_element(Lowering *lowering, const Expression *selection)
{
    LValue whole = lower_whole(lowering, selection->operand);
    whole.is_punned = true;
    uint64_t size = ctype_size(selection->type);
    Value index = lower_scalar(lowering, selection->index);
    if (is_constant(lowering->fn, index))
        return lvalue_part(lowering, whole, unsigned_value(lowering->fn, index) * size,
                           selection->type);
    return make_lvalue(build_gep(&lowering->builder, whole.address, index, size, 0),
                       selection->type, alignment_at_offset(whole.access.alignment, size), true);
}

static bool is_array_decay(const Expression *pointer)
{
    return pointer->kind == EXPRESSION_ADDRESS && pointer->operand->type->kind == CTYPE_ARRAY &&
           pointer->type->base->kind == pointer->operand->type->base->kind;
}

/* An element inherits what is known of its array: that it is packed, in a union, or a member. */
static LValue lower_dereference(Lowering *lowering, const Expression *dereference)
{
    const Expression *pointer = dereference->operand;
    const CType *type = dereference->type;
    bool is_indexed = pointer->kind == EXPRESSION_POINTER_OFFSET;
    const Expression *base = is_indexed ? pointer->left : pointer;
    if (!is_array_decay(base))
        return lvalue_at(lowering, lower_scalar(lowering, pointer), type);

    LValue array = lower_whole(lowering, base->operand);
    Value address = array.address;
    if (is_indexed)
        address = offset_pointer(lowering, pointer->operation, pointer->type, address,
                                 lower_scalar(lowering, pointer->right));
    LValue element = make_lvalue(address, type, MIN(array.access.alignment, ctype_alignment(type)),
                                 array.is_punned);
    if (type->kind == CTYPE_ARRAY || element.access.alias_class != ALIAS_ANY)
        element.access.member = array.access.member;
    return element;
}

LValue lower_lvalue(Lowering *lowering, const Expression *designator)
{
    switch (designator->kind) {
    case EXPRESSION_NAME: return lower_name(lowering, designator->declaration);
    case EXPRESSION_DEREFERENCE: return lower_dereference(lowering, designator);
    case EXPRESSION_MEMBER: return lower_member(lowering, designator);
    case EXPRESSION_ELEMENT: return lower_element(lowering, designator);
    case EXPRESSION_STRING: {
        Symbol *symbol = string_symbol(lowering->unit, designator);
        return lvalue_at(lowering, symbol_address(lowering->fn, symbol), designator->type);
    }
    case EXPRESSION_COMPOUND_LITERAL: {
        const Declaration *literal = designator->declaration;
        LValue object = variable_lvalue(lowering, literal);
        if (literal->storage == STORAGE_AUTOMATIC)
            initialize_object(lowering, object, literal->initializer);
        return object;
    }
    default: return lower_whole(lowering, designator);
    }
}

static unsigned volatility(const CType *type)
{
    bool is_volatile = (type->qualifiers & QUALIFIER_VOLATILE) ||
                       (ctype_is_record(type) && type->tag->has_volatile_member);
    return is_volatile ? FLAG_VOLATILE : 0;
}

static Value load_scalar(Lowering *lowering, LValue object, unsigned flags)
{
    Value load =
        build_load(&lowering->builder, lower_type(object.type), object.address, object.access);
    return with_flags(lowering->fn, load, flags);
}

static void store_scalar(Lowering *lowering, LValue object, Value value, unsigned flags)
{
    Value store = build_store(&lowering->builder, object.address, value, object.access);
    with_flags(lowering->fn, store, flags);
}

static LValue complex_part(Lowering *lowering, LValue number, unsigned index)
{
    const CType *part = number.type->base;
    return lvalue_part(lowering, number, index * ctype_size(part), part);
}

static RValue record_value(LValue object)
{
    return (RValue){.value = object.address, .alignment = object.access.alignment};
}

static RValue copy_record(Lowering *lowering, LValue to, RValue from, unsigned flags)
{
    uint64_t size = ctype_size(to.type);
    if (size) {
        Value copy =
            build_copy(&lowering->builder, to.address, from.value, long_constant(lowering, size),
                       MIN(to.access.alignment, from.alignment));
        with_flags(lowering->fn, copy, flags);
    }
    return record_value(to);
}

RValue load_plainly(Lowering *lowering, LValue object)
{
    const CType *type = object.type;
    unsigned flags = volatility(type);
    if (object.bits.width)
        return scalar_value(load_bit_field(lowering, object));
    if (ctype_is_record(type) && flags)
        return copy_record(lowering, create_temporary(lowering, type), record_value(object), flags);
    if (ctype_is_record(type))
        return record_value(object);
    if (type->kind == CTYPE_VOID)
        return (RValue){0};
    if (type->kind != CTYPE_COMPLEX)
        return scalar_value(load_scalar(lowering, object, flags));
    Value real = load_scalar(lowering, complex_part(lowering, object, 0), flags);
    Value imaginary = load_scalar(lowering, complex_part(lowering, object, 1), flags);
    return (RValue){.value = real, .imaginary = imaginary};
}

RValue store_plainly(Lowering *lowering, LValue object, RValue value)
{
    unsigned flags = volatility(object.type);
    if (object.bits.width)
        return scalar_value(store_bit_field(lowering, object, value.value));
    if (ctype_is_record(object.type))
        return copy_record(lowering, object, value, flags);
    if (object.type->kind == CTYPE_COMPLEX) {
        store_scalar(lowering, complex_part(lowering, object, 0), value.value, flags);
        store_scalar(lowering, complex_part(lowering, object, 1), value.imaginary, flags);
    } else {
        store_scalar(lowering, object, value.value, flags);
    }
    return value;
}

RValue load_lvalue(Lowering *lowering, LValue object)
{
    if (object.type->qualifiers & QUALIFIER_ATOMIC)
        return load_atomically(lowering, object, ORDER_SEQUENTIAL);
    return load_plainly(lowering, object);
}

RValue store_lvalue(Lowering *lowering, LValue object, RValue value)
{
    if (!(object.type->qualifiers & QUALIFIER_ATOMIC))
        return store_plainly(lowering, object, value);
    store_atomically(lowering, object, value, ORDER_SEQUENTIAL);
    return value;
}
