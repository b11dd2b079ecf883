/* Functions and variables with linkage (C17 6.2.2, 6.9.2): all declarations of a name, in any
 * scope, are merged into one entity. */
#include "frontend/sema/declaration/linkage.h"

#include "frontend/sema/builtin/builtin.h"
#include "frontend/sema/declaration/declaration.h"
#include "frontend/sema/declaration/pragma.h"
#include "frontend/sema/scope.h"
#include "frontend/sema/type/derive.h"
#include "frontend/sema/warning/constraint.h"

/* C17 6.2.2p3 to p5. Also reports storage classes that cannot have linkage. `previous` may be NULL.
 */
static Storage linkage_of(Sema *sema, const Specifiers *specifiers, const Declared *declared,
                          const Declaration *previous)
{
    StorageClass class = specifiers->storage_class;
    bool is_function = declared->type->kind == CTYPE_FUNCTION;
    const char *name = declared->name->text;
    if (class == CLASS_REGISTER && specifiers->declarator->assembly_name)
        error_at(sema->context, declared->location, "global register variables are not supported");
    else if (class == CLASS_AUTO || class == CLASS_REGISTER)
        error_at(sema->context, declared->location,
                 "'%s' is no local variable, so it cannot be 'auto' or 'register'", name);
    else if (class == CLASS_STATIC && is_inside_function(sema))
        error_at(sema->context, declared->location,
                 "function '%s' cannot be declared 'static' inside another", name);
    else if (declared->type->is_variably_modified)
        error_at(sema->context, declared->location,
                 "'%s' has linkage, so its type cannot have a variable size", name);
    if (class == CLASS_STATIC || specifiers->modifiers & MODIFIER_CONSTEXPR)
        return STORAGE_INTERNAL;
    return previous && (class == CLASS_EXTERN || is_function) ? previous->storage
                                                              : STORAGE_EXTERNAL;
}

/* What keeps this declaration from being one of `previous`, for a message; or NULL. */
static const char *conflict_with(Sema *sema, const Declaration *previous, const Declared *declared,
                                 Storage storage, bool is_thread_local)
{
    bool is_function = declared->type->kind == CTYPE_FUNCTION;
    if (is_function != (previous->kind == DECLARATION_FUNCTION))
        return "it is declared as both a function and a variable";
    if (!types_are_compatible(previous->type, declared->type))
        return arena_format(&sema->temporary, "the type %s differs from %s",
                            quoted_type(sema, declared->type), quoted_type(sema, previous->type));
    if (previous->old_style_type && declared->type->has_prototype &&
        previous->old_style_type->length != declared->type->length)
        return "its definition has another number of parameters";
    if (storage != previous->storage)
        return "it is declared both with and without 'static'";
    return is_thread_local != previous->is_thread_local && !previous->is_threadprivate
               ? "only one is thread-local"
               : NULL;
}

static void report_conflict(Sema *sema, const Declaration *previous, const Declared *declared,
                            const char *conflict)
{
    error_at(sema->context, declared->location, "conflicting declarations of '%s': %s",
             declared->name->text, conflict);
    note_at(sema->context, previous->location,
            previous->is_guessed ? "it is called here before any declaration; declare it earlier"
                                 : "the earlier declaration is here");
}

static Declaration *create_entity(Sema *sema, const Declared *declared, Storage storage)
{
    bool is_function = declared->type->kind == CTYPE_FUNCTION;
    Declaration *entity =
        new_declaration(sema, is_function ? DECLARATION_FUNCTION : DECLARATION_VARIABLE, storage,
                        declared->name, declared->type, declared->location);
    register_declaration(sema, entity);
    Meanings *meanings = meanings_of(sema, declared->name);
    meanings->linked = entity;
    apply_symbol_pragmas(meanings);
    if (is_function && storage == STORAGE_EXTERNAL)
        recognize_builtin(sema, entity);
    return entity;
}

/* After a call has guessed `int f()`, gcc lets `void f()` correct it. */
static bool corrects_guess(Sema *sema, const Declaration *previous, const Declared *declared)
{
    const CType *type = declared->type;
    if (!previous->is_guessed || type->kind != CTYPE_FUNCTION || type->base->kind != CTYPE_VOID)
        return false;
    warning_at(sema->context, WARNING_OTHER, declared->location,
               "'%s' returns 'void', but an earlier call assumed 'int'", declared->name->text);
    return true;
}

/* Whether a declaration with `storage` may conflict with `previous`, and replace it. The prelude
 * gives way, and so does the body of an inline function to a `static` one. */
static bool gives_way(const Declaration *previous, Storage storage)
{
    return previous->is_implicit || previous->type->kind == CTYPE_ERROR ||
           (previous->is_inline_only && storage == STORAGE_INTERNAL);
}

/* The earlier entity of this name with the composite type, or after a conflict a new one. */
static Declaration *find_entity(Sema *sema, const Specifiers *specifiers, const Declared *declared)
{
    Declaration *previous = meanings_of(sema, declared->name)->linked;
    Storage storage = linkage_of(sema, specifiers, declared, previous);
    bool is_thread_local = specifiers->modifiers & MODIFIER_THREAD_LOCAL;
    if (previous && storage == previous->storage && corrects_guess(sema, previous, declared))
        previous->type = declared->type;
    const char *conflict =
        previous ? conflict_with(sema, previous, declared, storage, is_thread_local) : NULL;
    if (previous && !conflict) {
        warn_about_late_prototype(sema, previous, declared);
        previous->type = composite_type(sema, declared->type, previous->type);
        if (previous->is_implicit || previous->is_guessed)
            previous->location = declared->location;
        previous->is_implicit = previous->is_guessed = false;
        return previous;
    }
    if (conflict && !gives_way(previous, storage) && declared->type->kind != CTYPE_ERROR)
        report_conflict(sema, previous, declared, conflict);
    Declaration *entity = create_entity(sema, declared, storage);
    entity->is_thread_local = is_thread_local;
    return entity;
}

