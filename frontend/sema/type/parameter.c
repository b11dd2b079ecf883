/* Parameter lists (C17 6.7.6.3). The parameters become variables only if a definition follows. */
#include "frontend/sema/type/parameter.h"

#include "frontend/sema/expression/node.h"
#include "frontend/sema/scope.h"
#include "frontend/sema/type/declarator.h"
#include "frontend/sema/type/derive.h"

ParameterList *new_parameter_list(Sema *sema)
{
    return arena_new(&sema->temporary, ParameterList);
}

static Declaration *new_parameter(Sema *sema, ParameterList *list, const Name *name,
                                  Location location)
{
    const Binding *previous = name ? meanings_of(sema, name)->ordinary : NULL;
    if (previous && previous->depth == sema->depth) {
        error_at(sema->context, location, "duplicate parameter '%s'", name->text);
        note_at(sema->context, previous->declaration->location, "the other is here");
    }
    Declaration *parameter = arena_reserve(&sema->temporary, sizeof *parameter);
    *parameter = blank_declaration(DECLARATION_VARIABLE, STORAGE_AUTOMATIC, name, NULL, location);
    parameter->is_parameter = parameter->is_defined = true;
    vector_push(&sema->temporary, &list->parameters, parameter);
    return parameter;
}

void type_parameter(Sema *sema, Declaration *parameter, ParameterList *list, Specifiers *specifiers,
                    const Declarator *declarator)
{
    parameter->is_register = specifiers->storage_class == CLASS_REGISTER;
    if ((specifiers->storage_class && !parameter->is_register) || specifiers->modifiers ||
        specifiers->alignment)
        error_at(sema->context, specifiers->location,
                 "a parameter can have only a type, qualifiers and 'register'");
    Declared declared = resolve_declarator(sema, specifiers, declarator, list);
    parameter->type = decayed_type(sema, declared.type);
    parameter->was_array = declared.type->kind == CTYPE_ARRAY;
    if (parameter->was_array && declarator->inner)
        parameter->type =
            qualified_type(sema, parameter->type, innermost_derivation(declarator)->qualifiers);
    parameter->attributes = declared.attributes.flags;
    if (declared.attributes.alignment)
        warning_at(sema->context, WARNING_TOLERATED, declared.location,
                   "'aligned' is ignored on a parameter");
    if (declared.sizes)
        list->sizes = sequence(sema, list->sizes, declared.sizes);
}

ParameterList *add_parameter(Sema *sema, ParameterList *list, Specifiers *specifiers,
                             Declarator *declarator)
{
    declarator = declarator ?: name_declarator(sema, NULL, specifiers->location);
    Declaration *parameter = new_parameter(sema, list, declarator->name, declarator->name_location);
    type_parameter(sema, parameter, list, specifiers, declarator);
    if (parameter->name)
        bind_declaration(sema, parameter);
    list->has_prototype = true;
    return list;
}

ParameterList *add_old_style_parameter(Sema *sema, ParameterList *list, Token name)
{
    Declaration *parameter = new_parameter(sema, list, name.name, name.location);
    parameter->type = basic_type(sema, CTYPE_INT);
    parameter->is_implicit = true; /* until it is given a type */
    bind_declaration(sema, parameter);
    return list;
}

static void check_void_parameters(Sema *sema, ParameterList *list)
{
    for_each (item, &list->parameters) {
        Declaration *parameter = *item;
        if (parameter->type->kind != CTYPE_VOID)
            continue;
        if (list->parameters.count == 1 && !parameter->name && !parameter->type->qualifiers &&
            !list->is_variadic) {
            list->parameters.count = 0;
            return;
        }
        error_at(sema->context, parameter->location,
                 "'void' must be the only parameter, without a name or qualifiers");
        parameter->type = basic_type(sema, CTYPE_ERROR);
    }
}

/* Keeps the tags and enumerators for the function's body, oldest first. */
static void keep_other_bindings(Sema *sema, ParameterList *list)
{
    for (const Binding *binding = sema->bindings; binding && binding->depth == sema->depth;
         binding = binding->previous) {
        if (binding->space == SPACE_ORDINARY && binding->declaration->is_parameter)
            continue;
        if (binding->space == SPACE_TAG)
            warning_at(sema->context, WARNING_OTHER, binding->tag->location,
                       "%s is declared inside a parameter list, and is not visible outside it",
                       quoted_type(sema, binding->tag->type));
        Binding *copy = arena_copy(&sema->temporary, binding, sizeof *binding);
        copy->previous = list->others;
        list->others = copy;
    }
}

void finish_parameter_list(Sema *sema, ParameterList *list)
{
    if (list->is_variadic || (!list->parameters.count && sema->options->standard >= STANDARD_C23))
        list->has_prototype = true;
    check_void_parameters(sema, list);
    keep_other_bindings(sema, list);
    close_scope(sema);
}
