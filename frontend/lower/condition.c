/* Conditions. Where control depends on one, `&&`, `||`, `!` and `?:` become branches, and no
 * truth value is ever computed. */
#include "frontend/lower/condition.h"

#include "frontend/lower/arithmetic.h"
#include "frontend/lower/block.h"
#include "frontend/lower/expression.h"
#include "frontend/lower/lvalue.h"
#include "frontend/lower/primitive.h"

static bool is_literal(const Expression *expression)
{
    return expression->kind == EXPRESSION_INTEGER;
}

static bool keeps_truth(const Expression *conversion)
{
    const CType *from = conversion->operand->type, *to = conversion->type;
    return to->kind == CTYPE_BOOL ||
           (ctype_is_integer(from) && ctype_is_integer(to) && ctype_size(to) >= ctype_size(from));
}

static bool is_test_against_zero(const Expression *comparison)
{
    Operator operation = comparison->operation;
    return is_equality(operation) && is_constant_with_truth(comparison->right, false);
}

static bool is_expectation(const Expression *call)
{
    return call->builtin == BUILTIN_EXPECT && is_literal(call->call.arguments[1]);
}

/* A condition without what only passes its truth on. */
typedef struct Test {
    const Expression *expression;
    bool is_inverted;
    int expected; /* whether `expression` is likely to be true (1) or false (-1), or zero */
} Test;

static Test simplify_test(const Expression *expression, int expected)
{
    Test test = {.expected = expected};
    for (;;) {
        bool inverts = false;
        if (expression->kind == EXPRESSION_NOT) {
            inverts = true;
            expression = expression->operand;
        } else if (expression->kind == EXPRESSION_CONVERT && keeps_truth(expression)) {
            expression = expression->operand;
        } else if (expression->kind == EXPRESSION_COMPARE && is_test_against_zero(expression)) {
            inverts = expression->operation == OPERATOR_EQUAL;
            expression = expression->left;
        } else if (expression->kind == EXPRESSION_BUILTIN && is_expectation(expression)) {
            test.expected = expression->call.arguments[1]->integer ? 1 : -1;
            expression = expression->call.arguments[0];
        } else {
            test.expression = expression;
            return test;
        }
        test.is_inverted ^= inverts;
        test.expected = inverts ? -test.expected : test.expected;
    }
}

static Value lower_simple_test(Lowering *lowering, const Expression *expression)
{
    if (expression->kind != EXPRESSION_COMPARE)
        return test_value(lowering, lower_value(lowering, expression));
    RValue left = lower_value(lowering, expression->left);
    RValue right = lower_value(lowering, expression->right);
    set_location(lowering, expression->location);
    Value result =
        compare_values(lowering, expression->operation, expression->left->type, left, right);
    return relax_reduction_step(lowering, expression, scalar_value(result)).value;
}

static void branch_on(Lowering *lowering, const Expression *condition, int expected, Block *if_true,
                      Block *if_false);

static void branch_on_logical(Lowering *lowering, Test test, Block *if_true, Block *if_false)
{
    const Expression *logical = test.expression;
    bool is_and = logical->kind == EXPRESSION_LOGICAL_AND;
    Block *second = create_block(lowering->fn);
    /* That `a && b` is likely says so of each; that it is unlikely says little of `a`. */
    int first_expected = (test.expected > 0) == is_and ? test.expected : 0;
    branch_on(lowering, logical->left, first_expected, is_and ? second : if_true,
              is_and ? if_false : second);
    start_block(lowering, second);
    branch_on(lowering, logical->right, test.expected, if_true, if_false);
}

static void branch_on_conditional(Lowering *lowering, Test test, Block *if_true, Block *if_false)
{
    Block *first = create_block(lowering->fn), *second = create_block(lowering->fn);
    lower_branch(lowering, test.expression->condition, first, second);
    start_block(lowering, first);
    branch_on(lowering, test.expression->left, test.expected, if_true, if_false);
    start_block(lowering, second);
    branch_on(lowering, test.expression->right, test.expected, if_true, if_false);
}

