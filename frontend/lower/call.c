/* Calls and va_arg. Aggregates are passed by address here; the middle end applies the ABI. */
#include "frontend/lower/call.h"

#include "frontend/lower/block.h"
#include "frontend/lower/expression.h"
#include "frontend/lower/lvalue.h"
#include "frontend/lower/symbols.h"
#include "frontend/lower/type_test.h"

/* Without a prototype the callee may be variadic, so the call is made as if it were. */
static const Signature *signature_of_call(Lowering *lowering, const Expression *call)
{
    UnitLowering *unit = lowering->unit;
    const CType *callee = call->call.callee->type->base;
    bool is_variadic = callee->is_variadic || !callee->has_prototype;
    const Signature *signature = map_get(&unit->signatures, pointer_key(callee)).pointer;
    if (signature)
        return signature;
    const CType **types = arena_array(lowering->arena, const CType *, call->call.count);
    for (uint32_t i = 0; i < call->call.count; i++)
        types[i] = call->call.arguments[i]->type;
    CallShape shape = {call->type, types, call->call.count, .is_variadic = is_variadic};
    shape.unnamed_count = callee->is_variadic ? shape.count - callee->length : 0;
    signature = make_signature(unit, shape);
    if (!is_variadic)
        map_place(&unit->module->arena, &unit->signatures, pointer_key(callee))->pointer =
            (void *)signature;
    return signature;
}

/* Whether the record `value` may come from an assignment, and so lie in the assigned object. */
static bool may_be_assigned(const Expression *value)
{
    switch (value->kind) {
    case EXPRESSION_ASSIGN:
    case EXPRESSION_STATEMENT: return true;
    case EXPRESSION_LOAD:
    case EXPRESSION_MEMBER: return may_be_assigned(value->operand);
    case EXPRESSION_COMMA: return may_be_assigned(value->right);
    case EXPRESSION_CONDITIONAL:
        return may_be_assigned(value->left) || may_be_assigned(value->right);
    default: return false;
    }
}

/* An aggregate is passed as an address with the alignment of its type. The call reads it after the
 * later arguments, whose effects must not change what `f(g = s, h())` passes. */
static Value lower_argument(Lowering *lowering, const Expression *argument, bool precedes_effects)
{
    const CType *type = argument->type;
    RValue value = lower_value(lowering, argument);
    if (!is_aggregate(type))
        return value.value;
    if (ctype_is_record(type) &&
        (value.alignment < type->tag->alignment || (precedes_effects && may_be_assigned(argument))))
        value = store_plainly(lowering, create_temporary(lowering, type), value);
    return materialize(lowering, value, type).address;
}

/* Whether the callee cannot know `destination`, as far as the code so far shows. */
static bool is_unknown_to_callee(const Function *fn, Value destination, const CType *type)
{
    if (opcode_of(fn, destination) != OP_SLOT)
        return opcode_of(fn, destination) == OP_PARAMETER;
    for_each_use (use, fn, destination)
        if (opcode_of(fn, user_of(fn, use)) != OP_LIFETIME_START)
            return false;
    return payload_of(fn, destination)->slot.alignment >= type->tag->alignment;
}

/* `arguments` has a free place before it, for the destination of an aggregate result. */
static RValue emit_call(Lowering *lowering, const Signature *signature, Value callee,
                        Value *arguments, const CType *result, Value destination)
{
    Builder *builder = &lowering->builder;
    if (!signature->returns_aggregate) {
        Value call = build_call(builder, signature, callee, arguments);
        return scalar_value(signature->result_count ? call : NO_VALUE);
    }
    if (!destination || !ctype_is_record(result) ||
        !is_unknown_to_callee(lowering->fn, destination, result))
        destination = create_temporary(lowering, result).address;
    arguments[-1] = destination;
    build_call(builder, signature, callee, arguments - 1);
    if (ctype_is_record(result))
        return (RValue){.value = destination, .alignment = result->tag->alignment};
    return load_plainly(lowering, lvalue_at(lowering, destination, result));
}

RValue lower_call(Lowering *lowering, const Expression *call, Value destination)
{
    Value *arguments = arena_array(lowering->arena, Value, call->call.count + 1) + 1;
    Value callee = lower_scalar(lowering, call->call.callee);
    uint32_t last_effect = 0;
    for (uint32_t i = 0; i < call->call.count; i++)
        if (call->call.arguments[i]->has_side_effects)
            last_effect = i;
    for (uint32_t i = 0; i < call->call.count; i++)
        arguments[i] = lower_argument(lowering, call->call.arguments[i], i < last_effect);
    set_location(lowering, call->location);
    const Declaration *function = called_function(call->call.callee);
    if (!function)
        check_callee(lowering, call, callee);
    RValue result = emit_call(lowering, signature_of_call(lowering, call), callee, arguments,
                              call->type, destination);
    if (function && returns_twice(function))
        lowering->fn->calls_returns_twice = true;
    if (function && (function->attributes & ATTRIBUTE_NORETURN))
        stop_control(lowering, OP_UNREACHABLE);
    return result;
}

RValue call_library(Lowering *lowering, const char *name, CallShape shape, const Value *arguments)
{
    Module *module = lowering->fn->module;
    Symbol *symbol =
        declare_symbol(module, intern_string(&module->context->names, name), SYMBOL_FUNCTION);
    Value *all = arena_array(lowering->arena, Value, shape.count + 1);
    memcpy(all + 1, arguments, shape.count * sizeof *arguments);
    return emit_call(lowering, make_signature(lowering->unit, shape),
                     symbol_address(lowering->fn, symbol), all + 1, shape.result, NO_VALUE);
}

RValue lower_va_arg(Lowering *lowering, const Expression *expression)
{
    LValue argument = create_temporary(lowering, expression->type);
    const Value operands[] = {lower_scalar(lowering, expression->operand), argument.address};
    set_location(lowering, expression->location);
    Value fetch = build_instruction(&lowering->builder, OP_VA_ARG, TYPE_VOID, 2, operands);
    Parameter parameter = lower_parameter(lowering->unit, expression->type);
    payload_of(lowering->fn, fetch)->parameter =
        arena_copy(&lowering->fn->module->arena, &parameter, sizeof parameter);
    return load_plainly(lowering, argument);
}
