/* Function definitions (C17 6.9.1), with prototypes and in the old style. */
#include "frontend/sema/declaration/function.h"

#include "frontend/sema/declaration/linkage.h"
#include "frontend/sema/scope.h"
#include "frontend/sema/statement/jump.h"
#include "frontend/sema/statement/statement.h"
#include "frontend/sema/type/derive.h"
#include "frontend/sema/type/parameter.h"
#include "frontend/sema/warning/warning.h"

bool has_identifier_list(const Declarator *declarator)
{
    const Declarator *derivation = innermost_derivation(declarator);
    return derivation && derivation->kind == DECLARATOR_FUNCTION &&
           !derivation->parameters->has_prototype && derivation->parameters->parameters.count;
}

bool declares_function(const Declarator *declarator)
{
    const Declarator *derivation = innermost_derivation(declarator);
    return derivation && derivation->kind == DECLARATOR_FUNCTION;
}

static void merge_inline_definition(Sema *sema, Declaration *function, const Specifiers *specifiers)
{
    if (function->storage != STORAGE_EXTERNAL)
        return;
    function->is_inline_only = !function->needs_own_symbol;
    if (has_gnu_inline_rules(sema, function))
        function->is_inline_only &= (specifiers->modifiers & MODIFIER_INLINE) != 0;
}

/* Declares the function that is being defined, and sets the definition's type. */
static Declaration *declare_function(Sema *sema, Specifiers *specifiers, Declarator *declarator)
{
    specifiers->declarator = declarator;
    Declared declared = resolve_declarator(sema, specifiers, declarator, NULL);
    if (specifiers->storage_class == CLASS_TYPEDEF ||
        specifiers->modifiers & (MODIFIER_THREAD_LOCAL | MODIFIER_CONSTEXPR))
        error_at(sema->context, specifiers->location,
                 "a function definition can be 'static', 'extern' or 'inline', but not this");
    if (declared.type->kind != CTYPE_FUNCTION)
        declared.type = unprototyped_function_type(sema, basic_type(sema, CTYPE_ERROR));
    const CType *result = declared.type->base;
    if (result->kind != CTYPE_VOID && !ctype_is_complete(result))
        error_at(sema->context, declared.location, "'%s' returns the incomplete type %s",
                 declared.name->text, quoted_type(sema, result));

    /* An old-style definition may follow a prototype of types that do not survive promotion. */
    const Declaration *previous = meanings_of(sema, declared.name)->linked;
    if (has_identifier_list(declarator) && previous && previous->type->has_prototype &&
        !previous->is_implicit && types_are_compatible(previous->type->base, result))
        declared.type = previous->type;
    sema->function.definition.type = declared.type;
    Declaration *function = declare_linked(sema, specifiers, &declared);
    function = begin_definition(sema, function, declared.location);
    merge_inline_definition(sema, function, specifiers);
    warn_about_main(sema, function);
    /* The program's own definition need not do what the library's does. */
    if (!function->is_inline_only)
        function->builtin = BUILTIN_NONE;
    return function;
}

void begin_function(Sema *sema, Specifiers *specifiers, Declarator *declarator)
{
    FunctionState *state = &sema->function;
    state->definition.declaration = declare_function(sema, specifiers, declarator);
    state->parameters = innermost_derivation(declarator)->parameters;
    state->awaits_body = true;
    state->definition.body = enter_statement(sema, STATEMENT_BLOCK, declarator->name_location);
    state->definition.body->scope = state->scope;
    state->scope->begin = declarator->name_location;
    for (const Binding *other = state->parameters->others; other; other = other->previous) {
        Binding *binding = bind_name(sema, other->name, other->space);
        if (other->space == SPACE_TAG)
            binding->tag = other->tag;
        else
            binding->declaration = other->declaration;
    }
    for_each (parameter, &state->parameters->parameters) {
        if ((*parameter)->name)
            bind_declaration(sema, *parameter);
    }
    if (state->parameters->star)
        error_at(sema->context, state->parameters->star, "a definition cannot have '[*]'");
}

