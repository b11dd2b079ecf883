/* Expressions as values. Operands are evaluated from left to right, except that an assignment
 * computes its value before its address, so that the address need not survive a call. */
#include "frontend/lower/expression.h"

#include "frontend/lower/arithmetic.h"
#include "frontend/lower/atomic.h"
#include "frontend/lower/builtin/builtin.h"
#include "frontend/lower/call.h"
#include "frontend/lower/condition.h"
#include "frontend/lower/jump.h"
#include "frontend/lower/lvalue.h"
#include "frontend/lower/primitive.h"
#include "frontend/lower/statement.h"

static RValue lower_load(Lowering *lowering, const Expression *load)
{
    LValue object = lower_lvalue(lowering, load->operand);
    set_location(lowering, load->location);
    return load_lvalue(lowering, object);
}

static RValue lower_conversion(Lowering *lowering, const Expression *conversion)
{
    const Expression *input = conversion->operand;
    if (conversion->type->kind == CTYPE_VOID) {
        lower_effects(lowering, input);
        return (RValue){0};
    }
    return convert_value(lowering, lower_value(lowering, input), input->type, conversion->type);
}

static RValue lower_unary(Lowering *lowering, const Expression *expression)
{
    const CType *type = expression->type;
    RValue input = lower_value(lowering, expression->operand);
    set_location(lowering, expression->location);
    if (expression->kind == EXPRESSION_SPLAT)
        return scalar_value(
            build_convert(&lowering->builder, OP_SPLAT, lower_type(type), input.value));
    if (type->kind == CTYPE_COMPLEX) {
        type = type->base;
        input.imaginary = negate_value(lowering, type, input.imaginary);
    }
    if (expression->kind == EXPRESSION_NEGATE)
        input.value = negate_value(lowering, type, input.value);
    else if (!input.imaginary)
        input.value = emit_with(lowering, OP_XOR, input.value, -1);
    return input;
}

static Value subtract_pointers(Lowering *lowering, const CType *element, Value left, Value right)
{
    Builder *builder = &lowering->builder;
    left = build_convert(builder, OP_BITCAST, TYPE_I64, left);
    right = build_convert(builder, OP_BITCAST, TYPE_I64, right);
    Value bytes = emit(lowering, OP_SUB, left, right);
    uint64_t size = ctype_size(element);
    if (size <= 1 && !element->is_variable_length)
        return bytes;
    Value count = is_power_of_2(size)
                      ? emit_with(lowering, OP_ASHR, bytes, floor_log2(size))
                      : emit(lowering, OP_SDIV, bytes, lower_size(lowering, element));
    return with_flags(lowering->fn, count, FLAG_EXACT);
}

static RValue lower_binary(Lowering *lowering, const Expression *expression)
{
    const CType *type = expression->type, *left_type = expression->left->type;
    Operator operation = expression->operation;
    RValue left = lower_value(lowering, expression->left);
    RValue right = lower_value(lowering, expression->right);
    set_location(lowering, expression->location);
    switch (expression->kind) {
    case EXPRESSION_COMPLEX: return (RValue){.value = left.value, .imaginary = right.value};
    case EXPRESSION_POINTER_OFFSET:
        return scalar_value(offset_pointer(lowering, operation, type, left.value, right.value));
    case EXPRESSION_POINTER_DIFFERENCE:
        return scalar_value(subtract_pointers(lowering, left_type->base, left.value, right.value));
    case EXPRESSION_COMPARE: {
        /* Of vectors; one with a single lane is a scalar in the IR, and gives an i1. */
        Value mask = compare_values(lowering, operation, left_type, left, right);
        return scalar_value(build_convert(&lowering->builder, OP_SEXT, lower_type(type), mask));
    }
    default:
        return relax_reduction_step(lowering, expression,
                                    apply_operator(lowering, operation, type, left, right));
    }
}

static RValue lower_truth(Lowering *lowering, const Expression *expression)
{
    Value condition = lower_condition(lowering, expression);
    return scalar_value(
        build_resize(&lowering->builder, lower_type(expression->type), condition, false));
}

