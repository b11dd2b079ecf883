/* Making types from types. */
#include "frontend/sema/type/derive.h"

#include "middle/target.h"

enum { LARGEST_ATOMIC_SIZE = 16 };

static const struct {
    uint8_t size;
    bool is_unsigned;
    RealFormat format;
} basic_layouts[CTYPE_NULLPTR + 1] = {
    [CTYPE_ERROR] = {.size = 1},
    [CTYPE_VOID] = {.size = 1},
    [CTYPE_BOOL] = {.size = 1, .is_unsigned = true},
    [CTYPE_CHAR] = {.size = 1},
    [CTYPE_SIGNED_CHAR] = {.size = 1},
    [CTYPE_UNSIGNED_CHAR] = {.size = 1, .is_unsigned = true},
    [CTYPE_SHORT] = {.size = 2},
    [CTYPE_UNSIGNED_SHORT] = {.size = 2, .is_unsigned = true},
    [CTYPE_INT] = {.size = 4},
    [CTYPE_UNSIGNED_INT] = {.size = 4, .is_unsigned = true},
    [CTYPE_LONG] = {.size = 8},
    [CTYPE_UNSIGNED_LONG] = {.size = 8, .is_unsigned = true},
    [CTYPE_LONG_LONG] = {.size = 8},
    [CTYPE_UNSIGNED_LONG_LONG] = {.size = 8, .is_unsigned = true},
    [CTYPE_INT128] = {.size = 16},
    [CTYPE_UNSIGNED_INT128] = {.size = 16, .is_unsigned = true},
    [CTYPE_FLOAT] = {.size = 4, .format = REAL_BINARY32},
    [CTYPE_DOUBLE] = {.size = 8, .format = REAL_BINARY64},
    [CTYPE_LONG_DOUBLE] = {.size = 16, .format = REAL_BINARY128},
    [CTYPE_FLOAT128] = {.size = 16, .format = REAL_BINARY128},
    [CTYPE_NULLPTR] = {.size = POINTER_SIZE},
};

static CType *new_type(Sema *sema, CTypeKind kind, uint64_t size, uint32_t alignment)
{
    CType *type = arena_new(&sema->permanent, CType);
    type->kind = kind;
    type->size = size;
    type->alignment = alignment;
    return type;
}

static CType *new_derived_type(Sema *sema, CTypeKind kind, const CType *base, uint64_t size,
                               uint32_t alignment)
{
    CType *type = new_type(sema, kind, size, alignment);
    type->base = base;
    type->depth = base->depth + 1;
    type->weight = base->weight + 1;
    type->is_variably_modified = base->is_variably_modified;
    return type;
}

static const CType *create_basic_type(Sema *sema, CTypeKind kind)
{
    CType *type = new_type(sema, kind, basic_layouts[kind].size, basic_layouts[kind].size);
    type->is_unsigned = basic_layouts[kind].is_unsigned;
    type->format = basic_layouts[kind].format;
    if (kind == CTYPE_CHAR)
        type->is_unsigned = !sema->options->char_is_signed;
    if (kind == CTYPE_LONG_DOUBLE && sema->target->layout.long_double == TYPE_F80)
        type->format = REAL_X87;
    return type;
}

/* Only the back end knows what a va_list holds, so its one member is an array of words. */
static const CType *create_va_list(Sema *sema)
{
    const DataLayout *layout = &sema->target->layout;
    NameTable *names = &sema->context->names;
    Tag *tag = create_tag(sema, CTYPE_STRUCT, intern_string(names, "__va_list_tag"), NO_LOCATION);
    Member words = {
        .name = intern_string(names, "__words"),
        .type = array_type(sema, sema->types.size, layout->va_list_size / POINTER_SIZE),
        .alignment = POINTER_SIZE,
    };
    vector_push(&sema->permanent, &tag->members, words);
    tag->size = layout->va_list_size;
    tag->alignment = tag->member_alignment = POINTER_SIZE;
    tag->is_complete = tag->may_alias = true;
    return layout->va_list_is_array ? array_type(sema, tag->type, 1) : tag->type;
}

void create_standard_types(Sema *sema)
{
    StandardTypes *types = &sema->types;
    for (CTypeKind kind = 0; kind < COUNT_OF(basic_layouts); kind++) {
        if (basic_layouts[kind].size)
            types->basic[kind] = create_basic_type(sema, kind);
    }
    if (types->basic[CTYPE_LONG_DOUBLE]->format == REAL_BINARY128)
        types->basic[CTYPE_FLOAT128] = types->basic[CTYPE_LONG_DOUBLE];
    types->size = types->basic[CTYPE_UNSIGNED_LONG];
    types->ptrdiff = types->basic[CTYPE_LONG];
    types->wide_character = integer_type_of_size(sema, 4, sema->target->layout.wchar_is_signed);
    types->void_pointer = pointer_type(sema, types->basic[CTYPE_VOID]);
    types->va_list = create_va_list(sema);
}

