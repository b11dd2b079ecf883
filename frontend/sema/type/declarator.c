/* Declarators (C17 6.7.6): building the chain as the parser reads it, and deriving a type. */
#include "frontend/sema/type/declarator.h"

#include "frontend/sema/expression/assignment.h"
#include "frontend/sema/expression/convert.h"
#include "frontend/sema/expression/literal.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/expression/operator.h"
#include "frontend/sema/expression/query.h"
#include "frontend/sema/scope.h"
#include "frontend/sema/type/derive.h"
#include "frontend/sema/type/parameter.h"
#include "frontend/sema/type/specifiers.h"
#include "frontend/tree/arithmetic.h"

/* Whatever walks a type recurses this deep. */
enum { MAX_TYPE_DEPTH = 1000 };

/* With typedefs, a few lines can make a type that would take years to compare with another. */
enum { MAX_TYPE_WEIGHT = 500000 };

static Declarator *new_declarator(Sema *sema, DeclaratorKind kind, Location location)
{
    Declarator *declarator = arena_reserve(&sema->temporary, sizeof *declarator);
    *declarator = (Declarator){.kind = kind, .location = location, .name_location = location};
    return declarator;
}

Declarator *name_declarator(Sema *sema, const Name *name, Location location)
{
    Declarator *declarator = new_declarator(sema, DECLARATOR_NAME, location);
    declarator->name = name;
    return declarator;
}

Declarator *wrap_declarator(Sema *sema, Declarator *outer, Declarator *inner)
{
    inner = inner ? inner : name_declarator(sema, NULL, outer->location);
    outer->inner = inner;
    outer->name = inner->name;
    outer->name_location = inner->name_location;
    outer->attributes = join_attributes(inner->attributes, outer->attributes);
    return outer;
}

Declarator *with_assembly_name(Sema *sema, Declarator *declarator, const TokenList *name)
{
    declarator->assembly_name =
        intern_string(&sema->context->names, check_plain_string(sema, name));
    return declarator;
}

Declarator *with_attributes(Declarator *declarator, Attribute *attributes)
{
    declarator->attributes = join_attributes(declarator->attributes, attributes);
    return declarator;
}

static Declarator *qualified_declarator(Sema *sema, DeclaratorKind kind, Specifiers *qualifiers,
                                        Location location)
{
    Declarator *declarator = new_declarator(sema, kind, location);
    if (qualifiers) {
        declarator->qualifiers = qualifiers->qualifiers;
        declarator->attributes = qualifiers->attributes;
        declarator->is_static = qualifiers->storage_class == CLASS_STATIC;
        if (qualifiers->modifiers || (qualifiers->storage_class && !declarator->is_static))
            error_at(sema->context, qualifiers->location,
                     "only 'static' and qualifiers are allowed here");
    }
    return declarator;
}

Declarator *pointer_declarator(Sema *sema, Specifiers *qualifiers, Declarator *inner,
                               Location location)
{
    Declarator *pointer = qualified_declarator(sema, DECLARATOR_POINTER, qualifiers, location);
    /* Before the name of an array or function, `aligned` is left to that. */
    if (!inner || inner->kind == DECLARATOR_NAME || inner->kind == DECLARATOR_POINTER)
        pointer->alignment = extract_alignment(&pointer->attributes);
    return wrap_declarator(sema, pointer, inner);
}

Declarator *array_declarator(Sema *sema, Specifiers *qualifiers, Expression *length,
                             Location location)
{
    Declarator *declarator = qualified_declarator(sema, DECLARATOR_ARRAY, qualifiers, location);
    declarator->length = length;
    if (declarator->is_static && !length)
        error_at(sema->context, location, "'static' in brackets needs a size after it");
    return declarator;
}

Declarator *function_declarator(Sema *sema, Declarator *inner, ParameterList *parameters,
                                Location location)
{
    Declarator *declarator = new_declarator(sema, DECLARATOR_FUNCTION, location);
    finish_parameter_list(sema, parameters);
    declarator->parameters = parameters;
    return wrap_declarator(sema, declarator, inner);
}

