/* Function calls (C17 6.5.2.2). */
#include "frontend/sema/expression/call.h"

#include "frontend/sema/builtin/builtin.h"
#include "frontend/sema/expression/convert.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/initializer/initializer.h"
#include "frontend/sema/warning/warning.h"

static bool check_argument_count(Sema *sema, const Expression *callee,
                                 const ExpressionList *arguments, Location closing)
{
    const CType *type = callee->type->base;
    bool has_too_few = arguments->count < type->length;
    if (!type->has_prototype || arguments->count == type->length ||
        (type->is_variadic && !has_too_few))
        return true;
    const Declaration *function = called_function(callee);
    highlight(sema->context, range_of(callee));
    error_at(sema->context, has_too_few ? closing : arguments->items[type->length]->begin,
             "too %s arguments to %s: expected %s%u, but there %s %u", has_too_few ? "few" : "many",
             function ? arena_format(&sema->temporary, "'%s'", function->name->text)
                      : "the function",
             type->is_variadic ? "at least " : "", (unsigned)type->length,
             arguments->count == 1 ? "is" : "are", arguments->count);
    note_declaration(sema, function);
    return false;
}

static bool fits_transparently(const Expression *value, const CType *member)
{
    const CType *type = value->type;
    if (member->kind != CTYPE_POINTER)
        return unqualified_types_are_compatible(type, member);
    if (type->kind != CTYPE_POINTER)
        return is_null_pointer_constant(value);
    return type->base->kind == CTYPE_VOID || member->base->kind == CTYPE_VOID ||
           unqualified_types_are_compatible(type->base, member->base);
}

static Expression *check_argument(Sema *sema, Expression *argument, const CType *parameter,
                                  Purpose purpose)
{
    argument = value_of(sema, argument);
    const CType *type = parameter ? parameter : argument->type;
    if (!ctype_is_complete(type))
        return reject(sema, argument, "an argument cannot have the incomplete type %s",
                      quoted_type(sema, type));
    if (!parameter)
        return promote_argument(sema, argument);
    if (type->kind == CTYPE_UNION && type->tag->is_transparent_union) {
        for_each (member, &type->tag->members) {
            if (fits_transparently(argument, member->type))
                return union_value(sema, type, member, convert_to(sema, argument, member->type));
        }
    }
    return check_conversion(sema, argument, parameter, purpose);
}

Expression *check_ordinary_call(Sema *sema, Expression *callee, ExpressionList *arguments,
                                Location closing)
{
    SourceRange range = {callee->begin, closing};
    callee = value_of(sema, callee);
    if (callee->type->kind != CTYPE_POINTER || callee->type->base->kind != CTYPE_FUNCTION)
        return reject(sema, callee, "only a function can be called, but this has type %s",
                      quoted_type(sema, callee->type));
    const CType *type = callee->type->base;
    if (!check_argument_count(sema, callee, arguments, closing))
        return error_node(sema, range);
    if (type->base->kind != CTYPE_VOID && !ctype_is_complete(type->base))
        return reject(sema, callee, "cannot call a function that returns the incomplete type %s",
                      quoted_type(sema, type->base));

    Expression *call = new_expression(sema, EXPRESSION_CALL, type->base, range);
    call->has_side_effects = true;
    call->call.callee = adopt(sema, call, callee);
    call->call.count = arguments->count;
    call->call.arguments = arena_array(sema->tree, Expression *, arguments->count);
    Purpose purpose = {.kind = FOR_ARGUMENT, .function = called_function(callee)};
    for (uint32_t i = 0; i < arguments->count; i++) {
        const CType *parameter =
            type->has_prototype && i < type->length ? type->parameters[i] : NULL;
        purpose.position = i + 1;
        call->call.arguments[i] =
            adopt(sema, call, check_argument(sema, arguments->items[i], parameter, purpose));
    }
    if (purpose.function && type->is_variadic)
        warn_about_format(sema, purpose.function, call);
    return call;
}

Expression *check_call(Sema *sema, Expression *callee, ExpressionList *arguments, Location closing)
{
    if (callee->kind == EXPRESSION_NAME && callee->declaration->builtin) {
        for_each (argument, arguments) {
            if (is_erroneous(*argument))
                return *argument;
        }
        Expression *result = check_builtin_call(sema, callee, arguments, closing);
        if (result)
            return result;
    }
    return check_ordinary_call(sema, callee, arguments, closing);
}
