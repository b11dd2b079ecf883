/* Built-in functions whose result is known while checking, so that they serve in constant
 * expressions, and those that other expressions can stand for. */
#include "frontend/sema/builtin/builtin.h"
#include "frontend/sema/expression/call.h"
#include "frontend/sema/expression/convert.h"
#include "frontend/sema/expression/designator.h"
#include "frontend/sema/expression/literal.h"
#include "frontend/sema/expression/node.h"
#include "frontend/sema/expression/operator.h"
#include "frontend/sema/scope.h"
#include "frontend/sema/type/derive.h"
#include "frontend/tree/constant.h"

#include <stdlib.h>

static Expression *integer_result(Sema *sema, const Expression *call, Uint128 value)
{
    return integer_node(sema, call->type, value, range_of(call));
}

static Expression *as_library_call(Expression *call)
{
    call->kind = EXPRESSION_CALL;
    call->builtin = BUILTIN_NONE;
    call->has_side_effects = true;
    return call;
}

static int bit_length(uint64_t value)
{
    return value ? floor_log2(value) + 1 : 0;
}

static Uint128 reversed_bytes(Uint128 value, int width)
{
    Uint128 result = 0;
    for (int shift = 0; shift < width; shift += 8)
        result = result << 8 | (uint8_t)(value >> shift);
    return result;
}

static Expression *fold_bits(Sema *sema, Expression *call)
{
    Uint128 argument;
    if (!evaluate_integer(call->call.arguments[0], &argument))
        return call;
    int width = 8 * ctype_size(call->call.arguments[0]->type);
    uint64_t bits = argument & low_bits_mask(MIN(width, 64));
    bool is_negative = (Int128)argument < 0;
    switch (call->builtin) {
    case BUILTIN_ABS: return integer_result(sema, call, is_negative ? -argument : argument);
    case BUILTIN_BSWAP: return integer_result(sema, call, reversed_bytes(argument, width));
    case BUILTIN_CLRSB:
        return integer_result(sema, call,
                              width - 1 - bit_length(is_negative ? ~argument : argument));
    case BUILTIN_CLZ: return integer_result(sema, call, width - bit_length(bits));
    case BUILTIN_CTZ: return integer_result(sema, call, bits ? __builtin_ctzll(bits) : width);
    case BUILTIN_FFS: return integer_result(sema, call, bit_length(bits & -bits));
    case BUILTIN_PARITY: return integer_result(sema, call, __builtin_popcountll(bits) & 1);
    default: return integer_result(sema, call, __builtin_popcountll(bits));
    }
}

/* For the `_p` forms, which store nothing. */
static Expression *fold_overflow(Sema *sema, Expression *call)
{
    Expression **arguments = call->call.arguments;
    const CType *type = arguments[2]->type;
    if (type->kind == CTYPE_POINTER)
        return call;
    call->has_side_effects = false;
    bool is_constant = true;
    for (int i = 0; i < 3; i++) {
        call->has_side_effects |= arguments[i]->has_side_effects;
        is_constant &= ctype_size(arguments[i]->type) <= sizeof(uint64_t) &&
                       (i == 2 || arguments[i]->kind == EXPRESSION_INTEGER);
    }
    if (!is_constant || call->has_side_effects)
        return call;
    Int128 left = arguments[0]->integer, right = arguments[1]->integer;
    Int128 exact = call->builtin == BUILTIN_ADD_OVERFLOW ? left + right : left - right;
    bool is_huge =
        call->builtin == BUILTIN_MULTIPLY_OVERFLOW && __builtin_mul_overflow(left, right, &exact);
    return integer_result(sema, call, is_huge || (Int128)wrap_integer(type, exact) != exact);
}

static bool evaluate_real(const Expression *expression, Real *result)
{
    ConstantValue value;
    if (!evaluate_constant(expression, &value) || value.kind != CONSTANT_REAL)
        return false;
    *result = value.real;
    return true;
}