static void branch_on(Lowering *lowering, const Expression *condition, int expected, Block *if_true,
                      Block *if_false)
{
    Test test = simplify_test(condition, expected);
    if (test.is_inverted)
        SWAP(if_true, if_false);
    switch (test.expression->kind) {
    case EXPRESSION_INTEGER:
        jump_to(lowering, test.expression->integer ? if_true : if_false);
        break;
    case EXPRESSION_LOGICAL_AND:
    case EXPRESSION_LOGICAL_OR: branch_on_logical(lowering, test, if_true, if_false); break;
    case EXPRESSION_CONDITIONAL: branch_on_conditional(lowering, test, if_true, if_false); break;
    case EXPRESSION_COMMA:
        lower_effects(lowering, test.expression->left);
        branch_on(lowering, test.expression->right, test.expected, if_true, if_false);
        break;
    default: {
        Value truth = lower_simple_test(lowering, test.expression);
        Block *block = lowering->builder.block;
        branch_to(lowering, truth, if_true, if_false);
        if (test.expected)
            with_flags(lowering->fn, block->last, test.expected > 0 ? FLAG_LIKELY : FLAG_UNLIKELY);
    }
    }
}

void lower_branch(Lowering *lowering, const Expression *condition, Block *if_true, Block *if_false)
{
    branch_on(lowering, condition, 0, if_true, if_false);
}

/* Every early exit from the left operand gives the same answer, so they need no blocks. */
static Value lower_logical(Lowering *lowering, const Expression *logical)
{
    Function *fn = lowering->fn;
    bool is_and = logical->kind == EXPRESSION_LOGICAL_AND;
    Block *second = create_block(fn), *join = create_block(fn);
    lower_branch(lowering, logical->left, is_and ? second : join, is_and ? join : second);
    start_block(lowering, second);
    RValue result = {0};
    jump_with_value(lowering, join, &result,
                    scalar_value(lower_condition(lowering, logical->right)));
    for (uint32_t i = 0; i + 1 < join->predecessors.count; i++)
        set_operand(fn, result.value, i, integer_constant(fn, TYPE_I1, !is_and));
    start_block(lowering, join);
    return result.value;
}

Value lower_condition(Lowering *lowering, const Expression *condition)
{
    Function *fn = lowering->fn;
    Test test = simplify_test(condition, 0);
    ExpressionKind kind = test.expression->kind;
    if (kind == EXPRESSION_INTEGER)
        return integer_constant(fn, TYPE_I1, (test.expression->integer != 0) != test.is_inverted);
    Value truth = kind == EXPRESSION_LOGICAL_AND || kind == EXPRESSION_LOGICAL_OR
                      ? lower_logical(lowering, test.expression)
                      : lower_simple_test(lowering, test.expression);
    if (!test.is_inverted)
        return truth;
    Instruction *comparison = instruction_of(fn, truth);
    if (!is_integer_comparison(comparison->opcode) || is_used(fn, truth))
        return emit_with(lowering, OP_XOR, truth, 1);
    comparison->opcode = inverse_comparison(comparison->opcode);
    return truth;
}

/* Each arm copies a small struct to `shared`: a phi of the arms' own addresses would keep them all
 * in memory. */
static RValue lower_arm(Lowering *lowering, const Expression *arm, LValue shared)
{
    RValue value = lower_value(lowering, arm);
    if (!shared.address)
        return value;
    store_plainly(lowering, shared, value);
    return load_plainly(lowering, shared);
}

RValue lower_conditional(Lowering *lowering, const Expression *conditional)
{
    const Expression *condition = conditional->condition;
    if (is_literal(condition))
        return lower_value(lowering, condition->integer ? conditional->left : conditional->right);
    Function *fn = lowering->fn;
    Block *first = create_block(fn), *second = create_block(fn), *join = create_block(fn);
    lower_branch(lowering, condition, first, second);
    const CType *type = conditional->type;
    bool is_small = ctype_is_record(type) && ctype_size(type) <= LARGEST_DESCRIBED_AGGREGATE;
    LValue shared = is_small ? create_temporary(lowering, type) : (LValue){0};
    RValue result = {0};
    start_block(lowering, first);
    jump_with_value(lowering, join, &result, lower_arm(lowering, conditional->left, shared));
    start_block(lowering, second);
    jump_with_value(lowering, join, &result, lower_arm(lowering, conditional->right, shared));
    start_block(lowering, join);
    return is_small ? load_plainly(lowering, shared) : result;
}
