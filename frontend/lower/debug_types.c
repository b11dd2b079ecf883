/* Describing C's types for a debugger. Equal types share a description, as far as that is cheap. */
#include "frontend/lower/debug.h"

static DebugType *create_type(UnitLowering *unit, DebugTypeKind kind, const DebugType *base)
{
    DebugType *type = arena_new(&unit->module->arena, DebugType);
    type->kind = kind;
    type->index = ++unit->module->debug->type_count;
    type->base = base;
    type->is_variably_modified = base && base->is_variably_modified;
    return type;
}

static DebugType *find_type(const UnitLowering *unit, uint64_t key)
{
    return map_get(&unit->described_types, key).pointer;
}

static DebugType *remember(UnitLowering *unit, uint64_t key, DebugType *type)
{
    map_place(&unit->module->arena, &unit->described_types, key)->pointer = type;
    return type;
}

/* An odd key, which no address equals. */
static uint64_t derived_key(DebugTypeKind kind, uint32_t number)
{
    return (uint64_t)number << 32 | kind << 1 | 1;
}

/* A pointer or a qualified type. */
static const DebugType *derive(UnitLowering *unit, DebugTypeKind kind, const DebugType *base)
{
    uint64_t key = derived_key(kind, base ? base->index : 0);
    DebugType *type = find_type(unit, key);
    if (!type) {
        type = remember(unit, key, create_type(unit, kind, base));
        type->size = kind == DEBUG_POINTER ? POINTER_SIZE : 0;
    }
    return type;
}

static DebugTypeKind arithmetic_kind(const CType *type)
{
    if (type->kind == CTYPE_COMPLEX)
        return ctype_is_floating(type->base) ? DEBUG_COMPLEX_FLOAT : DEBUG_COMPLEX_INTEGER;
    if (type->kind == CTYPE_BOOL || ctype_is_floating(type))
        return type->kind == CTYPE_BOOL ? DEBUG_BOOLEAN : DEBUG_FLOAT;
    return (ctype_size(type) == 1 ? DEBUG_SIGNED_CHARACTER : DEBUG_SIGNED) + !ctype_is_signed(type);
}

static const DebugType *describe_arithmetic(UnitLowering *unit, const CType *type)
{
    CType part = *(type->kind == CTYPE_COMPLEX ? type->base : type);
    DebugTypeKind kind = arithmetic_kind(type);
    uint64_t key = derived_key(kind, part.kind);
    DebugType *described = find_type(unit, key);
    if (described)
        return described;
    Arena *arena = &unit->module->arena;
    described = remember(unit, key, create_type(unit, kind, NULL));
    described->size = ctype_size(type);
    part.qualifiers = 0;
    part.typedef_name = NULL;
    described->name = arena_format(arena, "%s%s", type->kind == CTYPE_COMPLEX ? "complex " : "",
                                   ctype_spelling(arena, &part));
    return described;
}

static const DebugType *describe_tag(UnitLowering *unit, const CType *type)
{
    const Tag *tag = type->tag;
    DebugType *described = find_type(unit, pointer_key(tag));
    if (described)
        return described;
    DebugTypeKind kind = type->kind == CTYPE_ENUM    ? DEBUG_ENUM
                         : type->kind == CTYPE_UNION ? DEBUG_UNION
                                                     : DEBUG_STRUCT;
    vector_push(&unit->module->arena, &unit->described_tags, tag);
    return remember(unit, pointer_key(tag), create_type(unit, kind, NULL));
}

static const DebugType *describe_typedef(UnitLowering *unit, const Declaration *declaration)
{
    DebugType *described = find_type(unit, pointer_key(declaration));
    if (described)
        return described;
    described = create_type(unit, DEBUG_TYPEDEF, describe_type(unit, declaration->type));
    described->name = declaration->name->text;
    described->location = declaration->location;
    return remember(unit, pointer_key(declaration), described);
}

static const DebugType *describe_array(UnitLowering *unit, const CType *type)
{
    DebugTypeKind kind = type->kind == CTYPE_VECTOR ? DEBUG_VECTOR : DEBUG_ARRAY;
    DebugType *described = create_type(unit, kind, describe_type(unit, type->base));
    described->is_complete = type->has_length || kind == DEBUG_VECTOR;
    described->length = type->length;
    described->element_size = ctype_size(type->base);
    described->is_variably_modified |= type->is_variable_length;
    if (type->is_variable_length && type->size_variable)
        described->size_variable = type->size_variable->index + 1;
    if (type->base->is_variable_length && type->base->size_variable)
        described->element_size_variable = type->base->size_variable->index + 1;
    return described;
}

static const DebugType *describe_function_type(UnitLowering *unit, const CType *type)
{
    DebugType *described = create_type(unit, DEBUG_FUNCTION, describe_type(unit, type->base));
    described->is_complete = type->has_prototype;
    described->is_variadic = type->is_variadic;
    for (uint64_t i = 0; i < type->length; i++)
        vector_push(&unit->module->arena, &described->members,
                    (DebugMember){.type = describe_type(unit, type->parameters[i])});
    return described;
}

static const DebugType *describe_unqualified(UnitLowering *unit, const CType *type)
{
    if (type->typedef_name)
        return describe_typedef(unit, type->typedef_name);
    switch (type->kind) {
    case CTYPE_VOID: return NULL;
    case CTYPE_NULLPTR: return derive(unit, DEBUG_POINTER, NULL);
    case CTYPE_POINTER: return derive(unit, DEBUG_POINTER, describe_type(unit, type->base));
    case CTYPE_ENUM:
    case CTYPE_STRUCT:
    case CTYPE_UNION: return describe_tag(unit, type);
    case CTYPE_ARRAY:
    case CTYPE_VECTOR: return describe_array(unit, type);
    case CTYPE_FUNCTION: return describe_function_type(unit, type);
    default: return describe_arithmetic(unit, type);
    }
}

const DebugType *describe_type(UnitLowering *unit, const CType *type)
{
    const DebugType *described = describe_unqualified(unit, type);
    unsigned qualifiers = type->qualifiers;
    if (type->typedef_name)
        qualifiers &= ~type->typedef_name->type->qualifiers;
    else if (type->kind == CTYPE_ARRAY)
        qualifiers = 0; /* they are those of the elements */
    for (DebugTypeKind kind = DEBUG_CONST; qualifiers; kind++, qualifiers >>= 1)
        if (qualifiers & 1)
            described = derive(unit, kind, described);
    return described;
}

static void complete_tag(UnitLowering *unit, const Tag *tag)
{
    Arena *arena = &unit->module->arena;
    DebugType *described = find_type(unit, pointer_key(tag));
    described->name = tag->name ? tag->name->text : NULL;
    described->location = tag->location;
    described->is_complete = tag->is_complete;
    described->size = tag->size;
    if (described->kind == DEBUG_ENUM && tag->underlying)
        described->base = describe_type(unit, tag->underlying);
    for_each (enumerator, &tag->enumerators)
        vector_push(
            arena, &described->members,
            (DebugMember){.name = (*enumerator)->name, .number = (*enumerator)->value->integer});
    for_each (member, &tag->members)
        if (member->name || !member->is_bit_field)
            vector_push(arena, &described->members,
                        (DebugMember){member->name, describe_type(unit, member->type),
                                      8 * member->offset + member->bit_offset,
                                      member->is_bit_field ? member->bit_width : 0});
}

void complete_described_types(UnitLowering *unit)
{
    for (uint32_t i = 0; i < unit->described_tags.count; i++)
        complete_tag(unit, unit->described_tags.items[i]);
}
