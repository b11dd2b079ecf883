/* Declarations (C17 6.7): typedefs, local variables, and the initialization of any variable. */
#include "frontend/sema/declaration/declaration.h"

#include "frontend/sema/declaration/function.h"
#include "frontend/sema/declaration/linkage.h"
#include "frontend/sema/expression/call.h"
#include "frontend/sema/expression/convert.h"
#include "frontend/sema/expression/designator.h"
#include "frontend/sema/expression/literal.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/initializer/initializer.h"
#include "frontend/sema/scope.h"
#include "frontend/sema/statement/assembly.h"
#include "frontend/sema/statement/jump.h"
#include "frontend/sema/statement/statement.h"
#include "frontend/sema/type/derive.h"
#include "frontend/sema/type/tag.h"
#include "frontend/sema/warning/constraint.h"
#include "frontend/tree/arithmetic.h"

/* What the current scope declares `name` as, or NULL. Declarations that the program did not write
 * give way to those that it does. */
static Declaration *declared_in_scope(Sema *sema, const Name *name)
{
    const Binding *binding = meanings_of(sema, name)->ordinary;
    if (!binding || binding->depth != sema->depth)
        return NULL;
    Declaration *previous = binding->declaration;
    return previous->type->kind == CTYPE_ERROR || (previous->is_implicit && !previous->is_parameter)
               ? NULL
               : previous;
}

void check_first_in_scope(Sema *sema, const Name *name, Location location)
{
    const Declaration *previous = declared_in_scope(sema, name);
    if (!previous)
        return;
    const Enclosing *enclosing = sema->function.enclosing;
    bool is_in_for = enclosing && enclosing->statement->kind == STATEMENT_FOR;
    error_at(sema->context, location, "redefinition of '%s'%s", name->text,
             is_in_for ? "; the three parts of a 'for' are separated by ';'" : "");
    note_at(sema->context, previous->location, "the first declaration is here");
}

Declaration *declare_constant(Sema *sema, const Name *name, const CType *type, Uint128 value,
                              Location location)
{
    Declaration *constant =
        new_declaration(sema, DECLARATION_ENUMERATOR, STORAGE_NONE, name, type, location);
    Expression *node = integer_node(sema, type, value, range_at(location));
    constant->value = arena_copy(&sema->permanent, node, sizeof *node);
    return constant;
}

static Declaration *declare_typedef(Sema *sema, const Declared *declared)
{
    const CType *type = attributed_type(sema, declared->type, &declared->attributes);
    const Declaration *previous = declared_in_scope(sema, declared->name);
    bool is_repetition = previous && previous->kind == DECLARATION_TYPEDEF &&
                         !type->is_variably_modified &&
                         types_are_compatible(previous->type, type) &&
                         ctype_is_complete(previous->type) == ctype_is_complete(type);
    if (!is_repetition)
        check_first_in_scope(sema, declared->name, declared->location);
    else if (previous->alignment > ctype_alignment(type))
        type = previous->type;
    Declaration *declaration = new_declaration(sema, DECLARATION_TYPEDEF, STORAGE_NONE,
                                               declared->name, type, declared->location);
    apply_attributes(sema, declaration, &declared->attributes);
    bind_declaration(sema, declaration);
    return declaration;
}

static void add_cleanup(Sema *sema, Declaration *variable, const Attribute *attribute)
{
    Location location = attribute->location;
    if (variable->storage != STORAGE_AUTOMATIC) {
        warning_at(sema->context, WARNING_ATTRIBUTES, location,
                   "'cleanup' is ignored on a variable that is not automatic");
        return;
    }
    if (sema->options->has_exceptions)
        error_at(sema->context, location,
                 "'cleanup' is not supported with -fexceptions: unwinding would not run it");
    Expression *name = name_node(sema, variable, range_at(location));
    Expression *address = check_address(sema, name, location);
    Expression *callee = check_name(sema, attribute->word, location, false);
    variable->read_count++;
    variable->cleanup = check_call(sema, callee, &(ExpressionList){&address, 1, 1}, location);
}

static Declaration *declare_local(Sema *sema, const Specifiers *specifiers,
                                  const Declared *declared)
{
    bool is_static = specifiers->storage_class == CLASS_STATIC;
    const CType *type = declared->type;
    if (is_static && type->is_variable_length) {
        error_at(sema->context, declared->location,
                 "the size of static array '%s' must be a constant", declared->name->text);
        type = basic_type(sema, CTYPE_ERROR);
    }
    if (!is_static && specifiers->modifiers & MODIFIER_THREAD_LOCAL)
        error_at(sema->context, declared->location,
                 "a thread-local variable in a function must be 'static' or 'extern'");
    if (type->kind != CTYPE_ERROR)
        check_first_in_scope(sema, declared->name, declared->location);
    Declaration *variable = new_declaration(sema, DECLARATION_VARIABLE,
                                            is_static ? STORAGE_LOCAL_STATIC : STORAGE_AUTOMATIC,
                                            declared->name, type, declared->location);
    variable->is_defined = true;
    variable->is_register = specifiers->storage_class == CLASS_REGISTER;
    variable->is_thread_local = is_static && specifiers->modifiers & MODIFIER_THREAD_LOCAL;
    const Name *assembly_name = specifiers->declarator->assembly_name;
    if (is_static)
        variable->assembly_name = assembly_name;
    else if (variable->is_register && assembly_name)
        assign_register(sema, variable, assembly_name);
    apply_attributes(sema, variable, &declared->attributes);
    register_declaration(sema, variable);
    bind_declaration(sema, variable);
    if (declared->attributes.cleanup)
        add_cleanup(sema, variable, declared->attributes.cleanup);
    return variable;
}

