/* Recognizing the updates of a reduction:
 *
 *     x op= e    x++    x = x op e    x = e op x            op: + - * & | ^
 *     if (e > x) x = e;    x = e > x ? e : x    x = fmax(x, e)    and their mirror images
 *
 * Whether `e` is free of `x` is not asked here: such an `x` is an appearance of its own. */
#include "frontend/parallel/sharing/sharing.h"
#include "frontend/parallel/walk.h"
#include "frontend/sema/expression/node.h"
#include "support/text.h"

static ReductionKind kind_of_operator(Operator operation)
{
    switch (operation) {
    case OPERATOR_ADD:
    case OPERATOR_SUBTRACT: return REDUCTION_SUM;
    case OPERATOR_MULTIPLY: return REDUCTION_PRODUCT;
    case OPERATOR_AND: return REDUCTION_AND;
    case OPERATOR_OR: return REDUCTION_OR;
    case OPERATOR_XOR: return REDUCTION_XOR;
    default: return REDUCTION_NONE;
    }
}

static Expression *unconverted(Expression *value)
{
    return (Expression *)without_implicit_conversions(value);
}

/* Without a cast that only spells out what the assignment would do. */
static Expression *assigned_value(const Expression *assignment)
{
    Expression *value = unconverted(assignment->right);
    bool is_cast =
        value->kind == EXPRESSION_CONVERT && types_are_compatible(value->type, assignment->type);
    return is_cast ? unconverted(value->operand) : value;
}

/* The designator by which `value` reads `target`, or NULL. */
static Expression *read_of(Expression *value, const Expression *target)
{
    value = unconverted(value);
    return value->kind == EXPRESSION_LOAD && are_same_expressions(value->operand, target)
               ? value->operand
               : NULL;
}

/* Follows operations of the update's kind from `value` down to the target's old value. */
static bool match_chain(Arena *arena, Expression *value, Update *update)
{
    if ((update->read = read_of(value, update->target)))
        return true;
    value = unconverted(value);
    if (value->kind != EXPRESSION_ARITHMETIC || kind_of_operator(value->operation) != update->kind)
        return false;
    if (!match_chain(arena, value->left, update) &&
        (value->operation == OPERATOR_SUBTRACT || !match_chain(arena, value->right, update)))
        return false;
    vector_push(arena, &update->steps, value);
    return true;
}

/* Matches `condition ? chosen : x`, or with `is_inverted`, `condition ? x : chosen`. */
static bool match_choice(Expression *condition, Expression *chosen, bool is_inverted,
                         Update *update)
{
    if (condition->kind != EXPRESSION_COMPARE || condition->operation < OPERATOR_LESS)
        return false;
    bool is_target_left = read_of(condition->left, update->target);
    update->read = read_of(is_target_left ? condition->left : condition->right, update->target);
    update->type = condition->left->type;
    bool is_less =
        condition->operation == OPERATOR_LESS || condition->operation == OPERATOR_LESS_EQUAL;
    update->kind =
        (is_less == is_target_left) != is_inverted ? REDUCTION_MAXIMUM : REDUCTION_MINIMUM;
    Expression *compared = unconverted(is_target_left ? condition->right : condition->left);
    if (!update->read)
        return false;
    update->comparison = condition;
    update->replaces_nan = is_inverted;
    /* Constants have been converted already, each to the type that it is used as. */
    if (compared->kind == EXPRESSION_INTEGER && unconverted(chosen)->kind == EXPRESSION_INTEGER)
        return compared->integer == unconverted(chosen)->integer;
    return are_same_expressions(compared, unconverted(chosen)) ||
           (compared->kind == EXPRESSION_CONVERT &&
            types_are_compatible(compared->type, update->target->type) &&
            are_same_expressions(unconverted(compared->operand), chosen));
}

static bool match_conditional_expression(Expression *value, Update *update)
{
    Expression *on_true = read_of(value->left, update->target);
    update->reread = on_true ? on_true : read_of(value->right, update->target);
    return update->reread &&
           match_choice(value->condition, on_true ? value->right : value->left, on_true, update);
}

/* Empty unless it is a function of the library. */
static const char *callee_name(const Expression *call)
{
    const Declaration *function =
        call->kind == EXPRESSION_CALL ? called_function(call->call.callee) : NULL;
    const char *name = function && !function->is_defined ? function->name->text : "";
    return starts_with(name, "__builtin_") ? name + strlen("__builtin_") : name;
}

