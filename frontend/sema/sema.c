/* The start and end of semantic analysis. */
#include "frontend/sema/sema.h"

#include "frontend/sema/declaration/linkage.h"
#include "frontend/sema/declaration/pragma.h"
#include "frontend/sema/scope.h"
#include "frontend/sema/type/derive.h"
#include "frontend/sema/warning/warning.h"

static void predeclare_type(Sema *sema, const char *name, const CType *type)
{
    Declaration *declaration =
        new_declaration(sema, DECLARATION_TYPEDEF, STORAGE_NONE,
                        intern_string(&sema->context->names, name), type, NO_LOCATION);
    declaration->is_implicit = true;
    bind_declaration(sema, declaration);
}

static void reset_function_state(Sema *sema)
{
    sema->function = (FunctionState){.scope = &sema->function.outermost};
    sema->function.earlier_errors = sema->context->diagnostics.error_count;
    sema->tree = &sema->temporary;
    sema->unevaluated = 0;
}

void sema_begin(Sema *sema)
{
    static const struct {
        const char *name;
        CTypeKind kind;
    } other_names[] = {
        {"_Float32", CTYPE_FLOAT},     {"_Float64", CTYPE_DOUBLE},
        {"_Float32x", CTYPE_DOUBLE},   {"_Float64x", CTYPE_LONG_DOUBLE},
        {"_Float128", CTYPE_FLOAT128}, {"__float128", CTYPE_FLOAT128},
        {"__int128_t", CTYPE_INT128},  {"__uint128_t", CTYPE_UNSIGNED_INT128},
    };
    reset_function_state(sema);
    create_standard_types(sema);
    predeclare_type(sema, "__builtin_va_list", sema->types.va_list);
    for (size_t i = 0; i < COUNT_OF(other_names); i++)
        predeclare_type(sema, other_names[i].name, basic_type(sema, other_names[i].kind));
}

void sema_end_external_declaration(Sema *sema)
{
    while (sema->depth > 0) /* after a syntax error */
        close_scope(sema);
    for_each (variable, &sema->function.definition.statics) {
        (*variable)->initializer = NULL;
        (*variable)->scope = NULL;
    }
    reset_function_state(sema);
    arena_reset(&sema->temporary);
}

void sema_finish(Sema *sema)
{
    define_weak_aliases(sema);
    finish_linked_declarations(sema);
    if (!has_errors(sema->context))
        warn_about_unused_globals(sema);
}

void sema_free(Sema *sema)
{
    buffer_free(&sema->string_units);
    arena_free(&sema->temporary);
    arena_free(&sema->permanent);
}

const char *quoted_type(Sema *sema, const CType *type)
{
    const char *written = ctype_spelling(&sema->temporary, type);
    const char *plain = ctype_plain_spelling(&sema->temporary, type);
    if (strcmp(written, plain) == 0)
        return arena_format(&sema->temporary, "'%s'", written);
    return arena_format(&sema->temporary, "'%s' (aka '%s')", written, plain);
}

void note_declaration(Sema *sema, const Declaration *declaration)
{
    if (declaration && declaration->name && !declaration->is_implicit)
        note_at(sema->context, declaration->location, "'%s' is declared here",
                declaration->name->text);
}