static void check_specifiers_suit(Sema *sema, const Specifiers *specifiers,
                                  const Declared *declared)
{
    bool is_typedef = specifiers->storage_class == CLASS_TYPEDEF;
    bool is_function = !is_typedef && declared->type->kind == CTYPE_FUNCTION;
    bool is_variable = !is_typedef && !is_function;
    const char *name = declared->name->text;
    if (!is_function && specifiers->modifiers & (MODIFIER_INLINE | MODIFIER_NORETURN))
        warning_at(sema->context, WARNING_OTHER, declared->location,
                   "'%s' is no function, so 'inline' and '_Noreturn' mean nothing", name);
    if (!is_variable && (specifiers->modifiers & (MODIFIER_THREAD_LOCAL | MODIFIER_CONSTEXPR) ||
                         specifiers->alignment))
        error_at(sema->context, declared->location,
                 "'%s' is no variable, so it cannot be thread-local, 'constexpr' or '_Alignas'",
                 name);
    else if (specifiers->alignment && specifiers->storage_class == CLASS_REGISTER)
        error_at(sema->context, declared->location, "register variable '%s' cannot be aligned",
                 name);
    else if (specifiers->alignment && specifiers->alignment < ctype_alignment(declared->type))
        error_at(sema->context, declared->location, "'_Alignas' cannot lower the alignment of '%s'",
                 name);
    const Declarator *derivation = innermost_derivation(specifiers->declarator);
    if (derivation && has_identifier_list(derivation))
        warning_at(sema->context, WARNING_OTHER, derivation->location,
                   "the parameters have names but no types");
}

/* Declares the latest declarator of `specifiers`, and records the result there. */
static void declare(Sema *sema, Specifiers *specifiers)
{
    Declared declared = resolve_declarator(sema, specifiers, specifiers->declarator, NULL);
    check_specifiers_suit(sema, specifiers, &declared);
    declared.attributes.alignment = MAX(declared.attributes.alignment, specifiers->alignment);
    if (specifiers->modifiers & MODIFIER_CONSTEXPR)
        declared.type = qualified_type(sema, declared.type, QUALIFIER_CONST);
    if (declared.sizes)
        append_statements(&specifiers->statements,
                          single_statement(evaluation_statement(sema, declared.sizes)));
    Declaration *declaration;
    if (specifiers->storage_class == CLASS_TYPEDEF)
        declaration = declare_typedef(sema, &declared);
    else if (!is_inside_function(sema) || specifiers->storage_class == CLASS_EXTERN ||
             declared.type->kind == CTYPE_FUNCTION)
        declaration = declare_linked(sema, specifiers, &declared);
    else
        declaration = declare_local(sema, specifiers, &declared);
    if (declaration->type->is_variably_modified || declaration->cleanup)
        add_declaration_barrier(sema, declaration);
    if (is_inside_function(sema))
        warn_about_local(sema, &declared, declaration);
    specifiers->declaration = declaration;
}

static bool infers_type(const Sema *sema, const Specifiers *specifiers)
{
    bool has_only_auto = specifiers->is_implicit_int && specifiers->storage_class == CLASS_AUTO &&
                         sema->options->standard != STANDARD_C89;
    return !specifiers->declarator->inner && (has_only_auto || says_auto_type(specifiers));
}

Specifiers *begin_declarator(Sema *sema, Specifiers *specifiers, Declarator *declarator)
{
    if (specifiers->declarator && says_auto_type(specifiers))
        warning_at(sema->context, WARNING_TOLERATED, declarator->name_location,
                   "a type should be inferred for only one name at a time");
    specifiers->declarator = declarator;
    specifiers->declaration = NULL;
    if (sema->function.awaits_body)
        declare_old_style_parameter(sema, specifiers, declarator);
    else if (!infers_type(sema, specifiers))
        declare(sema, specifiers);
    return specifiers;
}

void begin_initializer(Sema *sema)
{
    if (!is_inside_function(sema))
        sema->tree = &sema->permanent;
}