CType *copy_type(Sema *sema, const CType *type)
{
    CType *copy = arena_copy(&sema->permanent, type, sizeof *type);
    copy->pointer = NULL;
    return copy;
}

static CType *with_element(Sema *sema, const CType *array, const CType *element)
{
    CType *copy = copy_type(sema, array);
    copy->base = element;
    copy->qualifiers = element->qualifiers;
    return copy;
}

static const CType *create_qualified_type(Sema *sema, const CType *type, unsigned qualifiers)
{
    if (type->kind == CTYPE_ARRAY)
        return with_element(sema, type, qualified_type(sema, type->base, qualifiers));
    CType *copy = copy_type(sema, type);
    copy->qualifiers |= qualifiers;
    copy->unqualified = unqualified_type(sema, type);
    uint64_t size = ctype_size(type);
    if (qualifiers & QUALIFIER_ATOMIC && is_power_of_2(size) && size <= LARGEST_ATOMIC_SIZE)
        copy->alignment = MAX(ctype_alignment(type), size);
    return copy;
}

const CType *qualified_type(Sema *sema, const CType *type, unsigned qualifiers)
{
    if (!(qualifiers & ~type->qualifiers) || type->kind == CTYPE_FUNCTION ||
        type->kind == CTYPE_ERROR)
        return type;
    /* The arena's alignment leaves the low bits of an address free. */
    uint64_t key = pointer_key(type) | qualifiers;
    const CType *result = map_get(&sema->qualified_types, key).pointer;
    if (!result) {
        result = create_qualified_type(sema, type, qualifiers);
        map_place(&sema->permanent, &sema->qualified_types, key)->pointer = (void *)result;
    }
    return result;
}

const CType *unqualified_type(Sema *sema, const CType *type)
{
    if (!type->qualifiers)
        return type;
    if (type->kind != CTYPE_ARRAY)
        return type->unqualified;
    CType *array = with_element(sema, type, unqualified_type(sema, type->base));
    array->typedef_name = NULL;
    return array;
}

const CType *pointer_type(Sema *sema, const CType *pointee)
{
    if (pointee->kind == CTYPE_ERROR)
        return pointee;
    if (!pointee->pointer) {
        ((CType *)pointee)->pointer =
            new_derived_type(sema, CTYPE_POINTER, pointee, POINTER_SIZE, POINTER_SIZE);
    }
    return pointee->pointer;
}

static CType *new_array_type(Sema *sema, const CType *element)
{
    CType *type = new_derived_type(sema, CTYPE_ARRAY, element, 0, ctype_alignment(element));
    type->qualifiers = element->qualifiers;
    return type;
}

const CType *array_type(Sema *sema, const CType *element, uint64_t length)
{
    CType *type = new_array_type(sema, element);
    type->has_length = true;
    type->length = length;
    type->size = length * ctype_size(element);
    return type;
}

const CType *incomplete_array_type(Sema *sema, const CType *element)
{
    return new_array_type(sema, element);
}

const CType *variable_array_type(Sema *sema, const CType *element, Declaration *size_variable)
{
    CType *type = new_array_type(sema, element);
    type->is_variable_length = type->is_variably_modified = true;
    type->size_variable = size_variable;
    return type;
}

const CType *complex_type(Sema *sema, const CType *part)
{
    CType *type =
        new_derived_type(sema, CTYPE_COMPLEX, part, 2 * ctype_size(part), ctype_alignment(part));
    type->has_length = true;
    type->length = 2;
    return type;
}

const CType *c_vector_type(Sema *sema, const CType *element, uint64_t length)
{
    uint64_t size = length * ctype_size(element);
    uint32_t alignment = MIN(size, sema->target->layout.largest_vector_alignment);
    CType *type = new_derived_type(sema, CTYPE_VECTOR, element, size, alignment);
    type->has_length = true;
    type->length = length;
    return type;
}

CType *function_type(Sema *sema, const CType *result, const CType *const *parameters,
                     uint32_t count, bool is_variadic)
{
    CType *type = new_derived_type(sema, CTYPE_FUNCTION, result, 1, 1);
    type->has_prototype = true;
    type->is_variadic = is_variadic;
    type->length = count;
    if (count)
        type->parameters = arena_copy(&sema->permanent, parameters, count * sizeof *parameters);
    return type;
}

