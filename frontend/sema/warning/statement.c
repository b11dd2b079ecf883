/* Warnings about statements, and about what is declared but not used. */
#include "frontend/sema/expression/designator.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/warning/warning.h"

#include <stdlib.h>

static void warn_about_unused_result(Sema *sema, const Expression *call)
{
    const Declaration *function = called_function(call->call.callee);
    if (function && function->attributes & ATTRIBUTE_WARN_UNUSED_RESULT) {
        highlight(sema->context, range_of(call));
        warning_at(sema->context, WARNING_UNUSED_RESULT, call->location,
                   "the result of '%s' should not be ignored", function->name->text);
    }
}

void warn_about_discarded_value(Sema *sema, const Expression *value)
{
    while (value->kind == EXPRESSION_COMMA)
        value = value->right;
    if (!ctype_has_values(value->type) || sema->unevaluated)
        return;
    if (value->kind == EXPRESSION_CALL)
        warn_about_unused_result(sema, value);
    bool is_wasted =
        !value->has_side_effects || value->kind == EXPRESSION_COMPARE ||
        value->kind == EXPRESSION_ARITHMETIC ||
        (value->kind == EXPRESSION_LOAD && value->operand->kind == EXPRESSION_DEREFERENCE &&
         value->operand->operand->kind == EXPRESSION_UPDATE && !value->operand->type->qualifiers);
    if (!is_wasted || location_is_in_macro(value->begin) || location_is_in_macro(value->location))
        return;
    const char *advice = "";
    if (value->kind == EXPRESSION_COMPARE && value->operation == OPERATOR_EQUAL)
        advice = "; did you mean '=' to assign?";
    else if (value->kind == EXPRESSION_ADDRESS && called_function(value))
        advice = "; call the function with '()'";
    else if (value->kind == EXPRESSION_LOAD && value->has_side_effects)
        advice = "; to change what is pointed to, write '(*p)++'";
    highlight(sema->context, range_of(value));
    warning_at(sema->context, WARNING_UNUSED_VALUE, value->location, "this value is not used%s",
               advice);
}

/* The variable that `pointer` plainly points into, or NULL. */
static const Declaration *pointed_variable(const Expression *pointer)
{
    if (pointer->kind == EXPRESSION_CONVERT)
        return pointed_variable(pointer->operand);
    if (pointer->kind == EXPRESSION_POINTER_OFFSET)
        return pointed_variable(pointer->left);
    if (pointer->kind != EXPRESSION_ADDRESS)
        return NULL;
    const Expression *whole = pointer->operand;
    while (whole->kind == EXPRESSION_MEMBER)
        whole = whole->operand;
    return whole->kind == EXPRESSION_DEREFERENCE ? pointed_variable(whole->operand)
                                                 : designated_variable(whole);
}

void warn_about_returned_value(Sema *sema, const Expression *value)
{
    const Declaration *variable =
        value->type->kind == CTYPE_POINTER ? pointed_variable(value) : NULL;
    if (!variable || variable->storage != STORAGE_AUTOMATIC)
        return;
    highlight(sema->context, range_of(value));
    warning_at(sema->context, WARNING_RETURN_LOCAL_ADDR, value->begin,
               "this returns the address of %s, which ceases to exist as the function returns",
               variable->name
                   ? arena_format(&sema->temporary, "local variable '%s'", variable->name->text)
                   : "a compound literal");
}

void warn_about_if(Sema *sema, const Statement *choice)
{
    const Statement *last = choice->otherwise ?: choice->body;
    if (last->kind == STATEMENT_EMPTY)
        warning_at(sema->context, WARNING_EMPTY_BODY, last->location,
                   "this '%s' has an empty body; write '{}' if that is meant",
                   choice->otherwise ? "else" : "if");
    if (!choice->otherwise && last->kind == STATEMENT_IF && last->otherwise)
        warning_at(sema->context, WARNING_DANGLING_ELSE, choice->location,
                   "the 'else' below belongs to the inner 'if', not this one; add braces");
}

void warn_about_main(Sema *sema, const Declaration *function)
{
    const CType *result = function->type->base;
    if (strcmp(function->name->text, "main") == 0 && result->kind != CTYPE_INT &&
        result->kind != CTYPE_ERROR && !sema->options->is_freestanding)
        warning_at(sema->context, WARNING_MAIN, function->location,
                   "'main' should return 'int', not %s", quoted_type(sema, result));
}