static Expression *fold_floats(Sema *sema, Expression *call)
{
    uint32_t last = call->call.count - 1;
    const Expression *subject =
        call->call.arguments[call->builtin == BUILTIN_FPCLASSIFY ? last : 0];
    Real first, second;
    if (call->has_side_effects || !evaluate_real(subject, &first) ||
        !evaluate_real(call->call.arguments[last], &second))
        return call;
    bool is_normal = real_is_normal(subject->type->format, first);
    RealOrder order = real_compare(first, second);
    switch (call->builtin) {
    case BUILTIN_FABS:
    case BUILTIN_COPYSIGN:
        first.is_negative = call->builtin == BUILTIN_COPYSIGN && second.is_negative;
        return real_node(sema, call->type, first, range_of(call));
    case BUILTIN_FPCLASSIFY: {
        static const int position[] = {
            [REAL_NAN] = 0, [REAL_INFINITE] = 1, [REAL_FINITE] = 3, [REAL_ZERO] = 4};
        return call->call.arguments[position[first.kind] - is_normal];
    }
    case BUILTIN_IS_FINITE: return integer_result(sema, call, first.kind < REAL_INFINITE);
    case BUILTIN_IS_INFINITE:
        return integer_result(sema, call,
                              first.kind != REAL_INFINITE ? 0
                              : first.is_negative         ? -1
                                                          : 1);
    case BUILTIN_IS_NORMAL: return integer_result(sema, call, is_normal);
    case BUILTIN_SIGNBIT: return integer_result(sema, call, first.is_negative);
    case BUILTIN_IS_LESS_OR_GREATER:
        return integer_result(sema, call, order == REAL_LESS || order == REAL_GREATER);
    default: return integer_result(sema, call, order == REAL_UNORDERED);
    }
}

/* The text that `pointer` points at, if that is a terminated part of a string literal. */
static const char *literal_text(const Expression *pointer)
{
    ConstantValue value;
    if (!evaluate_constant(pointer, &value) || value.kind != CONSTANT_ADDRESS ||
        value.base->kind != EXPRESSION_STRING || value.integer >= value.base->string.size)
        return NULL;
    const char *text = value.base->string.bytes + (size_t)value.integer;
    return memchr(text, 0, value.base->string.size - value.integer) ? text : NULL;
}

static Expression *fold_nan(Sema *sema, Expression *call)
{
    const char *payload = literal_text(call->call.arguments[0]);
    if (!payload)
        return as_library_call(call);
    Real nan =
        real_nan(call->type->format, call->builtin == BUILTIN_NAN, strtoull(payload, NULL, 0));
    return real_node(sema, call->type, nan, range_of(call));
}

static Expression *fold_strlen(Sema *sema, Expression *call)
{
    const char *text = literal_text(call->call.arguments[0]);
    return text ? integer_result(sema, call, strlen(text)) : as_library_call(call);
}

static bool is_program_function(Sema *sema, const Name *name)
{
    const Declaration *known = meanings_of(sema, name)->linked;
    return known && (known->is_defined || known->storage != STORAGE_EXTERNAL ||
                     known == sema->function.definition.declaration);
}

/* A float rounds to a float, so floor(x) can be the library's floorf(x). */
static Expression *narrow_rounding(Sema *sema, Expression *call)
{
    Expression *wide = call->call.arguments[0];
    if (!sema->options->is_optimizing || !is_inside_function(sema) ||
        call->type->kind != CTYPE_DOUBLE || wide->kind != EXPRESSION_CONVERT ||
        wide->operand->type->kind != CTYPE_FLOAT)
        return as_library_call(call);
    const Declaration *function = called_function(call->call.callee);
    const char *name = (function->assembly_name ? function->assembly_name : function->name)->text;
    name = arena_format(sema->tree, "__builtin_%sf", name);
    Declaration *narrow =
        declare_builtin(sema, intern_string(&sema->context->names, name), call->location);
    if (!narrow || is_program_function(sema, narrow->assembly_name))
        return as_library_call(call);
    Expression *result = check_ordinary_call(sema, name_node(sema, narrow, range_of(call)),
                                             &(ExpressionList){&wide->operand, 1, 1}, call->end);
    return convert_to(sema, result, call->type);
}