const CType *unprototyped_function_type(Sema *sema, const CType *result)
{
    return new_derived_type(sema, CTYPE_FUNCTION, result, 1, 1);
}

const CType *integer_type_of_size(Sema *sema, uint64_t size, bool is_signed)
{
    for (CTypeKind kind = CTYPE_SIGNED_CHAR; kind <= CTYPE_INT128; kind += 2) {
        if (basic_layouts[kind].size == size)
            return basic_type(sema, is_signed ? kind : kind + 1);
    }
    return NULL;
}

Tag *create_tag(Sema *sema, CTypeKind kind, const Name *name, Location location)
{
    Tag *tag = arena_new(&sema->permanent, Tag);
    CType *type = new_type(sema, kind, 0, 0);
    type->tag = tag;
    *tag = (Tag){.name = name, .type = type, .location = location, .index = sema->tag_count++};
    tag->alignment = tag->member_alignment = 1;
    if (kind == CTYPE_ENUM) {
        tag->underlying = basic_type(sema, CTYPE_UNSIGNED_INT);
        tag->size = tag->alignment = tag->underlying->size;
    }
    return tag;
}

const CType *decayed_type(Sema *sema, const CType *type)
{
    if (type->kind == CTYPE_ARRAY)
        return pointer_type(sema, type->base);
    return type->kind == CTYPE_FUNCTION ? pointer_type(sema, type) : type;
}

const CType *promoted_type(Sema *sema, const CType *type)
{
    type = ctype_underlying(type);
    return ctype_is_integer(type) && type->kind < CTYPE_INT ? basic_type(sema, CTYPE_INT) : type;
}

const CType *promoted_argument_type(Sema *sema, const CType *type)
{
    return type->kind == CTYPE_FLOAT ? basic_type(sema, CTYPE_DOUBLE) : promoted_type(sema, type);
}

static const CType *common_real_type(Sema *sema, const CType *first, const CType *second)
{
    if ((first->precision || second->precision) && ctype_is_integer(first) &&
        ctype_is_integer(second)) {
        uint64_t first_bits = first->precision ?: 8 * first->size;
        uint64_t second_bits = second->precision ?: 8 * second->size;
        return first_bits > second_bits || (first_bits == second_bits && first->is_unsigned)
                   ? first
                   : second;
    }
    const CType *higher = first->kind >= second->kind ? first : second;
    const CType *lower = higher == first ? second : first;
    if (ctype_is_signed(higher) && lower->is_unsigned && lower->size == higher->size &&
        higher->kind >= CTYPE_SIGNED_CHAR)
        return basic_type(sema, higher->kind + 1);
    return higher;
}

const CType *common_arithmetic_type(Sema *sema, const CType *first, const CType *second)
{
    first = promoted_type(sema, first);
    second = promoted_type(sema, second);
    if (first->kind != CTYPE_COMPLEX && second->kind != CTYPE_COMPLEX)
        return common_real_type(sema, first, second);
    if (first->kind != CTYPE_COMPLEX)
        SWAP(first, second);
    const CType *other = second->kind == CTYPE_COMPLEX ? second->base : second;
    const CType *part = common_real_type(sema, first->base, other);
    return part == first->base ? first : complex_type(sema, part);
}

static const CType *composite_function_type(Sema *sema, const CType *first, const CType *second)
{
    if (!first->has_prototype && second->has_prototype)
        SWAP(first, second);
    CType *result = copy_type(sema, first);
    result->base = composite_type(sema, first->base, second->base);
    if (second->has_prototype && first->length) {
        result->parameters = arena_array(&sema->permanent, const CType *, first->length);
        for (uint64_t i = 0; i < first->length; i++)
            result->parameters[i] =
                composite_type(sema, first->parameters[i], second->parameters[i]);
    }
    return result;
}

const CType *composite_type(Sema *sema, const CType *first, const CType *second)
{
    if (first == second || first->kind != second->kind)
        return first;
    if (first->kind == CTYPE_FUNCTION)
        return composite_function_type(sema, first, second);
    if (first->kind != CTYPE_POINTER && first->kind != CTYPE_ARRAY)
        return first;
    if (first->kind == CTYPE_ARRAY && !first->has_length &&
        (second->has_length || !first->is_variable_length))
        SWAP(first, second);
    const CType *base = composite_type(sema, first->base, second->base);
    if (base == first->base)
        return first;
    if (first->kind == CTYPE_ARRAY)
        return with_element(sema, first, base);
    return qualified_type(sema, pointer_type(sema, base), first->qualifiers);
}