static bool match_library_call(Expression *call, Update *update)
{
    static const char *const names[] = {"fmin", "fminf", "fminl", "fmax", "fmaxf", "fmaxl"};
    const char *name = callee_name(call);
    size_t i = 0;
    while (i < COUNT_OF(names) && strcmp(name, names[i]) != 0)
        i++;
    if (i == COUNT_OF(names) || call->call.count != 2)
        return false;
    update->kind = i < COUNT_OF(names) / 2 ? REDUCTION_MINIMUM : REDUCTION_MAXIMUM;
    update->type = call->type;
    update->call = call;
    update->replaces_nan = true;
    update->read = read_of(call->call.arguments[0], update->target);
    if (!update->read)
        update->read = read_of(call->call.arguments[1], update->target);
    return update->read;
}

static bool is_truth_value(const Expression *value)
{
    value = without_implicit_conversions(value);
    return value->type->kind == CTYPE_BOOL || value->kind == EXPRESSION_COMPARE ||
           value->kind == EXPRESSION_NOT || value->kind == EXPRESSION_LOGICAL_AND ||
           value->kind == EXPRESSION_LOGICAL_OR ||
           (value->kind == EXPRESSION_INTEGER && value->integer <= 1);
}

static const char *objection_to(const Update *update)
{
    const CType *type = update->target->type;
    bool selects = is_selection(update->kind);
    if (bit_field_of(update->target) || update->target->kind == EXPRESSION_ELEMENT)
        return "only whole scalars can be reductions";
    if (!ctype_is_arithmetic(type) && !(selects && type->kind == CTYPE_POINTER))
        return "only numbers can be reductions";
    if (ctype_is_integer(type) && !ctype_is_integer(update->type) && !update->call)
        return "the result is truncated each time, so the order of the updates matters";
    if (type->kind != CTYPE_COMPLEX && update->type->kind == CTYPE_COMPLEX)
        return "the imaginary part is dropped each time, so the order of the updates matters";
    if (type->kind != CTYPE_BOOL || selects || update->kind == REDUCTION_AND ||
        update->kind == REDUCTION_OR)
        return NULL;
    const Expression *step = update->steps.items[0];
    bool toggles = update->kind == REDUCTION_XOR && update->steps.count == 1 &&
                   is_truth_value(step->right) && is_truth_value(step->left);
    return toggles ? NULL
                   : "the result is made 0 or 1 each time, so the order of the updates matters";
}

static Update *finish(Arena *arena, Update *update)
{
    update->objection = objection_to(update);
    return arena_copy(arena, update, sizeof *update);
}

Update *match_update(Arena *arena, Expression *expression)
{
    if (!is_assignment(expression))
        return NULL;
    Update update = {.target = expression->left};
    Expression *value = assigned_value(expression);
    bool matches;
    if (expression->kind == EXPRESSION_UPDATE) {
        matches = (update.kind = kind_of_operator(expression->operation));
        update.type = expression->computation_type;
        vector_push(arena, &update.steps, expression);
    } else if (value->kind == EXPRESSION_ARITHMETIC) {
        update.kind = kind_of_operator(value->operation);
        update.type = value->type;
        matches = update.kind && match_chain(arena, value, &update);
    } else if (value->kind == EXPRESSION_CONDITIONAL) {
        matches = match_conditional_expression(value, &update);
    } else {
        matches = match_library_call(value, &update);
    }
    return matches ? finish(arena, &update) : NULL;
}

Update *match_conditional_update(Arena *arena, Statement *statement)
{
    if (statement->kind != STATEMENT_IF || statement->otherwise)
        return NULL;
    const Statement *body = sole_statement(statement->body);
    if (body->kind != STATEMENT_EXPRESSION || body->expression->kind != EXPRESSION_ASSIGN)
        return NULL;
    Expression *condition = statement->expression;
    if (condition->kind == EXPRESSION_LOGICAL_AND)
        condition = condition->right;
    Update update = {.target = body->expression->left};
    return match_choice(condition, assigned_value(body->expression), false, &update)
               ? finish(arena, &update)
               : NULL;
}

void mark_steps(const Update *update)
{
    for_each (step, &update->steps)
        (*step)->is_reduction_step = true;
    if (update->comparison)
        update->comparison->is_reduction_step = true;
}