static bool is_known_constant(const Expression *value)
{
    ConstantValue constant;
    return evaluate_constant(value, &constant) &&
           (constant.kind != CONSTANT_ADDRESS ||
            (constant.base->kind == EXPRESSION_STRING && !constant.integer));
}

/* Whether computing `value` cannot trap, as the program itself may never do so. */
static bool is_harmless(const Expression *value)
{
    switch (value->kind) {
    case EXPRESSION_INTEGER:
    case EXPRESSION_REAL: return true;
    case EXPRESSION_LOAD:
        return value->operand->kind == EXPRESSION_NAME && !value->has_side_effects;
    case EXPRESSION_CONVERT:
    case EXPRESSION_NEGATE:
    case EXPRESSION_COMPLEMENT:
    case EXPRESSION_NOT: return is_harmless(value->operand);
    case EXPRESSION_ARITHMETIC:
    case EXPRESSION_COMPARE:
        return value->operation != OPERATOR_DIVIDE && value->operation != OPERATOR_REMAINDER &&
               is_harmless(value->left) && is_harmless(value->right);
    default: return false;
    }
}

/* Whether a question about `value` should wait for the optimizer. */
static bool may_become_known(const Sema *sema, const Expression *value)
{
    return sema->options->is_optimizing && is_inside_function(sema) && is_harmless(value);
}

static Expression *fold_constant_test(Sema *sema, Expression *call)
{
    const Expression *value = call->call.arguments[0];
    bool is_known = is_known_constant(value);
    bool is_open = !is_known && ctype_is_real(value->type) && may_become_known(sema, value);
    return is_open ? call : integer_result(sema, call, is_known);
}

/* The numbers are gcc's. */
static int type_class(const CType *type)
{
    switch (type->kind) {
    case CTYPE_VOID: return 0;
    case CTYPE_POINTER:
    case CTYPE_NULLPTR: return 5;
    case CTYPE_COMPLEX: return 9;
    case CTYPE_STRUCT: return 12;
    case CTYPE_UNION: return 13;
    case CTYPE_VECTOR: return -1;
    default: return ctype_is_floating(type) ? 8 : 1;
    }
}

/* How many bytes follow `pointer` in the variable that it plainly points into, or -1. */
static int64_t remaining_bytes(const Expression *pointer)
{
    int64_t offset = 0;
    for (const Expression *part = pointer;;) {
        if (part->kind == EXPRESSION_POINTER_OFFSET && part->right->kind == EXPRESSION_INTEGER &&
            !part->type->base->is_variable_length) {
            uint64_t bytes = part->right->integer * ctype_size(part->type->base);
            offset += part->operation == OPERATOR_ADD ? bytes : -bytes;
            part = part->left;
        } else if (part->kind == EXPRESSION_MEMBER) {
            offset += part->member->offset;
            part = part->operand;
        } else if (part->kind == EXPRESSION_ADDRESS || part->kind == EXPRESSION_DEREFERENCE ||
                   (part->kind == EXPRESSION_CONVERT &&
                    part->operand->type->kind == CTYPE_POINTER)) {
            part = part->operand;
        } else {
            int64_t size = ctype_size(part->type);
            bool is_whole = (part->kind == EXPRESSION_NAME || part->kind == EXPRESSION_STRING) &&
                            size &&
                            !(ctype_is_record(part->type) && part->type->tag->has_flexible_array);
            return !is_whole ? -1 : offset < 0 || offset > size ? 0 : size - offset;
        }
    }
}

static Expression *fold_object_size(Sema *sema, Expression *call)
{
    enum { OF_MEMBER = 1, LOWER_BOUND = 2 };
    Expression *mode = check_integer_constant(sema, call->call.arguments[1], "the kind of size");
    if (is_erroneous(mode))
        return mode;
    int64_t size = remaining_bytes(call->call.arguments[0]);
    if (mode->integer & LOWER_BOUND)
        size = mode->integer & OF_MEMBER ? 0 : MAX(size, 0);
    if (size < 0 && may_become_known(sema, call->call.arguments[0]))
        return call;
    return integer_result(sema, call, size);
}