static RValue lower_assignment(Lowering *lowering, const Expression *assignment)
{
    RValue value = lower_value(lowering, assignment->right);
    LValue object = lower_lvalue(lowering, assignment->left);
    set_location(lowering, assignment->location);
    return store_lvalue(lowering, object, value);
}

RValue updated_value(Lowering *lowering, const Expression *update, RValue old, RValue right)
{
    const CType *type = update->left->type, *computed = update->computation_type;
    if (type->kind == CTYPE_POINTER)
        return scalar_value(
            offset_pointer(lowering, update->operation, type, old.value, right.value));
    bool stays_real = computed->kind == CTYPE_COMPLEX && !old.imaginary && right.imaginary;
    RValue left = convert_value(lowering, old, type, stays_real ? computed->base : computed);
    RValue result = apply_operator(lowering, update->operation, computed, left, right);
    return convert_value(lowering, relax_reduction_step(lowering, update, result), computed, type);
}

static RValue lower_update(Lowering *lowering, const Expression *update)
{
    RValue right = lower_value(lowering, update->right);
    LValue object = lower_lvalue(lowering, update->left);
    set_location(lowering, update->location);
    if (object.type->qualifiers & QUALIFIER_ATOMIC)
        return update_atomically(lowering, update, object, right, ORDER_SEQUENTIAL);
    RValue old = load_plainly(lowering, object);
    RValue stored = store_plainly(lowering, object, updated_value(lowering, update, old, right));
    return update->is_postfix ? old : stored;
}

static RValue constant_of(Lowering *lowering, const CType *type, Uint128 bits)
{
    return scalar_value(constant_from_bits(lowering->fn, lower_type(type), bits));
}

RValue lower_value(Lowering *lowering, const Expression *expression)
{
    const CType *type = expression->type;
    switch (expression->kind) {
    case EXPRESSION_INTEGER: return constant_of(lowering, type, expression->integer);
    case EXPRESSION_REAL:
        return constant_of(lowering, type, real_to_bits(type->format, expression->real));
    case EXPRESSION_LOAD: return lower_load(lowering, expression);
    case EXPRESSION_ADDRESS:
        return scalar_value(lower_lvalue(lowering, expression->operand).address);
    case EXPRESSION_LABEL_ADDRESS:
        return scalar_value(
            symbol_address(lowering->fn, label_symbol(lowering, expression->label)));
    case EXPRESSION_CONVERT: return lower_conversion(lowering, expression);
    case EXPRESSION_SPLAT:
    case EXPRESSION_NEGATE:
    case EXPRESSION_COMPLEMENT: return lower_unary(lowering, expression);
    case EXPRESSION_COMPLEX:
    case EXPRESSION_ARITHMETIC:
    case EXPRESSION_POINTER_OFFSET:
    case EXPRESSION_POINTER_DIFFERENCE: return lower_binary(lowering, expression);
    case EXPRESSION_COMPARE:
        return type->kind == CTYPE_VECTOR ? lower_binary(lowering, expression)
                                          : lower_truth(lowering, expression);
    case EXPRESSION_NOT:
    case EXPRESSION_LOGICAL_AND:
    case EXPRESSION_LOGICAL_OR: return lower_truth(lowering, expression);
    case EXPRESSION_CONDITIONAL: return lower_conditional(lowering, expression);
    case EXPRESSION_COMMA:
        lower_effects(lowering, expression->left);
        return lower_value(lowering, expression->right);
    case EXPRESSION_ASSIGN: return lower_assignment(lowering, expression);
    case EXPRESSION_UPDATE: return lower_update(lowering, expression);
    case EXPRESSION_CALL: return lower_call(lowering, expression, NO_VALUE);
    case EXPRESSION_BUILTIN: return lower_builtin(lowering, expression);
    case EXPRESSION_VA_ARG: return lower_va_arg(lowering, expression);
    case EXPRESSION_STATEMENT: return lower_statement_expression(lowering, expression);
    default: internal_error("expression of kind %d has no value", expression->kind);
    }
}

void lower_effects(Lowering *lowering, const Expression *expression)
{
    if (expression->has_side_effects)
        lower_value(lowering, expression);
}