/* Declares a name whose type is that of its initializer, which may be missing. */
static void declare_inferred(Sema *sema, Specifiers *specifiers, InitializerSyntax *initializer)
{
    Specifiers inferred = *specifiers;
    if (initializer && initializer->expression) {
        if (selected_bit_field(initializer->expression))
            warning_at(sema->context, WARNING_TOLERATED, initializer->location,
                       "a type should not be inferred from a bit-field");
        initializer->expression = value_of(sema, initializer->expression);
        inferred.type = check_qualified(sema, initializer->expression->type, specifiers->qualifiers,
                                        specifiers->location);
        inferred.words = 0;
        inferred.is_implicit_int = false;
        if (inferred.storage_class == CLASS_AUTO)
            inferred.storage_class = CLASS_NONE;
    }
    declare(sema, &inferred);
    specifiers->declaration = inferred.declaration;
}

/* What `declaration` is, if that cannot be initialized; else NULL. */
static const char *obstacle_to_initializing(const Sema *sema, const Declaration *declaration)
{
    if (declaration->is_parameter)
        return "a parameter";
    if (declaration->is_stack_pointer)
        return "the stack pointer";
    if (declaration->kind != DECLARATION_VARIABLE)
        return declaration->kind == DECLARATION_TYPEDEF ? "a typedef" : "a function";
    return is_inside_function(sema) && !declaration->scope ? "'extern'" : NULL;
}

/* Needs each value to be exactly representable (C23 6.7.2p5). */
static void check_constexpr(Sema *sema, const Declaration *variable,
                            const InitializerSyntax *initializer)
{
    const Expression *value = initializer ? initializer->expression : NULL;
    if (!initializer)
        error_at(sema->context, variable->location,
                 "'constexpr' variable '%s' needs an initializer", variable->name->text);
    else if (value && value->kind == EXPRESSION_INTEGER && ctype_is_integer(variable->type) &&
             !constant_fits(value, variable->type))
        reject(sema, value, "this value does not fit the type %s",
               quoted_type(sema, variable->type));
}

static void initialize(Sema *sema, Specifiers *specifiers, const InitializerSyntax *initializer)
{
    Declaration *variable = specifiers->declaration;
    const char *obstacle = obstacle_to_initializing(sema, variable);
    if (obstacle) {
        error_at(sema->context, initializer->location, "'%s' is %s, so it cannot be initialized",
                 variable->name->text, obstacle);
        return;
    }
    if (!variable->scope)
        variable = specifiers->declaration =
            begin_definition(sema, variable, specifiers->declarator->name_location);
    variable->is_constexpr = specifiers->modifiers & MODIFIER_CONSTEXPR;
    check_initializer(sema, variable, initializer);
}

void check_variable_is_complete(Sema *sema, Declaration *variable)
{
    const CType *type = variable->type;
    if (ctype_is_complete(type))
        return;
    if (type->kind == CTYPE_ARRAY)
        error_at(sema->context, variable->location, "array '%s' needs a size or an initializer",
                 variable->name->text);
    else
        error_at(sema->context, variable->location, "variable '%s' has the incomplete type %s",
                 variable->name->text, quoted_type(sema, type));
    variable->type = basic_type(sema, CTYPE_ERROR);
}

static void finish_local(Sema *sema, Specifiers *specifiers, Declaration *variable)
{
    check_variable_is_complete(sema, variable);
    if (variable->storage != STORAGE_AUTOMATIC)
        return;
    Statement *statement = new_statement(sema, STATEMENT_DECLARATION, variable->location);
    statement->declaration = variable;
    append_statements(&specifiers->statements, single_statement(statement));
}

Specifiers *finish_declarator(Sema *sema, Specifiers *specifiers, InitializerSyntax *initializer)
{
    if (!specifiers->declaration)
        declare_inferred(sema, specifiers, initializer);
    if (initializer)
        initialize(sema, specifiers, initializer);
    Declaration *declaration = specifiers->declaration;
    if (declaration->kind == DECLARATION_VARIABLE && specifiers->modifiers & MODIFIER_CONSTEXPR)
        check_constexpr(sema, declaration, initializer);
    if (declaration->scope && !declaration->is_parameter)
        finish_local(sema, specifiers, declaration);
    if (!is_inside_function(sema))
        sema->tree = &sema->temporary;
    return specifiers;
}

void check_empty_declaration(Sema *sema, const Specifiers *specifiers)
{
    const CType *type = specifiers->type;
    bool declares_tag = specifiers->closing_brace && (type->tag->name || type->kind == CTYPE_ENUM);
    if (specifiers->mentioned_tag)
        declare_tag_alone(sema, type);
    else if (!declares_tag && type->kind != CTYPE_ERROR && !sema->function.has_syntax_error)
        warning_at(sema->context, WARNING_OTHER, specifiers->location, "this declares nothing");
}

void check_static_assertion(Sema *sema, Expression *condition, const TokenList *message)
{
    condition = check_integer_constant(sema, condition, "a static assertion");
    if (!is_erroneous(condition) && !condition->integer)
        reject(sema, condition, "static assertion failed%s%s", message ? ": " : "",
               message ? check_plain_string(sema, message) : "");
}