/* C17 6.7.4p7. With GNU's older rules it is `extern inline` that gives no definition. */
static void merge_inline(Sema *sema, Declaration *function, const Specifiers *specifiers)
{
    bool says_inline = specifiers->modifiers & MODIFIER_INLINE;
    bool says_extern = specifiers->storage_class == CLASS_EXTERN;
    function->is_inline |= says_inline;
    if (function->storage != STORAGE_EXTERNAL || is_inside_function(sema) || sema->is_in_prelude)
        return;
    if (has_gnu_inline_rules(sema, function)) {
        function->needs_own_symbol |= says_inline && !says_extern;
        function->is_inline_only &= !function->needs_own_symbol;
        return;
    }
    function->needs_own_symbol |= !says_inline || says_extern;
    function->is_inline_only = function->is_defined && !function->needs_own_symbol;
}

static void merge_assembly_name(Sema *sema, Declaration *entity, const Name *name,
                                Location location)
{
    if (entity->assembly_name && entity->assembly_name != name)
        warning_at(sema->context, WARNING_OTHER, location,
                   "'%s' keeps the assembly name that it was given first", entity->name->text);
    else
        entity->assembly_name = name;
}

Declaration *declare_linked(Sema *sema, const Specifiers *specifiers, const Declared *declared)
{
    const Binding *visible = meanings_of(sema, declared->name)->ordinary;
    bool is_in_this_scope = visible && visible->depth == sema->depth;
    if (is_in_this_scope && !has_linkage(visible->declaration))
        check_first_in_scope(sema, declared->name, declared->location);
    Declaration *entity = find_entity(sema, specifiers, declared);
    if (!is_in_this_scope || visible->declaration != entity)
        bind_declaration(sema, entity);

    AttributeSet attributes = declared->attributes;
    if (sema->visibilities.count && !attributes.arguments.visibility &&
        !entity->arguments->visibility) {
        attributes.arguments.visibility = vector_last(&sema->visibilities);
        attributes.has_arguments = true;
    }
    if (specifiers->modifiers & MODIFIER_NORETURN)
        attributes.flags |= ATTRIBUTE_NORETURN;
    if (attributes.flags & ATTRIBUTE_GNU_INLINE && !has_gnu_inline_rules(sema, entity))
        entity->needs_own_symbol = false; /* asked for by rules that no longer hold */
    apply_attributes(sema, entity, &attributes);
    for_each (version, &attributes.versions)
        vector_push(&sema->permanent, &sema->unit.versions, (SymbolVersion){entity, *version});
    if (attributes.flags & ATTRIBUTE_WEAK && entity->storage == STORAGE_INTERNAL)
        error_at(sema->context, declared->location, "'%s' is static, so it cannot be weak",
                 declared->name->text);
    if (specifiers->declarator->assembly_name)
        merge_assembly_name(sema, entity, specifiers->declarator->assembly_name,
                            declared->location);
    if (entity->kind == DECLARATION_FUNCTION)
        merge_inline(sema, entity, specifiers);
    else if (specifiers->storage_class != CLASS_EXTERN)
        entity->is_defined = true;
    return entity;
}

Declaration *begin_definition(Sema *sema, Declaration *entity, Location location)
{
    bool is_replaceable = entity->is_inline_only && has_gnu_inline_rules(sema, entity);
    bool has_definition =
        entity->kind == DECLARATION_FUNCTION ? entity->is_defined : entity->initializer != NULL;
    if ((has_definition && !is_replaceable) || entity->arguments->alias) {
        error_at(sema->context, location, "redefinition of '%s'", entity->name->text);
        note_at(sema->context, entity->location, "the first definition is here");
        entity = arena_copy(&sema->permanent, entity, sizeof *entity);
        entity->initializer = NULL;
    }
    entity->is_defined = true;
    entity->location = location;
    return entity;
}

static void complete_tentative_definition(Sema *sema, Declaration *variable)
{
    if (variable->type->kind == CTYPE_ARRAY && !ctype_is_complete(variable->type)) {
        /* A syntax error may have taken its initializer. */
        if (!sema->context->diagnostics.error_count)
            warning_at(sema->context, WARNING_OTHER, variable->location,
                       "array '%s' has no size, so it gets one element", variable->name->text);
        variable->type = array_type(sema, variable->type->base, 1);
    }
    check_variable_is_complete(sema, variable);
}

static void note_alias(Sema *sema, const Declaration *alias)
{
    Declaration *target = meanings_of(sema, alias->arguments->alias)->linked;
    if (!target)
        return;
    target->is_referenced = true;
    if (target->kind != alias->kind)
        warning_at(sema->context, WARNING_TOLERATED, alias->location,
                   "of the alias '%s' and its target, only one is a function", alias->name->text);
}

void finish_linked_declarations(Sema *sema)
{
    for_each (item, &sema->unit.globals) {
        Declaration *entity = *item;
        if (!has_linkage(entity))
            continue;
        if (entity->kind == DECLARATION_VARIABLE && entity->is_defined)
            complete_tentative_definition(sema, entity);
        if (entity->arguments->alias)
            note_alias(sema, entity);
    }
}