void declare_old_style_parameter(Sema *sema, Specifiers *specifiers, const Declarator *declarator)
{
    Declaration *parameter = lookup_name(sema, declarator->name);
    if (!parameter || !parameter->is_parameter || !parameter->is_implicit) {
        error_at(sema->context, declarator->name_location,
                 parameter && parameter->is_parameter ? "parameter '%s' is declared twice"
                                                      : "there is no parameter named '%s'",
                 declarator->name->text);
        parameter = new_declaration(sema, DECLARATION_VARIABLE, STORAGE_AUTOMATIC, declarator->name,
                                    NULL, declarator->name_location);
    }
    parameter->is_implicit = false;
    type_parameter(sema, parameter, sema->function.parameters, specifiers, declarator);
    specifiers->declaration = parameter;
}

static void add_parameter_variable(Sema *sema, Declaration *parameter)
{
    if (parameter->is_implicit && sema->options->standard != STANDARD_C89)
        warning_at(sema->context, WARNING_IMPLICIT_INT, parameter->location,
                   "no type is given for '%s', so it is 'int'", parameter->name->text);
    parameter->is_implicit = false;
    if (!ctype_is_complete(parameter->type)) {
        error_at(sema->context, parameter->location, "the parameter has the incomplete type %s",
                 quoted_type(sema, parameter->type));
        parameter->type = basic_type(sema, CTYPE_ERROR);
    }
    register_declaration(sema, parameter);
    vector_push(&sema->temporary, &sema->function.definition.parameters, parameter);
}

/* The type by which the arguments of an old-style definition arrive. */
static const CType *old_style_type(Sema *sema, const FunctionDefinition *definition)
{
    const Declaration *function = definition->declaration;
    const CType *prototype = function->type->has_prototype ? function->type : NULL;
    CType *type = copy_type(sema, function->type);
    type->length = definition->parameters.count;
    type->parameters = arena_array(&sema->permanent, const CType *, type->length);
    bool matches = !prototype || prototype->length == type->length;
    for (uint32_t i = 0; i < type->length; i++) {
        const CType *written = unqualified_type(sema, definition->parameters.items[i]->type);
        type->parameters[i] = promoted_argument_type(sema, written);
        if (prototype && matches && types_are_compatible(written, prototype->parameters[i]))
            type->parameters[i] = written;
        else if (prototype && matches)
            matches = types_are_compatible(type->parameters[i], prototype->parameters[i]);
    }
    if (!matches && !function->is_guessed)
        error_at(sema->context, function->location,
                 "the parameters of '%s' do not match its prototype, %s", function->name->text,
                 quoted_type(sema, prototype));
    return type;
}

void begin_function_body(Sema *sema, Location opening_brace)
{
    FunctionState *state = &sema->function;
    state->awaits_body = false;
    state->definition.body->location = opening_brace;
    for_each (parameter, &state->parameters->parameters)
        add_parameter_variable(sema, *parameter);
    if (!state->parameters->has_prototype)
        state->definition.declaration->old_style_type = state->definition.type =
            old_style_type(sema, &state->definition);
}

void finish_function_body(Sema *sema, StatementList statements, Location closing_brace)
{
    FunctionState *state = &sema->function;
    StatementList all = {0};
    if (state->parameters->sizes)
        all = single_statement(evaluation_statement(sema, state->parameters->sizes));
    append_statements(&all, statements);
    finish_block(sema, all, closing_brace);
    if (!state->has_syntax_error)
        check_jumps(sema);
    /* After an error in it, parts of the function are missing from its tree. */
    if (sema->context->diagnostics.error_count == state->earlier_errors && !state->uses_stand_in) {
        warn_about_unused_locals(sema);
        warn_about_flow(sema);
    }
    if (!has_errors(sema->context))
        sema->consume(sema->consumer, &state->definition);
}