const Declarator *innermost_derivation(const Declarator *declarator)
{
    while (declarator->inner && declarator->inner->inner)
        declarator = declarator->inner;
    return declarator->inner ? declarator : NULL;
}

/* ---- Deriving the type ---- */

static const CType *reject_derivation(Sema *sema, const Declarator *link, const char *problem,
                                      const CType *type)
{
    error_at(sema->context, link->location, "%s %s", problem, quoted_type(sema, type));
    return basic_type(sema, CTYPE_ERROR);
}

/* `length` is NULL for `[*]`. */
static const CType *derive_variable_array(Sema *sema, Declared *declared, const Declarator *link,
                                          Expression *length)
{
    SourceRange range = range_at(link->location);
    const CType *element = declared->type;
    Declaration *size = new_temporary(sema, sema->types.size, link->location);
    size->is_assigned = true;
    if (length) {
        Expression *bytes =
            type_binary(sema, OPERATOR_MULTIPLY, convert_to(sema, length, size->type),
                        size_node(sema, element, range), link->location);
        Expression *assignment = assignment_node(sema, name_node(sema, size, range), bytes);
        assignment->is_implicit = true;
        declared->sizes = sequence(sema, declared->sizes, assignment);
    }
    return variable_array_type(sema, element, size);
}

/* The value of the length, folded if it is a constant; or an error. */
static Expression *check_array_length(Sema *sema, Expression *expression, const CType *element)
{
    Expression *length = value_of(sema, expression);
    if (!ctype_is_integer(length->type))
        return reject(sema, length, "the size of an array must be an integer, but this has type %s",
                      quoted_type(sema, length->type));
    if (fold(length)->kind != EXPRESSION_INTEGER) {
        bool may_vary = sema->depth > 0 || sema->unevaluated > 0;
        return may_vary ? length
                        : reject(sema, length,
                                 "the size of an array outside a function must be a constant");
    }
    if (is_negative_constant(length))
        return reject(sema, length, "the size of an array cannot be negative");
    if (length->integer > MAX_OBJECT_SIZE / MAX(ctype_size(element), 1))
        return reject(sema, length, "the array is too large");
    return length;
}

static const CType *derive_sized_array(Sema *sema, Declared *declared, const Declarator *link)
{
    const CType *element = declared->type;
    Expression *length = check_array_length(sema, link->length, element);
    if (is_erroneous(length))
        return length->type;
    if (length->kind != EXPRESSION_INTEGER || element->is_variable_length)
        return derive_variable_array(sema, declared, link, length);
    return array_type(sema, element, length->integer);
}

static const CType *derive_array(Sema *sema, Declared *declared, const Declarator *link,
                                 ParameterList *parameters)
{
    const CType *element = declared->type;
    if (element->kind == CTYPE_FUNCTION)
        return reject_derivation(sema, link, "an array cannot hold functions, of type", element);
    if (element->kind == CTYPE_ARRAY && !ctype_is_complete(element))
        return reject_derivation(sema, link,
                                 "only the first size of an array can be left out; its "
                                 "elements have the incomplete type",
                                 element);
    if (!ctype_is_complete(element))
        return reject_derivation(sema, link, "an array cannot hold the incomplete type", element);
    if (ctype_size(element) % ctype_alignment(element))
        return reject_derivation(sema, link, "an array cannot keep the alignment of", element);
    if ((link->qualifiers || link->is_static) && (!parameters || link->inner->inner))
        error_at(sema->context, link->location,
                 "'static' and qualifiers belong only in the first brackets of a parameter");
    if (link->length)
        return derive_sized_array(sema, declared, link);
    if (!link->is_star)
        return incomplete_array_type(sema, element);
    if (!parameters)
        return reject_derivation(sema, link, "only a parameter can be an array '[*]' of", element);
    parameters->star = link->location;
    return derive_variable_array(sema, declared, link, NULL);
}

