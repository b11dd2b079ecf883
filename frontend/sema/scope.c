/* Name scopes. Each name points at its innermost binding, so a lookup is one indexed load; the
 * bindings also form a stack, which closing a scope unwinds. */
#include "frontend/sema/scope.h"

static Binding **innermost_binding(Sema *sema, const Name *name, NameSpace space)
{
    Meanings *meanings = meanings_of(sema, name);
    return space == SPACE_ORDINARY ? &meanings->ordinary
           : space == SPACE_TAG    ? &meanings->tag
                                   : &meanings->label;
}

Meanings *add_meanings(Sema *sema, const Name *name)
{
    vector_extend(&sema->permanent, &sema->meanings, (size_t)name->index + 1);
    return sema->meanings.items[name->index] = arena_new(&sema->permanent, Meanings);
}

void open_scope(Sema *sema)
{
    sema->depth++;
}

void close_scope(Sema *sema)
{
    while (sema->bindings && sema->bindings->depth == sema->depth) {
        Binding *binding = sema->bindings;
        *innermost_binding(sema, binding->name, binding->space) = binding->shadowed;
        sema->bindings = binding->previous;
        binding->previous = sema->spare_bindings;
        sema->spare_bindings = binding;
    }
    sema->depth--;
}

void dissolve_scope(Sema *sema)
{
    for (Binding *binding = sema->bindings; binding && binding->depth == sema->depth;
         binding = binding->previous)
        binding->depth--;
    sema->depth--;
}

Binding *bind_name(Sema *sema, const Name *name, NameSpace space)
{
    Binding *binding = sema->spare_bindings;
    if (binding)
        sema->spare_bindings = binding->previous;
    else
        binding = arena_new(&sema->permanent, Binding);
    Binding **innermost = innermost_binding(sema, name, space);
    *binding = (Binding){
        .name = name,
        .space = space,
        .depth = sema->depth,
        .shadowed = *innermost,
        .previous = sema->bindings,
    };
    return *innermost = sema->bindings = binding;
}

void bind_declaration(Sema *sema, Declaration *declaration)
{
    bind_name(sema, declaration->name, SPACE_ORDINARY)->declaration = declaration;
}

Declaration blank_declaration(DeclarationKind kind, Storage storage, const Name *name,
                              const CType *type, Location location)
{
    static const AttributeArguments no_arguments;
    return (Declaration){
        .kind = kind,
        .storage = storage,
        .name = name,
        .type = type,
        .location = location,
        .arguments = &no_arguments,
    };
}

Declaration *new_declaration(Sema *sema, DeclarationKind kind, Storage storage, const Name *name,
                             const CType *type, Location location)
{
    /* A type may refer to an unnamed variable. */
    Arena *arena = storage == STORAGE_AUTOMATIC && name ? &sema->temporary : &sema->permanent;
    Declaration *declaration = arena_reserve(arena, sizeof *declaration);
    *declaration = blank_declaration(kind, storage, name, type, location);
    declaration->is_implicit = sema->is_in_prelude;
    return declaration;
}

void register_declaration(Sema *sema, Declaration *declaration)
{
    FunctionState *function = &sema->function;
    if (declaration->storage == STORAGE_AUTOMATIC) {
        declaration->index = function->definition.locals.count;
        vector_push(&sema->temporary, &function->definition.locals, declaration);
    } else {
        declaration->index = sema->unit.globals.count;
        vector_push(&sema->permanent, &sema->unit.globals, declaration);
        if (declaration->storage != STORAGE_LOCAL_STATIC || !is_inside_function(sema))
            return;
        vector_push(&sema->temporary, &function->definition.statics, declaration);
    }
    declaration->scope = function->scope;
    vector_push(&sema->temporary, &function->scope->variables, declaration);
}

Declaration *new_temporary(Sema *sema, const CType *type, Location location)
{
    Declaration *variable =
        new_declaration(sema, DECLARATION_VARIABLE, STORAGE_AUTOMATIC, NULL, type, location);
    variable->is_implicit = variable->is_defined = true;
    register_declaration(sema, variable);
    return variable;
}