static int compare_with_case(const void *key, const void *element)
{
    Int128 value = *(const Uint128 *)key;
    const Statement *label = *(Statement *const *)element;
    return value < (Int128)label->low->integer ? -1 : value > (Int128)label->high->integer;
}

void warn_about_unhandled_cases(Sema *sema, const Statement *choice)
{
    enum { MOST_NAMED = 3, MOST_COUNTED = 100 };
    const CType *type = without_implicit_conversions(choice->expression)->type;
    if (type->kind != CTYPE_ENUM || choice->default_case || sema->function.has_syntax_error ||
        !warning_is_enabled(sema->context, WARNING_SWITCH, choice->location))
        return;
    const char *names = "";
    unsigned missing = 0;
    for_each (item, &type->tag->enumerators) {
        const Declaration *enumerator = *item;
        bool is_handled = choice->cases.count &&
                          bsearch(&enumerator->value->integer, choice->cases.items,
                                  choice->cases.count, sizeof(Statement *), compare_with_case);
        if (!is_handled && !(enumerator->attributes & ATTRIBUTE_UNUSED) && missing++ < MOST_NAMED)
            names = arena_format(&sema->temporary, "%s%s'%s'", names, *names ? ", " : "",
                                 enumerator->name->text);
        if (missing > MOST_COUNTED)
            break;
    }
    if (missing > MOST_COUNTED)
        names = arena_format(&sema->temporary, "%s and many more", names);
    else if (missing > MOST_NAMED)
        names = arena_format(&sema->temporary, "%s and %u more", names, missing - MOST_NAMED);
    if (missing)
        warning_at(sema->context, WARNING_SWITCH, choice->expression->begin,
                   "this 'switch' has no 'default', and no case for %s", names);
}

/* ---- Unused declarations ---- */

static bool may_be_unused(const Declaration *declaration)
{
    const unsigned excuses =
        ATTRIBUTE_UNUSED | ATTRIBUTE_USED | ATTRIBUTE_CONSTRUCTOR | ATTRIBUTE_DESTRUCTOR;
    const Declaration *typedef_name = declaration->type->typedef_name;
    return !declaration->name || declaration->is_implicit || declaration->attributes & excuses ||
           (typedef_name && typedef_name->attributes & ATTRIBUTE_UNUSED);
}

static void warn_if_unused(Sema *sema, const Declaration *variable)
{
    if (may_be_unused(variable) || variable->read_count)
        return;
    if (!variable->is_referenced)
        warning_at(sema->context,
                   variable->is_parameter ? WARNING_UNUSED_PARAMETER : WARNING_UNUSED_VARIABLE,
                   variable->location, "unused %s '%s'",
                   variable->is_parameter ? "parameter" : "variable", variable->name->text);
    else if (variable->is_assigned && !variable->is_parameter && variable->scope &&
             !(variable->type->qualifiers & QUALIFIER_VOLATILE))
        warning_at(sema->context, WARNING_UNUSED_BUT_SET_VARIABLE, variable->location,
                   "variable '%s' is set but never read", variable->name->text);
}

void warn_about_unused_locals(Sema *sema)
{
    const FunctionDefinition *function = &sema->function.definition;
    for_each (variable, &function->locals)
        warn_if_unused(sema, *variable);
    for_each (variable, &function->statics)
        warn_if_unused(sema, *variable);
    for_each (item, &function->labels) {
        const Label *label = *item;
        if (label->name && !label->is_referenced && !label->may_be_unused)
            warning_at(sema->context, WARNING_UNUSED_LABEL, label->location, "unused label '%s'",
                       label->name->text);
    }
}

void warn_about_unused_globals(Sema *sema)
{
    for_each (item, &sema->unit.globals) {
        const Declaration *entity = *item;
        if (entity->storage != STORAGE_INTERNAL || entity->arguments->alias)
            continue;
        if (entity->kind == DECLARATION_VARIABLE) {
            if (!(entity->type->qualifiers & (QUALIFIER_CONST | QUALIFIER_VOLATILE)))
                warn_if_unused(sema, entity);
        } else if (entity->is_evaluated && !entity->is_defined) {
            warning_at(sema->context, WARNING_OTHER, entity->location,
                       "static function '%s' is used but never defined", entity->name->text);
        } else if (!entity->is_referenced && !entity->is_inline && !may_be_unused(entity)) {
            warning_at(sema->context, WARNING_UNUSED_FUNCTION, entity->location,
                       "unused function '%s'", entity->name->text);
        }
    }
}