static const CType *derive_function(Sema *sema, const CType *result, const Declarator *link)
{
    if (result->kind == CTYPE_ARRAY || result->kind == CTYPE_FUNCTION)
        return reject_derivation(sema, link, "a function can return a pointer, but not", result);
    const ParameterList *list = link->parameters;
    result = unqualified_type(sema, result);
    if (!list->has_prototype)
        return unprototyped_function_type(sema, result);
    CType *type = function_type(sema, result, NULL, 0, list->is_variadic);
    type->length = list->parameters.count;
    type->parameters = arena_array(&sema->permanent, const CType *, type->length);
    for (uint32_t i = 0; i < type->length; i++) {
        type->parameters[i] = unqualified_type(sema, list->parameters.items[i]->type);
        type->depth = MAX(type->depth, type->parameters[i]->depth + 1);
        type->weight += type->parameters[i]->weight;
        if (type->weight > MAX_TYPE_WEIGHT)
            fatal_at(sema->context, link->location, "type is made of more than %d parts",
                     MAX_TYPE_WEIGHT);
    }
    return type;
}

static const CType *derive_pointer(Sema *sema, const CType *pointee, const Declarator *link)
{
    const CType *type = pointer_type(sema, pointee);
    if (link->alignment) {
        AttributeSet attributes = {0};
        read_attributes(sema, link->alignment, &attributes);
        type = attributed_type(sema, type, &attributes);
    }
    return check_qualified(sema, type, link->qualifiers, link->location);
}

/* Applies one link to `declared->type`. `parameters` is the list that is being declared, or NULL.
 */
static const CType *derive(Sema *sema, Declared *declared, const Declarator *link,
                           ParameterList *parameters)
{
    const CType *type = declared->type;
    if (link->kind == DECLARATOR_FUNCTION)
        return derive_function(sema, type, link);
    if (type->kind == CTYPE_ERROR)
        return type;
    if (link->kind == DECLARATOR_ARRAY)
        return derive_array(sema, declared, link, parameters);
    return derive_pointer(sema, type, link);
}

static void warn_about_implicit_int(Sema *sema, const Declared *declared)
{
    if (sema->options->standard == STANDARD_C89)
        return;
    const Name *name = declared->name;
    bool looks_like_statement = name && sema->depth == 0 && lookup_name(sema, name);
    warning_at(sema->context, WARNING_IMPLICIT_INT, declared->location,
               "no type is given for '%s', so it is 'int'%s", name ? name->text : "(unnamed)",
               looks_like_statement ? "; statements belong inside a function" : "");
}

Declared resolve_declarator(Sema *sema, Specifiers *specifiers, const Declarator *declarator,
                            ParameterList *parameters)
{
    Declared declared = {declarator->name, declarator->name_location, .sizes = specifiers->sizes};
    specifiers->sizes = NULL;
    if (specifiers->is_implicit_int)
        warn_about_implicit_int(sema, &declared);
    if (says_auto_type(specifiers))
        error_at(sema->context, declared.location,
                 "a type can be inferred only for a plain name with an initializer");
    read_attributes(sema, specifiers->attributes, &declared.attributes);
    read_attributes(sema, declarator->attributes, &declared.attributes);
    declared.type = apply_type_attributes(sema, specifiers->type, &declared.attributes);
    for (const Declarator *link = declarator; link->inner; link = link->inner) {
        declared.type = derive(sema, &declared, link, parameters);
        if (declared.type->depth > MAX_TYPE_DEPTH)
            fatal_at(sema->context, link->location, "type is nested more than %d levels deep",
                     MAX_TYPE_DEPTH);
    }
    return declared;
}

TypeName *check_type_name(Sema *sema, Specifiers *specifiers, Declarator *declarator)
{
    if (specifiers->storage_class || specifiers->modifiers)
        error_at(sema->context, specifiers->location,
                 "a type name cannot have a storage class or a function specifier");
    Declarator nothing = {.name_location = specifiers->location};
    Declared declared = resolve_declarator(sema, specifiers, declarator ?: &nothing, NULL);
    declared.attributes.alignment = MAX(declared.attributes.alignment, specifiers->alignment);
    TypeName *type = arena_new(&sema->temporary, TypeName);
    *type = (TypeName){attributed_type(sema, declared.type, &declared.attributes), declared.sizes};
    return type;
}
