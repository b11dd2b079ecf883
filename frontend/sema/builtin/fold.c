/* Built-in functions whose result is known while checking, so that they serve in constant
 * expressions, and those that other expressions can stand for. */
#include "frontend/sema/builtin/fold.h"

#include "frontend/sema/builtin/builtin.h"
#include "frontend/sema/expression/convert.h"
#include "frontend/sema/expression/designator.h"
#include "frontend/sema/expression/literal.h"
#include "frontend/sema/expression/operator.h"
#include "frontend/sema/type/derive.h"
#include "frontend/tree/arithmetic.h"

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
    case BUILTIN_BSWAP: return integer_result(sema, call, swap_bytes(argument, width));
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

static Expression *fold_strlen(Sema *sema, Expression *call)
{
    const char *text = constant_text(call->call.arguments[0]);
    return text ? integer_result(sema, call, strlen(text)) : as_library_call(call);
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

/* For the functions that an operator can stand for. */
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
    case BUILTIN_STRLEN: return fold_strlen(sema, call);
    case BUILTIN_COMPLEX ... BUILTIN_IS_GREATER_EQUAL:
        return spanning(rewrite(sema, call), range_of(call));
    case BUILTIN_ABS ... BUILTIN_POPCOUNT: return fold_bits(sema, call);
    case BUILTIN_EXPECT:
        return arguments[0]->kind == EXPRESSION_INTEGER && !call->has_side_effects ? arguments[0]
                                                                                   : call;
    default: return fold_math(sema, call);
    }
}