static Expression *fold_lock_free(Sema *sema, Expression *call)
{
    enum { LARGEST_LOCK_FREE = 8 };
    Uint128 size;
    if (!evaluate_integer(call->call.arguments[0], &size))
        return reject(sema, call->call.arguments[0],
                      "the size of an atomic object must be a constant");
    return integer_result(sema, call, is_power_of_2(size) && size <= LARGEST_LOCK_FREE);
}

static Expression *fold_source_position(Sema *sema, Expression *call)
{
    SourcePosition position = source_position(&sema->context->sources, call->location);
    if (call->builtin == BUILTIN_LINE)
        return integer_result(sema, call, position.line);
    const Declaration *function = sema->function.definition.declaration;
    const char *function_name = function ? function->name->text : "";
    const char *text = call->builtin == BUILTIN_FILE ? position.path->text : function_name;
    return convert_to(sema, string_node(sema, text, range_of(call)), call->type);
}

static Expression *rewrite(Sema *sema, Expression *call)
{
    Expression **arguments = call->call.arguments;
    switch (call->builtin) {
    case BUILTIN_COMPLEX:
        return binary_node(sema, EXPRESSION_COMPLEX, complex_type(sema, arguments[0]->type),
                           arguments[0], arguments[1]);
    case BUILTIN_CONJUGATE:
        return unary_node(sema, EXPRESSION_COMPLEMENT, call->type, arguments[0]);
    case BUILTIN_REAL_PART:
    case BUILTIN_IMAGINARY_PART:
        return value_of(sema, check_complex_part(sema, arguments[0],
                                                 call->builtin == BUILTIN_IMAGINARY_PART,
                                                 call->location));
    default:
        return check_binary(sema, OPERATOR_LESS + (call->builtin - BUILTIN_IS_LESS), arguments[0],
                            arguments[1], call->location);
    }
}

Expression *fold_builtin(Sema *sema, Expression *call)
{
    Expression **arguments = call->call.arguments;
    switch (call->builtin) {
    case BUILTIN_CLASSIFY_TYPE: return integer_result(sema, call, type_class(arguments[0]->type));
    case BUILTIN_CONSTANT_P: return fold_constant_test(sema, call);
    case BUILTIN_OBJECT_SIZE: return fold_object_size(sema, call);
    case BUILTIN_IS_LOCK_FREE: return fold_lock_free(sema, call);
    case BUILTIN_LINE ... BUILTIN_FUNCTION: return fold_source_position(sema, call);
    case BUILTIN_ADD_OVERFLOW ... BUILTIN_MULTIPLY_OVERFLOW: return fold_overflow(sema, call);
    case BUILTIN_INFINITY: return real_node(sema, call->type, real_infinity(false), range_of(call));
    case BUILTIN_NAN:
    case BUILTIN_SIGNALING_NAN: return fold_nan(sema, call);
    case BUILTIN_ROUND: return narrow_rounding(sema, call);
    case BUILTIN_STRLEN: return fold_strlen(sema, call);
    case BUILTIN_COMPLEX ... BUILTIN_IS_GREATER_EQUAL:
        return spanning(rewrite(sema, call), range_of(call));
    case BUILTIN_ABS ... BUILTIN_POPCOUNT: return fold_bits(sema, call);
    case BUILTIN_FABS ... BUILTIN_IS_UNORDERED: return fold_floats(sema, call);
    case BUILTIN_EXPECT:
        return arguments[0]->kind == EXPRESSION_INTEGER && !call->has_side_effects ? arguments[0]
                                                                                   : call;
    case BUILTIN_SQRT:
        call->has_side_effects = sema->options->math_errno || arguments[0]->has_side_effects;
        return call->type->kind > CTYPE_DOUBLE ? as_library_call(call) : call;
    default: return call;
    }
}
